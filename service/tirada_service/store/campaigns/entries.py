"""An event as Redis holds it: an entry of the sorted set `history`, which can be replaced, and its place in indexes.

An entry is the event's id as a double, the length of its JSON, the member that it is secret for, a zero byte, and
the JSON deflated. `append.lua` adds the id.
"""

import hashlib
import struct
import zlib
from importlib.resources import files
from typing import NamedTuple

from tirada_service.model.events import LOOKUPS, EventRecord
from tirada_service.store.codec import encode

_PHRASES = files("tirada_service.store").joinpath("event_phrases.txt").read_bytes()
"""What events have in common, as zlib's preset dictionary. It is part of the stored format, and never changes."""
_PRIMED = zlib.compressobj(wbits=-13, memLevel=4, zdict=_PHRASES)
"""Copying it is most of the cost of a short event, so its window and its tables are small."""
_HEAD = struct.Struct(">dI")
_OVERHEAD = 150
"""About what Redis spends on an entry beyond its bytes, indexes included."""
_MOST_SHRINKING = 20


class NewEntry(NamedTuple):
    """What `append.lua` takes, with an id."""

    body: bytes
    indexes: list[str]

    @classmethod
    def of(cls, event: EventRecord, stored: bytes | None = None) -> "NewEntry":
        """`stored` is its JSON, if it has been stored before. An earlier release's keeps its format."""
        return cls(body_of(event, stored), [stored_name(index) for index in event.indexes()])


def body_of(event: EventRecord, stored: bytes | None = None) -> bytes:
    """Defaults are left out, and so are part of the format.

    The closing brace is not deflated, so that a commit can add a field before it.
    """
    json, deflater = stored or encode(event, sparse=True), _PRIMED.copy()
    deflated = deflater.compress(json[:-1]) + deflater.flush()
    return b"%b%b\0%b}" % (len(json).to_bytes(4), (event.secret_for or "").encode(), deflated)


def opened(entry: bytes) -> tuple[str, bytes]:
    """Its id and its JSON."""
    id, _ = _HEAD.unpack_from(entry)
    inflater = zlib.decompressobj(-zlib.MAX_WBITS, _PHRASES)
    start = inflater.decompress(entry[entry.index(0, _HEAD.size) + 1 :])
    return str(int(id)), start + inflater.unused_data


def charge_for(body: bytes) -> int:
    """Against the quota. What shrinks to nothing must still be read, searched and exported."""
    return _OVERHEAD + max(len(body), int.from_bytes(body[:4]) // _MOST_SHRINKING)


def stored_name(index: str) -> str:
    """Lookups are many and short, and one hash holds them all. Their names may hold what a client wrote."""
    if not index.startswith(LOOKUPS):
        return index
    return "#" + hashlib.blake2s(index.encode(), digest_size=7).hexdigest()

"""The stored form of records, events and jobs: JSON that starts with its format.

The first release reads only format 1, and drops the fields that it does not know. So a value is written as
format 1 until it holds such a field, and then as format 2, which that release refuses. Every release that reads
format 2 keeps the fields that it does not know, so adding a field never needs another format.
"""

import zlib
from base64 import b64decode, b64encode
from functools import cache
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from tirada_service.store.format_1 import VERSION_FIELDS, later_fields

T = TypeVar("T")

FORMAT_1, FORMAT_2 = b'{"format":1,', b'{"format":2,'
_COMPRESSED = FORMAT_2 + b'"inflated":'


class UnknownFormat(Exception):
    """Something stored was written by a later release."""


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def adapter(kind: type[T]) -> TypeAdapter[T]:
    return _adapter(kind)  # type: ignore[arg-type]


def encode(value: object, *, sparse: bool = False, later: bool = False) -> bytes:
    """`sparse` leaves defaults out. `later` asks for format 2, for a reason that its fields do not show."""
    unused = None if later else unused_fields(value)
    body = adapter(type(value)).dump_json(
        value, exclude=None if sparse else unused or None, exclude_defaults=sparse, by_alias=True
    )
    fits_format_1 = unused is not None or (not later and _adds_only_versions(value))
    return (FORMAT_1 if fits_format_1 else FORMAT_2) + body[1:]


def _adds_only_versions(value: object) -> bool:
    kind: type = type(value)
    later = later_fields(kind)
    return later is not None and not later.used_by(value, ignoring=VERSION_FIELDS)


def unused_fields(value: object) -> dict[str, Any] | None:
    """What to leave out of a value to write it as the first release would. None if that would lose something."""
    kind: type = type(value)
    later = later_fields(kind)
    return None if later is None or later.used_by(value) else later.exclusion


def decode(kind: type[T], stored: bytes) -> T:
    return adapter(kind).validate_json(_body(kind, stored))


def decode_whole(kind: type[T], stored: bytes) -> tuple[T, bool]:
    """The value, and whether it is all that was stored. If it is not, write it back with `encode_over`."""
    try:
        return adapter(kind).validate_json(_body(kind, stored), extra="forbid"), True
    except ValidationError:
        return decode(kind, stored), False


def encode_over(value: object, stored: bytes) -> bytes:
    """A new version of what is stored, with those of its fields that only a later release knows."""
    kind = type(value)
    known, new = (adapter(kind).dump_python(each, mode="json") for each in (decode(kind, stored), value))
    _copy_unknown(orjson.loads(_body(kind, stored)), known, new)
    return FORMAT_2 + orjson.dumps(new)[1:]


def compressed(stored: bytes) -> bytes:
    """For JSON that is long and repeats itself: `{"format":2,"inflated":BYTES,"zlib":"BASE64"}`.

    That is still one line, as backups need, and says how long it was, so that scripts can bound a page without
    opening it. What is compressed lacks the closing brace, so a field that is added at the end is kept.
    """
    return b'%b%d,"zlib":"%b"}' % (_COMPRESSED, len(stored), b64encode(zlib.compress(stored[:-1], 3)))


def inflated(stored: bytes) -> bytes:
    """What was stored, whether or not it is compressed."""
    if not stored.startswith(_COMPRESSED):
        return stored
    data, _, end = stored.partition(b'"zlib":"')[2].partition(b'"')
    return zlib.decompress(b64decode(data)) + end


def _body(kind: type, stored: bytes) -> bytes:
    stored = inflated(stored)
    if not stored.startswith((FORMAT_1, FORMAT_2)):
        raise UnknownFormat(
            f"This release reads formats 1 and 2, and a {kind.__name__} starts {stored[:16]!r}"
        )
    return b"{" + stored[len(FORMAT_1) :]


def _copy_unknown(whole: Any, known: Any, new: Any) -> None:
    """Copy what `whole` has and `known` lacks into `new`, wherever that still has the object that held it."""
    if isinstance(whole, dict) and isinstance(known, dict) and isinstance(new, dict):
        for key, value in whole.items():
            if key not in known:
                new.setdefault(key, value)
            elif key in new:
                _copy_unknown(value, known[key], new[key])
    elif isinstance(whole, list) and isinstance(known, list) and isinstance(new, list):
        entries = {_identity(each): each for each in new}
        for value, seen in zip(whole, known, strict=False):
            _copy_unknown(value, seen, entries.get(_identity(seen)))


def _identity(entry: Any) -> bytes:
    """The entries of a list move and change, so each is followed by its id or its name, if it has one."""
    return orjson.dumps(entry.get("id") or entry.get("name") or entry if isinstance(entry, dict) else entry)

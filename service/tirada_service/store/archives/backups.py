"""A backup: every campaign as it is stored, tokens included, in a form that no one server owns.

It is text under gzip, whose checksum guards it. After its first line, each line is a word and its fields,
separated by tabs, which JSON never holds bare:

    key       [PRIVATE, MADE_AT]      signs proofs; these come first
    campaign  RECORD                  starts a campaign
    record    KIND  RECORD
    event     ID    EVENT
    receipt   [NAME, RECEIPT, EXPIRY]
    gone      ID                      takes back a campaign that was deleted while it was being read
    end
"""

import gzip
import time
import zlib
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import contextmanager
from itertools import groupby
from typing import IO

import orjson

from tirada_service.model.events import EventRecord
from tirada_service.model.records import RECORD_TYPES, CampaignRecord, record_type
from tirada_service.store import keys
from tirada_service.store.archives.directory import campaign_ids
from tirada_service.store.archives.snapshots import CampaignGone, Snapshot, snapshot_of
from tirada_service.store.archives.staging import StagedCampaign, staging
from tirada_service.store.campaigns.commits import KEYED_RECEIPT_SECONDS
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import UnknownFormat, decode
from tirada_service.store.signing_keys import SigningKey, restore_signing_key, stored_keys

_TITLE, _FORMAT = b"tirada backup ", b"1\n"
_CLOCK_DOUBT_SECONDS = 24 * 3600
"""By how much this machine's clock may be ahead of Redis's."""


class BadBackup(Exception):
    """Its message says what is wrong with the file."""


async def write_backup(store: Store, file: IO[bytes]) -> int:
    """Each campaign is as of one instant of its own. Gives how many there are."""
    count = 0
    with gzip.GzipFile("", "wb", 3, file) as packed:
        packed.write(_TITLE + _FORMAT)
        for key in await stored_keys(store):
            packed.write(b"key\t%b\n" % orjson.dumps(tuple(key)))
        for id in await campaign_ids(store):
            try:
                async with snapshot_of(store, id) as snapshot:
                    async for piece in _pieces(store, snapshot):
                        packed.write(piece)
            except CampaignGone:
                packed.write(b"gone\t%b\n" % id.encode())
            else:
                count += 1
        packed.write(b"end\n")
    return count


async def _pieces(store: Store, snapshot: Snapshot) -> AsyncIterator[bytes]:
    for kind in sorted(RECORD_TYPES, key=lambda kind: (kind != CampaignRecord.KIND, kind)):
        if not RECORD_TYPES[kind].BACKED_UP:
            continue
        start = b"campaign\t" if kind == CampaignRecord.KIND else b"record\t%b\t" % kind.encode()
        for body in snapshot.bodies(kind):
            yield start + body + b"\n"
    async for page in snapshot.events():
        yield b"".join(b"event\t%b\t%b\n" % (id.encode(), body) for id, body in page)
        yield b"".join(
            b"receipt\t%b\n" % orjson.dumps(each)
            for each in await _receipts(store, snapshot.campaign.id, page)
        )


async def _receipts(
    store: Store, campaign_id: str, page: list[tuple[str, bytes]]
) -> list[tuple[str, str, int]]:
    """The live receipts of these events. So no receipt can outrun the history that is kept with it."""
    oldest = (time.time() - KEYED_RECEIPT_SECONDS - _CLOCK_DOUBT_SECONDS) * 10**6
    recent = ((id, decode(EventRecord, body)) for id, body in page if int(id) > oldest)
    names = {id: f"{each.member_id}:{each.idempotency_key}" for id, each in recent if each.idempotency_key}
    reading = store.redis.pipeline()
    for name in names.values():
        key = f"{keys.prefix(campaign_id)}receipt:{name}"
        reading.get(key)
        reading.pexpiretime(key)
    reply = await reading.execute()
    return [
        (name, receipt.decode(), expiry)
        for (id, name), receipt, expiry in zip(names.items(), reply[::2], reply[1::2], strict=True)
        if receipt and receipt.endswith(f" {id}".encode())
    ]


def campaigns_in(file: IO[bytes]) -> list[CampaignRecord]:
    """Reads all of the file, so that a damaged one is refused before anything is restored."""
    found = {}
    with _as_backup():
        for word, rest in _lines(file):
            if word == b"campaign":
                campaign = decode(CampaignRecord, rest)
                found[campaign.id] = campaign
            elif word == b"record":
                record_type(rest.partition(b"\t")[0].decode())
            elif word == b"gone":
                found.pop(rest.decode(), None)
    return list(found.values())


async def restore_backup(
    store: Store, file: IO[bytes], ids: Collection[str], *, replace: bool
) -> AsyncIterator[str]:
    """Restore those of its campaigns, one after another, and give the id of each as it comes into play."""
    current = ""

    def campaign_of(line: tuple[bytes, bytes]) -> str:
        nonlocal current
        if line[0] == b"campaign":
            current = decode(CampaignRecord, line[1]).id
        return current

    with _as_backup():
        for id, lines in groupby(_lines(file), campaign_of):
            if not id:
                for key in (SigningKey(*orjson.loads(rest)) for word, rest in lines if word == b"key"):
                    await restore_signing_key(store, key)
            elif id in ids:
                with staging(id, replace=replace) as staged:
                    for word, rest in lines:
                        _add(staged, word, rest)
                    await staged.publish(store)
                yield id


def _add(staged: StagedCampaign, word: bytes, rest: bytes) -> None:
    first, _, body = rest.partition(b"\t")
    if word == b"campaign":
        staged.add_record(decode(CampaignRecord, rest))
    elif word == b"record":
        staged.add_record(decode(record_type(first.decode()), body))
    elif word == b"event":
        staged.add_event(first.decode(), decode(EventRecord, body), body)
    elif word == b"receipt":
        staged.add_receipt(*orjson.loads(rest))


def _lines(file: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    file.seek(0)
    packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    with gzip.GzipFile(fileobj=file, mode="rb") as lines:
        if not packed or not (title := lines.readline(100)).startswith(_TITLE):
            raise BadBackup("it was not made by `tirada backup`. An export is opened by `tirada import`")
        if title != _TITLE + _FORMAT:
            raise UnknownFormat
        word = b""
        for line in lines:
            word, _, rest = line.rstrip(b"\n").partition(b"\t")
            yield word, rest
        if word != b"end":
            raise EOFError


@contextmanager
def _as_backup() -> Iterator[None]:
    try:
        yield
    except UnknownFormat:
        raise BadBackup("a later release of Tirada made it. Upgrade first") from None
    except EOFError:
        raise BadBackup("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, KeyError) as error:
        raise BadBackup(f"it is damaged ({str(error).splitlines()[0]})") from None

"""A backup: every campaign as it is stored, tokens included, in a form that no one server owns.

It is text under gzip, whose checksum guards it, and is also read unzipped. After its first line, each line is a word
and its fields, separated by tabs, which JSON never holds bare:

    key       [PRIVATE, MADE_AT]      signs proofs; these come first
    withdrawn [DIGEST, MADE_AT]       a key that must not sign again; these come with the keys
    campaign  RECORD                  starts a campaign
    record    KIND  RECORD            an account is among those of its home
    event     ID    EVENT
    gone      ID                      takes back a campaign that was deleted while it was being read
    receipt   [NAME, RECEIPT, EXPIRY, CAMPAIGN]
                                      these come last; an earlier release put them within their campaign, unnamed
    end
"""

import gzip
import sqlite3
import zlib
from collections.abc import AsyncIterator, Collection, Iterator
from contextlib import closing, contextmanager, nullcontext
from itertools import groupby
from typing import IO

import orjson

from tirada_service.model.events import EventRecord
from tirada_service.model.records import RECORD_TYPES, CampaignRecord, MemberRecord, record_type
from tirada_service.store.accounts.directory import find_account
from tirada_service.store.archives.access import access_now, erasures_in, home_owners
from tirada_service.store.archives.directory import campaign_ids
from tirada_service.store.archives.key_lists import list_keys
from tirada_service.store.archives.receipts import KeptReceipt, receipts_until
from tirada_service.store.archives.snapshots import CampaignGone, Snapshot, snapshot_of
from tirada_service.store.archives.staging import StagedCampaign, staging
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import UnknownFormat, decode, encode, inflated
from tirada_service.store.signing_keys import (
    SigningKey,
    restore_signing_key,
    restore_withdrawal,
    stored_keys,
    withdrawn_keys,
)

_TITLE, _FORMAT = b"tirada backup ", b"1\n"


class BadBackup(Exception):
    """Its message says what is wrong with the file."""


async def write_backup(store: Store, file: IO[bytes]) -> int:
    """Each campaign is as of one instant of its own. Gives how many there are."""
    instants = {}
    with gzip.GzipFile("", "wb", 3, file) as packed:
        packed.write(_TITLE + _FORMAT)
        for each in await withdrawn_keys(store):
            packed.write(b"withdrawn\t%b\n" % orjson.dumps(each))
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
                instants[id] = snapshot.instant
        async for receipt in receipts_until(store, instants):
            packed.write(b"receipt\t%b\n" % orjson.dumps(tuple(receipt)))
        packed.write(b"end\n")
    return len(instants)


async def _pieces(store: Store, snapshot: Snapshot) -> AsyncIterator[bytes]:
    for kind in sorted(RECORD_TYPES, key=lambda kind: (kind != CampaignRecord.KIND, kind)):
        if not RECORD_TYPES[kind].BACKED_UP:
            continue
        start = b"campaign\t" if kind == CampaignRecord.KIND else b"record\t%b\t" % kind.encode()
        for body in snapshot.bodies(kind):
            yield start + body + b"\n"
    for id in home_owners(snapshot.all(MemberRecord)):
        if account := await find_account(store, id):
            yield b"record\t%b\t%b\n" % (account.KIND.encode(), encode(account))
    async for page in snapshot.events():
        yield b"".join(b"event\t%b\t%b\n" % (id.encode(), body) for id, body in page)


def campaigns_in(file: IO[bytes]) -> list[CampaignRecord]:
    """Reads all of the file, so that a damaged one is refused before anything is restored."""
    found, has_checksum = {}, _is_zipped(file)
    with _as_backup():
        for word, rest in _lines(file):
            if not has_checksum:
                _check(word, rest)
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

    with _as_backup(), closing(sqlite3.connect("")) as receipts:  # A private file, as in a snapshot.
        receipts.execute(
            "CREATE TABLE receipts (name, value, expires_at, campaign, PRIMARY KEY (campaign, name))"
        )
        receipts.executemany("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?)", _receipts_in(file))
        replaced = await list_keys(store, ids) if replace else {}
        for id, lines in groupby(_lines(file), campaign_of):
            if not id:
                for word, rest in lines:
                    if word == b"key":
                        await restore_signing_key(store, SigningKey(*orjson.loads(rest)))
                    elif word == b"withdrawn":
                        await restore_withdrawal(store, *orjson.loads(rest))
            elif id in ids:
                erasures = erasures_in(await access_now(store, id)) if replace else []
                with staging(id, replaced.pop(id, None), erasures) as staged:
                    for word, rest in lines:
                        _add(staged, word, rest)
                    query = "SELECT name, value, expires_at FROM receipts WHERE campaign = ?"
                    for receipt in receipts.execute(query, (id,)):
                        staged.add_receipt(*receipt)
                    await staged.publish(store)
                yield id


def _add(staged: StagedCampaign, word: bytes, rest: bytes) -> None:
    first, _, body = rest.partition(b"\t")
    if word == b"campaign":
        staged.add_record(decode(CampaignRecord, rest))
    elif word == b"record":
        staged.add_record(decode(record_type(first.decode()), body))
    elif word == b"event":
        staged.add_event(first.decode(), decode(EventRecord, json := inflated(body)), json)


def _check(word: bytes, rest: bytes) -> None:
    first, _, body = rest.partition(b"\t")
    if word == b"record":
        decode(record_type(first.decode()), body)
    elif word == b"event":
        decode(EventRecord, body)
    elif word in (b"key", b"receipt"):
        if not isinstance(orjson.loads(rest), list):
            raise ValueError(f"a {word.decode()} is no list")
    elif word not in (b"campaign", b"gone", b"end"):
        raise ValueError("a line starts with no known word")


def _receipts_in(file: IO[bytes]) -> Iterator[KeptReceipt]:
    campaign_id = ""
    for word, rest in _lines(file):
        if word == b"campaign":
            campaign_id = decode(CampaignRecord, rest).id
        elif word == b"receipt":
            name, value, expires_at, *named = orjson.loads(rest)
            yield KeptReceipt(name, value, expires_at, named[0] if named else campaign_id)


def _is_zipped(file: IO[bytes]) -> bool:
    file.seek(0)
    start = file.read(2)
    file.seek(0)
    return start == b"\x1f\x8b"


def _lines(file: IO[bytes]) -> Iterator[tuple[bytes, bytes]]:
    with gzip.GzipFile(fileobj=file, mode="rb") if _is_zipped(file) else nullcontext(file) as lines:
        if not (title := lines.readline(100)).startswith(_TITLE):
            raise BadBackup("it was not made by `tirada backup`. An export is opened by `tirada import`")
        if title.endswith(b"\r\n"):
            raise ValueError("its line ends were changed")
        if title != _TITLE + _FORMAT:
            raise UnknownFormat
        word = b""
        for line in lines:
            if not line.endswith(b"\n"):
                raise EOFError
            word, _, rest = line[:-1].partition(b"\t")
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

"""A snapshot of a campaign, for an export or a backup. Play goes on while it is read.

Only an erasure changes an event, so the id of the last one fixes the history. Records are copied to a temporary
file at leisure, and one last step reads whatever changed meanwhile. Nothing is written to Redis, so a server that
is out of memory or of disk still lets its data out.
"""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from tirada_service.model.records import CampaignRecord, Record
from tirada_service.store import keys
from tirada_service.store.archives.scripts import run
from tirada_service.store.campaigns.pages import EventFilter, read_page
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import decode
from tirada_service.store.redis.scripts import Script

R = TypeVar("R", bound=Record)

_RECORDS, _CATCH_UP = Script("archives/records"), Script("archives/catch_up")
_PAGE, _PAGE_BYTES = 200, 128 * 1024


class CampaignGone(Exception):
    """There is no such campaign, or it was deleted while it was being read."""


class Instant(NamedTuple):
    millisecond: int
    """By Redis's clock."""
    last_event_id: str


@dataclass(frozen=True, slots=True)
class Snapshot:
    campaign: CampaignRecord
    instant: Instant
    _store: Store
    _records: sqlite3.Connection

    def bodies(self, kind: str) -> Iterator[bytes]:
        """As they are stored, oldest first."""
        query = "SELECT body FROM records WHERE kind = ? ORDER BY id"
        return (body for (body,) in self._records.execute(query, (kind,)))

    def all(self, kind: type[R]) -> Iterator[R]:
        return (decode(kind, body) for body in self.bodies(kind.KIND))

    def get(self, kind: type[R], id: str) -> R | None:
        return _find(self._records, kind, id)

    async def events(self) -> AsyncIterator[list[tuple[str, bytes]]]:
        """The history in pages, each event as its id and its JSON."""
        after, last, reading = 0, int(self.instant.last_event_id), partial(run, self._store)
        while after != last:
            wanted = EventFilter(after, last + 1)
            page, _ = await read_page(reading, self.campaign.id, wanted, _PAGE, most_bytes=_PAGE_BYTES)
            if not page:
                raise CampaignGone(self.campaign.id)
            after = int(page[-1].id)
            yield [(each.id, each.json) for each in page]


@asynccontextmanager
async def snapshot_of(store: Store, campaign_id: str) -> AsyncIterator[Snapshot]:
    # A database with no name is a private file that goes when it is closed, or when the process dies.
    with closing(sqlite3.connect("")) as records:
        records.execute("CREATE TABLE records (kind TEXT, id TEXT, body BLOB, PRIMARY KEY (kind, id))")
        instant = await _copy_records(store, keys.prefix(campaign_id), records)
        if (campaign := _find(records, CampaignRecord, campaign_id)) is None:
            raise CampaignGone(campaign_id)
        yield Snapshot(campaign, instant, store, records)


async def _copy_records(store: Store, prefix: str, records: sqlite3.Connection) -> Instant:
    def keep(name: bytes, body: bytes) -> None:
        records.execute(
            "INSERT OR REPLACE INTO records VALUES (?, ?, ?)", (*name.decode().split(":", 1), body)
        )

    held, cursor = {}, None
    while cursor != b"0":
        cursor, found = await run(store, _RECORDS, prefix=prefix, cursor=cursor or "0")
        for name, body, stamp in found:
            held[name] = stamp
            keep(name, body)
    last_event_id, millisecond, gone, changed = await run(store, _CATCH_UP, prefix=prefix, held=held)
    for name in gone:
        records.execute("DELETE FROM records WHERE kind = ? AND id = ?", name.decode().split(":", 1))
    for name, body in changed:
        keep(name, body)
    return Instant(millisecond, last_event_id.decode())


def _find(records: sqlite3.Connection, kind: type[R], id: str) -> R | None:
    row = records.execute("SELECT body FROM records WHERE kind = ? AND id = ?", (kind.KIND, id)).fetchone()
    return decode(kind, row[0]) if row else None

"""One read of a campaign's history. Every event comes through here, and so none shows what is being erased."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tirada_service.model.erasing import Erased
from tirada_service.model.events import LAST_ID, EventRecord, StoredEvent
from tirada_service.model.records import Erasure, EventStatus
from tirada_service.store import keys
from tirada_service.store.campaigns.entries import opened, stored_name
from tirada_service.store.codec import decode, encode
from tirada_service.store.redis.scripts import Script

RunScript = Callable[..., Awaitable[Any]]

_HISTORY = Script("campaigns/history")
MOST_BYTES = 2**20
"""A hundred ordinary events take a tenth of this, and a hundred of the largest rolls fifty times as much."""


class UnknownCursor(Exception):
    """No event of this campaign has that cursor. It may be newer than a restored backup."""


@dataclass(frozen=True, slots=True)
class EventFilter:
    low: int = 0
    high: int = LAST_ID
    """Ids lie between the two."""
    reader: str | None = None
    """A member. The secrets of the others are passed over."""
    indexes: Sequence[Sequence[str]] = ()
    """An event must be in one index of each group."""
    outside: str | None = None
    """An index that it must not be in."""

    @classmethod
    def only(cls, id: str) -> "EventFilter":
        return cls(int(id) - 1, int(id) + 1)


class EventJson(NamedTuple):
    id: str
    json: bytes
    status: bytes
    erased: tuple[EventRecord, EventRecord] | None = None
    """As it is still stored, and as it is to be, where an erasure has yet to rewrite it."""

    def decoded(self) -> StoredEvent:
        status = decode(EventStatus, self.status) if self.status else None
        return StoredEvent(self.id, decode(EventRecord, self.json), status, len(self.json))


async def read_page(
    run: RunScript,
    campaign_id: str,
    wanted: EventFilter,
    count: int,
    *,
    backward: bool = False,
    cursors: Sequence[str] = (),
    most_bytes: int = MOST_BYTES,
) -> tuple[list[EventJson], int | None]:
    """The events, and the id that it reached if it stopped early. Redis is held only briefly."""

    async def read(wanted: EventFilter, count: int) -> tuple[list[EventJson], bytes, list[bytes]]:
        reply = await run(
            _HISTORY,
            prefix=keys.prefix(campaign_id),
            low=wanted.low,
            high=wanted.high,
            cursors=cursors,
            backward=backward,
            count=count,
            bytes=most_bytes,
            reader=wanted.reader,
            filters=[[stored_name(index) for index in group] for group in wanted.indexes],
            outside=wanted.outside,
        )
        if reply is None:
            raise UnknownCursor
        return [EventJson(*opened(entry), status) for entry, status in reply[2:]], reply[0], reply[1]

    async def answers_them(event: EventRecord, id: str, member_ids: frozenset[str]) -> bool:
        """Whether it cites an event of theirs, or one that does."""
        if not (member_ids and (cited_id := event.cited_id) and int(cited_id) < int(id)):
            return False
        for each in (await read(EventFilter.only(cited_id), 1))[0]:
            cited = decode(EventRecord, each.json)
            return cited.member_id in member_ids or await answers_them(cited, cited_id, member_ids)
        return False

    page, reached, under_way = await read(wanted, count)
    if under_way:
        erased = Erased.of(decode(Erasure, each) for each in under_way)
        for place, each in enumerate(page):
            if erased.may_concern(each.id, each.json):
                event = decode(EventRecord, each.json)
                left = erased.event(each.id, event, await answers_them(event, each.id, erased.member_ids))
                if left != event:
                    page[place] = each._replace(json=encode(left, sparse=True), erased=(event, left))
                await asyncio.sleep(0)
    return page, int(reached) if reached else None

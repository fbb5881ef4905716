"""One read of a campaign's history. Every event comes through here, and so none shows what is being erased."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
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

_HISTORY, _ENTRIES = Script("campaigns/history"), Script("erasures/entries")
_BYTES_ON_END = 16 * 1024
"""Of events to erase, before other work gets a turn. They take about two milliseconds."""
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
    status: bytes = b""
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
    reached, under_way, *entries = reply
    page = [EventJson(*opened(entry), status) for entry, status in entries]
    if under_way:
        await erase_in(page, Erased.of(decode(Erasure, each) for each in under_way), run, campaign_id)
    return page, int(reached) if reached else None


def stored_entries(
    run: RunScript, campaign_id: str, wanted: EventFilter, most_bytes: int = 0
) -> Awaitable[list[bytes]]:
    """With all their words: only an erasure may read so. There is one at least, if any is wanted."""
    prefix, low, high = keys.prefix(campaign_id), str(wanted.low), str(wanted.high)
    return run(_ENTRIES, prefix=prefix, low=low, high=high, bytes=most_bytes)


async def erase_in(page: list[EventJson], erased: Erased, run: RunScript, campaign_id: str) -> None:
    """Put what is left of each event in its place in the list."""

    async def answers_them(event: EventRecord, id: str) -> bool:
        """Whether it cites an event of theirs, or one that does."""
        if not (erased.member_ids and (cited_id := event.cited_id) and int(cited_id) < int(id)):
            return False
        for _, json in map(opened, await stored_entries(run, campaign_id, EventFilter.only(cited_id))):
            cited = decode(EventRecord, json)
            return cited.member_id in erased.member_ids or await answers_them(cited, cited_id)
        return False

    for turn in _turns(page, erased):
        # Each stage is done for them all before the next, which is a fifth quicker: its code stays in the cache.
        events = {place: decode(EventRecord, each.json) for place, each in turn.items()}
        lefts = {
            place: erased.event(turn[place].id, event, await answers_them(event, turn[place].id))
            for place, event in events.items()
        }
        for place, left in lefts.items():
            if left != events[place]:
                page[place] = turn[place]._replace(
                    json=encode(left, sparse=True), erased=(events[place], left)
                )
        await asyncio.sleep(0)


def _turns(page: Sequence[EventJson], erased: Erased) -> Iterator[dict[int, EventJson]]:
    """The events that may be concerned, by their places, a few at a time."""
    turn, size = {}, 0
    for place, each in enumerate(page):
        if erased.may_concern(each.id, each.json):
            turn[place], size = each, size + len(each.json)
            if size > _BYTES_ON_END:
                yield turn
                turn, size = {}, 0
    if turn:
        yield turn

"""Reading a campaign's events."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from tirada_service import work
from tirada_service.model.events import EVENT_CURSOR, START, StoredEvent
from tirada_service.store.campaigns.pages import MOST_BYTES, EventFilter, UnknownCursor, read_page
from tirada_service.store.campaigns.store import Store

_ALL = EventFilter()
_SECONDS_OF_A_LONG_READ = 0.002
"""About what Redis spends before history.lua stops early."""


def is_full(entries: Sequence[StoredEvent], count: int) -> bool:
    """Whether a read stopped for want of room, so that more may follow.

    Size never stops it at one event, so a page can always leave out the last and still advance.
    """
    return len(entries) >= count or (len(entries) > 1 and sum(e.size for e in entries) > MOST_BYTES)


async def read_events(
    store: Store,
    campaign_id: str,
    count: int,
    wanted: EventFilter = _ALL,
    *,
    after: str | None = None,
    before: str | None = None,
    backward: bool = False,
    acknowledged: bool = False,
) -> list[StoredEvent]:
    """Up to `count` events between two cursors, in the direction of reading, or fewer once it `is_full`.

    It takes more than one round trip only to pass over a great many.
    """
    cursors = [each for each in (after, before) if each is not None and each != START]
    if not all(EVENT_CURSOR.fullmatch(each) for each in cursors):
        raise UnknownCursor
    low, high = max(wanted.low, int(after or 0)), min(wanted.high, int(before or wanted.high))
    entries: list[StoredEvent] = []
    run = store.connection.call_acknowledged if acknowledged else store.connection.call
    while True:
        page, reached = await read_page(
            run,
            campaign_id,
            replace(wanted, low=low, high=high),
            count - len(entries),
            backward=backward,
            cursors=cursors,
        )
        entries += [each.decoded() for each in page]
        if reached is None or is_full(entries, count):
            return entries
        low, high = (low, reached) if backward else (reached, high)
        work.charge(_SECONDS_OF_A_LONG_READ)
        work.require_some_left()
        await work.pace()


async def read_all(store: Store, campaign_id: str, wanted: EventFilter) -> list[StoredEvent]:
    found: list[StoredEvent] = []
    while page := await read_events(store, campaign_id, 100, wanted, after=found[-1].id if found else None):
        found += page
    return found


async def read_acknowledged(store: Store, campaign_id: str, count: int, *, after: str) -> list[StoredEvent]:
    """The events after a cursor, for sending out: it answers once replicas have them, so no failover takes one back.

    `UnknownCursor` waits too, since a primary that has been replaced lacks the newest cursors.
    """
    if store.replicas.required:
        with suppress(UnknownCursor):  # The wait takes two writes, so it first looks whether there is news.
            if not await read_events(store, campaign_id, 1, after=after):
                return []
    return await read_events(store, campaign_id, count, after=after, acknowledged=True)

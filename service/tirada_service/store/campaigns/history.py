"""Reading a campaign's events."""

from collections.abc import Sequence
from contextlib import suppress

from tirada_service.model.events import EVENT_CURSOR, StoredEvent
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import decode_event
from tirada_service.store.redis.scripts import Script

_HISTORY = Script("campaigns/history", using="inflated")
_MOST_BYTES = 2**20
"""A hundred ordinary events take a tenth of this, and a hundred of the largest rolls fifty times as much."""


class UnknownCursor(Exception):
    """No event of this campaign has that cursor. It may be newer than a restored backup."""


def is_full(entries: Sequence[StoredEvent], count: int) -> bool:
    """Whether a read stopped for want of room, so that more may follow.

    Size never stops it at one event, so a page can always leave out the last and still advance.
    """
    return len(entries) >= count or (len(entries) > 1 and sum(e.size for e in entries) > _MOST_BYTES)


async def read_events(
    store: Store,
    campaign_id: str,
    count: int,
    *,
    reader: str | None = None,
    after: str | None = None,
    before: str | None = None,
    backward: bool = False,
    indexes: Sequence[str] = (),
    acknowledged: bool = False,
) -> list[StoredEvent]:
    """Up to `count` events between two cursors, in the direction of reading, or fewer once it `is_full`.

    With a `reader`, the secrets of other members are passed over. Redis is held only briefly at a time, so
    it takes more than one round trip only to pass over a great many.
    """
    if any(cursor is not None and not EVENT_CURSOR.fullmatch(cursor) for cursor in (after, before)):
        raise UnknownCursor
    entries: list[StoredEvent] = []
    call = store.connection.call_acknowledged if acknowledged else store.connection.call
    while True:
        reply = await call(
            _HISTORY,
            prefix=keys.prefix(campaign_id),
            reader=reader,
            backward=backward,
            after=after or "",
            before=before or "",
            count=count - len(entries),
            bytes=_MOST_BYTES,
            indexes=indexes,
        )
        if reply is None:
            raise UnknownCursor
        entries += [decode_event(id.decode(), event, status) for id, event, status in reply[1:]]
        if not (reached := reply[0].decode()) or is_full(entries, count):
            return entries
        after, before = (after, reached) if backward else (reached, before)


async def read_acknowledged(store: Store, campaign_id: str, count: int, *, after: str) -> list[StoredEvent]:
    """The events after a cursor, for sending out: it answers once replicas have them, so no failover takes one back.

    `UnknownCursor` waits too, since a primary that has been replaced lacks the newest cursors.
    """
    if store.replicas.required:
        with suppress(UnknownCursor):  # The wait takes two writes, so it first looks whether there is news.
            if not await read_events(store, campaign_id, 1, after=after):
                return []
    return await read_events(store, campaign_id, count, after=after, acknowledged=True)

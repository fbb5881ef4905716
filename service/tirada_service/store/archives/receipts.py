"""The receipts that go into a backup: all that are live, and none that outruns its campaign's snapshot."""

import re
from collections.abc import AsyncIterator, Mapping
from typing import Any, NamedTuple

from tirada_service.store import keys
from tirada_service.store.archives.snapshots import Instant
from tirada_service.store.campaigns.commits import KEYED_RECEIPT_SECONDS
from tirada_service.store.campaigns.store import Store
from tirada_service.store.erasures.eraser import campaigns_erasing, under_way
from tirada_service.store.erasures.receipts import ErasedReceipts

# That of a call with no key has no colon in its name.
_KEY = re.compile(keys.prefix("([^:]+)") + "receipt:([^:]+:.*)", re.DOTALL)
_EVENT_ID = re.compile(rb" (\d{1,16})\Z")


class KeptReceipt(NamedTuple):
    name: str
    value: str
    expires_at: int
    """In milliseconds since 1970."""
    campaign_id: str


async def receipts_until(store: Store, instants: Mapping[str, Instant]) -> AsyncIterator[KeptReceipt]:
    """Of these campaigns, once their snapshots are taken. One scan serves them all, and gives no words being erased."""
    erased = {
        id: await ErasedReceipts.of(store, id, erasures)
        for id in await campaigns_erasing(store)
        if (erasures := await under_way(store, id))
    }
    cursor = None
    page: Any
    while cursor != 0:
        cursor, page = await store.redis.scan(cursor or 0, f"{keys.prefix('*')}receipt:*:*", 1_000)
        found = [key for each in page if (key := _KEY.fullmatch(each.decode())) and key[1] in instants]
        reading = store.redis.pipeline()
        for key in found:
            reading.get(key[0])
            reading.pexpiretime(key[0])
        reply = await reading.execute()
        for key, value, expires_at in zip(found, reply[::2], reply[1::2], strict=True):
            if value and key[1] in erased:
                value = erased[key[1]].left_of(key[0].encode(), value)
            if value and _was_written(value, expires_at, instants[key[1]]):
                yield KeptReceipt(key[2], value.decode(), expires_at, key[1])


def _was_written(value: bytes, expires_at: int, by: Instant) -> bool:
    """Its event tells exactly. Else its expiry tells the millisecond, and in a tie nothing may happen twice."""
    if event := _EVENT_ID.search(value):
        return int(event[1]) <= int(by.last_event_id)
    return expires_at - KEYED_RECEIPT_SECONDS * 1000 <= by.millisecond

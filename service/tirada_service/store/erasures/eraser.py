"""Rewriting all that an erasure concerns. Until that is done, every read of the history applies it.

One process at a time makes a pass over a campaign, for all the erasures that were under way when it began. Each step
can be made twice, so a pass that is cut short starts again.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from itertools import cycle
from typing import Any

from tirada_service import work
from tirada_service.model.erasing import Erased
from tirada_service.model.events import START
from tirada_service.model.records import Erasure
from tirada_service.store import keys
from tirada_service.store.campaigns.entries import body_of, opened
from tirada_service.store.campaigns.pages import EventFilter, EventJson, erase_in, read_page, stored_entries
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import decode
from tirada_service.store.erasures.jobs import delete_jobs_with, edited_in
from tirada_service.store.erasures.receipts import ErasedReceipts
from tirada_service.store.redis.outages import is_outage
from tirada_service.store.redis.scripts import Script

logger = logging.getLogger(__name__)

_STEP = Script("erasures/steps")
LEASE_SECONDS = 5
_PAGE_BYTES, _PAGES_IN_A_STEP = 128 * 1024, 3
_PART_OF_THE_TIME = 0.9
"""More than a busy campaign gets, since a pass has a minute to end in, and gives way every few milliseconds."""


class _NotOurs(Exception):
    """Another process has the lease."""


class Eraser:
    """The passes that this process is making. They have one share between them, so no table rests for its own."""

    def __init__(self, store: Store, shares: work.Shares) -> None:
        self._store, self._share = store, work.Share(shares, _PART_OF_THE_TIME)
        self._passes: dict[str, asyncio.Task[None]] = {}

    async def follow_up(self, campaign_id: str) -> None:
        """After the commit of an erasure. Once it returns no job's file has the words, and the rest goes on alone."""
        erased = Erased.of(await under_way(self._store, campaign_id))
        ids = {*erased.member_ids, *erased.character_ids}
        async for page in _listed_events(self._store, campaign_id, erased):
            ids |= edited_in(page)
        await delete_jobs_with(self._store, campaign_id, ids)
        self._start(campaign_id)

    async def resume(self) -> None:
        """Take up what a restore began, or a process that died."""
        for id in await campaigns_erasing(self._store):
            self._start(id)

    def stop(self) -> None:
        for each in self._passes.values():
            each.cancel()

    def _start(self, campaign_id: str) -> None:
        if campaign_id not in self._passes:
            self._passes[campaign_id] = asyncio.create_task(self._finish(campaign_id))

    async def _finish(self, campaign_id: str) -> None:
        try:
            await work.Work(self._share).do(finish_erasures(self._store, campaign_id))
        except Exception as error:  # `resume` tries again.
            if not is_outage(error):
                logger.exception("An erasure could not be finished", extra={"campaign": campaign_id})
        finally:
            del self._passes[campaign_id]


async def campaigns_erasing(store: Store) -> list[str]:
    ids: Any = await store.redis.smembers(keys.ERASING)
    return [id.decode() for id in ids]


async def finish_erasures(store: Store, campaign_id: str) -> None:
    """It returns once none is under way, whoever finished them."""
    while await store.redis.sismember(keys.ERASING, campaign_id):
        try:
            await _Pass(store, campaign_id).make()
        except _NotOurs:
            await asyncio.sleep(0.25)


class _Pass:
    def __init__(self, store: Store, campaign_id: str) -> None:
        self._store, self._id, self._lease = store, campaign_id, ""

    async def make(self) -> None:
        store, id = self._store, self._id
        await self._step()
        erased = Erased.of(erasures := await under_way(store, id))
        # First, since a job that is running adds events.
        await delete_jobs_with(store, id, without_jobs := {*erased.member_ids, *erased.character_ids})
        await self._clear_receipts(await ErasedReceipts.of(store, id, erasures))
        pages = _all_events(store, id, erased) if without_jobs else _listed_events(store, id, erased)
        entries: dict[str, bytes] = {}
        ends_a_step = cycle([False] * (_PAGES_IN_A_STEP - 1) + [True])
        async for page in pages:
            await delete_jobs_with(store, id, edited := edited_in(page) - without_jobs)
            without_jobs |= edited
            entries |= {each.id: body_of(each.erased[1], each.json) for each in page if each.erased}
            if next(ends_a_step):
                await self._step(entries=entries)
                entries = {}
            await work.pace()
        ended = [each.id for each in erasures]
        await self._step(entries=entries, ended=ended, erasing=keys.ERASING, erased=keys.ERASED)

    async def _clear_receipts(self, erased: ErasedReceipts) -> None:
        cursor = None
        found: Any
        while cursor != 0:
            cursor, found = await self._store.redis.scan(
                cursor or 0, f"{keys.prefix(self._id)}receipt:*", 500
            )
            values: Any = await self._store.redis.mget(found) if found else []
            changes = [
                (key, value, left)
                for key, value in zip(found, values, strict=True)
                if value and (left := erased.left_of(key, value)) != value
            ]
            await self._step(receipts=changes)
            await work.pace()

    async def _step(self, **fields: object) -> None:
        last, self._lease = self._lease, secrets.token_hex(8)
        if not await self._store.connection.call(
            _STEP,
            id=self._id,
            prefix=keys.prefix(self._id),
            last=last,
            next=self._lease,
            seconds=LEASE_SECONDS,
            **fields,
        ):
            raise _NotOurs


async def under_way(store: Store, campaign_id: str) -> list[Erasure]:
    stored: Any = await store.redis.hvals(keys.erasing(campaign_id))
    return [decode(Erasure, each) for each in stored]


async def _listed_events(store: Store, campaign_id: str, erased: Erased) -> AsyncIterator[list[EventJson]]:
    for id in erased.events:
        yield (await read_page(store.connection.call, campaign_id, EventFilter.only(id), 1))[0]


async def _all_events(store: Store, campaign_id: str, erased: Erased) -> AsyncIterator[list[EventJson]]:
    """Those that it may concern, up to the end as it was at the start. Later ones were made from what it left."""
    high, call = int((await store.load(campaign_id, [])).last_event_id or 0) + 1, store.connection.call

    def read_after(id: str) -> asyncio.Future[list[bytes]]:
        return asyncio.ensure_future(
            stored_entries(call, campaign_id, EventFilter(int(id), high), _PAGE_BYTES)
        )

    coming = read_after(START)
    try:
        while stored := list(map(opened, await coming)):
            coming = read_after(stored[-1][0])  # Redis finds the next page while this one is rewritten.
            page = [EventJson(id, json) for id, json in stored if erased.may_concern(id, json)]
            await erase_in(page, erased, call, campaign_id)
            yield page
    finally:
        coming.cancel()

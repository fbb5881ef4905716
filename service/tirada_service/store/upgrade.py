"""Bringing what an earlier release left in Redis to this release's format. Every process does it as it starts.

Each step is atomic and does nothing the second time, and the format is written last. So a process may die at any
point, and several may be at it at once.

Events leave their stream, where none could be rewritten. They and most records keep their JSON, which the codec reads.
What changes also keeps an earlier release from doing harm: every call reads its campaign's own record, which it then
refuses, and its workers find no job and no webhook under the names that they know.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from tirada_service.model.events import EventRecord
from tirada_service.model.records import CampaignRecord
from tirada_service.settings import MIB, Settings
from tirada_service.store import keys
from tirada_service.store.archives.directory import campaign_ids
from tirada_service.store.campaigns.entries import NewEntry
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import FORMAT, decode, inflated, plain_json, with_format
from tirada_service.store.jobs import keys as job_keys
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.state import ensure_ticket
from tirada_service.store.jobs.tickets import TICKET_PREFIX
from tirada_service.store.redis.outages import Unavailable
from tirada_service.store.redis.scripts import Script

T = TypeVar("T")

logger = logging.getLogger(__name__)

_UPGRADE = Script("upgrade", using=["campaigns/append"])
_OLD_QUEUE_NAME = "tirada"
_OLD_UNFINISHED, _OLD_DUE = f"{keys.ROOT}jobs:unfinished", f"{keys.ROOT}webhooks:due"
_TWO_D6_RECIPE = ("character_class", "builds", "shopping", "mix", "minimums", "maximums")
_AT_ONCE = 50
_BYTES_A_JOB = 2_048
"""For its new ticket and its longer order. Nothing else grows."""


class CannotUpgrade(Exception):
    """Its message tells the operator why, and what to do."""


async def upgrade(settings: Settings) -> None:
    """It writes nothing if there is nothing to do."""
    store = Store(settings)
    try:
        found = int(await store.redis.get(keys.FORMAT) or 0)
        if found > FORMAT:
            raise CannotUpgrade(
                f"A later release of Tirada wrote this data: it is in format {found}, and this release reads up to "
                f"{FORMAT}. Run that release, or restore an earlier backup into empty storage."
            )
        # An earlier release that was started by mistake may have taken new campaigns, with jobs and webhooks.
        if found < FORMAT or await _has_old_work(store):
            while await _convert(store):  # It looks again, since a failover can lose some steps.
                pass
            # All is usable now, and a worker's sweep queues jobs too. A server that takes no writes must still be read.
            with suppress(Unavailable):
                await _queue_jobs(store)
                await _step(store, "finish", format_key=keys.FORMAT)
    finally:
        await store.close()


async def _has_old_work(store: Store) -> bool:
    for some in _batches([_OLD_UNFINISHED, _OLD_DUE, *map(_stream, await campaign_ids(store))], 1_000):
        if await store.redis.exists(*some):
            return True
    return False


def _stream(campaign_id: str) -> str:
    return f"{keys.prefix(campaign_id)}events"


async def _convert(store: Store) -> bool:
    """Says whether it found anything to convert."""
    held = [JobKey.parse(name) async for name, _ in store.redis.hscan_iter(job_keys.HELD, count=1_000)]
    jobs = await _older(store, {key: (key.state, "order") for key in held})
    ids = await campaign_ids(store)
    campaigns = await _older(store, {id: (keys.records(id), CampaignRecord.named(id)) for id in ids})
    if not (jobs or campaigns or await _has_old_work(store)):
        return False
    await _require_room(store, MIB + len(jobs) * _BYTES_A_JOB)
    logger.info("Upgrading %d campaigns and %d jobs to format %d", len(campaigns), len(jobs), FORMAT)
    # First, or an earlier release's worker would fail the jobs of a half-upgraded server.
    await _step(
        store,
        "move_work",
        format_key=keys.FORMAT,
        old_queue_name=_OLD_QUEUE_NAME,
        ticket_prefix=TICKET_PREFIX,
        old_unfinished=_OLD_UNFINISHED,
        unfinished=job_keys.UNFINISHED,
        old_due=_OLD_DUE,
        due=keys.WEBHOOKS_DUE,
        prefix=keys.prefix("%s"),
    )
    for some_jobs in _batches(jobs):
        await asyncio.gather(*(_convert_job(store, key) for key in some_jobs))
    for some in _batches(campaigns):
        named = [(keys.prefix(id), CampaignRecord.named(id)) for id in some]
        await _step(store, "mark_campaigns", campaigns=named, stamp=secrets.token_hex(8))
    for some in _batches(ids):
        await asyncio.gather(*(_move_events(store, id) for id in some))
    return True


async def _move_events(store: Store, campaign_id: str) -> None:
    """Oldest first, a few at a time. Each step frees more memory than it takes."""
    stream, prefix = _stream(campaign_id), keys.prefix(campaign_id)
    while page := await _step(store, "read_events", stream=stream, prefix=prefix):
        moved = []
        for id, stored in page:
            event = decode(EventRecord, whole := inflated(stored))
            moved.append((id, *NewEntry.of(event, whole), event.indexes()))
        await _step(store, "move_events", stream=stream, prefix=prefix, events=moved)


async def _queue_jobs(store: Store) -> None:
    """Oldest first."""
    unfinished = map(JobKey.parse, await store.redis.smembers(job_keys.UNFINISHED))
    for key in sorted(unfinished, key=lambda key: key.job_id):
        await ensure_ticket(store, key)


async def _older(store: Store, places: dict[T, tuple[str, str]]) -> list[T]:
    """Those whose value, at that key and field, is in an older format."""
    found = []
    for some in _batches(list(places)):
        formats = await _step(store, "formats", places=[places[each] for each in some])
        found += [each for each, format in zip(some, formats, strict=True) if format < FORMAT]
    return found


async def _require_room(store: Store, needed: int) -> None:
    memory = await store.redis.info("memory")
    if 0 < memory.get("maxmemory", 0) < memory["used_memory"] + needed:
        raise CannotUpgrade(
            f"Storage is too full to upgrade its data, which takes {needed // MIB + 1} MiB of room. Free some disk, "
            "or give it more memory (TIRADA_MAX_STORAGE_BYTES, or maxmemory in a Redis of your own), and start again."
        )


async def _convert_job(store: Store, key: JobKey) -> None:
    """A finished job too, since a batch's sheets are printed from its order."""
    stored: Any = await store.redis.hget(key.state, "order")
    if stored:
        order = _converted(json.loads(plain_json(stored)))
        new = with_format(json.dumps(order, ensure_ascii=False, separators=(",", ":")).encode())
        await _step(store, "replace_order", state=key.state, old=stored, new=new)


def _converted(order: dict[str, Any]) -> dict[str, Any]:
    """One that another process has converted stays as it is."""
    if "terms" in order:
        order["rules"] = order.pop("terms")
    if order.get("batch"):
        order["batch"] = _converted(order["batch"])
    if "builds" in order:  # A batch of either game had these, and only one of the d12 game had a recipe.
        two_d6 = {name: order.pop(name) for name in _TWO_D6_RECIPE if name in order}
        order["recipe"] = order.get("recipe") or two_d6
    return order


def _batches(all: Sequence[T], size: int | None = None) -> Iterator[Sequence[T]]:
    size = size or _AT_ONCE
    return (all[start : start + size] for start in range(0, len(all), size))


async def _step(store: Store, step: str, **fields: Any) -> Any:
    return await store.connection.call(_UPGRADE, step=step, format=FORMAT, **fields)

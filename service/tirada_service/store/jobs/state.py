"""Reading, cancelling and deleting jobs, and the sweep that clears them away or queues them again."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from tirada_rules.text import Text
from tirada_service.model.events import moment_at
from tirada_service.model.ids import ID_FORM
from tirada_service.model.jobs.orders import ORDER_TYPES, Order
from tirada_service.model.jobs.status import JobStatus
from tirada_service.model.records import CampaignRecord
from tirada_service.store import keys
from tirada_service.store.campaigns.store import Store
from tirada_service.store.codec import decode
from tirada_service.store.jobs import keys as job_keys
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.records import JobHead, JobRecord
from tirada_service.store.jobs.tickets import QUEUE, TICKET_PREFIX, new_ticket
from tirada_service.store.metrics import JOB_SECONDS
from tirada_service.store.redis.scripts import Script

_STATE = Script("jobs/state")
_SWEEPER = Script("jobs/sweeper")
SWEEP_SECONDS = 2
_AT_ONCE = 200


async def call_script(
    store: Store, operation: str, key: JobKey, /, *, acknowledged: bool = True, **fields: Any
) -> tuple[str, list[Any]]:
    """Run one operation of state.lua. Gives its verdict and the rest of its reply.

    It waits for replicas unless told otherwise: a worker must not build on a lease that a failover takes back.
    """
    campaign = key.campaign_id
    script_keys = {
        "state": key.state,
        "leases": key.leases,
        "chunks": key.chunks,
        "pieces": key.pieces,
        "permit": key.permit,
        "records": keys.records(campaign),
        "index": keys.index(campaign, job_keys.INDEX),
        "reserved": keys.reserved(campaign),
        "campaign_unfinished": job_keys.unfinished_of(campaign),
        "campaign_bytes": job_keys.bytes_of(campaign),
        "unfinished": job_keys.UNFINISHED,
        "expiry": job_keys.EXPIRY,
        "held": job_keys.HELD,
        "bytes": job_keys.BYTES,
        "queue": QUEUE,
        "served": job_keys.SERVED,
    }
    call = store.connection.call_acknowledged if acknowledged else store.connection.call
    verdict, *details = await call(
        _STATE,
        operation=operation,
        campaign=campaign,
        id=key.job_id,
        name=key.name,
        keys=script_keys,
        campaign_record=CampaignRecord.named(campaign),
        ticket_prefix=TICKET_PREFIX,
        channel=keys.CHANGES,
        **fields,
    )
    if verdict == b"ended":
        kind, status, milliseconds = details
        store.metrics.observe(JOB_SECONDS, max(0, milliseconds) / 1000, kind.decode(), status.decode())
    return verdict.decode(), details


async def read_job(store: Store, key: JobKey, *, acknowledged: bool = False) -> JobRecord | None:
    """None for a job that never was, has expired or has been deleted. The key may be anything that was typed."""
    if not all(map(ID_FORM.fullmatch, key)):
        return None
    fields = (
        "head",
        "status",
        "done",
        "saved",
        "created",
        "finished",
        "expires",
        "error",
        "result",
        "summaries",
    )
    verdict, found = await call_script(store, "read", key, acknowledged=acknowledged, fields=fields)
    if verdict != "job":
        return None
    head, status, done, saved, created, finished, expires, error, result, summary = found
    return JobRecord(
        decode(JobHead, head),
        JobStatus(status.decode()),
        int(done),
        int(saved),
        _moment(created),
        finished and _moment(finished),
        expires and _moment(expires),
        error and decode(Text, error),
        result,
        summary,
    )


async def read_order(store: Store, key: JobKey) -> tuple[JobHead, Order] | None:
    verdict, found = await call_script(store, "read", key, acknowledged=False, fields=("head", "order"))
    if verdict != "job":
        return None
    head = decode(JobHead, found[0])
    return head, decode(ORDER_TYPES[head.kind], found[1])


async def ensure_ticket(store: Store, key: JobKey) -> None:
    """Queue a ticket if the job has work that nobody is doing or about to do."""
    await call_script(store, "ensure_ticket", key, acknowledged=False, spare_ticket=asdict(new_ticket(key)))


async def arrange_queue(store: Store, key: JobKey) -> None:
    """A new job's ticket joins the end of the queue. Move it to its campaign's next turn."""
    await call_script(store, "arrange_queue", key)


async def cancel_job(store: Store, key: JobKey) -> None:
    """A job that has ended stays as it is."""
    await call_script(store, "cancel", key)


async def delete_job(store: Store, key: JobKey) -> None:
    """With its files and its reservations. The characters that it saved stay."""
    await call_script(store, "forget", key)


async def forget_jobs(store: Store, campaign_id: str) -> None:
    """Delete every job of a campaign, before or after the rest of the campaign is deleted."""
    found = store.redis.hscan_iter(job_keys.HELD, match=JobKey(campaign_id, "*").name, count=1_000)
    await _delete_all(store, [name async for name, _ in found])


async def sweep(store: Store) -> None:
    """Delete what has expired or lost its campaign, and queue again what was lost with a worker.

    Every worker offers to, and only the first in each period does.
    """
    if not await store.connection.call(_SWEEPER, key=job_keys.SWEPT, milliseconds=str(SWEEP_SECONDS * 1000)):
        return
    await forget_expired(store)
    await _forget_orphans(store)
    unfinished = await store.redis.smembers(job_keys.UNFINISHED)
    await asyncio.gather(*(ensure_ticket(store, JobKey.parse(name)) for name in unfinished))


async def forget_expired(store: Store) -> None:
    seconds, microseconds = await store.redis.time()
    expired: Any = await store.redis.zrangebyscore(job_keys.EXPIRY, 0, seconds * 1000 + microseconds // 1000)
    await _delete_all(store, expired)


async def _forget_orphans(store: Store) -> None:
    """Delete the jobs of campaigns that have vanished."""
    campaigns = [name.decode() for name in await store.redis.hkeys(job_keys.BYTES) if isinstance(name, bytes)]
    async with store.redis.pipeline(transaction=False) as pipeline:
        for id in campaigns:
            pipeline.hexists(keys.records(id), CampaignRecord.named(id))
        existing = await pipeline.execute()
    for id, exists in zip(campaigns, existing, strict=True):
        if not exists:
            await forget_jobs(store, id)


async def _delete_all(store: Store, names: Sequence[bytes | str]) -> None:
    for start in range(0, len(names), _AT_ONCE):
        await asyncio.gather(
            *(delete_job(store, JobKey.parse(name)) for name in names[start : start + _AT_ONCE])
        )


def _moment(milliseconds: bytes) -> datetime:
    return moment_at(int(milliseconds) * 1000)

"""Deleting the jobs whose orders or files may hold what was erased. No file can be rewritten."""

from collections.abc import Iterable, Set
from typing import Any

from tirada_service.model.jobs.orders import SAVING_EVENTS
from tirada_service.store import keys
from tirada_service.store.campaigns.pages import EventJson
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.keys import INDEX, JobKey
from tirada_service.store.jobs.state import delete_job, read_job


def edited_in(page: Iterable[EventJson]) -> set[str]:
    """The ids of the records whose old or new text these events are losing, and of one that each saving job made."""
    ids = set()
    for before, left in (each.erased for each in page if each.erased):
        ids |= {each.record.partition(":")[2] for each in before.differences if each not in left.differences}
        if before.kind in SAVING_EVENTS and before.reason != left.reason:
            ids.update(before.character_ids[:1])
    return ids


async def delete_jobs_with(store: Store, campaign_id: str, ids: Set[str]) -> None:
    """Those that such a member started, that were given such a record, or that made such a character."""
    entries: Any = await store.redis.zrange(keys.index(campaign_id, INDEX), 0, -1) if ids else []
    for entry in entries:
        key = JobKey(campaign_id, entry.decode().partition("\t")[0])
        job, order = await read_job(store, key), await store.redis.hget(key.state, "order")
        if not (job and isinstance(order, bytes)):
            continue
        if job.head.member_id in ids or any(id.encode() in order or job.made(id) for id in ids):
            await delete_job(store, key)

"""Running one ticket, which RQ does in a process of its own.

That process is a run. It does chunks of one job until it has lasted a while or another job is waiting.
What it loses by dying, or by losing Redis, is only a lease, which lapses.
"""

import logging
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from rq.timeouts import JobTimeoutException

from tirada_rules.refusals import Notice, Refusal
from tirada_rules.text import Text, join
from tirada_service.settings import Settings
from tirada_service.store.campaigns.store import Store
from tirada_service.store.jobs.assignments import Assignment, JobOver
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.pieces import FileBuffer, FileGone
from tirada_service.store.jobs.state import ensure_ticket, read_order
from tirada_service.store.jobs.tickets import TICKET_TIMEOUT
from tirada_service.store.redis.outages import is_outage
from tirada_worker.runner.tasks import task_type_for
from tirada_worker.task import Task

logger = logging.getLogger(__name__)

_RUN_SECONDS = 3.0
_DELIVERY_SECONDS = 10.0
"""A chunk can be megabytes, so a run waits longer for Redis than a request does."""
_MOST_WARNINGS = 100

_TOO_SLOW = Text(
    f"Una parte de este trabajo ha tardado más de {TICKET_TIMEOUT} segundos. Pide menos de una vez.",
    f"One part of this job took more than {TICKET_TIMEOUT} seconds. Ask for less at a time.",
)
_UNEXPECTED = Text(
    "Algo ha fallado en el servidor. Da el id de este trabajo a quien lo administra: lo encontrará en el registro.",
    "Something failed in the server. Give this job's id to whoever runs it, who will find it in the log.",
)

_settings: Settings


def configure(settings: Settings) -> None:
    """Set the settings of this process's runs, and its forks'. A ticket carries nothing but ids."""
    global _settings
    _settings = settings


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    """A store that leaves no connection behind, so that the process stays safe to fork."""
    store = Store(settings)
    try:
        yield store
        await store.metrics.flush()
    finally:
        await store.close()


async def run_ticket(campaign_id: str, job_id: str, ticket: str) -> None:
    settings = _settings
    patient = settings.model_copy(update={"redis_timeout": max(settings.redis_timeout, _DELIVERY_SECONDS)})
    try:
        async with open_store(patient) as store:
            await _work_or_fail(Assignment(store, JobKey(campaign_id, job_id), ticket), settings)
    except Exception as error:
        if not is_outage(error):
            raise
        logger.warning(
            "Storage is unavailable, and the job will resume later: %s", error, extra={"job": job_id}
        )


async def _work_or_fail(assignment: Assignment, settings: Settings) -> None:
    try:
        if found := await read_order(assignment.store, assignment.key):
            head, order = found
            task = task_type_for(type(order))(head, order, assignment, settings)
            await _work(task, assignment)
    except (JobOver, FileGone):
        return
    except Refusal as refusal:
        await assignment.fail(join(" ", (fault.message for fault in refusal.faults)))
    except JobTimeoutException:
        await assignment.fail(_TOO_SLOW)
    except Exception as error:
        if is_outage(error):
            raise
        logger.exception("A job failed", extra={"job": assignment.key.job_id})
        await assignment.fail(_UNEXPECTED)


async def _work(task: Task[Any], assignment: Assignment) -> None:
    chunks, deadline = task.chunks, time.monotonic() + _RUN_SECONDS
    chunk = await assignment.claim(len(chunks), give_way=False)
    while chunk is not None:
        files = FileBuffer(str(chunk))
        if chunk == len(chunks):
            await _close(task, assignment, files)
            return
        warnings = await task.run(chunks[chunk], files)
        await assignment.deliver(chunk, len(chunks[chunk]), files, warnings)
        chunk = await assignment.claim(len(chunks), give_way=True, only_closing=time.monotonic() > deadline)
    await ensure_ticket(assignment.store, assignment.key)


async def _close(task: Task[Any], assignment: Assignment, files: FileBuffer) -> None:
    deliveries = await assignment.deliveries(len(task.chunks))
    parts = [*task.inputs, *(part for delivery in deliveries for part in delivery.parts)]
    summary = await task.close(parts, files)
    warnings = _capped([warning for delivery in deliveries for warning in delivery.warnings])
    await assignment.succeed(parts, files, warnings, summary)


def _capped(warnings: Sequence[Notice]) -> Sequence[Notice]:
    if not (rest := warnings[_MOST_WARNINGS:]):
        return warnings
    more = Text(
        f"Avisos como estos que no caben aquí: {len(rest)}.",
        f"Warnings like these that do not fit here: {len(rest)}.",
    )
    return [*warnings[:_MOST_WARNINGS], Notice(rest[0].code, more)]

"""Tickets: the entries of RQ's queue. Each lets one worker do chunks of one job for a few seconds.

A job has at most one ticket waiting, placed so that campaigns take turns. A ticket is written by the
script that finds it is needed, and so cannot be lost in between. RQ lays out its fields, and we store them
ourselves, which is why its minor version is pinned.
"""

import secrets
from dataclasses import dataclass
from typing import Any, cast

from rq import Queue
from rq.job import Job, JobStatus
from rq.serializers import JSONSerializer
from rq.utils import now

from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.redis.connection import Argument

QUEUE_NAME = "tirada-jobs"
QUEUE = Queue.redis_queue_namespace_prefix + QUEUE_NAME
TICKET_PREFIX = Job.redis_job_namespace_prefix
TICKET_TIMEOUT = 600
"""Seconds after which RQ interrupts a run."""

_FUNCTION = "tirada_worker.runner.ticket.run_ticket"
_FAILURE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Ticket:
    id: str
    fields: tuple[Argument, ...]
    """Of RQ's hash, each name followed by its value."""


def new_ticket(key: JobKey) -> Ticket:
    id = f"{key.campaign_id}-{key.job_id}-{secrets.token_hex(6)}"  # state.lua reads the campaign from it.
    job = Job.create(
        _FUNCTION,
        args=(key.campaign_id, key.job_id, id),
        connection=cast(Any, object()),  # RQ insists on one, and does not use it for this.
        id=id,
        origin=QUEUE_NAME,
        status=JobStatus.QUEUED,
        description=key.name,
        timeout=TICKET_TIMEOUT,
        result_ttl=0,
        failure_ttl=_FAILURE_SECONDS,
        serializer=JSONSerializer,
    )
    job.enqueued_at = now()
    fields = job.to_dict() | {"status": JobStatus.QUEUED.value}
    return Ticket(id, tuple(part for field in fields.items() for part in field))

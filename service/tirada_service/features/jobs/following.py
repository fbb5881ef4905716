"""Reading jobs, following them, and putting an end to them. A GM may reach any, and others only their own."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from tirada_rules.printing import file_stem
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import MEMBER, PLAYER, Payload, Route, mutation, query, subscription
from tirada_service.engine.errors.refusals import no_such_job
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.pages import (
    Connection,
    PageArguments,
    page_of,
    page_size,
)
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.characters.views import CharacterView
from tirada_service.features.jobs.readers import link_opens, may_read
from tirada_service.features.jobs.views import Job, JobPayload
from tirada_service.model.jobs.orders import SheetsOrder
from tirada_service.store.campaigns.listing import Filter, Listing, list_ids
from tirada_service.store.jobs.keys import INDEX, JobKey
from tirada_service.store.jobs.pieces import stream_part
from tirada_service.store.jobs.records import JobHead, JobRecord, job_owner
from tirada_service.store.jobs.state import cancel_job, delete_job, forget_expired, read_job, read_order
from tirada_service.store.redis.outages import Unavailable

V = TypeVar("V", bound=CharacterView)

_PAGE_BYTES = 2**19


async def visible_job(caller: Caller, seat: Seat, id: str, *, acknowledged: bool = False) -> JobRecord | None:
    record = await read_job(caller.store, JobKey(seat.campaign.id, id), acknowledged=acknowledged)
    return record if record and may_read(seat.member, record.head) else None


async def required_job(
    caller: Caller, id: str, field: str = "jobId", *, acknowledged: bool = False
) -> JobRecord:
    if record := await visible_job(caller, await caller.seat(), id, acknowledged=acknowledged):
        return record
    raise no_such_job(id, field)


class JobArguments(Input):
    id: str
    """The job's id."""


@query(MEMBER, Route("GET /v1/jobs/{id}"))
async def job(caller: Caller, input: JobArguments) -> Job | None:
    """One job. Null for an unknown id, for one that has expired, and for another's unless the caller is a GM."""
    record = await visible_job(caller, seat := await caller.seat(), input.id)
    return Job(record, caller.base_url, seat) if record else None


@query(MEMBER, Route("GET /v1/jobs"), on=Campaign)
async def jobs(caller: Caller, input: PageArguments) -> Connection[Job]:
    """Its jobs that have not expired, oldest first: all of them for a GM, and for anyone else their own.

    A page ends early once its jobs' histograms and lists of files are long.
    """
    seat, size = await caller.seat(), page_size(caller, input.first)
    await forget_expired(caller.store)
    filters: list[Filter] = [] if seat.is_gm else [(1, "is", job_owner(seat.member))]
    listing = await list_ids(caller.store, seat.campaign.id, INDEX, size, input.after_id(), filters)
    nodes, weight = [], 0
    for place, id in enumerate(listing.ids):
        if weight > _PAGE_BYTES:
            listing = Listing(listing.ids[:place], listing.total, more=True)
            break
        if record := await visible_job(caller, seat, id):
            nodes.append(Job(record, caller.base_url, seat))
            weight += len(record.stored_result or b"") + len(record.stored_summary or b"")
    return page_of(nodes, listing, input.after)


class SavedArguments(PageArguments):
    job_id: str
    """The job's id."""


async def saved_by_job(caller: Caller, view: type[V], input: SavedArguments) -> Connection[V]:
    """Each game declares the query for its own characters."""
    seat, size, after = await caller.seat(), page_size(caller, input.first), input.after_id()
    job = await required_job(caller, input.job_id)
    listing = Listing.page_of(job.saved_ids() if seat.campaign.system is view.SYSTEM else [], size, after)
    records = await caller.characters(listing.ids)
    return page_of([view(each, seat) for each in records], listing, input.after)


@subscription(MEMBER)
async def job_progress(caller: Caller, input: JobArguments) -> AsyncGenerator[Job]:
    """The job as it is, and again whenever it has advanced. It ends once the job has, or has been deleted."""
    with caller.store.notifier.listening(caller.credential().campaign_id) as listener:
        record: JobRecord | None = await required_job(caller, input.id, "id", acknowledged=True)
        seat, told = await caller.seat(), None
        while record:
            if told != (told := (record.status, record.done, record.saved)):
                yield Job(record, caller.base_url, seat)
            if record.status.final:
                return
            await listener.wait()
            caller.start_afresh()  # The token may have been revoked.
            with suppress(Unavailable):  # It waits out an outage, as the feed does.
                record = await visible_job(caller, await caller.seat(), input.id, acknowledged=True)


class OfJob(Input):
    job_id: Id
    """The job."""


class JobCancelInput(OfJob):
    """A job to stop."""


@mutation(PLAYER, Route("POST /v1/jobs/{jobId}/cancel", spread="job"))
async def job_cancel(caller: Caller, input: JobCancelInput) -> JobPayload:
    """Stop a job. It leaves no files, and the characters that it has saved stay: `jobUndo` takes them back.
    One that has ended is left as it is."""
    await cancel_job(caller.store, (await required_job(caller, input.job_id)).head.key)
    return JobPayload(Job(await required_job(caller, input.job_id), caller.base_url, await caller.seat()))


class JobDeleteInput(OfJob):
    """A job to delete."""


@dataclass(frozen=True, slots=True)
class JobDeletePayload(Payload):
    """The answer of `jobDelete`."""

    deleted_id: str
    """The id that the job had."""


@mutation(PLAYER, Route("DELETE /v1/jobs/{id}", id_field="jobId"))
async def job_delete(caller: Caller, input: JobDeleteInput) -> JobDeletePayload:
    """Delete a job with its files, stopping it if it runs. The characters that it has saved stay."""
    # A retry finds no job, and may take that for success only once replicas have the deletion.
    record = await required_job(caller, input.job_id, acknowledged=True)
    await delete_job(caller.store, record.head.key)
    return JobDeletePayload(input.job_id)


async def open_file(
    caller: Caller, key: JobKey, secret: str, name: str
) -> tuple[str, int, AsyncIterator[bytes]] | None:
    """The name to save it under, the size and the bytes of a job's file, for whoever has its secret."""
    record = await read_job(caller.store, key)
    if record and await link_opens(caller.store, record.head, name, secret):
        for part in record.result.parts:
            if part.name == name:
                saved_as = await _saved_as(caller, record.head, name)
                return saved_as, part.size, stream_part(caller.store, key, part)
    return None


async def _saved_as(caller: Caller, head: JobHead, name: str) -> str:
    """Programs know the PDF of one character by its usual name, and people by the character's."""
    if head.total == 1 and name.endswith(".pdf"):
        match await read_order(caller.store, head.key):
            case _, SheetsOrder(name=character) if stem := file_stem(character):
                return f"{stem}.pdf"
    return name

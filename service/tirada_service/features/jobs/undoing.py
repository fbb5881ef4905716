"""Taking back, in one call, all the characters that a batch or a roster has added."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace
from functools import partial

from tirada_rules.text import say
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import GM, Payload, Route, mutation
from tirada_service.engine.inputs import EventInput, ReasonInput
from tirada_service.engine.recording import to_commit
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import transact
from tirada_service.features.jobs.following import OfJob, required_job
from tirada_service.features.jobs.views import Job
from tirada_service.model.events import StoredEvent, character_events
from tirada_service.model.jobs.orders import SAVING_EVENTS
from tirada_service.model.records import CharacterRecord, EventStatus
from tirada_service.model.results import EventResult
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.pages import EventFilter
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.jobs.records import JobRecord
from tirada_service.store.jobs.state import cancel_job


class JobUndoInput(OfJob, ReasonInput):
    """A job whose characters are not wanted."""


@dataclass(frozen=True, slots=True)
class JobUndoPayload(Payload):
    """The answer of `jobUndo`."""

    job: Job
    """The job as it is now."""
    archived_count: int
    """How many characters this call archived."""


@mutation(GM, Route("POST /v1/jobs/{jobId}/undo"))
async def job_undo(caller: Caller, input: JobUndoInput) -> JobUndoPayload:
    """Stop a job, and undo each event in which it added characters, which archives them. A full campaign allows
    it. No event is undone twice, so a call that was cut short can be sent again."""
    await cancel_job(caller.store, (await required_job(caller, input.job_id)).head.key)
    job, archived = await required_job(caller, input.job_id), 0
    async for entry in _saving_events(caller, job):
        # One commit for them all would hold up every other campaign.
        names = [EventStatus.named(entry.id), *map(CharacterRecord.named, entry.event.character_ids)]
        committed = await transact(
            caller, "jobUndo", input, names, partial(_undoing, caller, entry, input.reason)
        )
        archived += int(committed.outcome.split()[0])
    return JobUndoPayload(Job(job, caller.base_url, await caller.seat()), archived)


async def _saving_events(caller: Caller, job: JobRecord) -> AsyncIterator[StoredEvent]:
    """Those that are not undone. Each is the first event of its characters."""
    found = set[str]()
    for id in (id for id in job.saved_ids() if id not in found):
        for entry in await read_events(
            caller.store, job.head.key.campaign_id, 1, EventFilter(indexes=[[character_events(id)]])
        ):
            if entry.event.kind in SAVING_EVENTS:
                found.update(entry.event.character_ids)
                if not (entry.status and entry.status.undone):
                    yield entry


def _undoing(caller: Caller, entry: StoredEvent, reason: str | None, seat: Seat, reads: ReadSet) -> Commit:
    """Unlike `eventUndo`, it is not refused for a character that has been archived or deleted since."""
    seat.require(GM.role)
    table = AnyTable(caller, seat, reads)
    if (status := reads.get(EventStatus, entry.id) or EventStatus(entry.id)).undone:
        return Commit(outcome="0")
    table.put(replace(status, undone=True))
    for id in entry.event.character_ids:
        if (record := reads.get(CharacterRecord, id)) and not record.archived:
            table.anyone(id).record = replace(record, archived=True)
    count = len(table.participants)
    summary = say(
        "Se deshace la llegada de unos personajes. Pasan al archivo: {count}.",
        "Undone: the arrival of some characters. Archived: {count}.",
        count=count,
    )
    report = Report(summary, EventResult(cited_event_id=entry.id), follows=entry.event).explained(reason)
    commit = to_commit(table, "eventUndo", EventInput.model_construct(reason=reason), report)
    # It adds little more than the event that it undoes, and only once.
    return replace(commit, outcome=f"{count} ", urgent=True)

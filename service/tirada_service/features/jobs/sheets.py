"""Starting a job of printable sheets."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from tirada_rules.limits import LARGEST_INT
from tirada_rules.printing import Paper, SheetFormat
from tirada_rules.text import Language, Text
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import PLAYER, mutation
from tirada_service.engine.errors.refusals import invalid, no_such_character, no_such_job, require_not_both
from tirada_service.engine.fields import Id
from tirada_service.engine.inputs import KeyedInput
from tirada_service.features.jobs.following import required_job
from tirada_service.features.jobs.starting import JobPlan, campaign_rules, job_route, require_one_job, start
from tirada_service.features.jobs.views import JobPayload
from tirada_service.model.jobs.orders import BatchOrder, JobKind, SheetsOrder
from tirada_service.model.jobs.status import JobStatus
from tirada_service.model.records import CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.campaigns.listing import character_filters, list_ids
from tirada_service.store.jobs.starting import Reservation
from tirada_service.store.jobs.state import read_order

_SHEET_BYTES = {SheetFormat.PDF: 6_000, SheetFormat.ZIP: 26_000, SheetFormat.PNG: 140_000}
_FONTS_BYTES = 30_000
_READ_AT_ONCE = 200


class SheetsStartInput(KeyedInput):
    """The characters named, or those of a finished batch or roster (`jobId`), saved or not, or blank sheets;
    with none of these, all whose sheets the caller may see. By default its files are PDFs of up to 200 sheets
    each."""

    character_ids: Annotated[list[Id], Field(min_length=1)] | None = None
    """Characters of either game, in the order to print them. One that is named twice is printed twice."""
    job_id: Id | None = None
    """A batch or a roster that has finished. Characters that it saved are printed as they are now."""
    blank: Annotated[int, Field(ge=1, le=LARGEST_INT)] | None = None
    """Print this many blank sheets of the campaign's game."""
    format: SheetFormat = SheetFormat.PDF
    """How the sheets arrive."""
    paper: Paper = Paper.A4
    """The size of their pages."""
    language: Language | None = None
    """Of the sheets. By default, the request's."""


@mutation(PLAYER, job_route("sheets", {"blank": 1}))
async def sheets_start(caller: Caller, input: SheetsStartInput) -> JobPayload:
    """Print character sheets, of either game."""
    return await start(caller, PLAYER, input, _plan(caller, input))


async def _plan(caller: Caller, input: SheetsStartInput) -> JobPlan:
    require_not_both(input, "character_ids", "job_id", "blank")
    require_not_both(input, "job_id", "blank")
    seat = await caller.seat()
    language = input.language or caller.language
    order = SheetsOrder(0, (), None, seat.is_gm, input.format, input.paper, language, campaign_rules(seat))
    if input.blank:
        order, field = replace(order, count=input.blank), "blank"
    elif input.job_id:
        order, field = await _of_job(caller, order, input.job_id), "jobId"
    else:
        order, field = _of_stored(order, input.character_ids or await _all_seen(caller, seat)), "characterIds"
    if order.count == 1:
        order = replace(order, name=await _only_name(caller, order))
    plan = sheets_plan(order, caller.settings, field)
    async for id, record in _records(caller, input.character_ids or []):
        if record is None:
            raise no_such_character(id, field)
        seat.require_sheet(record)
    return plan


async def _only_name(caller: Caller, order: SheetsOrder) -> str:
    if order.batch:
        return (await work.in_thread(order.batch.characters))[0].name
    names = [each.name async for _, each in _records(caller, list(order.character_ids)) if each]
    return names[0] if names else ""


def sheets_plan(order: SheetsOrder, settings: Settings, field: str) -> JobPlan:
    require_one_job(settings, "max_sheets", order.count, Text("fichas", "sheets"), field)
    if not order.count:
        raise invalid(field, "No hay ningún personaje que imprimir.", "There is no character to print.")
    return JobPlan(order, order.count, Reservation(_FONTS_BYTES + order.count * _SHEET_BYTES[order.format]))


def _of_stored(order: SheetsOrder, ids: list[str]) -> SheetsOrder:
    return replace(order, count=len(ids), character_ids=tuple(ids))


async def _of_job(caller: Caller, order: SheetsOrder, job_id: str) -> SheetsOrder:
    source = await required_job(caller, job_id)
    if source.head.kind not in (JobKind.CHARACTER_BATCH, JobKind.ROSTER):
        raise invalid("jobId", "Ese trabajo no crea personajes.", "That job makes no characters.")
    if not source.status.final:
        raise invalid(
            "jobId",
            "Ese trabajo no ha terminado. Espera a que acabe.",
            "That job has not finished. Wait for it.",
        )
    if source.saved or source.status is not JobStatus.SUCCEEDED:
        return _of_stored(order, source.saved_ids())
    # Its characters are made again from its seed, so the sheets do not depend on how long its files are kept.
    match await read_order(caller.store, source.head.key):
        case _, BatchOrder() as batch:
            return replace(order, count=batch.count, batch=batch, rules=batch.rules)
    raise no_such_job(job_id, "jobId")


async def _all_seen(caller: Caller, seat: Seat) -> list[str]:
    index = seat.known_characters()
    listed = (await list_ids(caller.store, seat.campaign.id, index, LARGEST_INT - 1)).ids
    if seat.is_gm:
        return listed
    only_npcs = character_filters(npc=True)  # No one else can be hidden.
    npcs = await list_ids(caller.store, seat.campaign.id, index, len(listed), filters=only_npcs)
    hidden = {id async for id, record in _records(caller, npcs.ids) if record and record.hidden}
    return [id for id in listed if id not in hidden]


async def _records(caller: Caller, ids: list[str]) -> AsyncIterator[tuple[str, CharacterRecord | None]]:
    """A few at a time, so that other requests are served in between."""
    for first in range(0, len(ids), _READ_AT_ONCE):
        some = ids[first : first + _READ_AT_ONCE]
        found = {each.id: each for each in await caller.characters(some)}
        for id in some:
            yield id, found.get(id)

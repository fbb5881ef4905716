"""Taking one event back, and keeping all that came after it."""

from dataclasses import replace

from tirada_rules.text import Text, first_few, say
from tirada_service.engine.declaration import SHEET_KEEPER, Route
from tirada_service.engine.inputs import CitingInput
from tirada_service.engine.reports import Report, known_names, visibilities, with_veiled_version
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.undo import cannot_undo, reverse_event
from tirada_service.engine.views.payloads import EventPayload
from tirada_service.features.encounters.undoing import encounter_after_undoing
from tirada_service.model.audience import Staging, as_seen
from tirada_service.model.events import VOID_KIND, EventRecord
from tirada_service.model.plain_summaries import plain_summary
from tirada_service.model.records import CharacterRecord
from tirada_service.model.results import EventResult

_MOST_NAMED = 6
_FOR_GOOD = {
    VOID_KIND: Text("Una tirada nula no cambió nada.", "A void roll changed nothing."),
    "eventUndo": Text(
        "Deshacer no se deshace. Repite la acción.",
        "An undo is not undone. Do the action again.",
    ),
    "memberEdit": Text("Edita de nuevo a ese miembro.", "Edit that member again."),
    "memberLeave": Text("Se fue por su voluntad. Puede volver.", "It left of its own will. It may return."),
    "memberRemove": Text(
        "Sus tokens ya no existen. Invítale de nuevo.",
        "Its tokens are gone. Invite it again.",
    ),
}
_OTHERS = Text(
    "deshacer un evento de otro, con dados, o que cambie algo más que tus personajes",
    "undo an event that is another's, drew dice, or changed more than your characters",
)


class EventUndoInput(CitingInput):
    """An event to undo."""


@event_mutation(EventPayload, SHEET_KEEPER, Route("POST /v1/events/{eventId}/undo"))
def event_undo(table: AnyTable, input: EventUndoInput) -> Report:
    """Reverse one event and keep all that came after it.

    Gold, quantities, counters and health go back by the amount that was really applied. Anything else goes
    back only while it still holds what the event wrote. Undoing a creation archives the character.
    """
    entry, status = table.cited(input.event_id)
    event = entry.event
    if not (table.seat.is_gm or _is_own_bookkeeping(table, event)):
        table.seat.require_gm_to(_OTHERS)
    if status.undone:
        raise cannot_undo(Text("Ya está deshecho.", "It is undone already."))
    if event.kind in _FOR_GOOD:
        raise cannot_undo(_FOR_GOOD[event.kind])
    if event.erases:
        raise cannot_undo(Text("Lo borrado no vuelve.", "What is erased does not come back."))
    if status.applied:
        raise cannot_undo(
            Text(
                "Su daño se aplicó después. Deshaz eso antes.",
                "Its damage was dealt later. Undo that first.",
            )
        )
    reverse_event(table, event)
    table.put(replace(status, undone=True))
    result = EventResult(cited_event_id=entry.id, encounter=encounter_after_undoing(table, event))

    def report(veiled: bool) -> Report:
        content = (event.public or event.content) if veiled else event.content
        seen = as_seen(result, visibility_of := visibilities(table.reads, gm=not veiled))
        names = known_names(table, _named(table, event, veiled=veiled), visibility_of)
        what = plain_summary(event, content.result, first_few(names, _MOST_NAMED) if names else None)
        summary = say("Se deshace: {what}", "Undone: {what}", what=what)
        return Report(summary, seen, follows=event, staging=Staging.KEEPS_OFF if result.encounter else None)

    return with_veiled_version(report)


def _is_own_bookkeeping(table: AnyTable, event: EventRecord) -> bool:
    """What a player who keeps its own sheet may take back."""
    if (
        event.member_id != table.seat.member_id
        or event.hidden_ids
        or event.dice_source
        or event.content.result.dice()
    ):
        return False
    names = {*map(CharacterRecord.named, event.character_ids), *(each.record for each in event.differences)}
    table.reads.need(names)
    return table.seat.differences_of(event) == list(event.differences) and all(
        isinstance(each, CharacterRecord) and table.seat.controls(each)
        for each in map(table.reads.named, names)
    )


def _named(table: AnyTable, event: EventRecord, *, veiled: bool) -> list[str]:
    """An undo repeats nothing that was typed in its event, and so not the names of those that it made."""
    made = {
        each.record.partition(":")[2]
        for each in event.differences
        if each.path == ("archived",) and each.before
    }
    return [id for id in table.participants if id not in made and not (veiled and id in event.offstage_ids)]

"""Taking back what an event changed, in records of any kind."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text, say
from tirada_service.engine.table import AnyTable, TableCharacter
from tirada_service.model.differences import Overwritten, reverse
from tirada_service.model.events import Difference, EventRecord
from tirada_service.model.records import CharacterRecord
from tirada_service.model.records.character import SHEET_FIELDS

_FIELDS = {
    "name": Text("el nombre", "the name"),
    "description": Text("la descripción", "the description"),
    "metadata": Text("esa clave de los metadatos", "that key of the metadata"),
    "gm_notes": Text("las notas del DJ", "the GM's notes"),
    "archived": Text("si está en el archivo", "whether it is archived"),
    "visibility": Text("lo que saben los jugadores", "what players know"),
    "controllers": Text("quién lo lleva", "who plays it"),
    "attributes": Text("los atributos", "the attributes"),
    "equipped": Text("lo que tiene equipado", "what is equipped"),
    "modifiers": Text("ese modificador", "that modifier"),
    "spells": Text("ese conjuro", "that spell"),
    "items": Text("ese objeto", "that item"),
    "prices": Text("ese precio", "that price"),
    "house_rules": Text("esa regla de la casa", "that house rule"),
    "skills": Text("las habilidades", "the skills"),
    "traits": Text("los rasgos", "the traits"),
    "gifts": Text("los dones", "the gifts"),
    "weapons": Text("las armas", "the weapons"),
    "conditions": Text("esa condición", "that condition"),
    "state": Text("el turno o el orden de ese encuentro", "the turn or the order of that encounter"),
    "counters": Text("ese contador", "that counter"),
    "counter_order": Text("el orden de los contadores", "the order of the counters"),
    "health_counter": Text("qué contador es la salud", "which counter is health"),
    "withheld": Text("la salud que hay por devolver", "the health that is to be given back"),
    "fixed": Text("ese valor fijado", "that fixed value"),
    "natural_weapons": Text("las armas naturales", "the natural weapons"),
}


def reverse_event(table: AnyTable, event: EventRecord) -> None:
    """Put on the table what undoing the event leaves, or refuse as CANNOT_UNDO."""
    if event.lost_changes:
        raise cannot_undo(Text("Cambió textos que se han borrado.", "It changed text that has been erased."))
    try:
        _reverse(table, event)
    except Overwritten as overwritten:
        raise cannot_undo(_changed_since(table, overwritten.difference)) from None
    except Refusal as refusal:
        raise cannot_undo(refusal.faults[0].message) from None


def _reverse(table: AnyTable, event: EventRecord) -> None:
    table.reads.need(
        [*map(CharacterRecord.named, event.character_ids), *(d.record for d in event.differences)]
    )
    characters = [table.reads.existing(CharacterRecord, id) for id in event.character_ids]
    deleted = {each.record_name for each in characters if each.deleted}
    participants = {
        each.record_name: table.anyone(each.id, archived_too=True) for each in characters if not each.deleted
    }
    by_record: dict[str, list[Difference]] = {}
    for difference in event.differences:
        if difference.record not in deleted:
            by_record.setdefault(difference.record, []).append(difference)
    for name, changes in by_record.items():
        if name in participants:
            _reverse_character(table, participants[name], changes)
            continue
        record = table.reads.named(name)
        assert record, "a record that is undone is never deleted"
        record = reverse(record, changes)
        record.require_sound(change.path for change in changes)
        table.put(record)


def _reverse_character(table: AnyTable, participant: TableCharacter[Any], changes: list[Difference]) -> None:
    def reversing(changes: list[Difference]) -> TableCharacter[Any]:
        record = reverse(participant.record, changes)
        record.require_sound(change.path for change in changes)
        return TableCharacter(record, table.ruleset.settle(record.state))

    try:
        undone = reversing(changes)
    except Overwritten as overwritten:
        # That the sword has been sold is a better reason than that the hand no longer holds it.
        reversing([change for change in changes if change.amount is not None])
        # Likewise, that a counter's name is taken, than that their order has changed.
        with suppress(Overwritten):
            reversing([change for change in changes if change is not overwritten.difference])
        raise
    if undone.hidden and undone.record.controllers:
        raise Overwritten(replace(changes[0], path=("visibility" if participant.hidden else "controllers",)))
    participant.record, participant.state = undone.record, undone.state


def _changed_since(table: AnyTable, difference: Difference) -> Text:
    participant = table.participants.get(difference.record.partition(":")[2])
    field = next((step for step in difference.path if step not in SHEET_FIELDS), "")
    return say(
        "En {whose}, algo cambió después: {what}. Deshaz antes ese cambio.",
        "In {whose}, something changed later: {what}. Undo that change first.",
        whose=participant.record.name if participant else table.seat.campaign.name,
        what=_FIELDS.get(field, field),
    )


def cannot_undo(reason: Text) -> Refusal:
    message = Text("No se puede deshacer. ", "It cannot be undone. ") + reason
    return Refusal(Fault(ErrorCode.CANNOT_UNDO, message, ("eventId",)))

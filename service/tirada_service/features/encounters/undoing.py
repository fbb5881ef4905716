"""What undoing a step of an encounter asks for, beyond taking back its changes."""

from tirada_rules.encounters.order import EncounterState
from tirada_rules.text import Text
from tirada_service.engine.table import AnyTable
from tirada_service.engine.undo import cannot_undo
from tirada_service.features.encounters.views import state_of
from tirada_service.model.events import EventRecord
from tirada_service.model.records import CharacterRecord, EncounterRecord
from tirada_service.model.records.encounter import later_steps_stand


def encounter_after_undoing(table: AnyTable, event: EventRecord) -> EncounterState | None:
    """As the table now has it, with its order. None unless the event was a step."""
    stepped = event.content.result.encounter
    record = stepped and table.others.get(EncounterRecord.named(stepped.encounter_id))
    if not (stepped and isinstance(record, EncounterRecord)):
        return None
    if event.kind == "encounterStart" and (record.steps or not _stands_as(record, stepped)):
        raise cannot_undo(later_steps_stand().faults[0].message)
    state = state_of(record, table.reads, table.seat, with_order=True, changed=table.participants)
    everyone = (table.reads.existing(CharacterRecord, id) for id in record.state.character_ids)
    if not state.ended and any(each.deleted for each in everyone):
        raise cannot_undo(
            Text("Uno de sus personajes se ha borrado.", "One of its characters has been deleted.")
        )
    return state


def _stands_as(record: EncounterRecord, then: EncounterState) -> bool:
    """It tells of the steps that an earlier release took, and did not count."""
    now = record.state
    return (now.round, now.current_id, [(each.character_id, each.out) for each in now.places]) == (
        then.round,
        then.current and then.current.character_id,
        [(each.character_id, each.out) for each in then.combatants or ()],
    )

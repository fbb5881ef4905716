"""Putting a step of an encounter on the table, and telling of it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from tirada_rules import encounters
from tirada_rules.encounters import summaries
from tirada_rules.encounters.order import EncounterState, Place
from tirada_rules.encounters.steps import Step
from tirada_rules.refusals import ErrorCode, Refusal, in_field, refused
from tirada_rules.text import Text, sentences
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.inputs import DiceInput
from tirada_service.engine.reports import Report, keeping_offstage, known_names
from tirada_service.engine.table import AnyTable, TableCharacter
from tirada_service.features.encounters.views import (
    state_of,
)
from tirada_service.model.audience import Staging, VisibilityOf
from tirada_service.model.records import (
    RUNNING,
    CharacterRecord,
    EncounterRecord,
    RunningEncounters,
    Visibility,
)
from tirada_service.model.results import EventResult
from tirada_service.store.campaigns.reads import NotLoaded, ReadSet


def running_in(reads: ReadSet) -> RunningEncounters:
    return reads.get(RunningEncounters, RUNNING) or RunningEncounters(RUNNING)


def running_records(reads: ReadSet) -> list[EncounterRecord]:
    """Oldest first."""
    ids = sorted(running_in(reads).combatants)
    reads.need(map(EncounterRecord.named, ids))
    return [reads.existing(EncounterRecord, id) for id in ids]


def running_encounter(table: AnyTable, id: str | None) -> EncounterRecord:
    """With no id, the only one."""
    ids = running_in(table.reads).combatants
    if id is not None and id not in ids:
        raise not_found(Text("ningún encuentro en curso", "running encounter"), id, "encounterId")
    if not ids:
        es, en = "No hay ningún encuentro en curso.", "No encounter is running."
        raise refused(ErrorCode.NOT_FOUND, es, en, "encounterId")
    if id is None and len(ids) > 1:
        raise invalid(
            "encounterId",
            f"Hay {len(ids)} encuentros en curso. Indica cuál con encounterId.",
            f"{len(ids)} encounters are running. Say which with encounterId.",
        )
    return table.reads.existing(EncounterRecord, id or next(iter(ids)))


def raise_visibility(table: AnyTable, ids: list[str], visibility: Visibility | None) -> None:
    """Of characters on the table. One that players know more of stays as it is."""
    ladder = list(Visibility)
    for participant in (table.participants[id] for id in ids):
        if visibility and ladder.index(participant.record.visibility) < ladder.index(visibility):
            participant.record = replace(participant.record, visibility=visibility)


def edit_encounter(
    table: AnyTable,
    record: EncounterRecord,
    lists: Mapping[str, list[str]],
    dice: DiceInput | None,
    reveal: Visibility | None = None,
    arrival: Text | None = None,
) -> Report:
    """`lists` are those of the rules' `edit`. Whoever may know of those who join is first told their `arrival`."""
    named, joining = [id for ids in lists.values() for id in ids], lists.get("add", [])
    table.need(id for id in (*record.state.character_ids, *named) if id not in table.participants)
    for name, ids in lists.items():
        for id in ids:
            table.anyone(id, name, archived_too=name != "add")
    reserve(table, record, [*record.state.character_ids, *joining], "add")
    raise_visibility(table, joining, reveal)
    characters = Fighters(table, record)
    with moving_on(table, characters):
        step = encounters.edit(
            record.state, characters, table.ruleset, table.dice(dice), archived=Archived(characters), **lists
        )

    def opening(state: EncounterState, result: EventResult, visibility_of: VisibilityOf) -> Text:
        names = {name: known_names(table, ids, visibility_of) for name, ids in lists.items()}
        line = summaries.edited(state, names, reordered="order" in lists)
        return sentences(
            [arrival if names.get("add") else None, line, summaries.initiatives(result.initiatives or ())]
        )

    return report_step(table, record, step, opening, reorders=True)


@dataclass(slots=True)
class Fighters(Mapping[str, Any]):
    """The characters of an encounter, each read only when a rule asks for it."""

    table: AnyTable
    encounter: EncounterRecord
    asked: set[str] = field(default_factory=set)

    def record(self, id: str) -> CharacterRecord:
        self.asked.add(id)
        if id in self.table.participants:
            return self.table.participants[id].record
        try:
            return self.table.reads.existing(CharacterRecord, id)
        except NotLoaded:
            if len(self.asked) <= 2:
                raise
            # The turn is skipping some, and a row of the dead would take a round trip each.
            raise NotLoaded([CharacterRecord.named(each) for each in (id, *self)]) from None

    def __getitem__(self, id: str) -> Any:
        return self.record(id).state

    def __iter__(self) -> Iterator[str]:
        return iter(self.encounter.state.character_ids)

    def __len__(self) -> int:
        return len(self.encounter.state.places)


@dataclass(frozen=True, slots=True)
class Archived:
    characters: Fighters

    def __contains__(self, id: object) -> bool:
        return self.characters.record(str(id)).archived


@contextmanager
def moving_on(table: AnyTable, characters: Fighters) -> Iterator[None]:
    """If a condition's dice are refused, neither the refusal nor the void roll may tell of a hidden bearer."""
    try:
        yield
    except Refusal as refusal:
        records = [characters.record(id) for id in sorted(characters.asked)]
        table.participants |= {record.id: TableCharacter(record, record.state) for record in records}
        if all(map(table.seat.sees_sheet, records)):
            raise
        es, en = (
            "El turno siguiente no puede empezar. Consulta al DJ.",
            "The next turn cannot begin. Ask the GM.",
        )
        raise refused(refusal.code, es, en) from None


def reserve(table: AnyTable, record: EncounterRecord, ids: list[str], input_field: str) -> None:
    """Whether there is room, and whether they are free, is settled before any initiative is rolled."""
    with in_field(input_field):
        table.put(replace(record, state=replace(record.state, places=tuple(map(Place, ids)))))


def report_step(
    table: AnyTable,
    before: EncounterRecord,
    step: Step[Any],
    opening: Callable[[EncounterState, EventResult, VisibilityOf], Text | None],
    *,
    reorders: bool = False,
) -> Report:
    """Put a step on the table. Its summary is the opening, what conditions did, and whose turn it is."""
    is_new = before.record_name not in table.reads.stored
    concerns_everyone = is_new or step.encounter.ended or step.encounter.round != before.state.round
    for id, state in step.characters.items():
        taken_up = table.participants.get(id)
        character = taken_up.record if taken_up else table.reads.existing(CharacterRecord, id)
        table.participants[id] = TableCharacter(character, state)
    acting = (each for id, each in table.participants.items() if id not in step.bystanders)
    if not concerns_everyone and all(each.record.visibility is Visibility.OFFSTAGE for each in acting):
        for id in step.bystanders:  # Or players would learn that one turn off stage follows another.
            table.leave_out(table.participants[id])
    table.put(record := replace(before, state=step.encounter, steps=before.steps + (not is_new)))
    result = EventResult(
        encounter=state_of(record, table.reads, table.seat, with_order=reorders, changed=table.participants),
        initiatives=step.initiatives or None,
        condition_changes=step.changes or None,
    )

    def summary(seen: EventResult, visibility_of: VisibilityOf) -> Text:
        state = seen.encounter
        assert state, "players see every encounter"
        turn = summaries.turn(state, nobody_can_act=step.encounter.current_id is None)
        changes = summaries.condition_changes(seen.condition_changes or ())
        return sentences([opening(state, seen, visibility_of), changes, None if state.ended else turn])

    return keeping_offstage(
        table, result, summary, Staging.KEEPS_OFF_OPENLY if concerns_everyone else Staging.KEEPS_OFF
    )

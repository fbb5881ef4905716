"""Running an encounter, in either game, and reading those that are running."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import Field

from tirada_rules import encounters
from tirada_rules.encounters import TurnOrder, summaries
from tirada_rules.encounters.order import Combatant, EncounterState, Place
from tirada_rules.encounters.steps import Step
from tirada_rules.refusals import ErrorCode, Refusal, in_field, refused
from tirada_rules.text import Text, sentences
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM, MEMBER, PLAYER, Route, query
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.fields import Id, Int, Lines, OptionalName, SomeLines
from tirada_service.engine.inputs import DicedInput, EventInput, Input
from tirada_service.engine.reports import Report, keeping_offstage, known_names
from tirada_service.engine.table import AnyTable, TableCharacter
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.encounters.views import (
    Encounter,
    combatants_as_seen,
    encounter_as_seen,
    state_of,
)
from tirada_service.model.audience import Staging, VisibilityOf
from tirada_service.model.ids import new_id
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


@query(MEMBER, Route("GET /v1/encounters"), on=Campaign, name="encounters")
async def running_encounters(caller: Caller, _: Input) -> list[Encounter]:
    """Its encounters that are running, oldest first."""
    seat = await caller.seat()

    def look(reads: ReadSet) -> list[Encounter]:
        ids = sorted(running_in(reads).combatants)
        reads.need(map(EncounterRecord.named, ids))
        records = [reads.existing(EncounterRecord, id) for id in ids]
        reads.need(CharacterRecord.named(id) for each in records if (id := each.state.current_id))
        return [encounter_as_seen(record, reads, seat) for record in records]

    return await caller.store.read(seat.campaign.id, look)


class EncounterArguments(Input):
    id: str
    """The encounter's id."""


@query(MEMBER, Route("GET /v1/encounters/{id}", {"id": "ENCOUNTER_ID"}))
async def encounter(caller: Caller, input: EncounterArguments) -> Encounter | None:
    """An encounter, running or ended. Null for an unknown id."""
    seat = await caller.seat()

    def look(reads: ReadSet) -> Encounter | None:
        record = reads.get(EncounterRecord, input.id)
        return encounter_as_seen(record, reads, seat) if record else None

    return await caller.store.read(seat.campaign.id, look)


# A query of its own, so that only a caller who asks for the order pays for reading a hundred characters.
@query(
    MEMBER, Route("GET /v1/encounters/{id}/combatants", {"id": "ENCOUNTER_ID"}), on=Encounter, parent_id="id"
)
async def combatants(caller: Caller, input: EncounterArguments) -> tuple[Combatant, ...]:
    """Who is in it now, in the order of their turns, without those that the caller may not know of."""
    seat = await caller.seat()

    def look(reads: ReadSet) -> tuple[Combatant, ...]:
        if (record := reads.get(EncounterRecord, input.id)) is None:
            raise not_found(Text("ningún encuentro", "encounter"), input.id, "id")
        return combatants_as_seen(record, reads, seat)

    return await caller.store.read(seat.campaign.id, look)


class EncounterPayload(EventMutationPayload):
    """The answer of a step of an encounter."""

    @property
    def encounter(self) -> Encounter:
        """The encounter as this left it."""
        assert self._result.encounter, "every step has one"
        return Encounter(self._result.encounter)


class EncounterStartInput(DicedInput):
    """A new encounter."""

    character_ids: SomeLines[Id]
    """Who is in it, up to 100. None may be in another that is running."""
    name: OptionalName = None
    """Its name, which every member sees."""
    order: TurnOrder = TurnOrder.AS_GIVEN
    """ROLLED is 2d6 plus dexterity, or 1d12 in the d12 game, thrown in the order given. Ties keep that order."""


@event_mutation(
    EncounterPayload,
    GM,
    Route("POST /v1/encounters", {"characterIds": ["CHARACTER_ID", "NPC_ID"], "order": "ROLLED"}),
)
def encounter_start(table: AnyTable, input: EncounterStartInput) -> Report:
    """Put some characters in an order of turns, and begin the first turn. It brings no NPC on stage."""
    characters = {
        participant.record.id: participant.state for participant in table.party(input.character_ids)
    }
    record = EncounterRecord(new_id(), encounters.Encounter(), input.name)
    _reserve(table, record, input.character_ids, "characterIds")
    step = encounters.start(characters, table.ruleset, input.order, table.dice(input.dice))
    return _report(table, record, step, lambda state, *_: summaries.started(state), reorders=True)


class _OfEncounter(EventInput):
    encounter_id: Id | None = None
    """The encounter. It may be left out while only one is running."""

    def running(self, table: AnyTable) -> EncounterRecord:
        ids = running_in(table.reads).combatants
        if self.encounter_id is not None and self.encounter_id not in ids:
            raise not_found(
                Text("ningún encuentro en curso", "running encounter"), self.encounter_id, "encounterId"
            )
        if not ids:
            es, en = "No hay ningún encuentro en curso.", "No encounter is running."
            raise refused(ErrorCode.NOT_FOUND, es, en, "encounterId")
        if self.encounter_id is None and len(ids) > 1:
            raise invalid(
                "encounterId",
                f"Hay {len(ids)} encuentros en curso. Indica cuál con encounterId.",
                f"{len(ids)} encounters are running. Say which with encounterId.",
            )
        return table.reads.existing(EncounterRecord, self.encounter_id or next(iter(ids)))


class EncounterNextInput(_OfEncounter, DicedInput):
    """A turn to end. Its dice are those of the next combatant's conditions, so only a GM may give them."""

    character_id: Id | None = None
    """Whose turn the caller means to end. If it is no longer theirs, the call is NOT_YOUR_TURN: two taps pass
    one turn."""
    round: Int | None = None
    """Likewise, the round."""


@event_mutation(
    EncounterPayload, PLAYER, Route("POST /v1/turns", {"characterId": "CHARACTER_ID", "round": 1})
)
def encounter_next(table: AnyTable, input: EncounterNextInput) -> Report:
    """End the current turn and begin the next, which counts down its bearer's conditions and rolls their dice.

    It goes to the first in the order who has not had one in this round. A GM passes any turn, and a player that
    of its own character. The dead, the archived and those marked out are passed over.
    """
    record = input.running(table)
    if input.dice and input.dice.faces is not None:
        table.require_gm_to(Text("dar los dados del turno siguiente", "give the dice of the next turn"))
    _require_turn(table, record, input)
    characters = _Characters(table.reads, record)
    with _moving_on(table, characters):
        step = encounters.pass_turn(
            record.state, characters, table.ruleset, table.dice(input.dice), archived=_Archived(characters)
        )
    return _report(table, record, step, lambda *_: None)


class EncounterEditInput(_OfEncounter, DicedInput):
    """Changes to who is in an encounter. They are made together, or not at all."""

    add_ids: Lines[Id] | None = Field(None, alias="add")
    """Who joins. Each goes last, or rolls for a place if the order was rolled."""
    remove_ids: Lines[Id] | None = Field(None, alias="remove")
    """Who leaves, and loses its conditions that have `rounds`. If it was its turn, the next begins."""
    order_ids: Lines[Id] | None = Field(None, alias="order")
    """Everyone who stays or joins, in a new order. The turn stays where it is, and nobody gains or loses one."""
    out_ids: Lines[Id] | None = Field(None, alias="out")
    """Who is passed over from now on, such as someone who has fallen in the d12 game. Its conditions run."""
    back_ids: Lines[Id] | None = Field(None, alias="back")
    """Who is no longer out."""
    party_ids: Lines[Id] | None = Field(None, alias="party")
    """Who is on the party's side, for as long as it stays in the encounter."""
    foes_ids: Lines[Id] | None = Field(None, alias="foes")
    """Likewise, who is on the side of its foes."""


@event_mutation(EncounterPayload, GM, Route("PATCH /v1/encounters", {"add": ["TARGET_ID"]}))
def encounter_edit(table: AnyTable, input: EncounterEditInput) -> Report:
    """Add or remove combatants, mark them out or back, or change their sides or their order."""
    record = input.running(table)
    given = input.given("add_ids", "remove_ids", "order_ids", "out_ids", "back_ids", "party_ids", "foes_ids")
    lists = {name.removesuffix("_ids"): ids for name, ids in given.items() if ids}
    if not lists:
        raise invalid(
            "add",
            "Indica algo que cambiar: add, remove, order, out, back, party o foes.",
            "Give something to change: add, remove, order, out, back, party or foes.",
        )
    table.need([*record.state.character_ids, *(id for ids in lists.values() for id in ids)])
    for name, ids in lists.items():
        for id in ids:
            table.anyone(id, name, archived_too=name != "add")
    _reserve(table, record, [*record.state.character_ids, *lists.get("add", ())], "add")
    characters = _Characters(table.reads, record)
    with _moving_on(table, characters):
        step = encounters.edit(
            record.state,
            characters,
            table.ruleset,
            table.dice(input.dice),
            archived=_Archived(characters),
            **lists,
        )

    def opening(state: EncounterState, result: EventResult, visibility_of: VisibilityOf) -> Text:
        names = {name: known_names(table, ids, visibility_of) for name, ids in lists.items()}
        line = summaries.edited(state, names, reordered="order" in lists)
        return sentences([line, summaries.initiatives(result.initiatives or ())])

    return _report(table, record, step, opening, reorders=True)


class EncounterEndInput(_OfEncounter):
    """An encounter to end."""


@event_mutation(EncounterPayload, GM, Route("DELETE /v1/encounters"))
def encounter_end(table: AnyTable, input: EncounterEndInput) -> Report:
    """End an encounter, and lift its combatants' conditions that have `rounds`."""
    record = input.running(table)
    table.need(record.state.character_ids)
    step = encounters.end(record.state, _Characters(table.reads, record), table.ruleset)
    return _report(table, record, step, lambda state, *_: summaries.ended(state))


@dataclass(slots=True)
class _Characters(Mapping[str, Any]):
    """The characters of an encounter, each read only when a rule asks for it."""

    reads: ReadSet
    encounter: EncounterRecord
    asked: set[str] = field(default_factory=set)

    def record(self, id: str) -> CharacterRecord:
        self.asked.add(id)
        try:
            return self.reads.existing(CharacterRecord, id)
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
class _Archived:
    characters: _Characters

    def __contains__(self, id: object) -> bool:
        return self.characters.record(str(id)).archived


@contextmanager
def _moving_on(table: AnyTable, characters: _Characters) -> Iterator[None]:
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


def _reserve(table: AnyTable, record: EncounterRecord, ids: list[str], input_field: str) -> None:
    """Whether there is room, and whether they are free, is settled before any initiative is rolled."""
    with in_field(input_field):
        table.put(replace(record, state=replace(record.state, places=tuple(map(Place, ids)))))


def _require_turn(table: AnyTable, record: EncounterRecord, input: EncounterNextInput) -> None:
    """A refusal is the same whether the turn is nobody's or that of someone off stage, even one who was named."""
    state, seat = record.state, table.seat
    current = table.reads.existing(CharacterRecord, state.current_id) if state.current_id else None
    if current and not seat.knows(current):
        current = None
    meant = input.character_id in (None, current and current.id) and input.round in (None, state.round)
    if meant and (seat.is_gm or (current and seat.controls(current))):
        return
    if meant and current and input.character_id:
        raise forbidden(f"No controlas a {current.name}.", f"You do not control {current.name}.")
    whose = Text(f", y le toca a {current.name}", f", and {current.name}'s turn") if current else Text("", "")
    raise refused(
        ErrorCode.NOT_YOUR_TURN,
        f"Ese turno ya pasó o aún no ha llegado. Es el asalto {state.round}{whose.es}.",
        f"That turn has passed or is yet to come. It is round {state.round}{whose.en}.",
    )


def _report(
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

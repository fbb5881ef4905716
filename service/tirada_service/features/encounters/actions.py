"""Running an encounter, in either game, and reading those that are running."""

from pydantic import Field

from tirada_rules import encounters
from tirada_rules.encounters import TurnOrder, summaries
from tirada_rules.encounters.order import Combatant
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.text import Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import GM, MEMBER, PLAYER, Route, query
from tirada_service.engine.errors.refusals import invalid, not_found
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.fields import Id, Int, Lines, OptionalName, SomeLines
from tirada_service.engine.inputs import DicedInput, EventInput, Input
from tirada_service.engine.reports import Report
from tirada_service.engine.table import AnyTable
from tirada_service.engine.transaction import event_mutation
from tirada_service.engine.views.payloads import EventMutationPayload
from tirada_service.features.campaigns.views import Campaign
from tirada_service.features.encounters.stepping import (
    Archived,
    Fighters,
    edit_encounter,
    moving_on,
    raise_visibility,
    report_step,
    reserve,
    running_encounter,
    running_records,
)
from tirada_service.features.encounters.views import (
    Encounter,
    combatants_as_seen,
    encounter_as_seen,
)
from tirada_service.model.ids import new_id
from tirada_service.model.records import (
    CharacterRecord,
    EncounterRecord,
    Visibility,
)
from tirada_service.store.campaigns.reads import ReadSet


@query(MEMBER, Route("GET /v1/encounters"), on=Campaign, name="encounters")
async def running_encounters(caller: Caller, _: Input) -> list[Encounter]:
    """Its encounters that are running, oldest first."""
    seat = await caller.seat()

    def look(reads: ReadSet) -> list[Encounter]:
        records = running_records(reads)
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
    reveal: Visibility | None = None
    """Raises its NPCs to this, in the same event. With none, it brings nobody on stage."""


@event_mutation(
    EncounterPayload,
    GM,
    Route("POST /v1/encounters", {"characterIds": ["CHARACTER_ID", "NPC_ID"], "order": "ROLLED"}),
)
def encounter_start(table: AnyTable, input: EncounterStartInput) -> Report:
    """Put some characters in an order of turns, and begin the first turn."""
    characters = {
        participant.record.id: participant.state for participant in table.party(input.character_ids)
    }
    record = EncounterRecord(new_id(), encounters.Encounter(), input.name)
    reserve(table, record, input.character_ids, "characterIds")
    raise_visibility(table, input.character_ids, input.reveal)
    step = encounters.start(characters, table.ruleset, input.order, table.dice(input.dice))
    return report_step(table, record, step, lambda state, *_: summaries.started(state), reorders=True)


class _OfEncounter(EventInput):
    encounter_id: Id | None = None
    """The encounter. It may be left out while only one is running."""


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
    record = running_encounter(table, input.encounter_id)
    if input.dice and input.dice.faces is not None:
        table.require_gm_to(Text("dar los dados del turno siguiente", "give the dice of the next turn"))
    _require_turn(table, record, input)
    characters = Fighters(table, record)
    with moving_on(table, characters):
        step = encounters.pass_turn(
            record.state, characters, table.ruleset, table.dice(input.dice), archived=Archived(characters)
        )
    return report_step(table, record, step, lambda *_: None)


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
    reveal: Visibility | None = None
    """Raises the NPCs who join to this, in the same event."""


@event_mutation(EncounterPayload, GM, Route("PATCH /v1/encounters", {"add": ["TARGET_ID"]}))
def encounter_edit(table: AnyTable, input: EncounterEditInput) -> Report:
    """Add or remove combatants, mark them out or back, or change their sides or their order."""
    record = running_encounter(table, input.encounter_id)
    given = input.given("add_ids", "remove_ids", "order_ids", "out_ids", "back_ids", "party_ids", "foes_ids")
    lists = {name.removesuffix("_ids"): ids for name, ids in given.items() if ids}
    if not lists:
        raise invalid(
            "add",
            "Indica algo que cambiar: add, remove, order, out, back, party o foes.",
            "Give something to change: add, remove, order, out, back, party or foes.",
        )
    return edit_encounter(table, record, lists, input.dice, input.reveal)


class EncounterEndInput(_OfEncounter):
    """An encounter to end."""


@event_mutation(EncounterPayload, GM, Route("DELETE /v1/encounters"))
def encounter_end(table: AnyTable, input: EncounterEndInput) -> Report:
    """End an encounter, and lift its combatants' conditions that have `rounds`."""
    record = running_encounter(table, input.encounter_id)
    table.need(record.state.character_ids)
    step = encounters.end(record.state, Fighters(table, record), table.ruleset)
    return report_step(table, record, step, lambda state, *_: summaries.ended(state))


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

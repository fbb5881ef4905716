"""Encounters."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tirada_rules.encounters.order import Combatant, EncounterState, Place, last_rounds_of
from tirada_service.engine.reports import visibilities
from tirada_service.engine.table import TableCharacter
from tirada_service.engine.views.nodes import Node
from tirada_service.model.audience import Viewpoint, as_seen, seen_of
from tirada_service.model.records import CharacterRecord, EncounterRecord
from tirada_service.model.results import EventResult
from tirada_service.shapes import implements
from tirada_service.store.campaigns.reads import ReadSet


@implements(Node)
@dataclass(frozen=True, slots=True)
class Encounter:
    """A fight in turns and rounds, as the caller may see it."""

    _state: EncounterState

    def identity(self) -> str:
        return self.id

    @property
    def id(self) -> str:
        """Its id."""
        return self._state.encounter_id

    @property
    def name(self) -> str | None:
        """Its name, which every member sees."""
        return self._state.name

    @property
    def round(self) -> int:
        """The round, from 1."""
        return self._state.round

    @property
    def current(self) -> Combatant | None:
        """Whose turn it is. Null while it is the turn of someone whom the caller may not know of, while nobody
        can act, and once it has ended."""
        return self._state.current

    @property
    def ended(self) -> bool:
        """Whether it is over."""
        return self._state.ended


def state_of(
    record: EncounterRecord,
    reads: ReadSet,
    viewpoint: Viewpoint,
    *,
    with_order: bool = False,
    changed: Mapping[str, TableCharacter[Any]] | None = None,
) -> EncounterState:
    """As a GM sees it, with the characters that an action has `changed`. Without the order, it reads one at most."""
    state, on_the_table, ruleset = record.state, changed or {}, viewpoint.ruleset
    last_rounds = last_rounds_of(state)

    def combatant(place: Place) -> Combatant:
        id = place.character_id
        who = on_the_table[id].current() if id in on_the_table else reads.existing(CharacterRecord, id)
        # When someone was passed over would tell of the turns around it, which may be taken off stage.
        unable = place.out or who.archived or ruleset.is_dead(who.state)
        last_round = None if unable else last_rounds.get(id)
        return Combatant(id, who.name, place.initiative, place.out, place.side or who.side, last_round)

    if with_order:
        reads.need(CharacterRecord.named(id) for id in state.character_ids if id not in on_the_table)
    combatants = tuple(map(combatant, state.places)) if with_order else None
    acting = combatant(current) if not state.ended and (current := state.current) else None
    return EncounterState(record.id, record.name, state.round, acting, state.ended, combatants)


def encounter_as_seen(record: EncounterRecord, reads: ReadSet, viewpoint: Viewpoint) -> Encounter:
    whole = EventResult(encounter=state_of(record, reads, viewpoint))
    seen = as_seen(whole, visibilities(reads, gm=viewpoint.is_gm))
    assert seen.encounter
    return Encounter(seen.encounter)


def combatants_as_seen(
    record: EncounterRecord, reads: ReadSet, viewpoint: Viewpoint
) -> tuple[Combatant, ...]:
    everyone = state_of(record, reads, viewpoint, with_order=True).combatants or ()
    return seen_of(everyone, visibilities(reads, gm=viewpoint.is_gm))

"""Encounters."""

from collections.abc import Sequence
from dataclasses import dataclass

from tirada_rules.encounters.order import Combatant, EncounterState, Place
from tirada_service.engine.reports import visibilities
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


def state_of(record: EncounterRecord, reads: ReadSet, *, with_order: bool = False) -> EncounterState:
    """As a GM sees it. Without the order, it reads one character at most."""
    state = record.state
    current = None if state.ended else state.current
    combatants = _combatants(state.places, reads) if with_order else None
    acting = _combatants([current], reads)[0] if current else None
    return EncounterState(record.id, record.name, state.round, acting, state.ended, combatants)


def encounter_as_seen(record: EncounterRecord, reads: ReadSet, viewpoint: Viewpoint) -> Encounter:
    seen = as_seen(EventResult(encounter=state_of(record, reads)), visibilities(reads, gm=viewpoint.is_gm))
    assert seen.encounter
    return Encounter(seen.encounter)


def combatants_as_seen(
    record: EncounterRecord, reads: ReadSet, viewpoint: Viewpoint
) -> tuple[Combatant, ...]:
    return seen_of(_combatants(record.state.places, reads), visibilities(reads, gm=viewpoint.is_gm))


def _combatants(places: Sequence[Place], reads: ReadSet) -> tuple[Combatant, ...]:
    reads.need(CharacterRecord.named(place.character_id) for place in places)
    return tuple(
        [Combatant.at(each, reads.existing(CharacterRecord, each.character_id).name) for each in places]
    )

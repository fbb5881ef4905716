"""An encounter, and the list of those that are running."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from tirada_rules.encounters import Encounter
from tirada_rules.encounters.order import MOST_COMBATANTS
from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Coded, Named
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.character import CharacterRecord

MOST_RUNNING = 20
RUNNING = "all"
"""The id of a campaign's one `RunningEncounters`."""

_HIGHEST_COUNT = LARGEST_INT // 2
"""Rounds and turns must have room left to rise."""


@dataclass(frozen=True)
class RunningEncounters(Record, kind="running", undone=False, exported=Export.NEVER, backed_up=True):
    """Who is in each running encounter. It follows from them, and is kept so that a commit can rest on it."""

    combatants: Coded[Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    """The ids of the characters, by the id of the encounter."""

    def encounter_of(self, character_id: str) -> str | None:
        return next((id for id, characters in self.combatants.items() if character_id in characters), None)


@dataclass(frozen=True)
class EncounterRecord(Record, kind="encounter", undone=True, exported=Export.AS_A_LINE, backed_up=True):
    """An encounter of either game, running or ended."""

    state: Encounter
    name: Named[str | None] = None
    steps: int = 0
    """How many of its steps after the start have not been undone. Earlier releases did not count theirs."""

    @staticmethod
    def is_count(path: tuple[str, ...]) -> bool:
        return path == ("steps",)

    def before_creation(self) -> Self:
        return replace(self, state=replace(self.state, ended=True))

    def referenced_characters(self) -> Iterable[str]:
        return (*self.state.character_ids, *self.state.acted)

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        state, ids, paths = self.state, self.state.character_ids, set(changed)
        if len(ids) > MOST_COMBATANTS or len(set(ids)) < len(ids):
            raise _unsound(
                f"Un encuentro tiene hasta {MOST_COMBATANTS} personajes, sin repetir.",
                f"An encounter has up to {MOST_COMBATANTS} characters, none of them twice.",
            )
        rounds, counts = (state.round, *state.acted.values()), (state.turns, self.steps)
        if min(rounds) < 1 or min(counts) < 0 or max(*rounds, *counts) > _HIGHEST_COUNT:
            raise _unsound(
                f"Los asaltos se cuentan desde 1 y los turnos desde 0, hasta {_HIGHEST_COUNT}.",
                f"Rounds count from 1 and turns from 0, up to {_HIGHEST_COUNT}.",
            )
        if state.ended and not paths & {("state",), ("state", "ended")}:
            raise _unsound(
                "Ese encuentro ya terminó. Deshaz antes su final.",
                "That encounter has ended. Undo its end first.",
            )
        # An earlier release's fight has its turns noted by its first step here, and later steps rest on that.
        noted = {path[2] for path in paths if path[:2] == ("state", "acted") and path[2:]}
        if state.acted and (not noted if ("state", "turns") in paths else not noted.isdisjoint(ids)):
            raise later_steps_stand()

    def consequences(self, read: Callable[[str], Record | None]) -> Iterable[Record]:
        """Keeps the list of those running, and with it the limits that no one encounter can tell."""
        running = read(RunningEncounters.named(RUNNING)) or RunningEncounters(RUNNING)
        assert isinstance(running, RunningEncounters)
        ids = None if self.state.ended else self.state.character_ids
        if ids is not None and self.state.current_id not in (None, *ids):
            raise _unsound(
                "El turno sería de alguien que no está en el encuentro. Pásalo antes.",
                "The turn would belong to someone who is not in the encounter. Pass it first.",
            )
        if running.combatants.get(self.id) == ids:
            return ()
        others = {id: each for id, each in running.combatants.items() if id != self.id}
        if ids is None:
            return [replace(running, combatants=others)]
        if len(others) >= MOST_RUNNING:
            raise refused(
                ErrorCode.LIMIT_EXCEEDED,
                f"La campaña tiene {MOST_RUNNING} encuentros en curso, que es el límite. Termina alguno.",
                f"The campaign has {MOST_RUNNING} encounters running, which is the limit. End one.",
            )
        elsewhere = {id for each in others.values() for id in each}
        if taken := next((id for id in ids if id in elsewhere), None):
            character = read(CharacterRecord.named(taken))
            who = character.name if isinstance(character, CharacterRecord) else taken
            raise _unsound(
                f"{who} ya está en otro encuentro. Sácalo de ese, o termínalo.",
                f"{who} is in another encounter. Remove it from that one, or end it.",
            )
        return [replace(running, combatants={**others, self.id: ids})]

    def as_players_see(self, member_id: str, shown: Mapping[str, bool]) -> Self:
        """The counts, and who has been passed over, would tell of turns that were taken off stage."""
        places = tuple(
            place if shown[place.character_id] else replace(place, initiative=None)
            for place in self.state.places
            if place.character_id in shown
        )
        current_id = self.state.current_id if self.state.current_id in shown else None
        state = replace(self.state, places=places, current_id=current_id, turns=0, acted={})
        return replace(self, state=state, steps=0)


def later_steps_stand() -> Refusal:
    return _unsound(
        "El encuentro ha seguido. Deshaz antes sus pasos posteriores.",
        "The encounter has gone on. Undo its later steps first.",
    )


def _unsound(es: str, en: str) -> Refusal:
    return refused(ErrorCode.INVALID_INPUT, es, en)

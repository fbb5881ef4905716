"""An encounter: who is in it, in what order, and whose turn it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tirada_rules.dice import Die
from tirada_rules.terms import Term
from tirada_rules.text import Coded, Named, Typed

MOST_COMBATANTS = 100


class TurnOrder(StrEnum):
    """How combatants get their places: as they are listed, or by a roll of initiative, the highest first."""

    AS_GIVEN = "AS_GIVEN"
    ROLLED = "ROLLED"


class Side(StrEnum):
    """Whom a character fights for: the players' party, or its foes."""

    PARTY = "PARTY"
    FOES = "FOES"


@dataclass(frozen=True, slots=True)
class Place:
    """A combatant's place in the order."""

    character_id: str
    initiative: int | None = None
    out: bool = False
    side: Side | None = None
    """The one that the GM chose. With none, it is on its character's usual side."""


@dataclass(frozen=True, slots=True)
class Encounter:
    """The order of a fight, and how far it has got. Characters are known to it only by their ids."""

    order: TurnOrder = TurnOrder.AS_GIVEN
    places: tuple[Place, ...] = ()
    round: int = 1
    current_id: str | None = None
    """Whose turn it is. None while nobody can act."""
    turns: int = 0
    """How many have begun. It tells one turn of a character from its next."""
    ended: bool = False
    acted: Coded[Mapping[str, int]] = field(default_factory=dict, hash=False)
    """By id, the last round in which each had its turn or let it go by. A leaver stays until the round ends."""

    @property
    def character_ids(self) -> tuple[str, ...]:
        return tuple([place.character_id for place in self.places])

    @property
    def current(self) -> Place | None:
        return next((place for place in self.places if place.character_id == self.current_id), None)


@dataclass(frozen=True, slots=True)
class InitiativeRoll:
    """One character's roll for its place."""

    character_id: str
    """The character."""
    name: Named[str]
    """Its name."""
    dice: tuple[Die, ...]
    """2d6, or 1d12 in the d12 game."""
    terms: tuple[Term, ...]
    """What was added to them."""
    total: int
    """Its initiative."""

    def veiled(self) -> None:
        """Nothing of a hidden sheet's initiative shows."""


@dataclass(frozen=True, slots=True)
class Combatant:
    """A character in an encounter."""

    character_id: str
    """The character."""
    name: Named[str]
    """Its name."""
    initiative: int | None
    """What it rolled for its place. Null if the order was given, and where the caller may not see its sheet."""
    out: bool
    """Whether it is passed over when its turn comes. So are the dead and the archived, unmarked."""
    side: Side = Side.PARTY
    """Its character's `side`, unless the GM has changed it. Events from before there were sides say PARTY."""
    last_turn_round: int | None = None
    """The last round in which it had its turn, or came too late for it. Null before that, and while it cannot
    act. The turn goes to the first in the order for whom it is not this round."""

    def veiled(self) -> "Combatant":
        return replace(self, initiative=None)


@dataclass(frozen=True, slots=True)
class EncounterState:
    """An encounter as an event left it."""

    encounter_id: str
    """The encounter."""
    name: Typed[str | None]
    """Its name."""
    round: int
    """The round, from 1."""
    current: Combatant | None
    """Whose turn it is. Null for nobody's, and for that of someone whom the caller may not know of."""
    ended: bool = False
    """Whether it is over."""
    combatants: tuple[Combatant, ...] | None = None
    """The whole order, without those that the caller may not know of. Null if the event left it as it was."""


def last_rounds_of(encounter: Encounter) -> Mapping[str, int]:
    """Its `acted` or, if it was kept without that, what the order tells."""
    if encounter.acted or (current := encounter.current) is None:
        return encounter.acted
    return dict.fromkeys(encounter.character_ids[: encounter.places.index(current) + 1], encounter.round)


def placed(places: Sequence[Place], newcomer: Place) -> tuple[Place, ...]:
    """A newcomer goes before the first who rolled less, and so after all who tie with it. Unrolled, it goes last."""
    for index, place in enumerate(places):
        if (place.initiative or 0) < (newcomer.initiative or 0):
            return (*places[:index], newcomer, *places[index:])
    return (*places, newcomer)

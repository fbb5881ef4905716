"""What an event of either game says came of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from tirada_rules.conditions import ConditionChange
from tirada_rules.d12.counters import CounterChange
from tirada_rules.d12.damage import D12Damage
from tirada_rules.d12.gifts import GiftUse
from tirada_rules.d12.magic import D12Magic
from tirada_rules.d12.skills import D12Check
from tirada_rules.dice import Die, Roll
from tirada_rules.encounters.order import EncounterState, InitiativeRoll
from tirada_rules.terms import Term
from tirada_rules.text import Coded, Typed
from tirada_rules.two_d6.checks import Check, Opposed
from tirada_rules.two_d6.combat.damage import Damage
from tirada_rules.two_d6.combat.hits import Hit
from tirada_rules.two_d6.equipment.items import Goods, Item
from tirada_rules.two_d6.equipment.upkeep import Journey, Recovery
from tirada_rules.two_d6.magic.casting import CastOutcome
from tirada_rules.two_d6.magic.spellbook import Spell
from tirada_service.model.field_values import values_in


# Never changed, but not frozen: with so many fields, that would take longer than the roll that it holds.
@dataclass(slots=True, unsafe_hash=True)
class EventResult:
    """The typed result of an event, as its mutation returned it. What does not belong to its kind is null."""

    roll: Roll | None = None
    """Of `diceRoll`, of an adjustment by dice, and the starting gold of `characterCreate`."""
    check: Check | None = None
    """Of a check, an attack or a casting."""
    opposed: Opposed | None = None
    """Of `opposedRoll`."""
    outcome: CastOutcome | None = None
    """Of `castRoll`."""
    damage: Damage | None = None
    """Of a hit, a spell or a hazard, and of `woundsApply`."""
    held_for_id: str | None = None
    """The character whose wounds the GM held back, for `woundsApply`."""
    healing: Roll | None = None
    """Of a healing spell."""
    goods: Goods | None = None
    """Of whatever moves items or gold."""
    recoveries: tuple[Recovery, ...] | None = None
    """Of herbs, rest and the inn."""
    journey: Journey | None = None
    """Of `partyTravel`."""
    item: Item | None = None
    """Of defining, editing or pricing an item: what it became."""
    spell: Spell | None = None
    """Of defining or editing a spell: what it became."""
    d12_check: D12Check | None = None
    """Of `d12SkillRoll`."""
    d12_magic: D12Magic | None = None
    """Of `d12MagicRoll`."""
    d12_damage: D12Damage | None = None
    """Of `d12DamageRoll`."""
    d12_gift: GiftUse | None = None
    """Of `d12GiftRoll`."""
    counter_changes: tuple[CounterChange, ...] | None = None
    """Of whatever moves counters in the d12 game."""
    cited_event_id: str | None = None
    """The earlier event that this one undoes, applies or follows."""
    encounter: EncounterState | None = None
    """Of each step of an encounter, and of undoing one. A client can follow an encounter from this alone."""
    initiatives: tuple[InitiativeRoll, ...] | None = None
    """Of those who rolled for a place in an encounter, in the order thrown."""
    condition_changes: tuple[ConditionChange, ...] | None = None
    """Of whatever sets or lifts a condition, or rolls its dice, in the order that it happened."""
    hits: tuple[Hit, ...] | None = None
    """Of `hazardRoll`, and of `castRoll` at characters."""
    difficulty: int | None = None
    """Of a `diceRoll` that was given one: the total to reach."""
    success: bool | None = None
    """Of that roll: whether it reached it."""
    note: Typed[str | None] = None
    """Of `noteAdd`: the whole text."""
    thrown: tuple[Die, ...] | None = None
    """Of `rollVoid`: every die, in order."""
    reread: Coded[tuple[str, ...] | None] = None
    """Of `eventRedact`: the ids of the events that it changed. Drop your copies, and read them again."""
    reread_all: bool | None = None
    """Of erasing a member or deleting a character, which may change any event: read again all that you keep."""

    def parts(self) -> Iterator[Any]:
        """Every dataclass in it, in the order of its fields. So a new kind of roll needs nothing here."""
        return _parts(self)

    def total(self) -> int | None:
        """Of its first roll."""
        rolls = (each for each in self.parts() if {"dice", "face"} & each.__dataclass_fields__.keys())
        first = next(rolls, None)
        total: int | None = getattr(first, "total", getattr(first, "face", None))
        return total

    def dice(self) -> list[Die]:
        """In the order thrown: that of the fields, but that a hazard's rolls to escape come before its damage."""
        found: list[Die] = []
        _gather_dice(replace(self, hits=None) if self.hits else self, found)
        if self.hits:
            found[:0] = [die for hit in self.hits if hit.escape for die in hit.escape.dice]
        return found


_LONE_DICE = {D12Check: 12, D12Magic: 20}
"""The rolls that hold a `face` and no `Die`, with its sides."""


def _gather_dice(value: Any, found: list[Die]) -> None:
    if (kind := type(value)) in _LONE_DICE:
        found.append(Die(_LONE_DICE[kind], value.face, kept=True))
    if kind is Die:
        found.append(value)
    elif kind is not Term:  # Each roll has several, and this is in every answer.
        for each in _inside(value):
            _gather_dice(each, found)


def _parts(value: Any) -> Iterator[Any]:
    if not isinstance(value, tuple):
        yield value
    for each in _inside(value):
        yield from _parts(each)


def _inside(value: Any) -> list[Any]:
    """The tuples and dataclasses that a tuple or a dataclass holds."""
    held = filter(None, value if type(value) is tuple else values_in(value))
    return [each for each in held if type(each) is tuple or hasattr(each, "__dataclass_fields__")]


NO_RESULT = EventResult()

# A hazard of either game is told in the types that the 2d6 game published for it.
HazardDamage = Damage
HazardHit = Hit

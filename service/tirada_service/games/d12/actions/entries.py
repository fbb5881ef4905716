"""The entries of a sheet, as inputs: whole lists, or some entries to set or to remove."""

from typing import Any

from tirada_rules import d12
from tirada_rules.d12 import Counter, Gift, Rating, Trait, Weapon
from tirada_rules.d12.sheet import Possession
from tirada_rules.names import namesake
from tirada_service.engine.fields import Addend, Count, Int, Lines, Name, OptionalNotation, Prose
from tirada_service.engine.inputs import Input
from tirada_service.features.characters.npcs import WeaponInput

_KINDS: dict[str, type] = {
    "attributes": Rating,
    "skills": Rating,
    "traits": Trait,
    "gifts": Gift,
    "weapons": Weapon,
    "items": Possession,
    "counters": Counter,
}


class _Named(Input):
    name: Name
    """Its name. Two that differ only in case or accents are duplicates."""


class RatingInput(_Named):
    """An attribute or a skill."""

    circles: Int
    """From 0 to 20."""


class TraitInput(_Named):
    """A magic trait."""

    tags: Lines[Name]
    """Its tags."""


class GiftInput(_Named):
    """A gift. It may be text only."""

    description: Prose | None = None
    """What it does."""
    roll: OptionalNotation = None
    """The dice that using it rolls."""
    target: Addend | None = None
    """The number that those dice must reach."""
    damage: OptionalNotation = None
    """The damage dice that follow."""
    healing: OptionalNotation = None
    """The healing dice that follow, if it does no damage."""


class PossessionInput(_Named):
    """Something carried."""

    quantity: Int = 1
    """How many."""


class CounterInput(_Named):
    """A named number, such as Vida or Monedas."""

    value: Int
    """From 0 to its maximum."""
    maximum: Count | None = None
    """With none, it has no maximum."""


class _Entries(Input):
    attributes: Lines[RatingInput] | None = None
    """Its attributes."""
    skills: Lines[RatingInput] | None = None
    """Its skills."""
    traits: Lines[TraitInput] | None = None
    """Its magic traits."""
    gifts: Lines[GiftInput] | None = None
    """Its gifts."""
    weapons: Lines[WeaponInput] | None = None
    """Its weapons."""
    items: Lines[PossessionInput] | None = None
    """Its other things."""

    def lists(self) -> dict[str, Any]:
        """Those that were given, as the rules take them."""
        return {
            name: [
                _KINDS[name](**{k: tuple(v) if isinstance(v, list) else v for k, v in each})
                for each in entries
            ]
            for name, entries in self.given(*_KINDS).items()
        }


class SheetLists(_Entries):
    counters: Lines[CounterInput] | None = None
    """Its counters."""


class CounterEditInput(_Named):
    """A counter to add or to change. What is left out stays as it is."""

    value: Int | None = None
    """From 0 to its maximum. A new counter starts at its maximum, or at 0, and an old one is kept within it."""
    maximum: Count | None = None
    """A null takes its maximum away."""

    def over(self, character: d12.Character) -> Counter:
        held = character.counters.get(namesake(self.name, character.counters) or self.name)
        maximum = held.maximum if held and "maximum" not in self.model_fields_set else self.maximum
        value = held.value if held else maximum or 0
        kept = value if maximum is None else min(value, maximum)
        return Counter(self.name, kept if self.value is None else self.value, maximum)


class D12EntriesInput(_Entries):
    """Entries to put on a sheet. Each replaces the one of its name, or is added. The others stay as they are."""

    counters: Lines[CounterEditInput] | None = None
    """Its counters."""

    def over(self, character: d12.Character) -> dict[str, Any]:
        return self.lists() | {"counters": [each.over(character) for each in self.counters or ()]}


class D12EntryNamesInput(Input):
    """The names of entries of a sheet, in any case and with or without accents."""

    attributes: Lines[Name] | None = None
    """Of attributes."""
    skills: Lines[Name] | None = None
    """Of skills."""
    traits: Lines[Name] | None = None
    """Of magic traits."""
    gifts: Lines[Name] | None = None
    """Of gifts."""
    weapons: Lines[Name] | None = None
    """Of weapons."""
    items: Lines[Name] | None = None
    """Of other things."""
    counters: Lines[Name] | None = None
    """Of counters."""

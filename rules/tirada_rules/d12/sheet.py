"""A character as its sheet shows it."""

from dataclasses import dataclass

from tirada_rules.conditions import Condition, conditions_of
from tirada_rules.d12.character import Character, Gift, Rating, Trait
from tirada_rules.d12.health import counter_names, has_fallen, health_counter
from tirada_rules.names import fold
from tirada_rules.text import Text
from tirada_rules.weapon import Weapon

ATTRIBUTES = Text("Atributos", "Attributes")
SKILLS = Text("Habilidades", "Skills")
TRAITS = Text("Rasgos mágicos", "Magic traits")
GIFTS = Text("Dones", "Gifts")
WEAPONS = Text("Armas", "Weapons")
ITEMS = Text("Objetos", "Items")
COUNTERS = Text("Contadores", "Counters")


@dataclass(frozen=True, slots=True)
class Possession:
    """Something that a character of the d12 game carries."""

    name: str
    """Its name."""
    quantity: int
    """How many."""


@dataclass(frozen=True, slots=True)
class Counter:
    """A named number that goes up and down in play, such as Vida or Monedas."""

    name: str
    """Its name."""
    value: int
    """From 0 to its maximum."""
    maximum: int | None = None
    """Null if it has none."""


@dataclass(frozen=True, slots=True)
class D12Sheet:
    """Everything that a character of the d12 game has."""

    attributes: tuple[Rating, ...]
    """Its attributes, in circles."""
    skills: tuple[Rating, ...]
    """Its skills, in circles."""
    traits: tuple[Trait, ...]
    """Its magic traits."""
    gifts: tuple[Gift, ...]
    """Its gifts."""
    weapons: tuple[Weapon, ...]
    """Its weapons."""
    items: tuple[Possession, ...]
    """Its other things, by name."""
    counters: tuple[Counter, ...]
    """Its counters, in the order that they were written. Those of an earlier release's sheet may go by name."""
    conditions: tuple[Condition, ...]
    """The conditions that it is under, by name."""
    health_counter: str | None
    """The name of the counter that is its health: the one chosen, or else Vida, Salud, Life or Health, or else
    the first. Null if it has no counters."""
    fallen: bool
    """Whether that has run out. Nobody dies in this game, so it is for a GM to mark it out of a fight."""


def sheet_of(character: Character) -> D12Sheet:
    gauges = character.counters
    return D12Sheet(
        character.attributes,
        character.skills,
        character.traits,
        character.gifts,
        character.weapons,
        tuple(Possession(name, character.items[name]) for name in sorted(character.items, key=fold)),
        tuple(Counter(name, gauges[name].value, gauges[name].maximum) for name in counter_names(character)),
        conditions_of(character),
        health_counter(character),
        has_fallen(character),
    )

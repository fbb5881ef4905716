"""A character of the d12 game. The book has no rules of creation, so a sheet is free-form."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tirada_rules.conditions import Condition
from tirada_rules.weapon import Weapon as Weapon

MOST_CIRCLES = 20
MOST_ENTRIES = 100
"""In each list of a sheet."""


@dataclass(frozen=True, slots=True)
class Rating:
    """An attribute or a skill."""

    name: str
    """Its name."""
    circles: int
    """From 0 to 20."""


@dataclass(frozen=True, slots=True)
class Trait:
    """A magic trait (Rasgo Mágico), such as Camino del Fuego."""

    name: str
    """Its name."""
    tags: tuple[str, ...] = ()
    """Its tags (Etiquetas), each of which makes its magic easier."""


@dataclass(frozen=True, slots=True)
class Gift:
    """A gift (Don), which rolls as it says itself. It may be text only."""

    name: str
    """Its name."""
    description: str | None = None
    """What it does, in the table's words."""
    roll: str | None = None
    """The dice that using it rolls."""
    target: int | None = None
    """The number that those dice must reach."""
    damage: str | None = None
    """The damage dice that follow, unless the target was missed."""
    healing: str | None = None
    """The healing dice that follow, unless the target was missed."""


@dataclass(frozen=True, slots=True)
class Gauge:
    value: int
    maximum: int | None = None


@dataclass(frozen=True, slots=True)
class Character:
    name: str
    description: str = ""
    attributes: tuple[Rating, ...] = ()
    skills: tuple[Rating, ...] = ()
    traits: tuple[Trait, ...] = ()
    gifts: tuple[Gift, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    items: Mapping[str, int] = field(default_factory=dict)
    """Units carried, by name. Never 0."""
    counters: Mapping[str, Gauge] = field(default_factory=dict)
    """By name."""
    conditions: Mapping[str, Condition] = field(default_factory=dict)
    """By `condition_key`."""
    counter_order: tuple[str, ...] | None = None
    """Names, which counters that were added since then follow. With None, they are listed by name."""
    health_counter: str | None = None
    """The counter that was chosen to be its health, if one was."""

"""A character of the d12 game, and finding what it names. The book has no rules of creation: a sheet is free-form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from tirada_rules.conditions import Condition
from tirada_rules.names import Glossary
from tirada_rules.refusals import ErrorCode, in_field
from tirada_rules.text import Named, Text
from tirada_rules.weapon import Weapon

MOST_CIRCLES = 20
MOST_ENTRIES = 100
"""In each list of a sheet."""


@dataclass(frozen=True, slots=True)
class Rating:
    """An attribute or a skill."""

    name: Named[str]
    """Its name."""
    circles: int
    """From 0 to 20."""


@dataclass(frozen=True, slots=True)
class Trait:
    """A magic trait (Rasgo Mágico), such as Camino del Fuego."""

    name: Named[str]
    """Its name."""
    tags: Named[tuple[str, ...]] = ()
    """Its tags (Etiquetas), each of which makes its magic easier."""


@dataclass(frozen=True, slots=True)
class Gift:
    """A gift (Don), which rolls as it says itself. It may be text only."""

    name: Named[str]
    """Its name."""
    description: Named[str | None] = None
    """What it does, in the table's words."""
    roll: Named[str | None] = None
    """The dice that using it rolls."""
    target: int | None = None
    """The number that those dice must reach."""
    damage: Named[str | None] = None
    """The damage dice that follow, unless the target was missed."""
    healing: Named[str | None] = None
    """The healing dice that follow, unless the target was missed."""


@dataclass(frozen=True, slots=True)
class Gauge:
    value: int
    maximum: int | None = None


@dataclass(frozen=True, slots=True)
class Character:
    name: Named[str]
    description: Named[str] = ""
    attributes: tuple[Rating, ...] = ()
    skills: tuple[Rating, ...] = ()
    traits: tuple[Trait, ...] = ()
    gifts: tuple[Gift, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    items: Named[Mapping[str, int]] = field(default_factory=dict)
    """Units carried, by name. Never 0."""
    counters: Named[Mapping[str, Gauge]] = field(default_factory=dict)
    """By name."""
    conditions: Named[Mapping[str, Condition]] = field(default_factory=dict)
    """By `condition_key`."""
    counter_order: Named[tuple[str, ...] | None] = None
    """Names, which counters that were added since then follow. With None, they are listed by name."""
    health_counter: Named[str | None] = None
    """The counter that was chosen to be its health, if one was."""


T = TypeVar("T", Rating, Trait, Gift, Weapon, str)

_KINDS = {
    "attribute": Text("el atributo", "attribute"),
    "skill": Text("la habilidad", "skill"),
    "trait": Text("el rasgo", "trait"),
    "tags": Text("en ese rasgo la etiqueta", "tag in that trait"),
    "gift": Text("el don", "gift"),
    "weapon": Text("el arma", "weapon"),
    "counter": Text("el contador", "counter"),
    "item": Text("el objeto", "item"),
}


def find(owner: Character, field: str, things: Iterable[T], typed: str) -> T:
    """The one of `things` that was typed into `field`, or a refusal with the nearest match: never a silent 0."""
    with in_field(field):
        return glossary_of(owner, field, things).find(typed)


def glossary_of(owner: Character, field: str, things: Iterable[T]) -> Glossary[T]:
    kind = _KINDS[field]
    what = Text(f"{owner.name} no tiene {kind.es}", f"{owner.name} has no {kind.en} called")
    code = ErrorCode.NOT_CARRIED if field == "item" else ErrorCode.NOT_FOUND
    return Glossary(what, things, lambda each: (each if isinstance(each, str) else each.name,), code)

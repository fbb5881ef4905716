"""The order of a sheet's counters, and which of them stands for health. The book has neither."""

from collections.abc import Mapping
from dataclasses import replace

from tirada_rules.d12.character import Character, find, glossary_of
from tirada_rules.names import fold, namesake
from tirada_rules.refusals import ErrorCode, refused

_USUAL_NAMES = ("vida", "salud", "life", "health")
ORDER_KEY = "tirada.counters"
"""Where the page of release 1.1 kept their order in a character's metadata, a name to a line."""


def counter_names(character: Character) -> tuple[str, ...]:
    """As its sheet lists them."""
    if character.counter_order is None:
        return tuple(sorted(character.counters, key=fold))
    return as_written(character)


def as_written(character: Character) -> tuple[str, ...]:
    ordered = [name for name in character.counter_order or () if name in character.counters]
    return tuple(dict.fromkeys([*ordered, *character.counters]))


def health_counter(character: Character) -> str | None:
    """The one chosen, or else one called Vida, Salud, Life or Health, or else the first. None if it has none."""
    return meant_as_health(character) or next(iter(as_written(character)), None)


def has_fallen(character: Character) -> bool:
    """Its health is at 0. A counter with no maximum that is health only for coming first may be an empty purse."""
    if (name := health_counter(character)) is None or character.counters[name].value:
        return False
    return character.counters[name].maximum is not None or name == meant_as_health(character)


def counter_meant(character: Character, typed: str | None) -> str:
    """The one that was named, or with none its health."""
    if typed is not None:
        return find(character, "counter", character.counters, typed)
    if (name := health_counter(character)) is None:
        es = f"{character.name} no tiene ningún contador que haga de salud. Dale uno, como Vida."
        en = f"{character.name} has no counter to stand for its health. Give it one, such as Vida."
        raise refused(ErrorCode.NOT_FOUND, es, en, "counter")
    return name


def choose_health(character: Character, typed: str | None) -> Character:
    """None leaves it to the names and the order of its counters."""
    if typed is None:
        return replace(character, health_counter=None)
    return replace(
        character, health_counter=glossary_of(character, "counter", character.counters).find(typed)
    )


def in_order(character: Character, names: tuple[str, ...]) -> Character:
    """For a sheet whose counters have just changed. Its choice of health lasts while it has that counter."""
    chosen = character.health_counter and namesake(character.health_counter, character.counters)
    return replace(character, counter_order=names, health_counter=chosen)


def ordered_by_metadata(character: Character, metadata: Mapping[str, str]) -> Character:
    """As that page showed it: its first counter was health, and of those that it did not name, any with a maximum
    came first."""
    if ORDER_KEY not in metadata or not character.counters:
        return character
    places = {name: place for place, name in enumerate(metadata[ORDER_KEY].split("\n"))}

    def place(name: str) -> tuple[bool, int, bool, str]:
        return name not in places, places.get(name, 0), character.counters[name].maximum is None, fold(name)

    names = tuple(sorted(character.counters, key=place))
    return replace(character, counter_order=names, health_counter=names[0])


def meant_as_health(character: Character) -> str | None:
    """The counter that is health by choice or by name, and not only for coming first."""
    if character.health_counter in character.counters:
        return character.health_counter
    return next((name for name in as_written(character) if fold(name) in _USUAL_NAMES), None)

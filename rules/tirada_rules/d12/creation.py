"""Filling in a sheet, and rewriting parts of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from tirada_rules.d12 import faults
from tirada_rules.d12.character import MOST_CIRCLES, MOST_ENTRIES, Character, Gauge, Gift, Rating, Trait
from tirada_rules.d12.damage import plan_damage, without_explosions
from tirada_rules.d12.health import in_order
from tirada_rules.d12.sheet import Counter, Possession
from tirada_rules.dice import canonical, parse
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import spelling
from tirada_rules.refusals import Fault, Notice, Refusal, gathering, in_field, refuse_if
from tirada_rules.weapon import Weapon

SheetEntry = Rating | Trait | Gift | Weapon | Possession | Counter
E = TypeVar("E", Gift, Weapon)


def fill_in(
    character: Character,
    *,
    attributes: Sequence[Rating] | None = None,
    skills: Sequence[Rating] | None = None,
    traits: Sequence[Trait] | None = None,
    gifts: Sequence[Gift] | None = None,
    weapons: Sequence[Weapon] | None = None,
    items: Sequence[Possession] | None = None,
    counters: Sequence[Counter] | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> tuple[Character, tuple[Notice, ...]]:
    """Each list that is given replaces the sheet's. All faults are reported together."""
    found: list[Fault] = []
    notices: list[Notice] = []
    lists: dict[str, Sequence[SheetEntry] | None] = {
        "attributes": attributes,
        "skills": skills,
        "traits": traits,
        "gifts": gifts,
        "weapons": weapons,
        "items": items,
        "counters": counters,
    }
    for field, entries in lists.items():
        if entries and len(entries) > MOST_ENTRIES:
            found.append(faults.too_many_entries(len(entries)).at(field))
            continue
        found.extend(
            fault.at(field, index, "name") for index, fault in _repeats([e.name for e in entries or ()])
        )
        for index, entry in enumerate(entries or ()):
            with gathering(found, field, index):
                notices.extend(_examine(entry, limits))

    character = replace(
        character,
        attributes=character.attributes if attributes is None else tuple(attributes),
        skills=character.skills if skills is None else tuple(skills),
        traits=character.traits if traits is None else tuple(traits),
    )
    if items is not None:
        character = replace(character, items={item.name: item.quantity for item in items})
    if counters is not None:
        character = replace(character, counters={c.name: Gauge(c.value, c.maximum) for c in counters})
        character = in_order(character, tuple(character.counters))
    if skills is not None:
        found.extend(_namesakes("skills", character.skills, character.attributes))
    elif attributes is not None:
        found.extend(_namesakes("attributes", character.attributes, character.skills))
    refuse_if(found)
    if gifts is not None:
        character = replace(character, gifts=tuple(_respelled(gift, limits) for gift in gifts))
    if weapons is not None:
        character = replace(character, weapons=tuple(_respelled(weapon, limits) for weapon in weapons))
    return character, tuple(notices)


def copy_of(character: Character) -> Character:
    """The same sheet with no conditions. Every counter with a maximum is filled."""
    counters = {
        name: gauge if gauge.maximum is None else replace(gauge, value=gauge.maximum)
        for name, gauge in character.counters.items()
    }
    return replace(character, counters=counters, conditions={})


def require_distinct(character: Character) -> None:
    """No two ratings, and no two counters, may go by one name."""
    ratings = [rating.name for rating in (*character.attributes, *character.skills)]
    refuse_if(fault for names in (ratings, list(character.counters)) for _, fault in _repeats(names))


def _respelled(entry: E, limits: Limits) -> E:
    """The entry with its dice in canonical spelling. `_examine` has found them sound."""
    typed = {name: getattr(entry, name, None) for name in ("roll", "damage", "healing")}
    spelled: dict[str, Any] = {name: canonical(dice, limits) for name, dice in typed.items() if dice}
    return replace(entry, **spelled)


def _repeats(names: Sequence[str]) -> Iterator[tuple[int, Fault]]:
    """Names that differ only in case or accents are one name."""
    seen: dict[str, str] = {}
    for index, name in enumerate(names):
        if spelling(name) in seen:
            yield index, faults.duplicate(seen[spelling(name)], name)
        seen.setdefault(spelling(name), name)


def _namesakes(field: str, ratings: Sequence[Rating], others: Sequence[Rating]) -> Iterator[Fault]:
    """No skill may share its name with an attribute."""
    taken = {spelling(other.name): other.name for other in others}
    for index, rating in enumerate(ratings):
        if spelling(rating.name) in taken:
            yield faults.duplicate(taken[spelling(rating.name)], rating.name).at(field, index, "name")


def _examine(entry: SheetEntry, limits: Limits) -> tuple[Notice, ...]:
    match entry:
        case Rating() if not 0 <= entry.circles <= MOST_CIRCLES:
            raise Refusal(faults.circles_out_of_range(entry.circles, MOST_CIRCLES).at("circles"))
        case Trait() if len(entry.tags) > MOST_ENTRIES:
            raise Refusal(faults.too_many_entries(len(entry.tags)).at("tags"))
        case Trait():
            refuse_if(fault.at("tags", index) for index, fault in _repeats(entry.tags))
        case Gift():
            return _examine_gift(entry, limits)
        case Weapon():
            with in_field("damage"):
                return plan_damage(entry.damage, limits=limits).warnings
        case Possession() if not 1 <= entry.quantity <= limits.item_units:
            raise Refusal(faults.units_out_of_range(entry.name, entry.quantity, limits).at("quantity"))
        case Counter() if max(entry.value, entry.maximum or 0) > limits.gold:
            raise Refusal(faults.counter_past_limit(entry.name, max(entry.value, entry.maximum or 0), limits))
        case Counter() if entry.value < 0 or (entry.maximum is not None and entry.value > entry.maximum):
            raise Refusal(faults.counter_out_of_range(entry).at("value"))
    return ()


def _examine_gift(gift: Gift, limits: Limits) -> tuple[Notice, ...]:
    if gift.target is not None and not gift.roll:
        raise Refusal(faults.target_without_roll(gift).at("target"))
    if gift.damage and gift.healing:
        raise Refusal(faults.harms_and_heals(gift).at("healing"))
    with in_field("roll"):
        parse(gift.roll or "0", limits)
    with in_field("healing"):
        without_explosions(gift.healing or "0", limits)
    with in_field("damage"):
        return plan_damage(gift.damage or "0", limits=limits).warnings

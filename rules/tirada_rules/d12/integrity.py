"""What must hold of any character, however it came to be: by an undo, or from a file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tirada_rules.conditions import require_few_conditions
from tirada_rules.d12 import faults
from tirada_rules.d12.character import MOST_ENTRIES, Character, Gauge
from tirada_rules.d12.creation import require_distinct
from tirada_rules.d12.health import ordered_by_metadata
from tirada_rules.exported import character_file, rebuilt
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import fold, spelling
from tirada_rules.refusals import Refusal

COUNTS = (("items", "*"), ("counters", "*", "value"))
"""The paths of what is counted, and so is undone by its amount."""
_METADATA: Any = Mapping[str, str]


def settle(character: Character, limits: Limits) -> Character:
    """Keep counters under their maximum and drop what has run out. Refuse what no rule could have led to."""
    require_distinct(character)
    require_few_conditions(character)
    carried = _merged(character.items)
    for name, units in carried.items():
        if units < 0:
            raise Refusal(faults.would_owe(character, name, -units))
        if units > limits.item_units:
            raise Refusal(faults.units_out_of_range(name, units, limits))
    for name, gauge in character.counters.items():
        if gauge.value < 0:
            raise Refusal(faults.would_owe(character, name, -gauge.value))
    items = {name: units for name, units in carried.items() if units}
    if len(items) > MOST_ENTRIES:
        raise Refusal(faults.too_many_items(character))
    counters = {name: bounded(name, gauge, limits) for name, gauge in character.counters.items()}
    return replace(character, items=items, counters=counters)


def _merged(items: Mapping[str, int]) -> dict[str, int]:
    """An undo counts a thing under the spelling that it had then, which need not be today's."""
    owed = {fold(name) for name, units in items.items() if units < 0}
    spellings: dict[str, str] = {}
    merged: dict[str, int] = {}
    for name, units in items.items():
        # An ñ tells two things apart, unless one of them is only owed.
        first = spellings.setdefault(fold(name) if fold(name) in owed else spelling(name), name)
        merged[first] = merged.get(first, 0) + units
    return merged


def bounded(name: str, gauge: Gauge, limits: Limits) -> Gauge:
    value = max(0, gauge.value if gauge.maximum is None else min(gauge.value, gauge.maximum))
    if value > limits.gold:
        raise Refusal(faults.counter_past_limit(name, value, limits))
    return replace(gauge, value=value)


def load(content: str | bytes, limits: Limits = DEFAULT_LIMITS) -> Character:
    """The character in an exported file. Raises `Refusal` for any other file, and for one that is damaged."""
    record = character_file(content, "d12")["character"]
    character = rebuilt(Character, record["d12"], "character", "d12")
    metadata = rebuilt(_METADATA, record.get("metadata", {}), "character", "metadata")
    return settle(ordered_by_metadata(character, metadata), limits)

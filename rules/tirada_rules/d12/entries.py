"""Changing a sheet an entry at a time, so that the entries that are not named stay as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tirada_rules.d12 import faults
from tirada_rules.d12.character import MOST_ENTRIES, Character, glossary_of
from tirada_rules.d12.creation import fill_in, require_distinct
from tirada_rules.d12.health import as_written, in_order
from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import namesakes
from tirada_rules.refusals import Fault, Notice, Refusal, gathering, refuse_if


def set_entries(
    character: Character, lists: Mapping[str, Any], limits: Limits = DEFAULT_LIMITS
) -> tuple[Character, tuple[Notice, ...]]:
    """`lists` are as for `fill_in`. Each entry takes the place and the spelling of its namesake, or goes last."""
    given, notices = fill_in(Character(character.name), **lists, limits=limits)
    for field in lists:
        entries = _by_name(character, field)
        new = _by_name(given, field)
        entries |= dict(zip(namesakes(list(new), entries), new.values(), strict=True))
        if len(entries) > MOST_ENTRIES:
            raise Refusal(faults.too_many_entries(len(entries)).at(field))
        character = _with(character, field, entries)
    require_distinct(character)
    return character, notices


def remove_entries(character: Character, names: Mapping[str, Sequence[str]]) -> Character:
    """`names` are by the list that holds them. All that are not there are reported together."""
    found: list[Fault] = []
    for field, unwanted in names.items():
        entries = _by_name(character, field)
        known = glossary_of(character, field.removesuffix("s"), list(entries))
        for index, name in enumerate(unwanted):
            with gathering(found, field, index):
                entries.pop(known.find(name), None)
        character = _with(character, field, entries)
    refuse_if(found)
    return character


def _by_name(character: Character, field: str) -> dict[str, Any]:
    held = getattr(character, field)
    return dict(held) if isinstance(held, Mapping) else {entry.name: entry for entry in held}


def _with(character: Character, field: str, entries: dict[str, Any]) -> Character:
    listed: Any = entries
    if not isinstance(getattr(character, field), Mapping):
        listed = tuple(replace(entry, name=name) for name, entry in entries.items())
    after = replace(character, **{field: listed})
    if field != "counters" or entries.keys() == character.counters.keys():
        return after
    # The order is rewritten only where it must be, since an undo needs to find it as its event left it.
    if character.counter_order is None:
        return in_order(after, as_written(character))
    if added := entries.keys() - character.counters.keys():
        return in_order(after, tuple(name for name in character.counter_order if name not in added))
    return in_order(
        after,
        character.counter_order
        if character.counters.keys() <= {*character.counter_order}
        else as_written(character),
    )

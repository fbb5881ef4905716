"""The `items` cell: what a character carries besides its kit, as in "Escudo, 24 Flechas, cuerda x2"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from tirada_rules.names import fold
from tirada_rules.text import Language, Text
from tirada_rules.two_d6 import Character, Game, Line
from tirada_rules.two_d6.equipment.catalog import Catalog
from tirada_rules.two_d6.equipment.inventory import grant
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.equipment.wearing import equip, equip_if_free, stow
from tirada_service.features.rosters.cells import CONJUNCTION, SEPARATOR, entries_in
from tirada_service.features.rosters.faults import excerpt, past_limit

MOST_ENTRIES = 200


class Mark(Enum):
    """Said in brackets after an item. Without one, it is put on if that disturbs nothing."""

    EQUIPPED = Text("equipado", "equipped")
    STOWED = Text("guardado", "stowed")


@dataclass(frozen=True, slots=True)
class ItemEntry:
    item: str
    """Its id or, if there is no such item, the name that was typed."""
    quantity: int | None = None
    mark: Mark | None = None


_MARKS = {
    Mark.EQUIPPED: re.compile(r" ?\((?:equipad[oa]s?|equipped)\)$", re.IGNORECASE),
    Mark.STOWED: re.compile(r" ?\((?:guardad[oa]s?|stowed)\)$", re.IGNORECASE),
}
_UNITS = r"(?P<units>[0-9]{1,9})"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_UNITS} ?[x×*] ?(?P<name>.+)",
        rf"{_UNITS} ?(?P<name>[^0-9.,].*)",
        rf"(?P<name>.+?) ?[x×*:] ?{_UNITS}",
        rf"(?P<name>.+?) ?\([x×]?{_UNITS}\)",
        rf"(?P<name>.+) {_UNITS}",
        r"(?:un|una|unos|unas|a|an) (?P<name>.+)",
    )
]
_MOST_COMMAS_IN_A_NAME = 3


def entries(cell: str, game: Game) -> Iterator[ItemEntry]:
    """The entries of a list. A campaign's item may have commas, numbers or an "and" in its name."""
    if entries_in(cell) > MOST_ENTRIES:
        raise past_limit(
            "La lista pasa del límite de {limit} objetos.",
            "The list is past the limit of {limit} items.",
            limit=MOST_ENTRIES,
        )
    pieces = SEPARATOR.split(cell)  # with the separators, in the odd places
    while pieces:
        for taken in range(min(len(pieces), 2 * _MOST_COMMAS_IN_A_NAME + 1), 0, -2):
            entry, known = _entry("".join(pieces[:taken]), game)
            if known:
                yield entry
                break
        else:
            parts = (_entry(part, game)[0] for part in CONJUNCTION.split(pieces[0]))
            yield from (entry for entry in parts if entry.item)
        del pieces[: taken + 1]


def carrying(character: Character, item: Item, entry: ItemEntry, game: Game) -> Character:
    """The character with one more entry. Like a kit, it costs nothing and is never refused for load."""
    character, _ = grant(character, [Line(item.id, entry.quantity)], 0, game, wear=entry.mark is None)
    return equip(character, item, game) if entry.mark is Mark.EQUIPPED else character


def listed(character: Character, kitted: Character, language: Language, game: Game) -> str:
    """The list that turns a character with only its kit into this one. ValueError if no list does."""
    worn = character.equipped.values()
    written = []
    # What is worn goes first, so that it finds its slot free and needs no mark.
    for item in sorted(game.catalog.in_order(character.inventory), key=lambda item: item.id not in worn):
        units = character.inventory[item.id] - kitted.inventory.get(item.id, 0)
        if units <= 0:
            continue
        kitted = replace(kitted, inventory={**kitted.inventory, item.id: character.inventory[item.id]})
        unmarked, mark = equip_if_free(kitted, item, game), None
        if (item.id in unmarked.equipped.values()) == (item.id in worn):
            kitted = unmarked
        elif item.id in worn:
            kitted, mark = equip(kitted, item, game), Mark.EQUIPPED
        else:
            kitted, mark = stow(kitted, item), Mark.STOWED
        count = "" if units == item.pack_size == 1 else f"{units} "
        name = _unmistakable_name(item, language, game.catalog)
        written.append(count + name + (f" ({mark.value[language]})" if mark else ""))
    if (kitted.inventory, kitted.equipped) != (character.inventory, character.equipped):
        raise ValueError(f"a roster cannot describe {character.name!r}, who has put away part of the kit")
    return ", ".join(written)


def _unmistakable_name(item: Item, language: Language, catalog: Catalog) -> str:
    name = item.name[language]
    return name if catalog.names.get(name) is item and not SEPARATOR.search(name) else item.id


def _entry(typed: str, game: Game) -> tuple[ItemEntry, bool]:
    """What some text asks for, and whether the catalog has it."""
    text = " ".join(typed.split())
    if len(text) > 2 * game.limits.name_length:
        return ItemEntry(excerpt(text)), False
    if item := game.catalog.names.get(text):
        return ItemEntry(item.id), True
    text, mark = text.strip("-–—•·. "), None
    for each, pattern in _MARKS.items():
        if found := pattern.search(text):
            text, mark = text[: found.start()], each
    readings = [ItemEntry(text, None, mark)]
    for form in _FORMS:
        if found := form.fullmatch(text):
            units = found.groupdict().get("units")
            readings.append(ItemEntry(found["name"], int(units) if units else None, mark))
    for reading in readings:
        if item := _item(reading.item, game.catalog):
            return replace(reading, item=item.id), True
    return readings[min(1, len(readings) - 1)], False


def _item(name: str, catalog: Catalog) -> Item | None:
    """By any of its names, or by the plural of one: "cuerdas", "bastones", "petos de cuero", "knives"."""
    if item := catalog.names.get(name):
        return item
    plural = fold(name)
    for ending, singular in ((r"s\b", ""), (r"es\b", ""), (r"ves\b", "fe")):
        if item := catalog.names.get(re.sub(ending, singular, plural, count=1)):
            return item
    return None

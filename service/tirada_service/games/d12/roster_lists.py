"""The lists of a d12 sheet, each as one cell: "Fuerza 3, Maña 2", or "Fuego (llama, calor)"."""

import re
from typing import Any

from tirada_rules.d12 import Character, Counter, Gift, Possession, Rating, Trait, Weapon, sheet
from tirada_rules.d12.creation import SheetEntry
from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.text import Language, Text
from tirada_service.features.rosters.cells import whole_number
from tirada_service.features.rosters.faults import excerpt, faulty
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.lists import (
    BRACKETED,
    EFFECTS,
    ListCell,
    pieces,
    quoted,
    written_parts,
    written_weapon,
)

FIELDS = {
    sheet.ATTRIBUTES: "attributes",
    sheet.SKILLS: "skills",
    sheet.TRAITS: "traits",
    sheet.GIFTS: "gifts",
    sheet.WEAPONS: "weapons",
    sheet.ITEMS: "items",
    sheet.COUNTERS: "counters",
}
"""The list that each column holds."""

EXAMPLES = {
    sheet.ATTRIBUTES: Text("Fuerza 3, Maña 2", "Strength 3, Wits 2"),
    sheet.SKILLS: Text("Trepar 4, Sigilo 1", "Climbing 4, Stealth 1"),
    sheet.TRAITS: Text("Fuego (llama, calor)", "Fire (flame, heat)"),
    sheet.GIFTS: Text(
        "Sanar (tirada: 1d12, objetivo: 7, curación: 1d6)", "Mend (roll: 1d12, target: 7, healing: 1d6)"
    ),
    sheet.WEAPONS: Text("Espada (1d8), Daga (1d4+1)", "Sword (1d8), Dagger (1d4+1)"),
    sheet.ITEMS: Text("Cuerda, Antorcha x3", "Rope, Torch x3"),
    sheet.COUNTERS: Text("Vida 8/10, Monedas 30", "Life 8/10, Coins 30"),
}

_GIFT_PARTS = {"roll": Text("tirada", "roll"), "target": Text("objetivo", "target"), **EFFECTS}

_BRACKETS = re.compile(r"\([^()]*\)")
_MARKED_NUMBER = re.compile(r"(?<![0-9])[0-9]+(?:,[0-9]+|(?:\.|[^\S\n])[0-9]{3}\b)")
"""Its comma would part two entries, and its point or space would leave some of it in a name."""
_INNER_NUMBER = re.compile(r"[ :=(][0-9]+\b(?! ?[:=(])")
"""As in "Fuerza 3 y Maña 2". That of "Nivel 1: 3" can only be part of the name."""
_NUMBER = r"[+−-]?[0-9]{1,9}(?:\.0{1,2})?"
_VALUE = rf"[ :=(](?P<value>{_NUMBER})(?: ?/ ?(?P<maximum>{_NUMBER}))?\)?\.?"
_NUMBERED = re.compile(rf"(?P<name>.+?)(?: ?[:=] ?| [-–—]| )??{_VALUE}")
_COUNTED = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<name>.+?)(?: x| ?[×*:]) ?(?P<units>[0-9]{1,9})",
        r"(?P<name>.+?) ?\([x×]?(?P<units>[0-9]{1,9})\)",
        r"(?P<units>[0-9]{1,9})(?: ?[x×*])? (?P<name>.+)",
    )
]


def list_cells(character: Character, language: Language) -> list[str]:
    """In the order of `FIELDS`."""
    shown = sheet.sheet_of(character)
    return [
        guarded(", ".join(_written(entry, language) for entry in getattr(shown, field)))
        for field in FIELDS.values()
    ]


def _written(entry: SheetEntry, language: Language) -> str:
    name = quoted(entry.name)
    match entry:
        case Rating():
            return f"{name} {entry.circles}"
        case Counter():
            return f"{name} {entry.value}" + ("" if entry.maximum is None else f"/{entry.maximum}")
        case Possession():
            return name if entry.quantity == 1 else f"{name} x{entry.quantity}"
        case Weapon():
            return written_weapon(entry)
        case Trait():
            return f"{name} ({', '.join(map(quoted, entry.tags))})" if entry.tags else name
        case Gift():
            return name + written_parts(entry, _GIFT_PARTS, language)


class ListReader(ListCell):
    def __init__(self, column: Text, cell: str, limits: Limits) -> None:
        super().__init__(cell, EXAMPLES[column], limits)
        self._column = column

    def entries(self) -> list[SheetEntry]:
        if number := _MARKED_NUMBER.search(_BRACKETS.sub("()", self._text)):
            raise faulty(
                "En «{number}» no se sabe si hay un número o dos. Escríbelo solo con cifras, pon un espacio tras "
                "la coma que separa dos entradas, o pon el nombre entre comillas.",
                '"{number}" could be one number or two. Write it in digits alone, put a space after a comma that '
                "parts two entries, or put the name in quotes.",
                number=excerpt(number[0]),
            )
        return list(map(self._entry, self))

    def _entry(self, typed: str) -> SheetEntry:
        match FIELDS[self._column]:
            case "attributes" | "skills":
                found = self._numbered(typed)
                if found["maximum"]:
                    raise self.misread(typed)
                return Rating(self.name(found["name"]), whole_number(found["value"]))
            case "counters":
                found = self._numbered(typed)
                maximum = whole_number(found["maximum"]) if found["maximum"] else None
                return Counter(self.name(found["name"]), whole_number(found["value"]), maximum)
            case "traits":
                found = self.matched(typed, BRACKETED)
                return Trait(self.name(found["name"]), tuple(map(self.name, pieces(found["inside"] or ""))))
            case "gifts":
                found = self.matched(typed, BRACKETED)
                return Gift(self.name(found["name"]), **self._gift_parts(found["inside"] or ""))
            case "weapons":
                return self.weapon(typed)
            case _:
                for form in _COUNTED:
                    if counted := form.fullmatch(typed):
                        return Possession(self.name(counted["name"]), int(counted["units"]))
                return Possession(self.name(typed), 1)

    def _gift_parts(self, inside: str) -> dict[str, Any]:
        parts: dict[str, Any] = self.parts(inside, _GIFT_PARTS)
        if "target" in parts:
            parts["target"] = whole_number(parts["target"])
            if abs(parts["target"]) > LARGEST_INT:
                raise self.misread(inside)
        return parts

    def _numbered(self, typed: str) -> re.Match[str]:
        found = self.matched(typed, _NUMBERED)
        if _INNER_NUMBER.search(typed, 0, found.start("value")):
            raise faulty(
                "«{typed}» tiene más de un número. Escribe esta columna así: {example}. Si el nombre lleva un "
                "número, ponlo entre comillas.",
                '"{typed}" has more than one number. Write this column like this: {example}. If the name has a '
                "number in it, put the name in quotes.",
                typed=excerpt(self.restored(typed)),
                example=self._example,
            )
        return found

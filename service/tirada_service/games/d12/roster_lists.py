"""The lists of a d12 sheet, each as one cell: "Fuerza 3, Maña 2", or "Fuego (llama, calor)".

A sheet is free-form, so a name that could be taken for part of the list goes in double quotes.
"""

import re
from collections.abc import Iterator
from typing import Any

from tirada_rules.d12 import Character, Counter, Gift, Possession, Rating, Trait, Weapon, sheet
from tirada_rules.d12.creation import SheetEntry
from tirada_rules.limits import LARGEST_INT, Limits
from tirada_rules.names import fold, is_blank
from tirada_rules.text import Language, Text, series
from tirada_service.features.rosters.cells import NOTHING, line_of_text, prose, whole_number
from tirada_service.features.rosters.faults import RosterRefusal, excerpt, faulty
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.grid import LONGEST_CELL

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

_GIFT_PARTS = {
    "roll": Text("tirada", "roll"),
    "target": Text("objetivo", "target"),
    "damage": Text("daño", "damage"),
    "healing": Text("curación", "healing"),
    "description": Text("descripción", "description"),
}
_PART_BY_LABEL = {fold(label[language]): part for part, label in _GIFT_PARTS.items() for language in Language}

_PLAIN_NAME = re.compile(r"[^\W\d]+(?:[ '’-][^\W\d]+)*")
_PLAIN_DICE = re.compile(r"\w[\w+!*-]*")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"|“([^“”]*)”')
_STAND_IN = re.compile("\0([0-9]+)\1")
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_BRACKETS = re.compile(r"\([^()]*\)")
_BULLET = re.compile(r"^[-–—•·*] ")
_MARKED_NUMBER = re.compile(r"(?<![0-9])[0-9]+(?:,[0-9]+|(?:\.|[^\S\n])[0-9]{3}\b)")
"""Its comma would part two entries, and its point or space would leave some of it in a name."""
_INNER_NUMBER = re.compile(r"[ :=(][0-9]+\b(?! ?[:=(])")
"""As in "Fuerza 3 y Maña 2". That of "Nivel 1: 3" can only be part of the name."""
_BRACKETED = re.compile(r"(?P<name>[^()]+)(?:\((?P<inside>[^()]*)\))?\.?")
_NUMBER = r"[+−-]?[0-9]{1,9}(?:\.0{1,2})?"
_VALUE = rf"[ :=(](?P<value>{_NUMBER})(?: ?/ ?(?P<maximum>{_NUMBER}))?\)?\.?"
_NUMBERED = re.compile(rf"(?P<name>.+?)(?: ?[:=] ?| [-–—]| )??{_VALUE}")
_ARMED = re.compile(r"(?P<name>[^:]+):(?P<inside>[^:]+)")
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
    name = _quoted(entry.name)
    match entry:
        case Rating():
            return f"{name} {entry.circles}"
        case Counter():
            return f"{name} {entry.value}" + ("" if entry.maximum is None else f"/{entry.maximum}")
        case Possession():
            return name if entry.quantity == 1 else f"{name} x{entry.quantity}"
        case Weapon():
            details = [_quoted(entry.damage, _PLAIN_DICE)]
        case Trait():
            details = [_quoted(tag) for tag in entry.tags]
        case Gift():
            details = [
                f"{label[language]}: {_quoted(str(value), _PLAIN_DICE)}"
                for part, label in _GIFT_PARTS.items()
                if (value := getattr(entry, part)) is not None
            ]
    return f"{name} ({', '.join(details)})" if details else name


def _quoted(text: str, plain: re.Pattern[str] = _PLAIN_NAME) -> str:
    return text if plain.fullmatch(text) else '"' + text.replace('"', '""') + '"'


class ListReader:
    """Reads one cell. What is in quotes is set aside first, and a stand-in keeps its place."""

    def __init__(self, column: Text, cell: str, limits: Limits) -> None:
        self._column, self._limits = column, limits
        self._quotes: list[str] = []
        self._text = "" if cell in NOTHING else _QUOTED.sub(self._set_aside, prose(cell, LONGEST_CELL))

    def entries(self) -> list[SheetEntry]:
        if number := _MARKED_NUMBER.search(_BRACKETS.sub("()", self._text)):
            raise faulty(
                "En «{number}» no se sabe si hay un número o dos. Escríbelo solo con cifras, pon un espacio tras "
                "la coma que separa dos entradas, o pon el nombre entre comillas.",
                '"{number}" could be one number or two. Write it in digits alone, put a space after a comma that '
                "parts two entries, or put the name in quotes.",
                number=excerpt(number[0]),
            )
        return [self._entry(_BULLET.sub("", typed)) for typed in _pieces(self._text)]

    def _entry(self, typed: str) -> SheetEntry:
        match FIELDS[self._column]:
            case "attributes" | "skills":
                found = self._numbered(typed)
                if found["maximum"]:
                    raise self._misread(typed)
                return Rating(self._name(found["name"]), whole_number(found["value"]))
            case "counters":
                found = self._numbered(typed)
                maximum = whole_number(found["maximum"]) if found["maximum"] else None
                return Counter(self._name(found["name"]), whole_number(found["value"]), maximum)
            case "traits":
                found = self._matched(typed, _BRACKETED)
                return Trait(
                    self._name(found["name"]), tuple(map(self._name, _pieces(found["inside"] or "")))
                )
            case "gifts":
                found = self._matched(typed, _BRACKETED)
                return Gift(self._name(found["name"]), **self._gift_parts(found["inside"] or ""))
            case "weapons":
                found = self._matched(typed, _ARMED, _BRACKETED)
                if not found["inside"]:
                    raise self._misread(typed)
                return Weapon(self._name(found["name"]), self._restored(found["inside"]))
            case _:
                for form in _COUNTED:
                    if counted := form.fullmatch(typed):
                        return Possession(self._name(counted["name"]), int(counted["units"]))
                return Possession(self._name(typed), 1)

    def _gift_parts(self, inside: str) -> dict[str, Any]:
        parts: dict[str, Any] = {}
        for typed in _pieces(inside):
            label, colon, value = typed.partition(":")
            if not colon or (part := _PART_BY_LABEL.get(fold(label))) is None or part in parts:
                raise faulty(
                    "«{typed}» no es una parte de un don, o está repetida. Son {labels}, con dos puntos.",
                    '"{typed}" is not a part of a gift, or is repeated. They are {labels}, with a colon.',
                    typed=excerpt(self._restored(typed)),
                    labels=series(_GIFT_PARTS.values()),
                )
            parts[part] = self._restored(value)
        if "description" in parts:
            parts["description"] = prose(guarded(parts["description"]), self._limits.description_length)
        if "target" in parts:
            parts["target"] = whole_number(parts["target"])
            if abs(parts["target"]) > LARGEST_INT:
                raise self._misread(inside)
        return parts

    def _numbered(self, typed: str) -> re.Match[str]:
        found = self._matched(typed, _NUMBERED)
        if _INNER_NUMBER.search(typed, 0, found.start("value")):
            raise faulty(
                "«{typed}» tiene más de un número. Escribe esta columna así: {example}. Si el nombre lleva un "
                "número, ponlo entre comillas.",
                '"{typed}" has more than one number. Write this column like this: {example}. If the name has a '
                "number in it, put the name in quotes.",
                typed=excerpt(self._restored(typed)),
                example=EXAMPLES[self._column],
            )
        return found

    def _matched(self, typed: str, *forms: re.Pattern[str]) -> re.Match[str]:
        for form in forms:
            if found := form.fullmatch(typed):
                return found
        raise self._misread(typed)

    def _name(self, typed: str) -> str:
        name = line_of_text(guarded(self._restored(typed)), self._limits.name_length)
        if is_blank(name):
            raise self._misread(typed)
        return name

    def _set_aside(self, quoted: re.Match[str]) -> str:
        self._quotes.append(quoted[0])
        return f"\0{len(self._quotes) - 1}\1"

    def _restored(self, typed: str) -> str:
        """Quotes around all of it are taken off. Those around a part belong to the text."""
        if whole := _STAND_IN.fullmatch(typed := typed.strip()):
            return self._quotes[int(whole[1])][1:-1].replace('""', '"')
        return _STAND_IN.sub(lambda found: self._quotes[int(found[1])], typed)

    def _misread(self, typed: str) -> RosterRefusal:
        return faulty(
            "No se entiende «{typed}». Esta columna se escribe así: {example}.",
            '"{typed}" cannot be read. This column is written like this: {example}.',
            typed=excerpt(self._restored(typed)),
            example=EXAMPLES[self._column],
        )


def _pieces(text: str) -> Iterator[str]:
    """Separators inside brackets do not count."""
    return (piece for found in _ENTRY.findall(text) if (piece := " ".join(found.split())))

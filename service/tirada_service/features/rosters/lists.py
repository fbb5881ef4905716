"""A list in one cell, whose entries may have details in brackets: "Espada (1d8), Fuego (llama, calor)".

A name that could be taken for part of the list goes in double quotes.
"""

import re
from collections.abc import Iterator, Mapping

from tirada_rules.limits import Limits
from tirada_rules.names import fold, is_blank
from tirada_rules.text import Language, Text, series
from tirada_rules.weapon import Weapon
from tirada_service.features.rosters.cells import NOTHING, line_of_text, prose
from tirada_service.features.rosters.faults import RosterRefusal, excerpt, faulty
from tirada_service.features.rosters.formulas import guarded
from tirada_service.features.rosters.grid import LONGEST_CELL

BRACKETED = re.compile(r"(?P<name>[^()]+)(?:\((?P<inside>[^()]*)\))?\.?")
EFFECTS = {
    "damage": Text("daño", "damage"),
    "healing": Text("curación", "healing"),
    "description": Text("descripción", "description"),
}
"""The parts that a gift and a spell both have."""

_PLAIN_NAME = re.compile(r"[^\W\d]+(?:[ '’-][^\W\d]+)*")
_PLAIN_DICE = re.compile(r"\w[\w+!*-]*")
_QUOTED = re.compile(r'"((?>[^"]|"")*+)"|“([^“”]*)”')
_STAND_IN = re.compile("\0([0-9]+)\1")
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,;\n])+")
_BULLET = re.compile(r"^[-–—•·*] ")
_WEAPONS = (
    re.compile(r"(?P<name>[^:]+):(?P<inside>[^:]+?)\.?"),
    re.compile(r"(?P<name>[^\d()]+) (?P<inside>[0-9]*[dD][0-9]+(?: ?[+-] ?[0-9]+)?)\.?"),
    BRACKETED,
)


def quoted(text: str, plain: re.Pattern[str] = _PLAIN_NAME) -> str:
    return text if plain.fullmatch(text) else '"' + text.replace('"', '""') + '"'


def written_weapon(weapon: Weapon) -> str:
    return f"{quoted(weapon.name)} ({quoted(weapon.damage, _PLAIN_DICE)})"


def written_parts(thing: object, labels: Mapping[str, Text], language: Language) -> str:
    """What follows its name: those of these attributes that it has, in brackets."""
    parts = [
        f"{label[language]}: {quoted(str(value), _PLAIN_DICE)}"
        for part, label in labels.items()
        if (value := getattr(thing, part)) is not None
    ]
    return f" ({', '.join(parts)})" if parts else ""


def pieces(text: str) -> Iterator[str]:
    """Separators inside brackets do not count."""
    return (piece for found in _ENTRY.findall(text) if (piece := " ".join(found.split())))


class ListCell:
    """Reads one cell. What is in quotes is set aside first, and a stand-in keeps its place."""

    def __init__(self, cell: str, example: Text, limits: Limits) -> None:
        self._example, self._limits = example, limits
        self._quotes: list[str] = []
        self._text = "" if cell in NOTHING else _QUOTED.sub(self._set_aside, prose(cell, LONGEST_CELL))

    def __iter__(self) -> Iterator[str]:
        """Its entries, with their stand-ins."""
        return (_BULLET.sub("", typed) for typed in pieces(self._text))

    def weapon(self, typed: str) -> Weapon:
        found = self.matched(typed, *_WEAPONS)
        if not found["inside"]:
            raise self.misread(typed)
        return Weapon(self.name(found["name"]), self.restored(found["inside"]))

    def parts(self, inside: str, labels: Mapping[str, Text]) -> dict[str, str]:
        """What `written_parts` wrote, in either language."""
        by_label = {fold(label[language]): part for part, label in labels.items() for language in Language}
        parts: dict[str, str] = {}
        for typed in pieces(inside):
            label, colon, value = typed.partition(":")
            if not colon or (part := by_label.get(fold(label))) is None or part in parts:
                raise faulty(
                    "«{typed}» no es uno de sus datos, o está repetido. Son {labels}, con dos puntos.",
                    '"{typed}" is not one of its parts, or is repeated. They are {labels}, with a colon.',
                    typed=excerpt(self.restored(typed)),
                    labels=series(labels.values()),
                )
            parts[part] = self.restored(value)
        if "description" in parts:
            parts["description"] = prose(guarded(parts["description"]), self._limits.description_length)
        return parts

    def matched(self, typed: str, *forms: re.Pattern[str]) -> re.Match[str]:
        for form in forms:
            if found := form.fullmatch(typed):
                return found
        raise self.misread(typed)

    def name(self, typed: str) -> str:
        name = line_of_text(guarded(self.restored(typed)), self._limits.name_length)
        if is_blank(name):
            raise self.misread(typed)
        return name

    def restored(self, typed: str) -> str:
        """Quotes around all of it are taken off. Those around a part belong to the text."""
        if whole := _STAND_IN.fullmatch(typed := typed.strip()):
            return self._quotes[int(whole[1])][1:-1].replace('""', '"')
        return _STAND_IN.sub(lambda found: self._quotes[int(found[1])], typed)

    def misread(self, typed: str) -> RosterRefusal:
        return faulty(
            "No se entiende «{typed}». Esta lista se escribe así: {example}.",
            '"{typed}" cannot be read. This list is written like this: {example}.',
            typed=excerpt(self.restored(typed)),
            example=self._example,
        )

    def _set_aside(self, found: re.Match[str]) -> str:
        self._quotes.append(found[0])
        return f"\0{len(self._quotes) - 1}\1"

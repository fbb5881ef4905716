"""What a sheet says, as plain data in one language. The template decides how it looks."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tirada_rules.conditions import CONDITIONS, Condition, details_of
from tirada_rules.house_rules import HouseRules
from tirada_rules.reference import Entry
from tirada_rules.text import Language, Text

_NAME = Text("Nombre", "Name")
_DESCRIPTION = Text("Descripción", "Description")
_NOTES = Text("Notas", "Notes")
_REMINDERS = Text("Cómo se juega", "How to play")

_MOST_BOXES = 60
"""Past this, a number is easier to rewrite than to count."""
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


@dataclass(frozen=True, slots=True)
class PrintedNumber:
    """A number in its frame, with the sum that gives it."""

    label: str
    value: str = ""
    terms: str = ""


@dataclass(frozen=True, slots=True)
class PrintedEntry:
    """One ruled line of a section. With no name, it is there for a pencil."""

    name: str = ""
    amount: str = ""
    detail: str = ""
    """Small type under the name."""
    paragraphs: tuple[str, ...] = ()
    equipped: bool | None = None
    """None for what cannot be equipped."""
    circles: int | None = None
    boxes: int = 0
    crossed: int = 0
    """How many of the boxes are already spent."""


@dataclass(frozen=True, slots=True)
class PrintedSection:
    """Entries in rows, under one title for all the columns or one for each."""

    titles: tuple[str, ...]
    columns: int
    entries: tuple[PrintedEntry, ...]
    legend: str = ""
    """What the mark of an equipped item means."""


@dataclass(frozen=True, slots=True)
class Printout:
    """One sheet, however many pages it takes. A blank one has no name."""

    language: Language
    name: str
    caption: str
    """Small type under the name."""
    game: str
    figures: tuple[PrintedNumber, ...]
    sections: tuple[PrintedSection, ...]
    description_title: str
    description: tuple[str, ...]
    notes_title: str
    reminders_title: str
    reminders: tuple[tuple[str, str], ...]
    """Rules, each with its title. They never start a page: the last are left out until the rest fit."""

    def texts(self) -> Iterator[str]:
        """Every piece of text that may hold a user's words."""
        yield self.name
        yield from self.description
        for figure in self.figures:
            yield figure.terms
        for section in self.sections:
            for entry in section.entries:
                yield from (entry.name, entry.detail, *entry.paragraphs)


def printout(
    language: Language,
    game: Text,
    sections: Iterable[PrintedSection],
    reminders: Iterable[tuple[str, str]],
    *,
    name: str = "",
    caption: str = "",
    figures: Iterable[PrintedNumber] = (),
    description: str = "",
) -> Printout:
    return Printout(
        language,
        one_line(name),
        caption or ("" if name else _NAME[language]),
        game[language],
        tuple(figures),
        tuple(section for section in sections if section.entries),
        _DESCRIPTION[language],
        paragraphs(description),
        _NOTES[language],
        _REMINDERS[language],
        tuple(reminders),
    )


@lru_cache(maxsize=64)
def reminders(
    entries: tuple[Entry, ...], ids: tuple[str, ...], house_rules: HouseRules, language: Language
) -> tuple[tuple[str, str], ...]:
    """These topics of a game's reference, in this order."""
    topics = {each.id: each.as_played(house_rules, asides=False) for each in entries}
    return tuple((topics[id].title[language], one_line(topics[id].text[language])) for id in ids)


def section(
    title: str, columns: int, entries: Sequence[PrintedEntry], spare: PrintedEntry, rows: int = 1
) -> PrintedSection:
    """At least `rows` full rows, with at least one spare line."""
    rows = max(rows, len(entries) // columns + 1)
    return PrintedSection((title,), columns, (*entries, *[spare] * (rows * columns - len(entries))))


def gauge(name: str, value: int, maximum: int | None = None) -> PrintedEntry:
    """A number that changes in play. If it has a small maximum, it gets a box for each point."""
    if maximum is None:
        return PrintedEntry(one_line(name), str(value))
    boxes = maximum if maximum <= _MOST_BOXES else 0
    return PrintedEntry(
        one_line(name), f"{value} / {maximum}", boxes=boxes, crossed=boxes and maximum - value
    )


def times(quantity: int) -> str:
    return "" if quantity == 1 else f"×{quantity}"


def details(parts: Iterable[str | None]) -> str:
    return one_line(" · ".join(part for part in parts if part))


def one_line(typed: str) -> str:
    """Text with single spaces and composed accents, and without control codes, which no font draws."""
    return unicodedata.normalize("NFC", " ".join(_CONTROLS.sub("", typed).split()))


def paragraphs(typed: str | None) -> tuple[str, ...]:
    """Line breaks of any kind are kept, and empty lines part paragraphs."""
    lines = "\n".join(one_line(line) for line in (typed or "").splitlines()).strip()
    return tuple(re.split(r"\n{2,}", lines)) if lines else ()


def conditions_section(conditions: Sequence[Condition], language: Language) -> list[PrintedSection]:
    """None for a character that is under no condition."""
    entries = [
        PrintedEntry(one_line(each.name), detail=details(detail[language] for detail in details_of(each)))
        for each in conditions
    ]
    return [section(CONDITIONS[language], 2, entries, PrintedEntry())] if entries else []

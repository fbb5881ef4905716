"""Why a roster is refused, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from tirada_rules.names import Glossary
from tirada_rules.refusals import ErrorCode, Fault, Notice, Refusal
from tirada_rules.text import Text, say

T = TypeVar("T")

MOST_LISTED = 1_000
_MOST_WARNINGS = 20


@dataclass(frozen=True, slots=True)
class RosterFault:
    """One reason to refuse a roster."""

    code: ErrorCode
    """The kind of fault, for programs."""
    message: Text
    """What is wrong and how to mend it."""
    row: int | None = None
    """The row as the spreadsheet numbers it, from 1. Null for a fault of the whole file."""
    column: str | None = None
    """The column's heading as the file has it. Null for a fault of the whole row or file."""

    def as_fault(self) -> Fault:
        """For callers that have nowhere to put a row and a column but the message."""
        if self.row is None:
            return Fault(self.code, self.message)
        place = say("Fila {row}", "Row {row}", row=self.row) + (f", {self.column}" if self.column else "")
        return Fault(self.code, place + ": " + self.message)


class RosterRefusal(Refusal):
    """A roster's problems in the order of its rows, and how many more were found than are listed."""

    def __init__(self, *problems: RosterFault, unlisted: int = 0) -> None:
        faults = [problem.as_fault() for problem in problems]
        if unlisted:
            more = say("Errores que no caben aquí: {n}.", "Faults that do not fit here: {n}.", n=unlisted)
            faults.append(Fault(ErrorCode.INVALID_INPUT, more))
        super().__init__(*faults)
        self.problems = problems
        self.unlisted = unlisted


def faulty(es: str, en: str, /, row: int | None = None, **values: object) -> RosterRefusal:
    return RosterRefusal(RosterFault(ErrorCode.INVALID_INPUT, say(es, en, **values), row))


def past_limit(es: str, en: str, /, row: int | None = None, **values: object) -> RosterRefusal:
    return RosterRefusal(RosterFault(ErrorCode.LIMIT_EXCEEDED, say(es, en, **values), row))


def empty_cell() -> RosterRefusal:
    return faulty("La celda está vacía, y hay que rellenarla.", "The cell is empty, and must be filled in.")


def excerpt(text: str) -> str:
    """Enough of a cell for its author to know it."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return shown if len(text) <= 60 else f"{shown}…"


class Findings:
    """The problems found so far. Past `MOST_LISTED` they are only counted."""

    def __init__(self) -> None:
        self._listed: list[RosterFault] = []
        self._unlisted = 0
        self._warned: set[Notice] = set()
        self.warnings: list[Notice] = []

    def __len__(self) -> int:
        return len(self._listed) + self._unlisted

    def add(self, problem: RosterFault) -> None:
        if len(self._listed) < MOST_LISTED:
            self._listed.append(problem)
        else:
            self._unlisted += 1

    def warn(self, row: int, notices: Iterable[Notice]) -> None:
        """Only the first few are kept, and each for the first row that earns it."""
        for notice in notices:
            if len(self.warnings) < _MOST_WARNINGS and notice not in self._warned:
                self._warned.add(notice)
                message = say("Fila {row}: ", "Row {row}: ", row=row) + notice.message
                self.warnings.append(replace(notice, message=message))

    @contextmanager
    def at(self, row: int, column: str | None) -> Iterator[None]:
        """Note whatever the block refuses, and carry on."""
        try:
            yield
        except Refusal as refusal:
            for fault in refusal.faults:
                self.add(RosterFault(fault.code, fault.message, row, column))

    def find(self, glossary: Glossary[T], typed: str) -> T:
        """Look a name up. The nearest match is slow to find, so it is sought only if it will be listed."""
        if (found := glossary.get(typed)) is not None:
            return found
        if len(self) >= MOST_LISTED:
            raise faulty("Nombre desconocido.", "Unknown name.")
        return glossary.find(excerpt(typed))

    def refusal(self, causes: Iterable[RosterFault]) -> RosterRefusal | None:
        """`causes` are no faults by themselves. They come first, where a message that is cut short has them."""
        problems = [*causes, *self._listed]
        unlisted = self._unlisted + len(problems[MOST_LISTED:])
        return RosterRefusal(*problems[:MOST_LISTED], unlisted=unlisted) if self._listed else None

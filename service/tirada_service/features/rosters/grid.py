"""What CSV and XLSX files are both read into, and how large that may be."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from tirada_rules.text import Text
from tirada_service.features.rosters.faults import RosterRefusal, past_limit

MOST_UNPACKED = 64 * 2**20
MOST_COLUMNS = 1_024
SPARE_ROWS = 100_000
"""Rows that a sheet may have above its last character, besides the others: titles, and empty ones."""
LONGEST_CELL = 131_072
"""Where Python's CSV reader stops too."""


@dataclass(frozen=True, slots=True)
class Row:
    """A row that is not empty."""

    number: int
    """As the spreadsheet shows it."""
    cells: Mapping[int, str]
    """Those that hold something, trimmed, by their column's place from 0."""
    width: int = MOST_COLUMNS
    """The cells that it has, empty ones included."""
    unreadable: Mapping[int, Text] = field(default_factory=dict)
    """Why some cells have no value to give."""

    def fills(self, place: int) -> bool:
        return place in self.cells or place in self.unreadable


Grid = Iterator[Row]


@dataclass(frozen=True, slots=True)
class Worksheet:
    """A tab of a workbook, or a CSV file as one encoding and one separator read it."""

    rows: Grid
    tab: str | None = None
    hidden: bool = False
    merged: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged cell, by its first row and its place. Known once all rows are read."""
    separator: str | None = None
    guessed_encoding: bool = False
    surely_decoded: bool = True
    """Other text than UTF-8 is valid in several encodings, and may have been read in the wrong one."""


def require_in_reach(row: int, columns: int, max_rows: int) -> None:
    """Refuse a cell that holds something too far down, or too far to the right."""
    if row > max_rows + SPARE_ROWS:
        raise too_many_rows(row, max_rows + SPARE_ROWS)
    if columns > MOST_COLUMNS:
        raise past_limit(
            "La hoja llega a la columna {reach}, y el límite es de {limit} columnas. "
            "Copia los personajes a una hoja nueva.",
            "The sheet reaches column {reach}, and the limit is {limit} columns. "
            "Copy the characters to a new sheet.",
            reach=columns,
            limit=MOST_COLUMNS,
        )


def too_many_rows(reach: int, limit: int) -> RosterRefusal:
    return past_limit(
        "La hoja llega a la fila {reach}, y el límite es de {limit} filas. Copia los personajes a una hoja nueva.",
        "The sheet reaches row {reach}, and the limit is {limit} rows. Copy the characters to a new sheet.",
        reach=reach,
        limit=limit,
    )


def cell_too_long(row: int | None = None) -> RosterRefusal:
    return past_limit(
        "Una celda pasa del límite de {limit} caracteres.",
        "A cell is past the limit of {limit} characters.",
        row,
        limit=LONGEST_CELL,
    )


def letters(place: int) -> str:
    """A column as the spreadsheet names it: A, B, … Z, AA."""
    before, last = divmod(place, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)

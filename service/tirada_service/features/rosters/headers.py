"""Finding the row that heads a roster's columns."""

from collections.abc import Iterable, Iterator
from itertools import islice

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode
from tirada_rules.text import Language, Text, say, series
from tirada_service.features.rosters.columns import Header
from tirada_service.features.rosters.faults import (
    NAME_THE_ENCODING,
    RosterFault,
    RosterRefusal,
    excerpt,
    faulty,
)
from tirada_service.features.rosters.grid import Grid, Row, Worksheet, letters
from tirada_service.features.rosters.layouts import LAYOUTS, Layout

_ROWS_SEARCHED = 100


def find_header(tables: Iterable[Worksheet], layout: Layout) -> tuple[Header, Worksheet]:
    """The first row that heads every required column, and its table, whose rows go on below it."""
    nearest, most, obstacle, advice = None, 1, None, Text("", "")
    [other] = (each for each in LAYOUTS.values() if each is not layout)
    for table in tables:
        try:
            for row in _candidates(table.rows, layout):
                headed = layout.required_among(row.cells.values())
                if headed == len(layout.required):
                    return _header(row, layout), table
                if headed > most:
                    nearest, most = row, headed
                if headed and other.required_among(row.cells.values()) == len(other.required):
                    obstacle = _of_another_game(other, layout)
        except RosterRefusal as refusal:
            # It may only mean that this is not the sheet, or not the separator.
            obstacle = obstacle or refusal
        if table.separator:
            advice = Text(
                " Si ya la tiene, el archivo se ha leído mal. ", " If it has one, the file was misread. "
            )
            advice += NAME_THE_ENCODING
    if nearest:
        raise RosterRefusal(*_missing(nearest, layout))
    raise obstacle or faulty(
        "No hay fila de encabezados entre las {rows} primeras. Debe tener {columns}.{advice}",
        "There is no header among the first {rows} rows. It must have {columns}.{advice}",
        rows=_ROWS_SEARCHED,
        columns=series(layout.required),
        advice=advice,
    )


def _of_another_game(found: Layout, wanted: Layout) -> RosterRefusal:
    return faulty(
        "Estos personajes son del juego de {found}, y no del de {wanted}. Envíalos a una campaña de su juego "
        "o, con --local, indica --game {found}.",
        "These characters are of the {found} game, and not of the {wanted} game. Send them to a campaign of "
        "their game or, with --local, give --game {found}.",
        found=found.game,
        wanted=wanted.game,
    )


def _candidates(rows: Grid, layout: Layout) -> Iterator[Row]:
    """Each row alone, and then with the one above: a header may take two, as "Attributes" over six columns."""
    above = None
    for row in islice(rows, _ROWS_SEARCHED):
        yield row
        if above and above.number == row.number - 1 and any(map(layout.column, row.cells.values())):
            cells = {**above.cells, **row.cells}
            cells |= {
                at: cell
                for at, cell in above.cells.items()
                if layout.column(cell) and not layout.column(cells[at])
            }
            yield Row(row.number, cells, max(above.width, row.width))
        above = row


def _header(row: Row, layout: Layout) -> Header:
    places: dict[Text, int] = {}
    problems = []
    for place, heading in row.cells.items():
        if (column := layout.column(heading)) and places.setdefault(column, place) != place:
            message = say(
                "Las columnas {one} y {other} son las dos «{column}». Deja solo una.",
                'Columns {one} and {other} are both "{column}". Keep only one.',
                one=letters(places[column]),
                other=letters(place),
                column=column,
            )
            problems.append(RosterFault(ErrorCode.INVALID_INPUT, message, row.number, excerpt(heading)))
    if problems:
        raise RosterRefusal(*problems)
    language = _language(row, layout)
    headings = {column: column[language] for column in layout.columns}
    headings |= {column: excerpt(row.cells[at]) for column, at in places.items()}
    return Header(row, places, headings)


def _language(row: Row, layout: Layout) -> Language:
    cells = row.cells.values()
    spanish = any((column := layout.column(cell)) and fold(cell) == fold(column.es) for cell in cells)
    return Language.ES if spanish else Language.EN


def _missing(row: Row, layout: Layout) -> list[RosterFault]:
    headed = set(map(layout.column, row.cells.values()))
    return [
        RosterFault(
            ErrorCode.INVALID_INPUT,
            say("Falta la columna «{column}».", 'The column "{column}" is missing.', column=column),
            row.number,
            column[_language(row, layout)],
        )
        for column in layout.required
        if column not in headed
    ]

"""Finding the row that heads a roster's columns."""

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter

from tirada_rules.names import fold
from tirada_rules.refusals import ErrorCode
from tirada_rules.text import Language, Text, say, series, verbatim
from tirada_service.features.rosters.columns import Header
from tirada_service.features.rosters.faults import RosterFault, RosterRefusal, excerpt, faulty
from tirada_service.features.rosters.grid import Grid, Row, Worksheet, letters
from tirada_service.features.rosters.interfaces import RosterInterface
from tirada_service.features.rosters.layouts import LAYOUTS, Layout, layout_of
from tirada_service.model.jobs.orders import CampaignRules

_ROWS_SEARCHED = 100


def find_header(
    tables: Iterable[Worksheet], layout: Layout, rules: CampaignRules, interface: RosterInterface
) -> tuple[Header, Worksheet]:
    """The first row that heads every required column, and its table, whose rows go on below it."""
    nearest, most, failures = None, 1, []
    for table in tables:
        width, obstacle = 0, None
        try:
            for row in _candidates(table.rows, layout):
                headed, width = layout.required_among(row.cells.values()), max(width, len(row.cells))
                if headed == len(layout.required):
                    return _header(row, layout), table
                if headed > most:
                    nearest, most = row, headed
                obstacle = obstacle or (_of_another_game(row, rules) if headed else None)
        except RosterRefusal as refusal:
            obstacle = obstacle or refusal
        # A wrong separator trips over good quotes. The right one is that which parts a row into the most cells.
        likelihood = (width, not obstacle) if table.separator else (bool(obstacle), False)
        failures.append((likelihood, obstacle or _no_header(layout, table, interface)))
    if nearest:
        raise RosterRefusal(*_missing(nearest, layout, rules, interface))
    if not failures:
        raise faulty("El libro no tiene ninguna hoja visible.", "The workbook has no visible sheet.")
    raise max(failures, key=itemgetter(0))[1]


def _no_header(layout: Layout, table: Worksheet, interface: RosterInterface) -> RosterRefusal:
    advice = Text(" Si ya la tiene, el archivo se ha leído mal. ", " If it has one, the file was misread. ")
    return faulty(
        "No hay fila de encabezados entre las {rows} primeras. Debe tener {columns}.{advice}",
        "There is no header among the first {rows} rows. It must have {columns}.{advice}",
        rows=_ROWS_SEARCHED,
        columns=series(layout.required),
        advice="" if table.surely_decoded else advice + interface.name_the_encoding,
    )


def _of_another_game(row: Row, rules: CampaignRules) -> RosterRefusal | None:
    [system] = LAYOUTS.keys() - {rules.campaign.system}
    other = layout_of(system, npc=True)  # It requires no more than that of player characters.
    if other.required_among(row.cells.values()) < len(other.required):
        return None
    return faulty(
        "Estos personajes son del juego de {found}, y no del de {wanted}. {advice}",
        "These characters are of the {found} game, and not of the {wanted} game. {advice}",
        found=system.label,
        wanted=rules.campaign.system.label,
        advice=say("Indica --game {game}.", "Give --game {game}.", game=system.label)
        if rules.standalone
        else Text("Envíalos a una campaña de su juego.", "Send them to a campaign of their game."),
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
    headings = {column: column[language] for column in (*layout.columns, *layout.also_read)}
    headings |= {column: excerpt(row.cells[at]) for column, at in places.items()}
    return Header(row, places, headings)


def _language(row: Row, layout: Layout) -> Language:
    cells = row.cells.values()
    spanish = any((column := layout.column(cell)) and fold(cell) == fold(column.es) for cell in cells)
    return Language.ES if spanish else Language.EN


def _missing(
    row: Row, layout: Layout, rules: CampaignRules, interface: RosterInterface
) -> Iterator[RosterFault]:
    headings, of_npcs = row.cells.values(), layout_of(rules.campaign.system, npc=True)
    headed = set(map(layout.column, headings))
    for column in (each for each in layout.required if each not in headed):
        message = say("Falta la columna «{column}».", 'The column "{column}" is missing.', column=column)
        if near := next((each for each in headings if layout.resembles(each, column)), None):
            message += say(" Lo más parecido es «{it}».", ' The nearest is "{it}".', it=excerpt(near))
        elif column not in of_npcs.required:
            message += verbatim(" ") + interface.read_as_npcs
        yield RosterFault(ErrorCode.INVALID_INPUT, message, row.number, column[_language(row, layout)])

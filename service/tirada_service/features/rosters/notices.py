"""What deserves a look in a roster that can be read."""

import re
from collections.abc import Iterator, Sequence, Set

from tirada_rules.names import fold
from tirada_rules.refusals import Notice, WarningCode
from tirada_rules.text import first_few, say
from tirada_service.features.rosters.columns import NAME, Header
from tirada_service.features.rosters.drafts import Draft
from tirada_service.features.rosters.faults import RosterRefusal, excerpt
from tirada_service.features.rosters.grid import Row, Worksheet, letters
from tirada_service.features.rosters.interfaces import RosterInterface
from tirada_service.features.rosters.layouts import Layout
from tirada_service.model.records.character import CharacterState

MOST_NAMED = 20
_SURELY_A_ROW = 8
"""Cells in a line of text."""


def guessed_encoding(rows: Sequence[Row], header: Header, interface: RosterInterface) -> Notice:
    """It shows a name with an accent or, for want of one, any cell that has one."""
    names = [row.cells.get(header.places[NAME], "") for row in rows]
    cells = [*names, *(cell for row in (*rows, header.row) for cell in row.cells.values())]
    message = say(
        "El archivo no está en Unicode, y se ha leído como Windows-1252: «{sample}». ¿No es lo que pone? {advice}",
        'The file is not in Unicode, and was read as Windows-1252: "{sample}". Is that wrong? {advice}',
        sample=excerpt(next((cell for cell in cells if not cell.isascii()), names[0])),
        advice=interface.name_the_encoding,
    )
    return Notice(WarningCode.GUESSED_ENCODING, message)


def ignored_tabs(
    read: Worksheet, others: Sequence[Worksheet], interface: RosterInterface
) -> Iterator[Notice]:
    if names := [each.tab or "" for each in others if _holds_anything(each)]:
        message = say(
            "Solo se ha leído la hoja «{read}», y no {names}. Elige otra con {option}.",
            'Only the sheet "{read}" was read, and not {names}. Choose another with {option}.',
            read=read.tab,
            option=interface.option("sheet"),
            names=first_few(names, MOST_NAMED),
        )
        yield Notice(WarningCode.IGNORED_SHEET, message)


def _holds_anything(table: Worksheet) -> bool:
    try:
        return next(table.rows, None) is not None
    except RosterRefusal:
        return True


def ignored_column(place: int, header: Header, layout: Layout) -> Notice:
    if heading := header.row.cells.get(place):
        es, en = "Se ha ignorado la columna {at}, «{heading}».", 'Column {at}, "{heading}", was ignored.'
    else:
        es = "Se ha ignorado la columna {at}, sin encabezado."
        en = "Column {at} has no heading, and was ignored."
    message = say(es, en, at=letters(place), heading=excerpt(heading or ""))
    absent = (column for column in layout.columns if column not in header.places)
    if meant := next((column for column in absent if layout.resembles(heading or "", column)), None):
        message += say(" Lo más parecido es «{it}».", ' The nearest is "{it}".', it=header.headings[meant])
    return Notice(WarningCode.IGNORED_COLUMN, message)


def columns_of_npcs(places: Sequence[int], header: Header, interface: RosterInterface) -> Notice:
    message = say(
        "Se han ignorado columnas que solo tienen los PNJ: {headings}. {advice}",
        "Columns that only NPCs have were ignored: {headings}. {advice}",
        headings=first_few([excerpt(header.row.cells[place]) for place in places], MOST_NAMED),
        advice=interface.read_as_npcs,
    )
    return Notice(WarningCode.IGNORED_COLUMN, message)


def swallowed_rows(row: Row, header: Header, separator: str) -> Iterator[Notice]:
    """A quote left open is closed by the next stray one, and the rows between become lines of one cell."""
    cells = min(header.row.width, _SURELY_A_ROW)
    for line in (line for cell in row.cells.values() for line in cell.split("\n")[1:]):
        if line.count(separator) + 1 >= cells and re.search("[0-9]", line):
            message = say(
                "Una celda contiene lo que parece otra fila: «{line}». Si lo es, hay unas comillas sin cerrar.",
                'A cell holds what looks like another row: "{line}". If it is, a quote was left open.',
                line=excerpt(line),
            )
            yield Notice(WarningCode.UNUSUAL_VALUE, message)
            return


def namesakes(drafts: Sequence[Draft[CharacterState]], taken: Set[str]) -> Iterator[Notice]:
    if names := [draft.character.name for draft in drafts if fold(draft.character.name) in taken]:
        message = say(
            "La campaña ya tiene personajes con estos nombres, y no se sustituyen: {names}.",
            "The campaign already has characters of these names, and they are not replaced: {names}.",
            names=first_few(names, MOST_NAMED),
        )
        yield Notice(WarningCode.NAME_IN_USE, message)

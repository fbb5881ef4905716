"""From the bytes of a file to its characters, or to everything that is wrong with it."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from tirada_rules.names import Glossary, fold
from tirada_rules.refusals import ErrorCode, Notice, Refusal
from tirada_rules.text import Text
from tirada_service.features.rosters import notices
from tirada_service.features.rosters.cells import entries_in
from tirada_service.features.rosters.columns import EXAMPLE_NAME, NAME, Header
from tirada_service.features.rosters.delimited import csv_tables
from tirada_service.features.rosters.drafts import Draft
from tirada_service.features.rosters.faults import Findings, RosterFault, RosterRefusal, faulty, past_limit
from tirada_service.features.rosters.grid import MOST_UNPACKED, Row, Worksheet
from tirada_service.features.rosters.headers import find_header
from tirada_service.features.rosters.layouts import LAYOUTS, Layout
from tirada_service.features.rosters.workbook import xlsx_tables
from tirada_service.model.jobs.orders import CampaignRules
from tirada_service.model.records.character import CharacterState

SPARE_ITEMS = 2_000
_EXAMPLE_NAMES = {fold(EXAMPLE_NAME.es), fold(EXAMPLE_NAME.en)}


@dataclass(frozen=True, slots=True)
class Roster:
    drafts: tuple[Draft[CharacterState], ...]
    """The rows that have no fault, in the order of the file."""
    warnings: tuple[Notice, ...]
    refusal: RosterRefusal | None = None
    """All that is wrong with the file, if anything is."""

    def accepted(self) -> "Roster":
        if self.refusal:
            raise self.refusal
        return self


def examine_roster(
    body: bytes,
    rules: CampaignRules,
    max_rows: int,
    *,
    tab: str | None = None,
    encoding: str | None = None,
    taken: Set[str] = frozenset(),
) -> Roster:
    """Read a CSV or XLSX file of up to `max_rows` characters. `taken` are the folded names to warn of."""
    layout, findings = LAYOUTS[rules.campaign.system], Findings()
    try:
        header, table, unread = _open(body, layout, tab, encoding, max_rows)
        filled = set(header.row.cells)
        rows = _character_rows(table, layout, header, max_rows, filled, findings)
    except RosterRefusal as refusal:
        return Roster((), (), refusal)
    drafts = []
    for row in rows:
        if max(row.cells, default=0) >= header.row.width:
            with findings.at(row.number, None):
                raise _spilled()
        elif draft := layout.reader(row, header, rules, findings).draft():
            drafts.append(draft)
    guessed = [notices.guessed_encoding(rows, header)] if table.guessed_encoding else []
    if guessed and findings:
        # It may be the cause of the others, and a refusal carries no warnings.
        findings.add(RosterFault(ErrorCode.INVALID_INPUT, guessed[0].message))
    warnings = (
        *guessed,
        *notices.ignored_tabs(table, unread),
        *(notices.ignored_column(at, header) for at in sorted(filled.difference(header.places.values()))),
        *findings.warnings,
        *notices.namesakes(drafts, taken),
        *layout.warnings(drafts, rules),
    )
    return Roster(tuple(drafts), warnings, findings.refusal())


def _open(
    body: bytes, layout: Layout, tab: str | None, encoding: str | None, max_rows: int
) -> tuple[Header, Worksheet, list[Worksheet]]:
    """The header, its table, and the other tabs that may have been meant."""
    if not body.strip():
        raise faulty("El archivo está vacío.", "The file is empty.")
    if not body.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return *find_header(csv_tables(body, encoding, max_rows), layout), []
    tables = xlsx_tables(body, max_rows)
    shown = [_named(tab, tables)] if tab else [each for each in tables if not each.hidden]
    header, table = find_header(shown, layout)
    # The search has used up the rows of the tabs before it, so they are opened again.
    again = [] if len(shown) == 1 else xlsx_tables(body, max_rows)
    return header, table, [each for each in again if not each.hidden and each.tab != table.tab]


def _named(tab: str, tables: list[Worksheet]) -> Worksheet:
    what = Text("El libro no tiene ninguna hoja llamada", "The workbook has no sheet called")
    try:
        return Glossary(what, tables, lambda each: (each.tab or "",), lists_choices=True).find(tab)
    except Refusal as refusal:
        raise RosterRefusal(RosterFault(refusal.code, refusal.faults[0].message)) from None


def _character_rows(
    table: Worksheet, layout: Layout, header: Header, max_rows: int, filled: set[int], findings: Findings
) -> list[Row]:
    """All of them before any is checked, so that a file past a limit is refused early.

    The places of the columns that hold anything are added to `filled`.
    """
    places = [header.places[column] for column in layout.columns if column in header.places]
    rows: list[Row] = []
    for row in table.rows:
        filled.update(row.cells)
        if not any(map(row.fills, places)) or layout.repeats(header, row) or _is_example(row, header):
            continue
        if table.separator:
            findings.warn(row.number, notices.swallowed_rows(row, header, table.separator))
        # The cells of ignored columns are let go, but for the last, which shows how far the row reaches.
        kept = (*places, max(row.cells, default=0))
        rows.append(replace(row, cells={place: row.cells[place] for place in kept if place in row.cells}))
        _require_at_most(max_rows, len(rows), Text("personajes", "characters"), row)
    if not rows:
        raise faulty("No hay personajes bajo los encabezados.", "There are no characters below the header.")
    if table.merged:
        # A name over two rows is one character, and must not become two.
        rows = list(_filled_down(rows, table, [at for at in places if at != header.places[NAME]]))
    _require_bounded(rows, layout, header, max_rows)
    return rows


def _is_example(row: Row, header: Header) -> bool:
    return fold(row.cells.get(header.places[NAME], "")[:100]) in _EXAMPLE_NAMES


def _filled_down(rows: list[Row], table: Worksheet, places: list[int]) -> Iterator[Row]:
    """A merged cell is stored in its first row only, and holds for them all."""
    spans: dict[int, tuple[Row, int]] = {}
    for row in rows:
        cells, unreadable = dict(row.cells), dict(row.unreadable)
        for place in places:
            first, last = spans.get(place, (row, 0))
            if bottom := table.merged.get((row.number, place)):
                spans[place] = row, bottom
            elif row.number <= last and place in first.unreadable:
                unreadable[place] = first.unreadable[place]
            elif row.number <= last and place in first.cells:
                cells[place] = first.cells[place]
        yield replace(row, cells=cells, unreadable=unreadable)


def _require_bounded(rows: list[Row], layout: Layout, header: Header, max_rows: int) -> None:
    """A workbook stores a repeated text once, so its size says little of the work that it holds."""
    lists = [header.places[column] for column in layout.lists if column in header.places]
    most_items = SPARE_ITEMS + layout.entries_a_row * max_rows
    items = text = 0
    for row in rows:
        items += sum(entries_in(row.cells.get(place, "")) for place in lists)
        text += sum(map(len, row.cells.values()))
        _require_at_most(most_items, items, Text("objetos", "listed items"), row)
        _require_at_most(MOST_UNPACKED, text, Text("caracteres de texto", "characters of text"), row)


def _require_at_most(limit: int, count: int, things: Text, row: Row) -> None:
    if count > limit:
        raise past_limit(
            "El archivo pasa del límite de {limit} {things}.",
            "The file is past the limit of {limit} {things}.",
            row.number,
            limit=limit,
            things=things,
        )


def _spilled() -> RosterRefusal:
    return faulty(
        "La fila tiene más celdas que los encabezados. Si un texto lleva el separador, ponlo entre comillas.",
        "The row has more cells than the header. If some text has the separator in it, put it in quotes.",
    )

"""From the bytes of a file to its characters, or to everything that is wrong with it."""

from collections.abc import Iterable, Iterator, Set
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
from tirada_service.features.rosters.interfaces import RosterInterface
from tirada_service.features.rosters.layouts import Layout, layout_of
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
    rules: CampaignRules
    """Those that it was read by, with whatever it defines itself."""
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
    npc: bool = False,
    interface: RosterInterface = RosterInterface.REST,
    taken: Set[str] = frozenset(),
) -> Roster:
    """Read a CSV or XLSX file of up to `max_rows` characters. `taken` are the folded names to warn of."""
    layout, findings = layout_of(rules.campaign.system, npc=npc), Findings()
    try:
        tables, all_tabs = _open(body, tab, encoding, max_rows, interface)
        header, table = find_header(tables, layout, rules, interface)
        filled = set(header.row.cells)
        rows = _character_rows(table, layout, header, max_rows, filled, findings)
        rules = layout.definitions(rows, header, rules) if rules.standalone else rules
    except RosterRefusal as refusal:
        return Roster((), (), rules, refusal)
    drafts, reader = [], layout.reader(header, rules, findings)
    for row in rows:
        if max(row.cells, default=0) >= header.row.width:
            with findings.at(row.number, None):
                raise _spilled()
        elif draft := reader.read(row):
            drafts.append(draft)
    ignored, of_npcs = (
        sorted(filled.difference(header.places.values())),
        layout_of(rules.campaign.system, npc=True),
    )
    for_npcs = [at for at in ignored if of_npcs.column(header.row.cells.get(at, ""))]
    suspects = [
        *([notices.guessed_encoding(rows, header, interface)] if table.guessed_encoding else []),
        *([notices.columns_of_npcs(for_npcs, header, interface)] if for_npcs else []),
    ]
    # Either may be the cause of the faults, and a refusal carries no warnings.
    causes = [RosterFault(ErrorCode.INVALID_INPUT, each.message) for each in suspects]
    warnings = (
        *suspects,
        *notices.ignored_tabs(table, [each for each in all_tabs if each.tab != table.tab], interface),
        *(notices.ignored_column(at, header, layout) for at in ignored if at not in for_npcs),
        *findings.warnings,
        *notices.namesakes(drafts, taken),
        *layout.warnings(drafts, rules),
    )
    return Roster(tuple(drafts), warnings, rules, findings.refusal(causes))


def _open(
    body: bytes, tab: str | None, encoding: str | None, max_rows: int, interface: RosterInterface
) -> tuple[Iterable[Worksheet], list[Worksheet]]:
    """The tables in which to seek a header and, if they are several tabs, the same again with no row used up."""
    if not body.strip():
        raise faulty("El archivo está vacío.", "The file is empty.")
    if not body.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return csv_tables(body, encoding, max_rows, interface), []
    tables = xlsx_tables(body, max_rows)
    shown = [_named(tab, tables)] if tab else [each for each in tables if not each.hidden]
    return shown, [each for each in xlsx_tables(body, max_rows) if not each.hidden] if len(shown) > 1 else []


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
    places = [at for column, at in header.places.items() if column not in layout.derived]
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
        _require_at_most(most_items, items, Text("entradas en sus listas", "listed items"), row)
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

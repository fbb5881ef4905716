import io
import struct
import tracemalloc
import zipfile
from datetime import date, time, timedelta

import openpyxl
import pytest

from tests.support.rosters import TWO_D6_RULES, read_roster
from tirada_rules.two_d6 import Attributes
from tirada_service.features.rosters.faults import RosterRefusal
from tirada_service.features.rosters.reading import examine_roster

HEADER = ["Nombre", "Clase", "DES", "FUE", "RES", "AGU", "CAR", "INT"]
INIGO = ["Íñigo", "Cazador", 7, 2, 4, 3, 2, 2]
SHEET = "xl/worksheets/sheet1.xml"
SEVEN = b'<c r="C2" t="n"><v>7</v></c>'


def workbook(*sheets, hidden=(), merged=(), formats=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for place, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Día {place + 1}")
        sheet.sheet_state = "hidden" if place in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, code in formats:
            sheet[cell].number_format = code
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def plain_parts():
    with zipfile.ZipFile(io.BytesIO(workbook([HEADER, INIGO]))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(old, new):
    parts = plain_parts()
    assert old in parts[SHEET]
    return zipped({**parts, SHEET: parts[SHEET].replace(old, new)})


def with_shared_name(strings):
    parts = plain_parts()
    index, table = "xl/_rels/workbook.xml.rels", "xl/names.xml"
    link = f'<Relationship Id="n" Type="x/sharedStrings" Target="/{table}"/></Relationships>'.encode()
    parts[index] = parts[index].replace(b"sharedStrings", b"unused").replace(b"</Relationships>", link)
    head = "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in HEADER)
    rest = "".join(f'<c t="str"><v>{cell}</v></c>' for cell in INIGO[1:])
    sheet = f'<worksheet><row>{head}</row><row><c t="s"><v>1</v></c>{rest}</row></worksheet>'
    return zipped({**parts, SHEET: sheet, table: f"<sst><si><t>otro</t></si>{strings}</sst>"})


def only_draft(body):
    (draft,) = read_roster(body, TWO_D6_RULES, 100).drafts
    return draft


def only_problem(body):
    with pytest.raises(RosterRefusal) as caught:
        read_roster(body, TWO_D6_RULES, 100)
    (problem,) = caught.value.problems
    return problem


def test_the_first_visible_sheet_with_a_header_is_read():
    other = [HEADER, ["Otro", *INIGO[1:]]]
    titled = [["La compañía"], [], [None, *HEADER], [], [None, *INIGO]]
    draft = only_draft(workbook([["Notas"]], other, titled, other, hidden={1}))
    assert (draft.row, draft.character.name) == (5, "Íñigo")


@pytest.mark.parametrize(
    "cell",
    [
        b'<c r="C2"><f>3+4</f><v>7</v></c>',
        b'<c r="C2"><v>6.9999999999999991</v></c>',
        b'<c r="C2" t="str"><f>"7,0"</f><v>7,0</v></c>',
        b"<c><v>7.0</v></c>",
    ],
)
def test_a_cell_gives_the_number_that_it_shows(cell):
    assert only_draft(edited(SEVEN, cell)).character.attributes == Attributes(7, 2, 4, 3, 2, 2)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [(b'<c r="C2"><f>3+4</f><v/></c>', "no saved result"), (b'<c r="C2" t="e"><v>#REF!</v></c>', "#REF!")],
)
def test_a_formula_with_no_value_is_refused_at_its_cell(cell, cause):
    problem = only_problem(edited(SEVEN, cell))
    assert (problem.row, problem.column) == (2, "DES")
    assert cause in problem.message.en


def test_shared_text_in_several_styles_is_one_text():
    runs = "<si><r><rPr><b/></rPr><t>Íñigo </t></r><r><t>el_x0020_Bravo</t></r><rPh><t>i</t></rPh></si>"
    assert only_draft(with_shared_name(runs)).character.name == "Íñigo el Bravo"


def declaring_gigabytes():
    body = bytearray(workbook([HEADER, INIGO]))
    struct.pack_into("<I", body, body.index(b"PK\x01\x02") + 24, 3 * 2**30)
    return bytes(body)


def understating_its_size():
    body = bytearray(zipped({"_rels/.rels": bytes(30 * 2**20)}))
    struct.pack_into("<I", body, body.index(b"PK\x01\x02") + 24, 100)
    return bytes(body)


END, ONE = b"</sheetData>", b"<c><v>1</v></c>"
TOO_MUCH = {
    "limit is 64 MiB": declaring_gigabytes,
    "row 100101, and the limit is 100100": lambda: edited(END, b'<row r="100101">%s</row>' % ONE + END),
    "column 1025, and the limit is 1024": lambda: edited(END, b"<row>%s</row>" % (ONE * 10**6) + END),
    "limit of 131072 characters": lambda: edited(SEVEN, b"<c><v>%s</v></c>" % (b"7" * 30 * 2**20)),
    "limit of 2000 parts": lambda: zipped({str(name): "" for name in range(2001)}),
}
DAMAGED = {
    "size": understating_its_size,
    "entities": lambda: edited(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'),
    "depth": lambda: edited(END, b"<a>" * 10**6),
    "endless tag": lambda: edited(END, b'<a b="%s"/>' % (b"c" * 30 * 2**20) + END),
    "missing string": lambda: with_shared_name(""),
}


def refused_in_little_memory(body):
    tracemalloc.start()
    try:
        problem = only_problem(body)
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()
    return problem


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_a_small_file_that_holds_too_much_is_refused_by_the_name_of_the_limit(limit):
    problem = refused_in_little_memory(TOO_MUCH[limit]())
    assert problem.code == "LIMIT_EXCEEDED"
    assert limit in problem.message.en


def test_empty_rows_and_columns_count_for_nothing():
    assert (
        only_draft(edited(END, b'<row r="1048576" ht="12.8"><c r="XFD1048576" s="0"/></row>' + END)).row == 2
    )
    assert only_draft(edited(b"A1:H2", b"A1:XFD1048576")).row == 2


def test_elements_are_counted_even_where_they_are_not_cells():
    assert "limit of 510000 XML elements" in only_problem(with_shared_name("<si/>" * 510_000)).message.en


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_file_that_no_spreadsheet_wrote_is_refused_as_damaged(damage):
    assert "damaged" in refused_in_little_memory(DAMAGED[damage]()).message.en


@pytest.mark.parametrize(("part", "kind"), [("content.xml", ".ods"), ("roster.csv", "a ZIP")])
def test_another_kind_of_archive_is_refused_by_name(part, kind):
    assert kind in only_problem(zipped({part: ""})).message.en


def test_a_part_for_shared_strings_that_is_named_but_absent_is_not_missed():
    parts, index = plain_parts(), "xl/_rels/workbook.xml.rels"
    link = b'<Relationship Id="n" Type="x/sharedStrings" Target="/xl/none.xml"/></Relationships>'
    assert only_draft(zipped({**parts, index: parts[index].replace(b"</Relationships>", link)})).row == 2


def test_other_tabs_are_warned_of_and_can_be_chosen_as_names_are():
    lua = [HEADER, ["Lúa", *INIGO[1:]]]
    body = workbook([["Notas"]], [HEADER, INIGO], lua, [], lua, hidden={4})
    (notice,) = read_roster(body, TWO_D6_RULES, 9).warnings
    assert notice.message.en.startswith('Only the sheet "Día 2" was read, and not Día 1 and Día 3.')
    chosen = examine_roster(body, TWO_D6_RULES, 9, tab=" DIA 3")
    assert (chosen.drafts[0].character.name, chosen.warnings) == ("Lúa", ())
    assert 'no sheet called "Jueves"' in str(examine_roster(body, TWO_D6_RULES, 9, tab="Jueves").refusal)


def test_a_merged_cell_holds_for_all_its_rows_but_a_name_is_never_doubled():
    rows = [HEADER, INIGO, ["Lúa", None, *INIGO[2:]]]
    drafts = read_roster(workbook(rows, merged=["B2:B3"]), TWO_D6_RULES, 9).drafts
    assert [draft.character.character_class for draft in drafts] == ["HUNTER", "HUNTER"]
    past = only_problem(workbook([*rows, rows[2]], merged=["B2:B3"]))
    doubled = only_problem(workbook(rows, merged=["A2:A3", "B2:B3"]))
    assert [(each.row, each.column) for each in (past, doubled)] == [(4, "Clase"), (3, "Nombre")]


@pytest.mark.parametrize("gold", [date(2026, 3, 4), time(0, 0), timedelta(hours=48)])
def test_a_date_a_time_or_a_duration_is_not_a_number(gold):
    problem = only_problem(workbook([[*HEADER, "Oro"], [*INIGO, gold]]))
    assert (problem.row, problem.column) == (2, "Oro")
    assert "is a date" in problem.message.en


@pytest.mark.parametrize("code", ['0 "monedas"', "[Red]#,##0", r"0\ \m\o", "#,##0 [$USD-409]", "0.00E+00"])
def test_a_number_in_any_other_format_is_a_number(code):
    assert only_draft(workbook([[*HEADER, "Oro"], [*INIGO, 21]], formats=[("I2", code)])).character.gold == 21

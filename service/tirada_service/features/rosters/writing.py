"""Writing rosters, and the template."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence
from enum import StrEnum

from tirada_rules.text import Language, Text
from tirada_service.features.rosters.columns import DESCRIPTION, NAME
from tirada_service.features.rosters.grid import letters
from tirada_service.features.rosters.layouts import Layout

_TEMPLATE_ROWS = 1_000


class RosterFormat(StrEnum):
    """A kind of spreadsheet file."""

    CSV = "CSV"
    XLSX = "XLSX"

    @property
    def media_type(self) -> str:
        if self is RosterFormat.CSV:
            return "text/csv; charset=utf-8"
        return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def csv_header(layout: Layout, language: Language, *, occasional: bool = True) -> bytes:
    """The start of a file, which any number of the game's `csv_rows` may follow."""
    columns = (each for each in layout.columns if occasional or each != layout.occasional)
    return _header((*columns, *layout.derived), language)


def template(format: RosterFormat, language: Language, layout: Layout) -> bytes:
    """A roster with its header and an example, which is passed over when it is read."""
    example = [cell[language] if isinstance(cell, Text) else cell for cell in layout.columns.values()]
    if format is RosterFormat.CSV:
        return _header(layout.columns, language) + csv_lines([example])
    return _workbook(layout, example, language)


def _header(columns: Iterable[Text], language: Language) -> bytes:
    # Without the mark, Excel takes the file for Windows-1252.
    return codecs.BOM_UTF8 + csv_lines([[column[language] for column in columns]])


def csv_lines(lines: Iterable[Sequence[object]]) -> bytes:
    file = io.StringIO()
    csv.writer(file).writerows(lines)
    return file.getvalue().encode()


def _workbook(layout: Layout, example: Sequence[str | int], language: Language) -> bytes:
    # Only this needs openpyxl, which is slow to import.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = Text("Personajes", "Characters")[language]
    sheet.freeze_panes = "B2"
    for place, column in enumerate(layout.columns):
        letter = letters(place)
        sheet.cell(1, place + 1, column[language]).font = Font(bold=True)
        sheet.cell(2, place + 1, example[place]).font = Font(italic=True, color="666666")
        sheet.column_dimensions[letter].width = 36 if column in (NAME, DESCRIPTION, *layout.lists) else 14
        if isinstance(choices := layout.choices.get(column), range):
            low, high = choices[0], choices[-1]
            check = DataValidation("whole", str(low), str(high), showErrorMessage=True)
            check.error = Text(f"De {low} a {high}.", f"From {low} to {high}.")[language]
        elif choices:
            check = DataValidation("list", '"' + ",".join(each[language] for each in choices) + '"')
        else:
            continue
        check.add(f"{letter}2:{letter}{_TEMPLATE_ROWS}")
        sheet.add_data_validation(check)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()

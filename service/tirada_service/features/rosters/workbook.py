"""Reading the sheets of an XLSX workbook: the value of each cell, and of its looks only whether it is a date."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tirada_rules.text import Text, say
from tirada_service.features.rosters.delimited import wrong_format
from tirada_service.features.rosters.faults import excerpt
from tirada_service.features.rosters.grid import (
    LONGEST_CELL,
    Grid,
    Row,
    Worksheet,
    cell_too_long,
    require_in_reach,
)
from tirada_service.features.rosters.package import MOST_PARTS, Element, Package, damaged

_OTHER_PACKAGES = {
    "content.xml": Text("de OpenDocument (.ods)", "OpenDocument (.ods)"),
    "xl/workbook.bin": Text("un libro binario de Excel (.xlsb)", "a binary Excel workbook (.xlsb)"),
    "word/document.xml": Text("un documento de Word", "a Word document"),
    "index/document.iwa": Text("un documento de Numbers", "a Numbers document"),
}
_NOT_CALCULATED = Text(
    "La fórmula no tiene guardado su resultado. Abre el archivo en una hoja de cálculo y guárdalo.",
    "The formula has no saved result. Open the file in a spreadsheet and save it.",
)
_A_DATE = Text(
    "La celda es una fecha, una hora o una duración. Dale formato de número o de texto, y escríbela de nuevo.",
    "The cell is a date, a time or a duration. Format it as a number or as text, and type it again.",
)
_DATE_FORMATS = {str(id) for id in (*range(14, 23), *range(27, 37), 45, 46, 47, *range(50, 59))}
"""Of those that are built in (ECMA-376, part 1, 18.8.30)."""
_DATE_CODE = re.compile(r"[dmyhs]", re.IGNORECASE)
# Literal text, padding, and colours, conditions and currencies. "[h]" is elapsed hours.
_NOT_A_CODE = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]', re.IGNORECASE)
_LONGEST_FORMAT = 255
_REFERENCE = re.compile(r"\$?([A-Z]{1,7})\$?([0-9]{1,10})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


@dataclass(frozen=True, slots=True)
class _Shared:
    """What the cells of every sheet refer to by number."""

    strings: list[str]
    date_styles: set[str]


def xlsx_tables(body: bytes, max_rows: int) -> list[Worksheet]:
    """The sheets in the order of their tabs. Each is unpacked as its rows are read."""
    package = Package(body, max_rows)
    for part, kind in _OTHER_PACKAGES.items():
        if part in package:
            raise wrong_format(kind)
    workbook = next(iter(_related(package, "", "officeDocument").values()), None)
    if workbook is None:
        raise wrong_format(Text("un ZIP sin libro de Excel", "a ZIP with no Excel workbook"))
    paths = _related(package, workbook, "worksheet")
    shared = _Shared(
        [text for path in _optional(package, workbook, "sharedStrings") for text in _strings(package, path)],
        {style for path in _optional(package, workbook, "styles") for style in _date_styles(package, path)},
    )
    tables: list[Worksheet] = []
    for element in package.elements(workbook):
        attributes = element.attributes
        id = next((value for name, value in attributes.items() if name.endswith(":id")), "")
        if element.name == "sheet" and id in paths and len(tables) < MOST_PARTS:
            merged: dict[tuple[int, int], int] = {}
            rows = _rows(package.elements(paths.pop(id)), shared, merged, max_rows)
            hidden = attributes.get("state", "visible") != "visible"
            tables.append(Worksheet(rows, excerpt(_unescaped(attributes.get("name", ""))), hidden, merged))
    return tables


def _optional(package: Package, workbook: str, kind: str) -> list[str]:
    """Some programs name a part that they had no need to write."""
    return [path for path in _related(package, workbook, kind).values() if path in package]


def _date_styles(package: Package, path: str) -> Iterator[str]:
    formats, style = set(_DATE_FORMATS), 0
    for element in package.elements(path):
        id = element.attributes.get("numFmtId", "0")
        if element.parent == "numFmts":
            code = _NOT_A_CODE.sub("", element.attributes.get("formatCode", "")[:_LONGEST_FORMAT])
            (formats.add if _DATE_CODE.search(code) else formats.discard)(id)
        elif element.parent == "cellXfs":
            if id in formats:
                yield str(style)
            style += 1


def _related(package: Package, part: str, kind: str) -> dict[str, str]:
    """The paths of the parts of one kind that a part refers to, by id."""
    folder, name = posixpath.split(part)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    links = (element.attributes for element in package.elements(index)) if index in package else ()
    return {
        link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        for link in links
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _strings(package: Package, path: str) -> Iterator[str]:
    text = ""
    for element in package.elements(path):
        if element.name == "si":
            yield _unescaped(text)
            text = ""
        elif element.name == "t":
            text = _continued(text, element)


def _continued(text: str, run: Element) -> str:
    """Text in several styles comes in runs. A phonetic guide is not part of it."""
    if len(text) + len(run.text) > LONGEST_CELL:
        raise cell_too_long()
    return text if run.parent == "rPh" else text + run.text


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text).strip()


def _rows(
    elements: Iterator[Element], shared: _Shared, merged: dict[tuple[int, int], int], max_rows: int
) -> Grid:
    """Merged cells come after the rows, and are added to `merged`."""
    cells: dict[int, str] = {}
    unreadable: dict[int, Text] = {}
    number = column = 0
    saved, formula = "", False
    for element in elements:
        attributes = element.attributes
        match element.name:
            case "v" | "t":
                saved = _continued(saved, element)
            case "f":
                formula = True
            case "c":
                column = _position(attributes["r"])[1] if "r" in attributes else column + 1
                if value := _value(attributes, saved, formula, shared):
                    require_in_reach(0, column, max_rows)
                if isinstance(value, Text):
                    unreadable[column - 1] = value
                elif value:
                    cells[column - 1] = value
                saved, formula = "", False
            case "row":
                number = _position("A" + attributes["r"])[0] if "r" in attributes else number + 1
                if cells or unreadable:
                    require_in_reach(number, 0, max_rows)
                    yield Row(number, cells, unreadable=unreadable)
                cells, unreadable, column = {}, {}, 0
            case "mergeCell" if len(corners := attributes.get("ref", "").split(":")) == 2:
                if all(map(_REFERENCE.fullmatch, corners)):
                    (top, left), (bottom, _) = map(_position, corners)
                    merged[top, left - 1] = bottom


def _position(reference: str) -> tuple[int, int]:
    """The row and the column of a cell such as B7, both from 1."""
    if not (found := _REFERENCE.fullmatch(reference)):
        raise damaged()
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column


def _value(attributes: dict[str, str], saved: str, formula: bool, shared: _Shared) -> str | Text:
    """A cell as text, or why it has no value. A formula's value is its saved result."""
    kind = attributes.get("t", "n")
    if not saved:
        return _NOT_CALCULATED if formula and kind != "str" else ""
    try:
        match kind:
            case "s":
                return shared.strings[int(saved)]
            case "d" | "n" if kind == "d" or attributes.get("s", "0") in shared.date_styles:
                return _A_DATE
            case "n":
                # Fifteen digits, as a spreadsheet shows: a formula's 6.999999999999999 is a 7.
                return f"{float(saved):.15g}"
            case "b":
                return "TRUE" if int(saved) else "FALSE"
            case "e":
                return say("La celda da el error {e}.", "The cell has the error {e}.", e=excerpt(saved))
            case _:
                return _unescaped(saved)
    except (ValueError, IndexError):
        raise damaged() from None

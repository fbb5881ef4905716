"""Reading CSV, whatever its encoding, separator and line ending."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterator

from tirada_rules.text import Text
from tirada_service.features.rosters.faults import RosterRefusal, excerpt, faulty
from tirada_service.features.rosters.grid import (
    Grid,
    Row,
    Worksheet,
    cell_too_long,
    require_in_reach,
    too_many_rows,
)
from tirada_service.features.rosters.interfaces import RosterInterface

_SEPARATORS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_WINDOWS = "cp1252"
# With Mac Roman or CP850 among them, some Windows files would be misread.
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", _WINDOWS]
_LAST_ROW = 2**20
"""Of a spreadsheet, which may save all of its empty rows."""
_SIGNATURES = {
    b"\xd0\xcf\x11\xe0": Text(
        "un libro antiguo de Excel (.xls) o uno con contraseña",
        "an old Excel workbook (.xls) or one with a password",
    ),
    b"%PDF-": Text("un PDF", "a PDF"),
    b"\x89PNG": Text("una imagen PNG", "a PNG image"),
    b"\xff\xd8\xff": Text("una imagen JPEG", "a JPEG image"),
    b"\x1f\x8b": Text("un archivo comprimido con gzip", "a gzip archive"),
    b"{\\rtf": Text("un documento RTF", "an RTF document"),
    b'{"': Text("JSON", "JSON"),
    b"[{": Text("JSON", "JSON"),
    b"<?xml": Text("XML", "XML"),
    b"<html": Text("una página web", "a web page"),
    b"<!doctypehtml": Text("una página web", "a web page"),
}
_FORM = re.compile(rb"--\S+\r?\ncontent-disposition: *form-data", re.IGNORECASE)


def csv_tables(
    body: bytes, encoding: str | None, max_rows: int, interface: RosterInterface
) -> Iterator[Worksheet]:
    """The file as each encoding and separator would read it. The right ones are those that yield a header."""
    from charset_normalizer import (
        from_bytes,  # Its tables would add megabytes to workers, which read no file.
    )

    _refuse_other_formats(body)
    # Odd names are no reason to rule an encoding out, so there is no threshold.
    matches = from_bytes(
        body,
        cp_isolation=[encoding] if encoding else _ENCODINGS,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # A stray NUL in a text file is reported at its cell instead.
    readings = [match for match in matches if str(match).count("\0", 0, 1024) <= 2]
    if not readings:
        raise _undecodable(body, encoding, interface)
    for reading in sorted(readings, key=lambda each: "utf_8" not in each.could_be_from_charset):
        text = str(reading).lstrip("\ufeff").rstrip("\x1a")
        # A spreadsheet obeys this line and does not show it, so it is not a row.
        if hint := _SEPARATOR_HINT.match(text):
            text = text[hint.end() :]
        guessed = not encoding and reading.could_be_from_charset == [_WINDOWS]
        sure = "utf_8" in reading.could_be_from_charset
        for separator in _SEPARATORS:
            rows = _rows(text, separator, max_rows)
            yield Worksheet(rows, separator=separator, guessed_encoding=guessed, surely_decoded=sure)


def wrong_format(kind: Text) -> RosterRefusal:
    return faulty(
        "El archivo es {kind}. Guarda la hoja como XLSX o CSV.",
        "The file is {kind}. Save the sheet as XLSX or CSV.",
        kind=kind,
    )


def _refuse_other_formats(body: bytes) -> None:
    start = b"".join(body[:100].removeprefix(codecs.BOM_UTF8).lower().split())
    for signature, kind in _SIGNATURES.items():
        if start.startswith(signature.lower()):
            raise wrong_format(kind)
    if _FORM.match(body):
        raise faulty(
            "Ha llegado un formulario (multipart/form-data). Envía el archivo como cuerpo de la petición.",
            "This is a form (multipart/form-data). Send the file itself as the body of the request.",
        )


def _undecodable(body: bytes, encoding: str | None, interface: RosterInterface) -> RosterRefusal:
    if encoding:
        return faulty(
            "El archivo no está en «{encoding}», o no existe esa codificación. Prueba sin {option}.",
            'The file is not in "{encoding}", or there is no such encoding. Try without {option}.',
            encoding=excerpt(encoding),
            option=interface.option("encoding"),
        )
    if b"\0" in body:
        return wrong_format(Text("binario", "binary"))
    return faulty(
        "El archivo no está en Unicode ni en Windows-1252. {advice}",
        "The file is neither in Unicode nor in Windows-1252. {advice}",
        advice=interface.name_the_encoding,
    )


def _rows(text: str, separator: str, max_rows: int) -> Grid:
    # Strict, or a quote left open would swallow every row after it.
    records = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, record in enumerate(records, 1):
            if cells := {place: value for place, cell in enumerate(record) if (value := cell.strip())}:
                require_in_reach(number, max(cells) + 1, max_rows)
                yield Row(number, cells, len(record))
            elif number > max_rows + _LAST_ROW:
                raise too_many_rows(number, max_rows + _LAST_ROW)
    except csv.Error as error:
        if "field limit" in str(error):
            raise cell_too_long(number + 1) from None
        raise faulty(
            "Unas comillas no se cierran, o tras ellas no viene el separador. "
            "Pon toda la celda entre comillas, y dobla las que lleve dentro.",
            "A quote is not closed, or is not followed by the separator. "
            "Put the whole cell in quotes, and double those inside it.",
            number + 1,
        ) from None

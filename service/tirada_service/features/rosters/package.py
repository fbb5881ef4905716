"""The ZIP of XML parts that an XLSX file is, read as a stream and within a budget.

openpyxl builds whole parts in memory, styles and shared strings among them, even in its read-only mode. A
file of a few kilobytes could make it take gigabytes, so it is not given files from outside.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple, NoReturn
from xml.parsers import expat

from tirada_service.features.rosters.faults import RosterRefusal, faulty, past_limit
from tirada_service.features.rosters.grid import LONGEST_CELL, MOST_UNPACKED, cell_too_long

MOST_PARTS = 2_000
ELEMENTS_A_ROW = 100
SPARE_ELEMENTS = 500_000
_DEEPEST = 64
_LONGEST_TAG = 2**20
_PIECE = 2**16


class Element(NamedTuple):
    """An XML element that has just ended. Its children came before it. Names have no prefix."""

    parent: str
    name: str
    attributes: dict[str, str]
    text: str


def damaged() -> RosterRefusal:
    return faulty(
        "El archivo XLSX está dañado o incompleto. Ábrelo y guárdalo de nuevo.",
        "The XLSX file is damaged or incomplete. Open it and save it again.",
    )


class Package:
    def __init__(self, body: bytes, max_rows: int) -> None:
        # Counted before `zipfile` makes an object of each.
        if body.count(b"PK\x01\x02") > MOST_PARTS:
            raise past_limit(
                "El archivo pasa del límite de {limit} partes.",
                "The file is past the limit of {limit} parts.",
                limit=MOST_PARTS,
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(body))
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            raise damaged() from None
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._most_elements = SPARE_ELEMENTS + ELEMENTS_A_ROW * max_rows
        self._elements = self._unpacked = 0
        _require_small(sum(part.file_size for part in self._zip.infolist()))

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._parts

    def elements(self, path: str) -> Iterator[Element]:
        unclosed: list[tuple[str, dict[str, str], list[str]]] = [("", {}, [])]
        ended: list[Element] = []

        def start(name: str, attributes: dict[str, str]) -> None:
            if len(unclosed) > _DEEPEST:
                raise damaged()
            unclosed.append((name.rpartition(":")[2], attributes, []))

        def end(_: str) -> None:
            name, attributes, pieces = unclosed.pop()
            # Between its children, an element has only indentation.
            unclosed[-1][2].clear()
            if len(text := "".join(pieces)) > LONGEST_CELL:
                raise cell_too_long()
            ended.append(Element(unclosed[-1][0], name, attributes, text))

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = lambda text: unclosed[-1][2].append(text)
        parser.StartDoctypeDeclHandler = _refuse_entities
        fed = 0
        for piece in self._pieces(path):
            try:
                parser.Parse(piece, not piece)
            except (expat.ExpatError, LookupError, ValueError):
                raise damaged() from None
            fed += len(piece)
            if piece and fed - parser.CurrentByteIndex > _LONGEST_TAG:
                raise damaged()
            if sum(len(text) for _, _, texts in unclosed for text in texts) > LONGEST_CELL:
                raise cell_too_long()
            self._spend(len(ended))
            yield from ended
            ended.clear()

    def _pieces(self, path: str) -> Iterator[bytes]:
        """A part's bytes, and then an empty piece. `zipfile` stops at the size that the part declares."""
        part = self._parts.get(path.lower())
        # The other methods of compression cannot be unpacked a little at a time.
        if part is None or part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged()
        # A workbook may name one part many times.
        self._unpacked += part.file_size
        _require_small(self._unpacked)
        try:
            with self._zip.open(part) as stream:
                while piece := stream.read(_PIECE):
                    yield piece
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
            raise damaged() from None
        yield b""

    def _spend(self, elements: int) -> None:
        self._elements += elements
        if self._elements > self._most_elements:
            raise past_limit(
                "El libro pasa del límite de {limit} elementos XML. Copia los personajes a uno nuevo.",
                "The workbook is past the limit of {limit} XML elements. Copy the characters to a new one.",
                limit=self._most_elements,
            )


def _require_small(unpacked: int) -> None:
    if unpacked > MOST_UNPACKED:
        raise past_limit(
            "Descomprimido, el archivo ocupa {size} bytes, y el límite es {limit} MiB.",
            "Unpacked, the file takes {size} bytes, and the limit is {limit} MiB.",
            size=unpacked,
            limit=MOST_UNPACKED // 2**20,
        )


def _refuse_entities(*_: object) -> NoReturn:
    """No spreadsheet writes a DOCTYPE, and its entities could grow without end."""
    raise damaged()

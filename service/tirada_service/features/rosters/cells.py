"""Text and numbers as people type them in a cell."""

import re
import unicodedata
from fractions import Fraction

from tirada_service.features.rosters.faults import excerpt, faulty, past_limit
from tirada_service.features.rosters.formulas import unguarded

NOTHING = ("", "-", "–", "—")
"""What people leave in a cell that does not apply."""
SEPARATOR = re.compile(r"([,;\n])")
CONJUNCTION = re.compile(r"(?:^| )(?:y|e|and|[+&]) ", re.IGNORECASE)
"""These two part the entries of a list."""

# Control characters, those that reverse the text after them, and what is not text at all.
_CONTROL = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff\ufffe\uffff"
_NOT_IN_PROSE = re.compile(f"[{_CONTROL}]")
_NOT_IN_A_LINE = re.compile(rf"[{_CONTROL}\t\n\u2028\u2029]")
_WORD = re.compile(r"\S{1,200}")
_INVISIBLE_SPACE = " \u200b\u2060\ufeff"

_WHOLE = re.compile(r"(?P<whole>[+-]?[0-9]{1,15})(?:[.,]0*)?")
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9][0-9]{0,2}(?P<mark>[., '’])[0-9]{3}(?:(?P=mark)[0-9]{3}){0,3})"
    r"(?:(?!(?P=mark))[.,]0+)?"
)
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]+)?[eE][+-]?0?[0-9]")
_AMBIGUOUS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")


def line_of_text(cell: str, limit: int) -> str:
    """Text on one line, with single spaces."""
    text = " ".join(_without(_NOT_IN_A_LINE, unguarded(cell)).split()).strip(_INVISIBLE_SPACE)
    return _within(limit, text)


def prose(cell: str, limit: int) -> str:
    """Text that may have tabs and several lines."""
    return _within(limit, _without(_NOT_IN_PROSE, re.sub(r"\r\n?", "\n", unguarded(cell))))


def whole_number(cell: str, *, thousands: bool = False) -> int:
    """7, 7,0 or 7.00. Where there may be `thousands`, 1.000 could be two numbers, and is refused."""
    plain = unicodedata.normalize("NFKC", cell[:60]).strip(_INVISIBLE_SPACE).lstrip("'").replace("−", "-")
    if thousands and _AMBIGUOUS.fullmatch(plain):
        raise faulty(
            "En «{cell}» no se sabe si hay miles o decimales. Escribe el número sin punto ni coma.",
            '"{cell}" could have thousands or decimals. Write the number with no point or comma.',
            cell=plain,
        )
    if found := _WHOLE.fullmatch(plain) or (_GROUPED.fullmatch(plain) if thousands else None):
        return int(re.sub(r"[^-0-9]", "", found["whole"]))
    if _SCIENTIFIC.fullmatch(plain) and (value := Fraction(plain.replace(",", "."))).denominator == 1:
        return int(value)
    raise faulty("«{cell}» no es un número entero.", '"{cell}" is not a whole number.', cell=excerpt(cell))


def number_within(cell: str, lowest: int, highest: int) -> int:
    if not lowest <= (value := whole_number(cell, thousands=True)) <= highest:
        raise faulty(
            "Debe ir de {lowest} a {highest}, y es {value}.",
            "It must be from {lowest} to {highest}, and is {value}.",
            lowest=lowest,
            highest=highest,
            value=value,
        )
    return value


def entries_in(cell: str) -> int:
    """How many entries a list can have, without reading them."""
    return len(SEPARATOR.findall(cell)) + len(CONJUNCTION.findall(cell)) + bool(cell)


def _without(forbidden: re.Pattern[str], text: str) -> str:
    if found := forbidden.search(text):
        raise faulty(
            "El carácter n.º {nth} es un salto de línea u otro carácter de control (U+{code:04X}). Quítalo.",
            "Character no. {nth} is a line break or another control character (U+{code:04X}). Remove it.",
            nth=found.start() + 1,
            code=ord(found[0]),
        )
    return text


def _within(limit: int, text: str) -> str:
    # Word by word, because the time to compose an endless run of accents grows with its square.
    if not text.isascii():
        text = _WORD.sub(lambda word: unicodedata.normalize("NFC", word[0]), text)
    if len(text) > limit:
        raise past_limit(
            "El texto tiene {length} caracteres, y el límite es {limit}.",
            "The text has {length} characters, and the limit is {limit}.",
            length=len(text),
            limit=limit,
        )
    return text

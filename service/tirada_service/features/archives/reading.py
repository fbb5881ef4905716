"""From a file, as Tirada wrote it or as an editor saved it again, to its parts."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, TextIO

import orjson
from pydantic import ValidationError

from tirada_rules.limits import DEFAULT_LIMITS, Limits
from tirada_rules.names import normalized
from tirada_rules.refusals import Refusal
from tirada_rules.text import Text
from tirada_service.engine.json_size import has_more_values
from tirada_service.features.archives.faults import damaged, empty_file, misshapen, on_line, too_many
from tirada_service.features.archives.format import (
    FORMAT,
    AnyObject,
    CampaignLine,
    CharacterFile,
    CharacterLine,
    EndLine,
    EventLine,
    MemberLine,
    record_lines,
)

LONGEST_OBJECT = 32 * 2**20
"""In characters, over HTTP. A part is parsed at one go, and the default limits let none grow so long."""
_MOST_VALUES = 150_000
_VALUES_A_DIE = 15
"""The default limits let an event hold 200,000 values, as `has_more_values` counts them. It may hold its dice twice."""
_FEW_VALUES, _BYTES_A_VALUE = 30_000, 4
"""Nothing that is exported is denser than this."""
_LONG_BYTES = 2**14

_OBJECTS: dict[str, type[AnyObject]] = {
    "campaign": CampaignLine,
    "member": MemberLine,
    "character": CharacterLine,
    "event": EventLine,
    "end": EndLine,
    "character_file": CharacterFile,
}
_BOM = "\ufeff".encode()
_PADDING = b" \t\n\x1a" + _BOM
_ALWAYS_COMPOSED = {"name", "actor", "reason", "source", "counter", "tags"}
_LONGEST_COMPOSED = 2**17
"""Normalising is dear, and a longer text is going to be refused for its length."""
_UNTIDY = re.compile(rb"\.0+\b|[\xcc\xcd]")
"""A needless decimal point, or an accent apart from its letter."""
_IDEMPOTENCY_KEY = re.compile(r'"idempotency_key": ?"(?>[^"\\]|\\.)*+"')
"""It is never changed, so its accents say nothing of the rest."""
_LINES_AT_A_GO, _CHARACTERS_AT_A_GO = 1_000, 2**16


def as_text(file: IO[bytes]) -> io.TextIOWrapper:
    """In any of Unicode's encodings, with any line endings. A byte that is not text is left to be named later."""
    file.seek(0)
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "surrogateescape" if "8" in encoding else "surrogatepass")


def whole_text(file: TextIO, longest: int) -> str:
    try:
        text = file.read(longest + 1)
    except UnicodeDecodeError:
        raise _broken_text() from None
    if len(text) > longest:
        raise _too_long(longest)
    _utf8(text, 1)
    return text


def objects_of(file: TextIO, limits: Limits | None) -> Iterator[tuple[int, AnyObject | None]]:
    """Each part with the line where it starts. One that was indented over many lines ends at its own `}`.

    With no `limits`, a part may be of any size. None comes now and then among lines that make no part yet, so that
    the caller can keep its pace.
    """
    decomposed = True
    with suppress(UnicodeDecodeError):  # It is met again below, on its line.
        while decomposed and (piece := file.read(_CHARACTERS_AT_A_GO) + file.readline(_CHARACTERS_AT_A_GO)):
            decomposed = unicodedata.is_normalized("NFD", _IDEMPOTENCY_KEY.sub("", piece))
            yield 1, None
    file.seek(0)

    longest = LONGEST_OBJECT if limits else None
    parse = partial(_parse, limits=limits, decomposed=decomposed)
    number, start, held, length = 0, 0, bytearray(), 0
    while line := _next_line(file, number + 1, longest):
        number, length = number + 1, len(line) + (length if start else 0)
        data = _utf8(line, number)
        del line  # One emoji makes it four times as large as its bytes.
        if start or data.strip(_PADDING) == b"{":
            start = start or number
            held += data
            if longest and length > longest:
                raise on_line(start, _too_long(longest))
            if data.rstrip(_PADDING) == b"}":
                data, held = bytes(held), bytearray()
                yield start, parse(data, start)
                start = 0
        elif data := data.strip(_PADDING):
            yield number, parse(data, number)
        if number % _LINES_AT_A_GO == 0:
            yield number, None
    if start:
        yield start, parse(bytes(held), start)


def first_object(file: TextIO, limits: Limits | None) -> AnyObject | None:
    return next((part for _, part in objects_of(file, limits) if part), None)


def only_object(text: str, limits: Limits) -> AnyObject:
    """Of a file that has one part."""
    return _parse(_utf8(text, 1), 1, limits, decomposed=unicodedata.is_normalized("NFD", text))


def _parse(data: bytes, number: int, limits: Limits | None, *, decomposed: bool) -> AnyObject:
    """One part, which starts on that line. `decomposed` says that no letter of the whole file has its accent joined."""
    data = data.removeprefix(_BOM).rstrip(_PADDING)
    if not data:
        raise on_line(number, empty_file())
    if data.lstrip(_PADDING).startswith(b"["):
        es = "Es una lista JSON. Una exportación tiene objetos, uno tras otro, sin corchetes ni comas."
        en = "It is a JSON list. An export has objects, one after another, with no brackets or commas."
        raise on_line(number, damaged(es, en))
    if limits and has_more_values(data, most := _most_values(len(data), limits)):
        what = Text("valores en un objeto JSON de este tamaño", "values in a JSON object of this size")
        raise on_line(number, too_many(most, what))
    try:
        form = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        es = f"No es JSON válido en la columna {error.colno}."
        en = f"It is not valid JSON at column {error.colno}: {error.msg}."
        raise on_line(number + error.lineno - 1, damaged(es, en)) from None
    try:
        kind = _kind(form)
        if (
            len(data) > _LONG_BYTES
        ):  # From JSON, each missing field's error would hold a copy of all the rest.
            kind.model_validate(form)
        if _UNTIDY.search(data) or (decomposed and not data.isascii()):
            with suppress(RecursionError, orjson.JSONEncodeError):  # What is that deep is refused below.
                data = orjson.dumps(_tidied(form, compose=decomposed))
        del form
        return kind.model_validate_json(data, strict=True)
    except ValidationError as error:
        raise on_line(number, misshapen(error)) from None
    except Refusal as refusal:
        raise on_line(number, refusal) from None


def _most_values(size: int, limits: Limits) -> int:
    dice = max(limits.dice, DEFAULT_LIMITS.dice)
    return min(_MOST_VALUES + _VALUES_A_DIE * dice, _FEW_VALUES + size // _BYTES_A_VALUE)


def _next_line(file: TextIO, number: int, longest: int | None) -> str:
    try:
        line = file.readline(longest + 1 if longest else -1)
    except UnicodeDecodeError:
        raise on_line(number, _broken_text()) from None
    if longest and len(line) > longest:
        raise on_line(number, _too_long(longest))
    return line


def _kind(form: object) -> type[AnyObject]:
    """The version is read first: a later format may have changed all the rest."""
    fields = form if isinstance(form, dict) else {}
    version, kind = fields.get("format"), fields.get("type")
    if type(version) is int and version > FORMAT:
        raise damaged(
            f"El archivo tiene el formato {version}, y esta versión de Tirada lee hasta el {FORMAT}. Actualízala.",
            f"The file is in format {version}, and this release of Tirada reads up to {FORMAT}. Upgrade it.",
            "format",
        )
    objects = {**_OBJECTS, **record_lines()}
    if not isinstance(kind, str) or kind not in objects:
        kinds = ", ".join(objects)
        raise damaged(
            f"No es parte de una exportación de Tirada: se esperaba un objeto cuyo type sea uno de {kinds}.",
            f"It is no part of a Tirada export: an object was expected, whose type is one of {kinds}.",
        )
    return objects[kind]


def _tidied(form: Any, *, compose: bool) -> Any:
    """Whole numbers and accents as the API keeps them.

    It keeps some text as it was sent, such as dice notation. So accents are joined only where an editor must have
    parted them: in a name, or in a file that is decomposed throughout.
    """
    if isinstance(form, float) and form.is_integer() and abs(form) < 2**53:
        return int(form)
    if isinstance(form, str):
        return normalized("NFC", form) if compose and len(form) <= _LONGEST_COMPOSED else form
    if isinstance(form, list):
        return [_tidied(each, compose=compose) for each in form]
    if isinstance(form, dict):
        path = form.get("path")
        compose = compose and not (isinstance(path, list) and path[:1] == ["metadata"])
        return {
            _tidied(name, compose=True): _tidied_field(name, value, compose=compose)
            for name, value in form.items()
        }
    return form


def _tidied_field(name: str, value: Any, *, compose: bool) -> Any:
    """What programs write stays as it was sent. A modifier's key is a folded name, which is decomposed."""
    match name, value:
        case ("idempotency_key", str()) | ("metadata", dict()):
            return value
        case (_, str() | list() | {"es": str()}) if name in _ALWAYS_COMPOSED:
            return _tidied(value, compose=True)
        case "modifiers", dict():
            return {_decomposed(key): _tidied(each, compose=compose) for key, each in value.items()}
        case "path", ["two_d6", "modifiers", str(key), *rest]:
            return ["two_d6", "modifiers", _decomposed(key), *rest]
    return _tidied(value, compose=compose)


def _decomposed(key: str) -> str:
    return normalized("NFKD", key) if len(key) <= _LONGEST_COMPOSED else key


def _utf8(text: str, number: int) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise on_line(number + text.count("\n", 0, error.start), _broken_text()) from None


def _broken_text() -> Refusal:
    return damaged(
        "No es texto en UTF-8 ni en UTF-16. Guarda el archivo como UTF-8, sin comprimir.",
        "It is not text in UTF-8 or in UTF-16. Save the file as UTF-8, uncompressed.",
    )


def _too_long(longest: int) -> Refusal:
    return too_many(longest, Text("caracteres por cada objeto JSON", "characters to one JSON object"))

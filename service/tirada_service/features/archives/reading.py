"""From a file, as Tirada wrote it or as an editor saved it again, to its parts."""

import io
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, TextIO

import orjson
from pydantic import ValidationError

from tirada_rules.names import normalized
from tirada_rules.refusals import Refusal
from tirada_rules.text import Text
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

_OBJECTS: dict[str, type[AnyObject]] = {
    "campaign": CampaignLine,
    "member": MemberLine,
    "character": CharacterLine,
    "event": EventLine,
    "end": EndLine,
    "character_file": CharacterFile,
}
_PADDING = " \t\n\ufeff\x1a"
_LONGEST_COMPOSED = 2**17
"""Normalising is dear, and a longer text is going to be refused for its length."""
_NEEDLESS_POINT = re.compile(r"\.0+\b")
_LINES_AT_A_GO = 1_000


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
    _require_text(text, 1)
    return text


def objects_of(file: TextIO, longest: int | None) -> Iterator[tuple[int, AnyObject | None]]:
    """Each part with the line where it starts. One that was indented over many lines ends at its own `}`.

    None comes now and then among lines that make no part yet, so that the caller can keep its pace.
    """
    number, start, held = 0, 0, io.StringIO()
    while line := _next_line(file, number + 1, longest):
        number += 1
        bare = line.strip(_PADDING)
        if start or bare == "{":
            start = start or number
            held.write(line)
            if longest and held.tell() > longest:
                raise on_line(start, _too_long(longest))
            if line.rstrip(_PADDING) == "}":
                yield start, parse_object(held.getvalue(), start)
                start, held = 0, io.StringIO()
        elif bare:
            yield number, parse_object(bare, number)
        if number % _LINES_AT_A_GO == 0:
            yield number, None
    if start:
        yield start, parse_object(held.getvalue(), start)


def first_object(file: TextIO) -> AnyObject | None:
    return next((part for _, part in objects_of(file, None) if part), None)


def parse_object(text: str, number: int = 1) -> AnyObject:
    """One part, which starts on that line."""
    text = text.removeprefix("\ufeff").rstrip(_PADDING)
    _require_text(text, number)
    if not text:
        raise on_line(number, empty_file())
    if text.lstrip(_PADDING).startswith("["):
        es = "Es una lista JSON. Una exportación tiene objetos, uno tras otro, sin corchetes ni comas."
        en = "It is a JSON list. An export has objects, one after another, with no brackets or commas."
        raise on_line(number, damaged(es, en))
    try:
        form = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        es = f"No es JSON válido en la columna {error.colno}: {error.msg}."
        en = f"It is not valid JSON at column {error.colno}: {error.msg}."
        raise on_line(number + error.lineno - 1, damaged(es, en)) from None
    try:
        kind = _kind(form)
        if _NEEDLESS_POINT.search(text) or not unicodedata.is_normalized("NFC", text):
            with suppress(RecursionError, orjson.JSONEncodeError):  # What is that deep is refused below.
                text = orjson.dumps(_composed(form)).decode()
        return kind.model_validate_json(text, strict=True)
    except ValidationError as error:
        raise on_line(number, misshapen(error)) from None
    except Refusal as refusal:
        raise on_line(number, refusal) from None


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


def _composed(form: Any) -> Any:
    """Accents and whole numbers as the API keeps them."""
    if isinstance(form, float) and form.is_integer() and abs(form) < 2**53:
        return int(form)
    if isinstance(form, str):
        return normalized("NFC", form) if len(form) <= _LONGEST_COMPOSED else form
    if isinstance(form, list):
        return [_composed(each) for each in form]
    if isinstance(form, dict):
        return {_composed(key): _composed_field(key, value) for key, value in form.items()}
    return form


def _composed_field(name: str, value: Any) -> Any:
    """An idempotency key stays as it was sent. A modifier's key is a folded name, which is decomposed."""
    match name, value:
        case "idempotency_key", _:
            return value
        case "modifiers", dict():
            return {_decomposed(key): _composed(each) for key, each in value.items()}
        case "path", ["two_d6", "modifiers", str(key), *rest]:
            return ["two_d6", "modifiers", _decomposed(key), *rest]
    return _composed(value)


def _decomposed(key: str) -> str:
    return normalized("NFKD", key) if len(key) <= _LONGEST_COMPOSED else key


def _require_text(text: str, number: int) -> None:
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise on_line(number + text.count("\n", 0, error.start), _broken_text()) from None


def _broken_text() -> Refusal:
    return damaged(
        "No es texto en UTF-8 ni en UTF-16. Guarda el archivo como UTF-8, sin comprimir.",
        "It is not text in UTF-8 or in UTF-16. Save the file as UTF-8, uncompressed.",
    )


def _too_long(longest: int) -> Refusal:
    return too_many(longest, Text("caracteres por cada objeto JSON", "characters to one JSON object"))

"""Saying where a file is wrong, and why."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pydantic import ValidationError

from tirada_rules.refusals import ErrorCode, Fault, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.engine.errors.validation import refusal_of

_MOST_FAULTS = 20
_LONGEST_STEP = 60

_OBJECT = Text("Debe ser un objeto.", "It must be an object.")
_MOMENT = Text(
    "Debe ser una fecha como 2026-01-31T20:00:00Z.",
    "It must be a time such as 2026-01-31T20:00:00Z.",
)
NOT_AN_ID = Text("No es un id válido.", "It is not a valid id.")
_WORDING = {
    "unexpected_keyword_argument": Text("No existe tal campo.", "There is no such field."),
    "tuple_type": Text("Debe ser una lista.", "It must be a list."),
    "string_pattern_mismatch": NOT_AN_ID,
    "literal_error": Text("No es un formato conocido.", "It is not a known format."),
    "json_invalid": Text("Anida demasiados niveles.", "It is nested too deeply."),
    **dict.fromkeys(("dataclass_type", "dict_type", "mapping_type"), _OBJECT),
    **dict.fromkeys(
        ("datetime_type", "datetime_parsing", "datetime_from_date_parsing", "timezone_aware"), _MOMENT
    ),
}
"""For what an input of the API never gets wrong."""


def damaged(es: str, en: str, *path: str | int) -> Refusal:
    return refused(ErrorCode.INVALID_INPUT, es, en, *path)


def empty_file() -> Refusal:
    return damaged("El archivo está vacío.", "The file is empty.")


def too_many(limit: int, what: Text, *path: str) -> Refusal:
    message = say("El límite es de {limit} {what}.", "The limit is {limit} {what}.", limit=limit, what=what)
    return Refusal(Fault(ErrorCode.LIMIT_EXCEEDED, message, path or None))


def misshapen(error: ValidationError) -> Refusal:
    def without_place(kind: str, found: Fault) -> Fault:
        place = f"{'.'.join(found.field or ())}: "
        plain = Text(found.message.es.removeprefix(place), found.message.en.removeprefix(place))
        return replace(found, message=_WORDING.get(kind, plain))

    return Refusal(*refusal_of(error, without_place).faults[:_MOST_FAULTS])


def on_line(number: int, refusal: Refusal) -> Refusal:
    """Each fault with its place in its message. Its `field` starts with the number of the line."""
    faults = []
    for found in refusal.faults[:_MOST_FAULTS]:
        path = ".".join(step[:_LONGEST_STEP] for step in found.field or ())
        place = say("Línea {n}{path}: ", "Line {n}{path}: ", n=number, path=path and f", {path}")
        faults.append(replace(found, message=place + found.message).at(number))
    return Refusal(*faults)


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise on_line(number, refusal) from None

"""Refusals that are about the request, and so are no game's rule."""

from pydantic import BaseModel
from pydantic.alias_generators import to_camel

from tirada_rules.refusals import ErrorCode, Fault, Refusal, refused
from tirada_rules.text import Text, say
from tirada_service.model.records import EventStatus


def invalid(field: str, es: str, en: str) -> Refusal:
    return refused(ErrorCode.INVALID_INPUT, es, en, field)


def not_found(what: Text, id: str, field: str) -> Refusal:
    es = f"En esta campaña no hay {what.es} con el id «{id}»."
    en = f'This campaign has no {what.en} with the id "{id}".'
    return refused(ErrorCode.NOT_FOUND, es, en, field)


def no_such_character(id: str, field: str) -> Refusal:
    return not_found(Text("ningún personaje", "character"), id, field)


def no_such_job(id: str, field: str) -> Refusal:
    return not_found(Text("ningún trabajo", "job"), id, field)


def gone_since() -> Refusal:
    """For a retry, which brings nothing back."""
    return refused(
        ErrorCode.NOT_FOUND,
        "Lo que se creó con esa clave se ha revocado o borrado. Usa otra clave para crearlo de nuevo.",
        "What was made with that key has been revoked or deleted. Use another key to make it again.",
        "idempotencyKey",
    )


def version_conflict(name: Text | str, version: int, expected: int) -> Refusal:
    message = say(
        "«{name}» ha cambiado: va por la versión {version}, no por la {expected}. Vuelve a leerlo y repite el cambio.",
        '"{name}" has changed: it is at version {version}, not {expected}. Read it again, and repeat the change.',
        name=name,
        version=str(version),
        expected=str(expected),
    )
    return Refusal(Fault(ErrorCode.VERSION_CONFLICT, message, ("ifVersion",)))


def given_to_oneself() -> Refusal:
    return invalid("targetId", "Nadie puede darse cosas a sí mismo.", "Nobody can hand things to themselves.")


def require_not_both(input: BaseModel, first: str, *others: str) -> None:
    """Refuse a field that was given along with one that it would stand in for."""
    for other in others:
        if getattr(input, first) is not None and getattr(input, other) is not None:
            a, b = to_camel(first), to_camel(other)
            raise invalid(b, f"Indica {a} o {b}, pero no los dos.", f"Give {a} or {b}, but not both.")


def require_together(input: BaseModel, first: str, second: str) -> None:
    for given, missing in ((first, second), (second, first)):
        if getattr(input, given) not in (None, []) and getattr(input, missing) in (None, []):
            a, b = to_camel(given), to_camel(missing)
            raise invalid(b, f"Con {a} hace falta también {b}.", f"With {a}, give {b} too.")


def already_dealt(status: EventStatus, field: str) -> Refusal:
    """For damage that an earlier event no longer has pending."""
    if status.undone:
        return invalid(field, "Ese evento se ha deshecho.", "That event has been undone.")
    if status.discarded:
        es = "Ese evento no tiene daño pendiente: el DJ lo descartó."
        en = "That event has no damage pending: the GM discarded it."
        return refused(ErrorCode.ALREADY_APPLIED, es, en, field)
    es = "Ese evento no tiene daño pendiente: ya se aplicó."
    en = "That event has no damage pending: it was dealt."
    return refused(ErrorCode.ALREADY_APPLIED, es, en, field)

"""The refusals that reading, rolling and reckoning an expression share. Positions count from 1."""

from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import ErrorCode, Refusal, refused


def invalid(position: int, es: str, en: str, code: ErrorCode = ErrorCode.INVALID_NOTATION) -> Refusal:
    return refused(code, f"Posición {position}: {es}", f"Position {position}: {en}")


def past_limit(position: int, es: str, en: str) -> Refusal:
    return invalid(position, es, en, ErrorCode.LIMIT_EXCEEDED)


def division_by_zero(position: int) -> Refusal:
    return invalid(
        position,
        "división entre cero. Usa un divisor que no pueda valer 0.",
        "division by zero. Use a divisor that cannot be 0.",
    )


def too_large(position: int) -> Refusal:
    return past_limit(
        position,
        f"el valor es demasiado grande. Cada número y cada resultado deben estar entre −{LARGEST_INT} y {LARGEST_INT}.",
        f"the value is too large. Every number and every result must be between −{LARGEST_INT} and {LARGEST_INT}.",
    )

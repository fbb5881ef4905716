"""What pydantic finds wrong with an input, as faults in both languages."""

from collections.abc import Callable

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text, decimal, say

_MOST_FAULTS = 100
_MOST_READ = 2_000
"""pydantic gives all of its errors or none, and each takes about a kilobyte."""
_LONGEST_STEP = 200

_WHOLE_NUMBER = ("Debe ser un número entero.", "It must be a whole number.")
_NUMBER = ("Debe ser un número finito.", "It must be a finite number.")
_BOOLEAN = ("Debe ser true o false.", "It must be true or false.")
_OBJECT = ("Debe ser un objeto.", "It must be an object.")
_MOMENT = (
    "Debe ser un instante, como 2026-05-01T20:30:00Z.",
    "It must be an instant, such as 2026-05-01T20:30:00Z.",
)
_WORDING = {
    "missing": ("Falta.", "It is missing."),
    "extra_forbidden": ("No existe tal campo.", "There is no such field."),
    "greater_than_equal": (
        "Vale {value}, y debe ser {ge} o más.",
        "It is {value}, and must be {ge} or more.",
    ),
    "less_than_equal": ("Vale {value}, y debe ser {le} o menos.", "It is {value}, and must be {le} or less."),
    "too_short": (
        "La lista tiene {actual_length} elementos, y necesita {min_length} o más.",
        "The list has {actual_length} entries, and needs {min_length} or more.",
    ),
    "too_long": ("La lista supera el límite de {max_length}.", "The list is past the limit of {max_length}."),
    "string_too_short": ("No puede estar en blanco.", "It cannot be blank."),
    "string_too_long": (
        "Supera el límite de {max_length} caracteres.",
        "It is past the limit of {max_length} characters.",
    ),
    "string_type": ("Debe ser texto.", "It must be text."),
    "string_unicode": ("No es texto Unicode válido.", "It is not valid Unicode text."),
    "enum": ("Debe ser uno de estos: {expected}.", "It must be one of these: {expected}."),
    "list_type": ("Debe ser una lista.", "It must be a list."),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float", "int_parsing_size"), _WHOLE_NUMBER),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), _NUMBER),
    **dict.fromkeys(("bool_type", "bool_parsing"), _BOOLEAN),
    **dict.fromkeys(("datetime_type", "datetime_parsing", "datetime_from_date_parsing"), _MOMENT),
    **dict.fromkeys(("model_type", "model_attributes_type"), _OBJECT),
}


def refusal_of(
    error: ValidationError, wording: Callable[[str, Fault], Fault] = lambda _, fault: fault
) -> Refusal:
    """`wording` may change a fault, and is given pydantic's name for its kind."""
    if (count := error.error_count()) > _MOST_READ:
        es = "Tiene {n} fallos, demasiados para listarlos: sus valores no son del tipo esperado."
        en = "It has {n} faults, too many to list: its values are not of the expected kind."
        return Refusal(Fault(ErrorCode.INVALID_INPUT, say(es, en, n=count)))
    details = error.errors(include_url=False)
    faults = [wording(detail["type"], _fault(detail)) for detail in details[:_MOST_FAULTS]]
    if more := len(details) - len(faults):
        faults.append(
            Fault(ErrorCode.INVALID_INPUT, say("Hay {n} fallos más.", "There are {n} more faults.", n=more))
        )
    return Refusal(*faults)


def _fault(detail: ErrorDetails) -> Fault:
    kind, context = detail["type"], detail.get("ctx", {})
    path = tuple(str(step)[:_LONGEST_STEP] for step in detail["loc"])
    if kind == "refused":
        found: Fault = context["fault"]
        code, message = found.code, found.message
    else:
        code = ErrorCode.LIMIT_EXCEEDED if kind.endswith("too_long") else ErrorCode.INVALID_INPUT
        wording = _WORDING.get(kind)
        values = {name: _plain(value) for name, value in (context | {"value": detail["input"]}).items()}
        message = say(*wording, **values) if wording else Text(detail["msg"], detail["msg"])
    place = f"{'.'.join(path)}: " if path else ""
    return Fault(code, Text(place + message.es, place + message.en), path or None)


def _plain(value: object) -> object:
    return decimal(value) if isinstance(value, float) else value

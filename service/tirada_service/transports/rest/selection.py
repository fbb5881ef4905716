"""Asking for less: `?fields=summary,check.total` keeps only those parts of an answer."""

from datetime import datetime
from functools import cache
from typing import Any

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service.engine.errors.refusals import invalid
from tirada_service.shapes import ResultField, fields_of, implementations_of

Selection = dict[str, "Selection"]
"""By the name of each part to keep, what to keep of it. Empty keeps it whole."""

FIELDS = "fields"
"""The parameter of the query."""
LONGEST_SELECTION = 2_000


@cache
def parts_of(cls: type) -> tuple[ResultField, ...]:
    """All that may be asked of a result, even what is left out unless it is asked for, but for what reads storage."""
    if issubclass(cls, Text | str | int | float | datetime):
        return ()
    return tuple(
        part for kind in implementations_of(cls) or [cls] for part in fields_of(kind) if not part.waits
    )


def selection_of(asked: str, parts: tuple[ResultField, ...]) -> Selection:
    if len(asked) > LONGEST_SELECTION:
        es = f"fields: Supera el límite de {LONGEST_SELECTION} caracteres."
        en = f"fields: It is past the limit of {LONGEST_SELECTION} characters."
        raise refused(ErrorCode.LIMIT_EXCEEDED, es, en, "fields")
    paths = [[name.strip() for name in path.split(".")] for path in asked.split(",") if path.strip()]
    return _select(paths, parts, "")


def _select(paths: list[list[str]], parts: tuple[ResultField, ...], place: str) -> Selection:
    selection = {}
    for name in dict.fromkeys(path[0] for path in paths):
        # The kinds of an interface may each have a part of that name.
        if not (named := [part for part in parts if part.name == name]):
            raise _no_such_part(place + name, parts)
        rests = [path[1:] for path in paths if path[0] == name]
        within = tuple(each for part in named for each in parts_of(part.type.base))
        inner = _select([rest for rest in rests if rest], within, f"{place}{name}.")
        selection[name] = inner if all(rests) else {}
    return selection


def _no_such_part(path: str, parts: tuple[ResultField, ...]) -> Refusal:
    names = ", ".join(dict.fromkeys(part.name for part in parts))
    return invalid(
        "fields",
        f"fields: La respuesta no tiene «{path}». "
        + (f"Ahí tiene: {names}." if names else "Ahí no hay partes."),
        f'fields: The answer has no "{path}". '
        + (f"There it has: {names}." if names else "It has no parts there."),
    )


def selected(value: Any, selection: Selection) -> Any:
    """What is not selected is never worked out."""
    if not selection or value is None:
        return value
    if isinstance(value, list | tuple):
        return [selected(each, selection) for each in value]
    if isinstance(value, dict):
        return {name: selected(value[name], inner) for name, inner in selection.items()}
    kind: type = type(value)
    parts = (part for part in fields_of(kind) if part.name in selection)
    return {part.name: selected(getattr(value, part.attribute), selection[part.name]) for part in parts}

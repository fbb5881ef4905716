"""Choosing the parts of an answer, with `?fields=summary,check.total`."""

from collections import deque
from datetime import datetime
from functools import cache
from typing import Any

from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_rules.text import Text
from tirada_service import work
from tirada_service.app import ACTIONS
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import action_of, reader_of
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.errors.request_errors import over_limit
from tirada_service.engine.views.pages import DEFAULT_PAGE
from tirada_service.shapes import ResultField, field_type, fields_of, implementations_of
from tirada_service.transports.http.error_log import logged_error, note_refusal

Selection = dict[str, "Selection"]
"""By the name of each part to keep, what to keep of it. Empty keeps it whole."""

FIELDS = "fields"
"""The parameter of the query."""
LONGEST_SELECTION = 2_000


@cache
def parts_of(cls: type) -> tuple[ResultField, ...]:
    """All that GraphQL may ask of a result. An action among them has no attribute, and takes its defaults."""
    if issubclass(cls, Text | str | int | float | datetime):
        return ()
    kinds = implementations_of(cls) or [cls]
    return (
        *(part for kind in kinds for part in fields_of(kind)),
        *(
            ResultField("", each.name, field_type(each.result), each.description, waits=True)
            for each in sorted(ACTIONS, key=lambda action: action.name)
            if each.parent in kinds
        ),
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


class Selecting:
    """Picks from results. What is not selected is never worked out, and what reads storage is left for `finish`."""

    def __init__(self) -> None:
        self.waiting: deque[tuple[dict[str, Any], ResultField, Any, Selection, Caller]] = deque()

    def pick(self, value: Any, selection: Selection, caller: Caller) -> Any:
        if not selection or value is None:
            return value
        if isinstance(value, list | tuple):
            return [self.pick(each, selection, caller) for each in value]
        return self.add_parts({}, value, selection, reader_of(value, caller))

    def add_parts(
        self, picked: dict[str, Any], value: Any, selection: Selection, caller: Caller
    ) -> dict[str, Any]:
        kind: type = type(value)
        for part in parts_of(kind):
            if part.name not in selection:
                continue
            if part.waits:
                picked[part.name] = None
                self.waiting.append((picked, part, value, selection[part.name], caller))
            else:
                picked[part.name] = self.pick(getattr(value, part.attribute), selection[part.name], caller)
        return picked

    async def finish(self, *, committed: bool) -> None:
        """After a mutation, a part that fails stays null, since an error would say that nothing was done."""
        reads = 0
        while self.waiting:
            picked, part, parent, selection, caller = self.waiting.popleft()
            try:
                if (reads := reads + 1) > (limit := caller.settings.max_graphql_nodes // DEFAULT_PAGE):
                    what = Text("lecturas en fields, una por 50 nodos", "reads in fields, one for 50 nodes")
                    raise over_limit(what, limit, "max_graphql_nodes")
                if part.attribute:
                    work.require_some_left()
                    value = await getattr(parent, part.attribute)
                else:
                    value = await action_of(part.name, type(parent))(caller, {}, parent)
            except Exception as error:
                if not committed:
                    raise
                if isinstance(error, Refusal):
                    note_refusal(error, caller)
                else:
                    logged_error(error, caller)
                continue
            picked[part.name] = self.pick(value, selection, caller)
            await work.pace()

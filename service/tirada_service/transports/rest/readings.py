"""A request as the input of an action: as it was sent, and failing that, as it was surely meant."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import orjson
from pydantic import ValidationError
from pydantic.alias_generators import to_camel
from starlette.requests import Request

from tirada_rules.dice import parse
from tirada_rules.limits import Limits
from tirada_rules.refusals import ErrorCode, Refusal, refused
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.refusals import invalid
from tirada_service.engine.errors.validation import refusal_of
from tirada_service.engine.inputs import Input
from tirada_service.shapes import field_type

Given = dict[str, Any] | bytes
InputT = TypeVar("InputT", bound=Input)

_BARE_PLUS = re.compile(rb"(?:^|&)EXPRESSION=[^&]*\+")
_TEXT_OR_SPACES = re.compile(r"\[[^\]]*\]?|#.*|(?<=[^-*/( ])( +)(?=[^-*/ ])")
"""In dice notation: a label, a comment, or spaces with no operator beside them."""


def merged(given: dict[str, Any], more: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """A field may come from several places, so long as they agree."""
    for name, value in more:
        if given.get(name) not in (None, value):
            raise invalid(
                name,
                f"{name} se indica dos veces, con valores distintos.",
                f"{name} is given twice, with different values.",
            )
        given[name] = value
    return given


def from_query(request: Request, model: type[Input], *, but: str | None = None) -> dict[str, Any]:
    """A list is given by repeating its name. `but` names a parameter that is no part of the input."""
    query, lists = request.query_params, _lists_of(model)
    given: dict[str, Any] = {name: query.getlist(name) for name in lists if name in query}
    return merged(given, (pair for pair in query.multi_items() if pair[0] not in lists and pair[0] != but))


@cache
def _lists_of(model: type[Input]) -> list[str]:
    return [to_camel(name) for name, each in model.model_fields.items() if field_type(each.annotation).many]


def misplaced(name: str) -> Refusal:
    """For a request with both a body and a query. To ignore `?secret=true` would roll in the open."""
    return invalid(
        name,
        f"{name}: va en el cuerpo JSON de la petición, no en la URL.",
        f"{name}: it goes in the JSON body of the request, not in the URL.",
    )


def require_one_reading(given: dict[str, Any], request: Request, limits: Limits) -> None:
    """In a URL a `+` means a space, and `3 d6` is valid too. So `?expression=3+d6` may be either of two rolls."""
    query, spaced = request.scope["query_string"].upper(), given.get("expression")
    if not isinstance(spaced, str) or not _BARE_PLUS.search(query) or b"%2B" in query:
        return
    if (added := _TEXT_OR_SPACES.sub(lambda found: "+" if found[1] else found[0], spaced)) == spaced:
        return
    try:
        as_spaces, as_sums = parse(spaced, limits), parse(added, limits)
    except Refusal:
        return
    raise refused(
        ErrorCode.INVALID_NOTATION,
        f"En una URL, + es un espacio, así que esto puede ser {as_sums} o {as_spaces}. Escribe cada + como %2B, o "
        "cada espacio como %20.",
        f"In a URL, + is a space, so this could be {as_sums} or {as_spaces}. Write each + as %2B, or "
        "each space as %20.",
        "expression",
    )


def second_reading(given: Given, refusal: Refusal, request: Request) -> Given:
    """Some languages write every number as `3.0`, and people type `?expression=2d6+3`, where `+` means a space."""
    if isinstance(given, bytes):
        wrongly_typed = refusal.code is ErrorCode.INVALID_INPUT
        return _with_whole_numbers(given) if wrongly_typed else given
    if (
        refusal.code is ErrorCode.INVALID_NOTATION
        and "%2B" not in (query := request.scope["query_string"].decode("latin-1")).upper()
    ):
        return given | {name: each for name, each in parse_qsl(query.replace("+", "%2B")) if name in given}
    return given


def _with_whole_numbers(body: bytes) -> bytes:
    def whole(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: whole(each) for name, each in value.items()}
        if isinstance(value, list):
            return [whole(each) for each in value]
        return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value

    return orjson.dumps(whole(orjson.loads(body)))


def validated(model: type[InputT], caller: Caller, given: Mapping[str, Any]) -> InputT:
    """For a route that is no action."""
    try:
        return model.model_validate(given, context=caller.budget.limits)
    except ValidationError as error:
        raise refusal_of(error) from None

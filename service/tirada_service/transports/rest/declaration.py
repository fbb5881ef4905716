"""What answers at a route: an action, or a handler of files. The server and its description both read these."""

import hashlib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import inf
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from tirada_rules.refusals import Refusal
from tirada_rules.text import Language
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Access, Action, Operation, Route
from tirada_service.engine.errors.request_errors import (
    bad_request,
    token_needed,
)
from tirada_service.engine.inputs import Input, KeyedInput
from tirada_service.shapes import ResultField, field_type, json_fields_of, to_json
from tirada_service.transports.http.bodies import json_object, read_body
from tirada_service.transports.http.gateway import Handler
from tirada_service.transports.http.idempotency import idempotency_key, refuse_if_match
from tirada_service.transports.rest.problems import nothing_here
from tirada_service.transports.rest.readings import (
    Given,
    from_query,
    merged,
    misplaced,
    require_one_reading,
    second_reading,
)
from tirada_service.transports.rest.selection import FIELDS, Selecting, Selection, parts_of, selection_of

JSON, BYTES = "application/json", "application/octet-stream"


@dataclass(frozen=True)
class ActionEndpoint:
    """An action over HTTP. Its input is the path's parameters, with the JSON body or else the query."""

    action: Action
    route: Route

    @property
    def name(self) -> str:
        """The action's, after its parent's where the path names one, as in `jobCharacters`."""
        action = self.action
        if action.parent and action.parent_id:
            return action.parent.__name__.lower() + action.name[0].upper() + action.name[1:]
        return action.name

    async def handler(self, caller: Caller, request: Request) -> Response:
        route = self.route
        if self.action.operation is Operation.MUTATION:
            refuse_if_match(request)
        given = await self._body(caller, request) if route.has_body else self._query(caller, request)
        selection = self._selection(request) if request.scope["query_string"] else {}
        try:
            result = await self.action(caller, given)
        except Refusal as refusal:
            result = await self._as_meant(caller, request, given, refusal)
        if result is None:
            if caller.token is None:
                raise token_needed()
            return nothing_here(caller)
        if selection:
            body = await self._selected(result, selection, caller)
        else:
            body = to_json(_lifted(result, route.spread) if route.spread else result, caller.language)
        if route.etag:
            return conditional(body, request)
        headers = {"Location": route.location.format(result)} if route.location else None
        return Response(body, route.status, headers, JSON)

    async def _selected(self, result: Any, selection: Selection, caller: Caller) -> bytes:
        selecting = Selecting()
        answer = selecting.pick(getattr(result, self.route.spread or "", result), selection, caller)
        if self.route.spread:
            selecting.add_parts(answer, result, selection, caller)
        if not selecting.waiting:
            return to_json(answer, caller.language)
        await selecting.finish(committed=self.action.operation is Operation.MUTATION)
        return await work.run(_long_json, answer, caller.language)

    async def _as_meant(self, caller: Caller, request: Request, given: Given, refusal: Refusal) -> Any:
        """The result of a second reading, or else the refusal, with its fields named as the route names them."""
        if (meant := second_reading(given, refusal, request)) != given:
            try:
                return await self.action(caller, meant)
            except Refusal as second:
                refusal = second
        about_id = (self.route.id_field,)
        raise Refusal(*(replace(f, field=("id",)) if f.field == about_id else f for f in refusal.faults))

    @cached_property
    def parts(self) -> tuple[ResultField, ...]:
        """Those of its answer, or of each entry where that is a list."""
        result, spread = field_type(self.action.result).base, self.route.spread
        parts = parts_of(result)
        lifted = (each for part in parts if part.attribute == spread for each in parts_of(part.type.base))
        return (*lifted, *(part for part in parts if part.attribute != spread))

    def _selection(self, request: Request) -> Selection:
        return selection_of(",".join(request.query_params.getlist(FIELDS)), self.parts)

    def _query(self, caller: Caller, request: Request) -> dict[str, Any]:
        given = from_query(request, self.action.input, but=FIELDS)
        require_one_reading(given, request, caller.budget.limits)
        return self._with_path_and_key(given, request)

    @cached_property
    def _keyed(self) -> bool:
        return self.route.method != "GET" and issubclass(self.action.input, KeyedInput)

    def _with_path_and_key(self, given: dict[str, Any], request: Request) -> dict[str, Any]:
        if named := request.scope.get("path_params"):
            merged(
                given, ((self.route.id_field if name == "id" else name, each) for name, each in named.items())
            )
        if self._keyed and (key := idempotency_key(request)) is not None:
            merged(given, [("idempotencyKey", key)])
        return given

    async def _body(self, caller: Caller, request: Request) -> bytes:
        body = json_object(await read_body(request, caller.settings) or b"{}", caller.settings)
        if request.scope["query_string"] and (
            names := [name for name in request.query_params if name != FIELDS]
        ):
            raise misplaced(names[0])
        try:
            return orjson.dumps(self._with_path_and_key(body, request))
        except orjson.JSONEncodeError:
            raise bad_request("El JSON tiene demasiados niveles.", "The JSON is nested too deeply.") from None


@dataclass(frozen=True, slots=True)
class FileEndpoint:
    """A route that takes or gives a file, and so has a handler of its own."""

    route: Route
    name: str
    description: str
    access: Access
    respond: Handler
    parameters: type[Input] = Input
    """Those of the path and the query, and `Idempotency-Key` if it is a `KeyedInput`."""
    takes: str | None = None
    """The media type that describes its body. What kind of file it is, is told from the content."""
    gives: type | tuple[str, ...] = ()
    """The class of its JSON answer, or the media types of its file."""
    problem: type | None = None
    """The class of its 422, where that says more than a `Problem`."""
    preview: type | None = None
    """The class of the 200 that it answers to `dryRun`."""

    async def handler(self, caller: Caller, request: Request) -> Response:
        if self.route.method != "GET":
            refuse_if_match(request)
        response = await self.respond(caller, request)
        # Plain bytes are the only kind of file that generated clients all download.
        gives_bytes = isinstance(self.gives, tuple) and BYTES in self.gives
        if gives_bytes and response.status_code == 200 and request.headers.get("accept") == BYTES:
            response.headers["Content-Type"] = BYTES
        return response


Endpoint = ActionEndpoint | FileEndpoint


def lifted_fields(cls: type, spread: str) -> tuple[ResultField, ...]:
    """The parts of an answer whose `spread` is lifted to the top level."""
    inner, rest = _spread_fields(cls, spread)
    return inner + rest


@cache
def _spread_fields(cls: type, spread: str) -> tuple[tuple[ResultField, ...], tuple[ResultField, ...]]:
    parts = {part.attribute: part for part in json_fields_of(cls)}
    return json_fields_of(parts.pop(spread).type.base), tuple(parts.values())


def _lifted(result: Any, spread: str) -> dict[str, Any]:
    inner, (inner_parts, rest) = getattr(result, spread), _spread_fields(result.__class__, spread)
    lifted = {part.name: getattr(inner, part.attribute) for part in inner_parts}
    for part in rest:
        lifted[part.name] = getattr(result, part.attribute)
    return lifted


def _long_json(answer: object, language: Language) -> bytes:
    work.expect(inf)
    return to_json(answer, language)


def conditional(body: bytes, request: Request, media_type: str = JSON) -> Response:
    """The tag is of the very bytes, since a sheet also changes with the catalog, the viewer and the language."""
    tag = f'"{hashlib.blake2b(body, digest_size=16).hexdigest()}"'
    headers = {"ETag": tag, "Cache-Control": "private, no-cache", "Vary": "Authorization, Tirada-Campaign"}
    held = {each.strip().removeprefix("W/") for each in request.headers.get("if-none-match", "").split(",")}
    return (
        Response(status_code=304, headers=headers)
        if held & {tag, "*"}
        else Response(body, 200, headers, media_type)
    )

"""GraphQL over HTTP, as its specification has it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from graphql import GraphQLSchema, OperationType
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import (
    RequestError,
    RequestErrorCode,
    as_request_error,
    bad_request,
)
from tirada_service.transports.graphql.documents import Documents, InvalidRequest, Prepared
from tirada_service.transports.graphql.execution import Answer, Execution, encoded, error_entry
from tirada_service.transports.graphql.graphiql import graphiql_page
from tirada_service.transports.http.bodies import json_object, read_body
from tirada_service.transports.http.gateway import headers_for, status_of
from tirada_service.transports.http.idempotency import idempotency_key, refuse_if_match

_JSON = "application/json; charset=utf-8"
_GRAPHQL_RESPONSE = "application/graphql-response+json; charset=utf-8"
_PARAMETERS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}


class GraphQLOverHttp:
    def __init__(self, schema: GraphQLSchema, documents: Documents) -> None:
        self._schema, self._documents = schema, documents

    async def post(self, caller: Caller, request: Request) -> Response:
        # A form cannot send this type, so no foreign page can post here without the browser asking first.
        if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
            failure = bad_request(
                "Envía «Content-Type: application/json».", 'Send "Content-Type: application/json".'
            )
            return _failure([failure], caller, request, 415)
        return await self._serve(
            caller, request, json_object(await read_body(request, caller.settings), caller.settings)
        )

    async def get(self, caller: Caller, request: Request) -> Response:
        given: dict[str, Any] = dict(request.query_params)
        if "query" not in given and "json" not in request.headers.get("accept", ""):
            return HTMLResponse(graphiql_page())
        for name in ("variables", "extensions"):
            given[name] = (
                json_object(given[name], caller.settings) if given.get(name, "") not in ("", "null") else None
            )
        return await self._serve(caller, request, given)

    async def _serve(self, caller: Caller, request: Request, given: Mapping[str, Any]) -> Response:
        query, operation_name, variables = parameters(given)
        try:
            prepared = await work.run(self._documents.prepare, query, operation_name, variables)
        except InvalidRequest as invalid:
            return _failure(list(invalid.errors), caller, request)
        except RequestError as failure:
            return _failure([failure], caller, request)
        if refusal := _misplaced(prepared, caller, request):
            return refusal
        try:
            if prepared.type is OperationType.MUTATION:
                refuse_if_match(request)
            answer = await Execution(self._schema, prepared, caller, idempotency_key(request)).answer()
        except RequestError as failure:
            answer = {"data": None, "errors": [error_entry(failure, caller)]}
        return _respond(answer, request, 503 if "errors" in answer and _only_outage(answer) else 200)


def parameters(given: Mapping[str, Any]) -> tuple[str, str | None, dict[str, Any] | None]:
    """The document, the operation's name and the variables of a request."""
    for name, expected in _PARAMETERS.items():
        if type(value := given.get(name)) is not expected and (value is not None or name == "query"):
            es, en = ("un texto", "a string") if expected is str else ("un objeto", "an object")
            raise bad_request(f"«{name}» debe ser {es}.", f'"{name}" must be {en}.')
    return given["query"], given.get("operationName") or None, given.get("variables")


def error_response(error: Exception, caller: Caller, request: Request) -> Response:
    return _failure([error], caller, request, status_of(as_request_error(error)))


async def other_method(caller: Caller, request: Request) -> Response:
    response = _failure([bad_request("Usa GET o POST.", "Use GET or POST.")], caller, request, 405)
    response.headers["Allow"] = "GET, POST"
    return response


def _misplaced(prepared: Prepared, caller: Caller, request: Request) -> Response | None:
    if prepared.type is OperationType.SUBSCRIPTION:
        failure = bad_request("Una suscripción va por WebSocket.", "A subscription goes over a WebSocket.")
        return _failure([failure], caller, request)
    if prepared.type is OperationType.MUTATION and request.method != "POST":
        failure = bad_request("Una mutación va por POST.", "A mutation goes by POST.")
        response = _failure([failure], caller, request, 405)
        response.headers["Allow"] = "POST"
        return response
    return None


def _only_outage(answer: Answer) -> bool:
    """Where anything was committed, the status stays 200, so that no client throws its result away."""
    outage = any(error["extensions"]["code"] is RequestErrorCode.UNAVAILABLE for error in answer["errors"])
    return outage and not any((answer["data"] or {}).values())


def _failure(
    errors: list[Exception], caller: Caller, request: Request, status: int | None = None
) -> Response:
    """With no status, a well-formed request that cannot run: 400, but 200 for clients of the older media type."""
    status = status or (400 if _media_type(request.headers.get("accept", "")) is _GRAPHQL_RESPONSE else 200)
    return _respond({"errors": [error_entry(error, caller) for error in errors]}, request, status)


def _respond(answer: Answer, request: Request, status: int) -> Response:
    body = encoded(answer)
    return Response(body, status, headers_for(status), _media_type(request.headers.get("accept", "")))


@lru_cache(maxsize=64)
def _media_type(accept: str) -> str:
    """The newer type, where it is asked for by name and liked at least as well as the older."""
    liking = {}
    for entry in accept.lower().replace(" ", "").split(","):
        name, *options = entry.split(";")
        liking[name] = next(
            (option[2:].rstrip("0").rstrip(".") or "0" for option in options if option[:2] == "q="), "1"
        )
    newer = liking.get("application/graphql-response+json", "0")
    return _GRAPHQL_RESPONSE if newer != "0" and newer >= liking.get("application/json", "0") else _JSON

"""Errors as RFC 9457 problem details, which carry the same codes as GraphQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response

from tirada_rules.refusals import ErrorCode, Fault, Refusal
from tirada_rules.text import Text, join
from tirada_service.engine.access.caller import Caller
from tirada_service.shapes import to_json
from tirada_service.transports.http.error_log import logged_error, note_refusal
from tirada_service.transports.http.gateway import Handler, headers_for, status_of

PROBLEM_JSON = "application/problem+json"

# As RFC 9110 has them. Python calls them so only from 3.13 on.
_RENAMED = {413: "Content Too Large", 422: "Unprocessable Content"}


@dataclass(frozen=True, slots=True)
class Problem:
    """Why a request failed. Nothing has changed, unless the code is UNAVAILABLE or INTERNAL."""

    status: int
    """The HTTP status."""
    code: str
    """For programs: the code of the first fault, or of the error of the request itself."""
    detail: Text
    """For people: what is wrong, and how to mend it."""
    errors: Sequence[Fault] = ()
    """Every fault, as in GraphQL's `userErrors`. Empty for an error of the request itself."""

    @property
    def type(self) -> str:
        """Always `about:blank`: `code` tells problems apart."""
        return "about:blank"

    @property
    def title(self) -> str:
        """The name of the HTTP status."""
        return phrase_of(self.status)


def phrase_of(status: int) -> str:
    return _RENAMED.get(status) or HTTPStatus(status).phrase


def respond(problem: Problem, caller: Caller) -> Response:
    return Response(
        to_json(problem, caller.language), problem.status, headers_for(problem.status), PROBLEM_JSON
    )


def error_response(error: Exception, caller: Caller, request: Request) -> Response:
    """A refusal is 422, but 404 where what is missing is named in the path, and 409 for a stale version."""
    if not isinstance(error, Refusal):
        failure = logged_error(error, caller)
        return respond(Problem(status_of(failure), failure.code, failure.message), caller)
    note_refusal(error, caller)
    field = error.faults[0].field or ("",)
    missing = error.code in (ErrorCode.NOT_FOUND, ErrorCode.UNKNOWN_ITEM) and field[0] in request.path_params
    detail = join(" ", (fault.message for fault in error.faults[:5]))
    status = 404 if missing else 409 if error.code is ErrorCode.VERSION_CONFLICT else 422
    return respond(Problem(status, error.code, detail, error.faults), caller)


def nothing_here(caller: Caller) -> Response:
    return respond(
        Problem(404, ErrorCode.NOT_FOUND, Text("Aquí no hay nada.", "There is nothing here.")), caller
    )


async def no_such_route(caller: Caller, request: Request) -> Response:
    detail = Text(
        "No existe esa ruta. Están todas en /docs.", "There is no such route. /docs lists them all."
    )
    return respond(Problem(404, ErrorCode.NOT_FOUND, detail), caller)


def other_method(methods: Sequence[str]) -> Handler:
    allowed = ", ".join([*methods, "HEAD"] if "GET" in methods else methods)

    async def refuse(caller: Caller, request: Request) -> Response:
        response = respond(Problem(405, "BAD_REQUEST", Text(f"Usa {allowed}.", f"Use {allowed}.")), caller)
        response.headers["Allow"] = allowed
        return response

    return refuse

"""The OpenAPI 3.1 description, read from the same declarations that the server routes by."""

import re
from collections.abc import Sequence
from dataclasses import replace
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from tirada_service.engine.access import delegation
from tirada_service.engine.declaration import ACCOUNT, Access, Operation, Route
from tirada_service.engine.inputs import Input, VersionedInput
from tirada_service.model.records import Role
from tirada_service.shapes import FieldType, description_of, field_type, json_fields_of, public_name
from tirada_service.transports.http.gateway import headers_for
from tirada_service.transports.rest.declaration import (
    JSON,
    ActionEndpoint,
    Endpoint,
    FileEndpoint,
    lifted_fields,
)
from tirada_service.transports.rest.event_stream import EVENT_STREAM
from tirada_service.transports.rest.json_schemas import Components, Schema, without_null
from tirada_service.transports.rest.links import links_from
from tirada_service.transports.rest.problems import PROBLEM_JSON, Problem, phrase_of
from tirada_service.transports.rest.selection import FIELDS, LONGEST_SELECTION

_INTRODUCTION = """Characters, equipment, rolls and exact odds for two tabletop role-playing games. Each query and
mutation of `/graphql` has a route here, with the same names, codes and permissions.

Send a campaign's token as `Authorization: Bearer TOKEN`. Most rolls and odds also work with none, and then nothing
is stored. Text for people is in Spanish, or in English with `Accept-Language: en`. To get only some parts of an
answer, name them in the query: `?fields=summary,check.total`.

A failure is an RFC 9457 problem with a stable `code`. Send an `Idempotency-Key` with whatever changes something, and
it is safe to try again. Later releases may add fields to answers and values to enums, so let unknown ones pass."""

# A route goes under the last of these whose pattern is in its path.
_TAGS = {
    "Campaign": ("", "The campaign, its members, their tokens and invitations."),
    "Accounts": ("account", "A person or a bot across campaigns, with one token for all of them."),
    "Rolls": (
        "/v1/rolls|difficulties|command",
        "Dice notation, every roll of both games, and chat commands.",
    ),
    "Odds": ("/v1/odds", "The exact odds of a roll, from the input that would make it. Nothing is stored."),
    "Characters": ("catalog|character|npcs|spells|party|classes|stats", "Sheets, and all that changes them."),
    "Encounters": ("encounters|turns|conditions", "Turns, rounds and conditions."),
    "History": ("events|notes", "All that has happened in a campaign."),
    "Jobs": ("job|files|roster|bulk|batch|sheets", "Work in bulk, done in the background."),
    "Export and import": ("export|import", "A character or a whole campaign, as a file."),
}
_PROBLEMS = {
    400: "The request is malformed or past a limit: BAD_REQUEST, INVALID_CURSOR or LIMIT_EXCEEDED.",
    401: "The token is missing, wrong or revoked: UNAUTHENTICATED.",
    403: "The member may not do this: FORBIDDEN.",
    404: "What the path names does not exist, or is hidden from the caller: NOT_FOUND.",
    409: "What was to change is no longer at the version in `ifVersion`: VERSION_CONFLICT.",
    413: "The body is past its limit: LIMIT_EXCEEDED.",
    422: "The input or a rule of the game forbids it. `errors` holds every fault.",
    429: "Too many requests: RATE_LIMITED.",
    500: "A fault in the server: INTERNAL.",
    503: "Storage is unavailable: UNAVAILABLE. Try again with the same idempotency key.",
}
_HEADERS = {
    "X-Request-Id": "Names this request in the server's log.",
    "Location": "The path of what was made.",
    "ETag": "Send it back as `If-None-Match`.",
    "Retry-After": "Seconds to wait before trying again.",
    "WWW-Authenticate": "Always `Bearer`.",
}
_REQUEST_HEADERS = {
    "Last-Event-ID": "The `id` of the last message that the client has. It counts before `after`.",
    "Accept-Language": "`es` or `en`, for all that people read. Spanish by default.",
    "Tirada-Campaign": "With an account's token: the id of the campaign to act in. Its home by default.",
    delegation.HEADER: "With a delegate token: the external id of the person that it acts for.",
    "If-None-Match": "The `ETag` of the copy that the client holds. If it is still good, the answer is 304.",
}
_FIELDS = {
    "name": FIELDS,
    "in": "query",
    "description": "The parts of the answer to give, by GraphQL's names, as in `summary,check.total`. It then lacks "
    "the rest, even those that its schema requires, so leave this out if your client insists on them.",
    "schema": {"type": "string", "maxLength": LONGEST_SELECTION},
}
_ROLES = {Role.GM: "a GM's token", Role.PLAYER: "a player's or a GM's token"}


def describe(endpoints: Sequence[Endpoint]) -> Schema:
    components = Components()
    paths: dict[str, Schema] = {}
    for endpoint in endpoints:
        route = endpoint.route
        methods = paths.setdefault(re.sub(r":\w+}", "}", route.path), {})
        if isinstance(endpoint, ActionEndpoint):
            methods[route.method.lower()] = _action_operation(endpoint, components)
        else:
            methods[route.method.lower()] = _file_operation(endpoint, components)
        if links := links_from(endpoint, endpoints):
            methods[route.method.lower()]["responses"][str(route.status)]["links"] = links
    problem = components.of_result(FieldType(Problem))
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Tirada",
            "version": version("tirada"),
            "description": description_of(_INTRODUCTION),
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "servers": [{"url": "/"}],
        "tags": [{"name": name, "description": about} for name, (_, about) in _TAGS.items()],
        "paths": paths,
        "components": {
            "schemas": dict(sorted(components.schemas.items())),
            "responses": {
                _problem_name(status): _problem(status, problem) | {"x-status": status}
                for status in _PROBLEMS
            },
            "parameters": {
                name: {"name": name, "in": "header", "description": about, "schema": {"type": "string"}}
                for name, about in _REQUEST_HEADERS.items()
            }
            | {FIELDS: _FIELDS},
            "headers": {
                name: {"description": about, "required": True, "schema": {"type": "string"}}
                for name, about in _HEADERS.items()
            },
            "securitySchemes": {
                "token": {
                    "type": "http",
                    "scheme": "bearer",
                    "description": "A member's token, or an account's from `POST /v1/accounts/sign-in`.",
                }
            },
        },
    }


def _action_operation(endpoint: ActionEndpoint, components: Components) -> Schema:
    action, route, posted = endpoint.action, endpoint.route, endpoint.route.has_body
    # GraphQL shows the parent.
    whose = f"The {action.parent.__name__.lower()}'s " if action.parent else "Its "
    # What GraphQL answers with null for want of a token is a 401.
    access = replace(action.access, tokenless=False) if field_type(action.result).nullable else action.access
    operation = _operation(endpoint, re.sub("^Its ", whose, action.description), access, has_body=posted)
    mutates = action.operation is Operation.MUTATION
    parameters, body = _split(route, action.input, components, keyed=mutates, has_body=posted)
    for parameter in parameters:
        if parameter["name"] in route.example:
            parameter["example"] = route.example[parameter["name"]]
    operation["parameters"][:0] = parameters
    if posted and (body["properties"].keys() - {"idempotencyKey"}):
        example = {name: value for name, value in route.example.items() if name in body["properties"]}
        name = action.input.__name__.removesuffix("Input").removesuffix("Arguments") + "Request"
        content = {"schema": components.named(name, body), "example": example}
        operation["requestBody"] = {"required": "required" in body, "content": {JSON: content}}

    if endpoint.parts:
        operation["parameters"].append(_reference("parameters", FIELDS))
    headers = ["ETag"] * route.etag + ["Location"] * bool(route.location)
    answers = {
        str(route.status): _response(
            HTTPStatus(route.status).phrase, {JSON: _result(endpoint, components)}, *headers
        )
    }
    if route.etag:
        operation["parameters"].append(_reference("parameters", "If-None-Match"))
        answers["304"] = _response("The client's copy is still good.", {}, "ETag")
    return operation | {"responses": answers | operation["responses"]}


def _result(endpoint: ActionEndpoint, components: Components) -> Schema:
    route, kind = endpoint.route, field_type(endpoint.action.result)
    if not route.spread:
        return components.of_result(FieldType(kind.base, kind.many))  # In place of null comes a 404.
    first, *others = json_fields_of(kind.base)
    if not others:
        return components.of_result(FieldType(first.type.base))
    about = f"{description_of(kind.base)} The fields of its `{route.spread}` are at the top level."
    name = public_name(kind.base).removesuffix("Payload") + "Response"
    return components.named(name, components.of_fields(lifted_fields(kind.base, route.spread), about))


def _file_operation(endpoint: FileEndpoint, components: Components) -> Schema:
    route = endpoint.route
    operation = _operation(endpoint, endpoint.description, endpoint.access, has_body=bool(endpoint.takes))
    operation["parameters"][:0], _ = _split(
        route, endpoint.parameters, components, keyed=True, has_body=False
    )
    if endpoint.gives == (EVENT_STREAM,):
        operation["parameters"].append(_reference("parameters", "Last-Event-ID"))
    if endpoint.takes:
        content = {endpoint.takes: {"schema": _file(endpoint.takes)}}
        operation["requestBody"] = {"required": True, "content": content}
    if isinstance(endpoint.gives, tuple):
        gives = {media: _file(media) for media in endpoint.gives}
    else:
        gives = {JSON: components.of_result(FieldType(endpoint.gives))}
    answer = _response(HTTPStatus(route.status).phrase, gives, *["Location"] * (route.status == 202))
    if route.status == 201:
        about = "The path of what was made, unless that is a campaign, which its token stands for."
        answer["headers"]["Location"] = {"description": about, "schema": {"type": "string"}}
    if endpoint.preview:
        shown = {JSON: components.of_result(FieldType(endpoint.preview))}
        operation["responses"]["200"] = _response("With `dryRun`: what would happen.", shown)
    if endpoint.problem:
        kinds = [components.of_result(FieldType(cls)) for cls in (endpoint.problem, Problem)]
        operation["responses"]["422"] = _problem(422, {"anyOf": kinds})
    return operation | {"responses": {str(route.status): answer} | operation["responses"]}


def _operation(endpoint: Endpoint, description: str, access: Access, *, has_body: bool) -> Schema:
    route, text = endpoint.route, description_of(description)
    versioned = isinstance(endpoint, ActionEndpoint) and issubclass(endpoint.action.input, VersionedInput)
    possible = {
        404: "{" in route.path or endpoint.name in ("account", "membership"),
        409: versioned,
        413: has_body,
    }
    return {
        "operationId": endpoint.name,
        "summary": re.split(r"[.:](?:\s|$)", text)[0],
        "description": f"{text}\n\n{_who_may(access)}".strip(),
        "tags": [tag for tag, (pattern, _) in _TAGS.items() if re.search(pattern, route.path)][-1:],
        "security": [{"token": []}, *([{}] if access.tokenless else [])],
        "parameters": [
            _reference("parameters", name)
            for name in ("Accept-Language", "Tirada-Campaign", delegation.HEADER)
        ],
        "responses": {
            str(status): _reference("responses", _problem_name(status))
            for status in _PROBLEMS
            if possible.get(status, True)
        },
    }


def _split(
    route: Route, model: type[Input], components: Components, *, keyed: bool, has_body: bool
) -> tuple[list[Schema], Schema]:
    """An input, as the parameters that carry some of its fields and the schema of the rest."""
    schema = components.of_input(model)
    fields, required = schema["properties"], schema.pop("required", [])
    parameters = []

    def parameter(name: str, place: str, field: Schema, *, needed: bool) -> None:
        field = without_null(field)
        about = field.pop("description", "")
        parameters.append(
            {"name": name, "in": place, "description": about, "required": needed, "schema": field}
        )

    for name in re.findall(r"{(\w+)", route.path):
        parameter(name, "path", fields.pop(route.id_field if name == "id" else name), needed=True)
    key = None
    if keyed and "idempotencyKey" in fields:
        key = fields["idempotencyKey"] if has_body else fields.pop("idempotencyKey")
    if not has_body:
        for name in list(fields):
            parameter(name, "query", fields.pop(name), needed=name in required)
    if key:
        parameter("Idempotency-Key", "header", key, needed=False)
    required = [name for name in required if name in fields]
    return parameters, schema | ({"required": required} if required else {})


def _who_may(access: Access) -> str:
    if access == ACCOUNT:
        return "It takes an account's token."
    token = _ROLES.get(access.role or Role.OBSERVER, "any member's token")
    game = f", in a campaign of the {access.system.label} game" if access.system else ""
    if not access.tokenless:
        keepers = " With the house rule `playersKeepSheets`, a player's does for its own characters."
        return f"It takes {token}{game}.{keepers * access.sheet_keepers}"
    return f"It works with no token, or with {token}{game}." if access.role or game else ""


def _file(media: str) -> Schema:
    return {"type": "object"} if media == JSON else {"type": "string", "format": "binary"}


def _response(description: str, content: dict[str, Schema], *headers: str) -> Schema:
    response: dict[str, Any] = {
        "description": description,
        "headers": {name: _reference("headers", name) for name in (*headers, "X-Request-Id")},
    }
    return response | ({"content": {media: {"schema": s} for media, s in content.items()}} if content else {})


def _problem(status: int, schema: Schema) -> Schema:
    return _response(_PROBLEMS[status], {PROBLEM_JSON: schema}, *headers_for(status) or ())


def _problem_name(status: int) -> str:
    return phrase_of(status).replace(" ", "")


def _reference(section: str, name: str) -> Schema:
    return {"$ref": f"#/components/{section}/{name}"}

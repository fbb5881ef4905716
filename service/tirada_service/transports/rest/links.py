"""OpenAPI's links: which operations can follow an answer, and with which of its values."""

import re
from collections.abc import Iterator, Sequence

from tirada_service.engine.declaration import Route
from tirada_service.transports.rest.declaration import Endpoint
from tirada_service.transports.rest.json_schemas import Schema

_NEW_TOKEN = {"header.Authorization": "Bearer {$response.body#/token}"}
_SAME_TOKEN = {"header.Authorization": "$request.header.Authorization"}
_FIRST_STEPS = ("campaign", "tokenCreate", "characterCreate", "d12CharacterCreate")
_ROLLS = {
    "characterCreate": "checkRoll",
    "d12CharacterCreate": "d12SkillRoll",
}
"""By an operation that answers with a character, a roll that it can then make."""


def links_from(endpoint: Endpoint, endpoints: Sequence[Endpoint]) -> Schema:
    links = list(_to_what_was_made(endpoint.route, endpoints))
    if endpoint.name in ("campaignCreate", "campaignImport"):
        links += [{"operationId": name, "parameters": _NEW_TOKEN} for name in _FIRST_STEPS]
    if roll := _ROLLS.get(endpoint.name):
        body = {"characterId": "$response.body#/character/id"}
        links.append({"operationId": roll, "parameters": _SAME_TOKEN, "requestBody": body})
    return {link["operationId"]: link for link in links}


def _to_what_was_made(route: Route, endpoints: Sequence[Endpoint]) -> Iterator[Schema]:
    """Every route at or under its `Location`."""
    if made := re.fullmatch(r"(.*/){0\.(.*)}", route.location or ""):
        pointer = made[2].removeprefix(f"{route.spread}.").replace(".", "/")
        for each in endpoints:
            if under := re.match(made[1] + r"{(\w+)}", each.route.path):
                parameters = {f"path.{under[1]}": f"$response.body#/{pointer}"} | _SAME_TOKEN
                yield {"operationId": each.name, "parameters": parameters}

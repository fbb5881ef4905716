"""Calling an action at its route, with the input that GraphQL would take."""

import re
from urllib.parse import quote

from pydantic.alias_generators import to_snake

from tests.support.contracts.description import assert_described
from tirada_service.transports.rest.declaration import ActionEndpoint
from tirada_service.transports.rest.routes import ENDPOINTS

ACTION_ENDPOINTS = {each.name: each for each in ENDPOINTS if isinstance(each, ActionEndpoint)}


def call_route(client, name, given):
    """The response, which must be as the description says."""
    route, given = ACTION_ENDPOINTS[name].route, dict(given)
    path = re.sub(r"{(\w+)}", lambda found: quote(given.pop(_field(route, found[1]))), route.path)
    response = client.http(route.method, path, **{"json" if route.has_body else "params": given})
    assert_described(name, response)
    return response


def example_of(name):
    """The whole input of a route's example, with a word in capitals for each id in its path."""
    route = ACTION_ENDPOINTS[name].route
    words = {
        _field(route, each): to_snake(f"{kind}Id" if each == "id" else each).upper()
        for kind, each in re.findall(r"(\w+?)s?/{(\w+)}", route.path)
    }
    return words | dict(route.example)


def _field(route, parameter):
    return route.id_field if parameter == "id" else parameter

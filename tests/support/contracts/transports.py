"""One call by REST or by GraphQL, with its outcome in the same form."""

import json

from graphql import is_object_type
from pydantic.alias_generators import to_camel

from tests.support.client import SCHEMA, Denied, call_of, faces
from tests.support.contracts.examples import filled_in
from tests.support.contracts.routes import ACTION_ENDPOINTS, call_route, example_of
from tirada_rules.refusals import Fault
from tirada_service.engine.declaration import Payload
from tirada_service.engine.views.nodes import Node
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.shapes import field_type, json_fields_of, public_name


def by_rest(client, name, given):
    endpoint = ACTION_ENDPOINTS[name]
    route, response = endpoint.route, call_route(client, name, given)
    answer = response.json()
    if response.is_success:
        if name == "commandRun" and (errors := answer.pop("userErrors")):
            return "refused", errors
        if route.spread:
            others = json_fields_of(endpoint.action.result)
            outer = {part.name: answer.pop(part.name) for part in others if part.attribute != route.spread}
            return "done", {route.spread: answer} | outer
        return "done", answer
    if answer["errors"] and (route.method, response.status_code) != ("GET", 404):
        return "refused", answer["errors"]
    return ("done", None) if response.status_code == 404 else ("denied", [answer["code"], answer["detail"]])


def by_graphql(client, name, given):
    action = ACTION_ENDPOINTS[name].action
    select = selection(field_type(action.result).base)
    try:
        if action.parent and action.parent.__name__ == "Account":
            declared, call = call_of(name, SCHEMA.type_map["Account"].fields[name], select)
            answer = client.graphql(f"query{declared} {{ account {{ {call} }} }}", **given)["account"][name]
        elif action.parent_id:
            answer = of_its_parent(client, action, given[to_camel(action.parent_id)], select)
        else:
            if issubclass(field_type(action.result).base, Payload):
                select += f" userErrors {{ {selection(Fault)} }}"
            answer = (client.campaign if action.parent else client.call)(name, select=select, **given)
    except Denied as denied:
        return "denied", [denied.code, denied.message]
    if isinstance(answer, dict) and (errors := answer.pop("userErrors", None)):
        return "refused", errors
    return "done", answer


def of_its_parent(client, action, id, select):
    field = f"it: {action.name}" + (f" {{ {select} }}" if select else "")
    if action.parent.__name__ == "Member":
        members = client.campaign("members", select=f"nodes {{ id {field} }}")["nodes"]
        return next(each["it"] for each in members if each["id"] == id)
    return client.call(action.parent.__name__.lower(), select=field, id=id)["it"]


def selection(cls):
    """What REST gives of a result, as GraphQL asks for it. None for a scalar."""
    if cls is Node:  # The example names a character.
        return f"... on Character {{ {selection(TwoD6Character)} }}"
    if not is_object_type(SCHEMA.get_type(public_name(cls))):
        return None
    inner = {part.name: selection(part.type.base) for part in json_fields_of(cls)}
    return " ".join(f"{name} {{ {parts} }}" if parts else name for name, parts in inner.items())


def game_of(name):
    return "D12" if name.startswith("d12") else "TWO_D6"


def example_at(table, name):
    given, model = (
        json.loads(filled_in(json.dumps(example_of(name)), table, name)),
        ACTION_ENDPOINTS[name].action.input,
    )
    if "seed" in model.model_fields:
        given["seed"] = "same"
    if "dice" in model.model_fields:
        given["dice"] = faces(*[3] * 8)
    return given

"""Loaded by schemathesis. It steers most valid requests into the rules, and judges GraphQL's answers.

`FUZZ_VALUES` holds real ids and names by the field that takes them, and `FUZZ_LOG` gets a line for each answer.
"""

import json
import os
import random
import re
from pathlib import Path

import schemathesis
from graphql import (
    REMOVE,
    IntValueNode,
    SelectionSetNode,
    StringValueNode,
    TypeInfo,
    TypeInfoVisitor,
    Visitor,
    execute_sync,
    get_named_type,
    is_abstract_type,
    is_non_null_type,
    parse,
    parse_value,
    print_ast,
    visit,
)

from tests.support.client import SCHEMA, scores
from tests.support.contracts.description import resolved
from tests.support.contracts.examples import WORD
from tirada_rules.refusals import ErrorCode

VALUES = json.loads(os.environ["FUZZ_VALUES"])
FAIR_ERRORS = {*ErrorCode, "FORBIDDEN", "INVALID_CURSOR"}
REFUSED, ITS_TYPE = (
    parse("{ refused: userErrors { code } __typename }").definitions[0].selection_set.selections
)
BUILD = scores(7, 2, 4, 3, 2, 2)
SOME_LINES = {
    **dict.fromkeys(("ID", "String"), '[""]'),
    **dict.fromkeys(("PurchaseLineInput", "ItemQuantityInput"), '[{item: ""}]'),
    "OpposedSideInput": "[{modifier: 0}, {modifier: 0}]",
}
"""In place of the empty lists that come first. Their values are then steered like any other."""
FIELDS = {"$ref": "#/components/parameters/fields"}
MOST_WORK = 20
"""Of a job. The fuzzer is here for the answers, and a hundred million rolls would starve it."""


schemathesis.serializer.alias("application/octet-stream", "text/plain")


@schemathesis.hook
def before_load_schema(context, raw_schema):
    """An answer cut down by `fields` is outside its schema by design. That parameter has tests of its own."""
    for methods in raw_schema.get("paths", {}).values():
        for operation in methods.values():
            operation["parameters"] = [each for each in operation["parameters"] if each != FIELDS]
    if "POST /v1/campaigns example" in VALUES:  # It takes this for a foreign key, and would not start there.
        del raw_schema["components"]["schemas"]["CampaignCreateRequest"]["properties"]["gmExternalId"]


def is_graphql(case):
    return case.path == "/graphql"


def is_id(value):
    """One that a link has passed on."""
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{24}", value)


class Steering:
    """Seeded by the request, so that one seed of schemathesis still gives one run."""

    def __init__(self, case):
        self.operation = case.operation.label
        self.random = random.Random(repr((case.body, case.query, case.path_parameters)))
        self.firmness = self.random.choice([0, 0.7, 0.95, 1, 1])
        if self.operation in (
            "Mutation.campaignDelete",
            "Mutation.tokenRevoke",
            "DELETE /v1/tokens/{tokenId}",
        ):
            self.firmness = 1  # Left to itself, the fuzzer learns how to lock itself out.

    def steers(self):
        return self.random.random() < self.firmness

    def drops(self, name):
        """Whether to leave out an optional field, since many exclude each other."""
        return self.steers() and self.random.random() < (0.5 if name in VALUES else 0.9)

    def value(self, name, value):
        if name == "url":
            return VALUES["url"][0]
        if type(value) is int:
            if name in BUILD and self.firmness > 0.9:
                return BUILD[name]
            value = self.random.randint(1, 6) if self.steers() else value
            return min(value, MOST_WORK) if name == "count" else value
        if type(value) is str and self.steers():
            special = (key for key in VALUES if re.fullmatch(key, f"{self.operation} {name}"))
            return self.random.choice(VALUES.get(next(special, name), [value]))
        return value

    def spoiled(self, file):
        """A real file, perhaps with another number in place of one of its own."""
        numbers = list(re.finditer(r"(?<=[ :,])\d+(?=[,}\r\n])", file))
        if self.random.random() < 0.3:
            return file
        spot, other = self.random.choice(numbers), self.random.choice([-1, 0, 7, 1.5, 2**31, 10**30, "null"])
        return f"{file[: spot.start()]}{other}{file[spot.end() :]}"

    def json(self, name, value, schema):
        schema = resolved(resolved(schema).get("anyOf", [schema])[0])
        if isinstance(value, dict):
            return {
                key: self.json(key, each, schema.get("properties", {}).get(key, {}))
                for key, each in value.items()
                if key in schema.get("required", ()) or is_id(each) or not self.drops(key)
            }
        if isinstance(value, list):
            kept = value[: max(2, schema.get("minItems", 0))] if self.steers() else value
            return [self.json(name, each, schema.get("items", {})) for each in kept]
        return value if "enum" in schema else self.value(name, value)

    def graphql(self, document):
        steering, types, names = self, TypeInfo(SCHEMA), []

        class Steer(Visitor):
            def enter_argument(self, node, *_):
                if not is_non_null_type(types.get_input_type()) and steering.drops(node.name.value):
                    return REMOVE
                names.append(node.name.value)
                return None

            enter_object_field = enter_argument

            def enter_list_value(self, node, *_):
                lines = SOME_LINES.get(get_named_type(types.get_input_type()).name)
                return parse_value(lines) if lines and not node.values and steering.steers() else None

            def leave_selection_set(self, node, *_):
                if is_abstract_type(types.get_parent_type()):
                    return SelectionSetNode(selections=(*node.selections, ITS_TYPE))
                refusable = "userErrors" in types.get_parent_type().fields
                return SelectionSetNode(selections=(*node.selections, REFUSED)) if refusable else None

            def leave_string_value(self, node, *_):
                return StringValueNode(value=steering.value(names[-1], node.value))

            def leave_int_value(self, node, *_):
                return IntValueNode(value=str(steering.value(names[-1], int(node.value))))

        return print_ast(visit(parse(document), TypeInfoVisitor(types, Steer())))


@schemathesis.hook
def before_call(context, case, kwargs):
    steering = Steering(case)
    valid = case.meta.generation.mode.is_positive
    if valid and case.headers:  # Any that it invents is one that the caller is not in.
        case.headers.pop("Tirada-Campaign", None)
    if is_graphql(case):
        case.body = steering.graphql(case.body) if valid else case.body
        return
    if isinstance(case.body, dict) and isinstance(case.body.get("url"), str):
        case.body["url"] = VALUES["url"][0] if valid else ""
    if case.operation.label == "DELETE /v1/campaign" and (case.query or {}).get("name"):
        case.query["name"] = "Another campaign" if valid else case.query["name"]
    if (fixed := VALUES.get(f"{case.operation.label} example")) is not None:
        given = case.body if isinstance(case.body, dict) else {}
        case.body = fixed | {name: each for name, each in given.items() if is_id(each)}
        case.media_type = "application/json"
        for name in ("Idempotency-Key", "Tirada-On-Behalf-Of"):
            case.headers.pop(name, None)
        return
    if valid and (file := VALUES.get(f"{case.path} body")) and steering.steers():
        spoiled = steering.spoiled(file[0])
        case.body = json.loads(spoiled) if case.media_type == "application/json" else spoiled
        return
    example = case.meta.phase.name == "examples"
    steering.firmness = 1 if example or not valid else steering.firmness
    if case.path_parameters:
        case.path_parameters = {
            name: steering.value(name, value) for name, value in case.path_parameters.items()
        }
    if example and isinstance(case.body, dict):
        case.body = json.loads(
            re.sub(WORD, lambda word: VALUES.get(word[0], ["0" * 24])[0], json.dumps(case.body))
        )
    elif valid and not example:
        if isinstance(case.body, dict):
            content = case.operation.definition.raw["requestBody"]["content"]
            case.body = steering.json("", case.body, content[case.media_type]["schema"])
        if case.query:
            case.query = {name: steering.value(name, value) for name, value in case.query.items()}
        if case.headers and steering.drops("Idempotency-Key"):
            case.headers.pop("Idempotency-Key", None)


@schemathesis.hook
def after_call(context, case, response):
    accepted = response.status_code < 300
    if is_graphql(case):
        accepted = "errors" not in response.json() and b'"refused":[{' not in response.content
    with Path(os.environ["FUZZ_LOG"]).open("a") as log:
        in_play = b'"event":{' in response.content and b'"characterIds":["' in response.content
        print(json.dumps([case.operation.label, accepted, in_play]), file=log)


@schemathesis.hook
def filter_failure(context, failure, case, response):
    """Schemathesis takes every GraphQL error for a failure. Those that blame the caller are the contract."""
    if not (is_graphql(case) and hasattr(failure, "errors")):
        return True
    fair = FAIR_ERRORS if case.meta.generation.mode.is_positive else {*FAIR_ERRORS, "BAD_REQUEST"}
    return any(error["extensions"]["code"] not in fair for error in failure.errors)


@schemathesis.check
def graphql_data_conformance(context, response, case):
    """The reference executor, resolving from the answer itself, must give that same answer."""
    if is_graphql(case) and "errors" not in (answer := response.json()):
        again = execute_sync(
            SCHEMA,
            parse(case.body),
            answer["data"],
            field_resolver=lambda source, info, **_: source[info.path.key],
        )
        assert not again.errors, again.errors
        assert again.data == answer["data"]

"""The committed OpenAPI description, and holding an answer to it."""

import json
from functools import cache, reduce
from pathlib import Path

from jsonschema import Draft202012Validator

DESCRIPTION = json.loads((Path(__file__).parents[3] / "schema" / "openapi.json").read_text(encoding="utf-8"))
OPERATIONS = {
    operation["operationId"]: operation | {"method": method.upper(), "path": path}
    for path, methods in DESCRIPTION["paths"].items()
    for method, operation in methods.items()
}


def resolved(node):
    return reduce(dict.__getitem__, node["$ref"].split("/")[1:], DESCRIPTION) if "$ref" in node else node


@cache
def _closed_components():
    """Clients must let unknown fields pass, but this release may send none."""
    schemas = DESCRIPTION["components"]["schemas"]
    closed = {
        name: each | {"additionalProperties": False} for name, each in schemas.items() if "anyOf" not in each
    }
    return {"schemas": schemas | closed}


def validate(value, schema):
    Draft202012Validator(schema | {"components": _closed_components()}).validate(value)


def assert_described(name, response):
    """That the operation declares this status, these headers and this body."""
    declared = resolved(OPERATIONS[name]["responses"][str(response.status_code)])
    required = [header for header, about in declared["headers"].items() if resolved(about).get("required")]
    assert [header for header in required if header not in response.headers] == []
    if "content" not in declared:
        assert not response.content
        return
    media = response.headers["content-type"].partition(";")[0]
    schema = declared["content"][media]["schema"]
    if schema.get("format") != "binary":
        validate(response.json(), schema)

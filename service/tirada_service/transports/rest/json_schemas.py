"""The JSON Schemas of inputs and results, which share one set of named components."""

from datetime import datetime
from enum import Enum
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from tirada_rules.text import Text
from tirada_service.engine.inputs import Input
from tirada_service.shapes import (
    FieldType,
    ResultField,
    description_of,
    implementations_of,
    json_fields_of,
    public_name,
    value_descriptions,
)

Schema = dict[str, Any]

_PLACE = "#/components/schemas/"
_SCALARS: dict[type, Schema] = {
    str: {"type": "string"},
    Text: {"type": "string"},
    int: {"type": "integer"},
    float: {"type": "number"},
    bool: {"type": "boolean"},
    datetime: {"type": "string", "format": "date-time"},
}
_COMMON_FIELDS = ("dice", "secret", "ifVersion", "actorLabel", "idempotencyKey")


class Components:
    """Gives the schema of a type, and keeps the named schemas that it refers to."""

    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}
        self._owners: dict[str, type] = {}

    def of_input(self, model: type[Input]) -> Schema:
        """Spelled out, since a route takes some of its fields from outside the body."""
        components = self

        class Generator(_InputSchemas):
            def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
                components.of_result(FieldType(schema["cls"]))
                return super().enum_schema(schema)

        schema = model.model_json_schema(ref_template=_PLACE + "{model}", schema_generator=Generator)
        for name, nested in schema.pop("$defs", {}).items():
            if "enum" not in nested:
                self.named(name, nested)
        return schema

    def of_result(self, kind: FieldType) -> Schema:
        schema = dict(_SCALARS[kind.base]) if kind.base in _SCALARS else self._named(kind.base)
        schema = {"type": "array", "items": schema} if kind.many else schema
        return _or_null(schema) if kind.nullable else schema

    def of_fields(self, parts: tuple[ResultField, ...], description: str) -> Schema:
        """Every part is always there, if only as null. Later releases may add others."""
        properties = {
            part.name: self.of_result(part.type) | {"description": part.description} for part in parts
        }
        return {
            "type": "object",
            "description": description,
            "properties": properties,
            "required": list(properties),
        }

    def named(self, name: str, schema: Schema) -> Schema:
        if self.schemas.setdefault(name, schema) != schema:
            raise TypeError(f"Two types are called {name}.")
        return {"$ref": _PLACE + name}

    def _named(self, cls: type) -> Schema:
        name = public_name(cls)
        if name not in self._owners:
            self._owners[name] = cls  # Before its parts, one of which may be of this same class.
            self.named(name, self._spelled_out(cls))
        elif self._owners[name] is not cls:
            raise TypeError(f"Two types are called {name}.")
        return {"$ref": _PLACE + name}

    def _spelled_out(self, cls: Any) -> Schema:
        if issubclass(cls, Enum):
            return _enum(cls)
        if kinds := implementations_of(cls):
            return {"description": description_of(cls), "anyOf": [self._named(kind) for kind in kinds]}
        return self.of_fields(json_fields_of(cls), description_of(cls))


class _InputSchemas(GenerateJsonSchema):
    """Pydantic's schemas, in reading order and without what says nothing."""

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return _or_null(self.generate_inner(schema["schema"]))

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        made = super().model_schema(schema)
        made.pop("title", None)
        fields = made["properties"]
        for name in _COMMON_FIELDS:
            if name in fields:
                fields[name] = fields.pop(name)
        for each in (made, *fields.values()):
            if "description" in each:
                each["description"] = description_of(each["description"])
            if each.get("default", ...) is None:
                del each["default"]
        return made


def _enum(enum: Any) -> Schema:
    schema = {
        "type": "string",
        "description": description_of(enum),
        "enum": [member.value for member in enum],
    }
    described = {enum[name].value: text for name, text in value_descriptions(enum).items()}
    return schema | ({"x-enumDescriptions": described} if described else {})


def _or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [schema, {"type": "null"}]}


def without_null(schema: Schema) -> Schema:
    """For a parameter, which is left out instead."""
    if "anyOf" in schema:
        return {**{key: value for key, value in schema.items() if key != "anyOf"}, **schema["anyOf"][0]}
    return schema | {"type": schema["type"][0]} if isinstance(schema.get("type"), list) else dict(schema)

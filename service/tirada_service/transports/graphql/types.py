"""Strawberry's types, made from the inputs and results that the actions declare."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from enum import Enum
from functools import cache
from typing import Any, Optional

import strawberry
from pydantic.fields import FieldInfo
from strawberry.annotation import StrawberryAnnotation
from strawberry.types.arguments import StrawberryArgument
from strawberry.types.field import StrawberryField

from tirada_rules.refusals import Fault
from tirada_rules.text import Text
from tirada_service.engine.declaration import Action, Operation, Payload
from tirada_service.engine.inputs import Input
from tirada_service.shapes import (
    FieldType,
    description_of,
    field_type,
    fields_of,
    implementations_of,
    interfaces_of,
    is_id,
    public_name,
    value_descriptions,
)
from tirada_service.transports.graphql.resolvers import Resolver

_USER_ERRORS = (
    "Why it was refused. If there are any, nothing has changed and the rest of the payload is null."
)
_ROOTS = {
    Operation.QUERY: "Reading. It changes nothing.",
    Operation.MUTATION: "Acting. A refusal is a `userErrors` entry, and changes nothing.",
    Operation.SUBSCRIPTION: "Following what happens, over a WebSocket with the `graphql-transport-ws` protocol.",
}


class OutputTypes:
    """The types that some actions answer with, each made once."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._actions = sorted(actions, key=lambda action: action.name)  # They come in the order of imports.
        self._made: dict[type, type] = {}

    def root(self, operation: Operation) -> type:
        fields = {
            action.name: self._action_field(action)
            for action in self._actions
            if action.operation is operation and action.parent is None
        }
        root = _with_fields(type(operation.name.title(), (), {}), fields)
        made: type = strawberry.type(root, description=_ROOTS[operation])
        return made

    def implementations(self) -> list[type]:
        """Of the interfaces met so far. Strawberry finds only the types that some field names."""
        found: dict[type, type] = {}
        while missing := [cls for met in self._made for cls in implementations_of(met) if cls not in found]:
            found |= {cls: self._type_of(cls) for cls in missing}
        return list(found.values())

    def _type_of(self, cls: type) -> type:
        if cls in self._made:
            return self._made[cls]
        interfaces = tuple(self._type_of(interface) for interface in interfaces_of(cls))
        # Kept before its fields are made, since they may lead back to it.
        made = self._made[cls] = type(public_name(cls), interfaces, {})
        declare = strawberry.interface if implementations_of(cls) else strawberry.type
        declare(_with_fields(made, self._fields(cls)), description=description_of(cls))
        return made

    def _fields(self, cls: type) -> dict[str, StrawberryField]:
        fields = {}
        refusable = issubclass(cls, Payload)
        for field in fields_of(cls):
            always = field.attribute == "warnings"
            declared = replace(field.type, nullable=field.type.nullable or (refusable and not always))
            resolver = Resolver(
                field.attribute,
                declared.base,
                when_refused=(lambda _: ()) if always else None,
                waits=field.waits,
            )
            annotation = _annotation(field.attribute, declared, self._type_of)
            fields[field.name] = _field(resolver, annotation, field.description)
        if refusable:
            errors = _annotation("", FieldType(Fault, many=True), self._type_of)
            resolver = Resolver(None, Fault, when_refused=lambda refused: refused.faults)
            fields["userErrors"] = _field(resolver, errors, _USER_ERRORS)
        return fields | {
            action.name: self._action_field(action) for action in self._actions if action.parent is cls
        }

    def _action_field(self, action: Action) -> StrawberryField:
        declared = field_type(action.result)
        if action.operation is Operation.MUTATION:
            # So that an error in one mutation never hides the results of others that were committed.
            declared = replace(declared, nullable=True)
        refusable = issubclass(declared.base, Payload)
        resolver = Resolver(
            None, declared.base, waits=True, action=action, wrapped=_wraps(action), refusable=refusable
        )
        attribute = "_ids" if action.name.endswith("Ids") else action.name
        annotation = _annotation(attribute, declared, self._type_of)
        return _field(resolver, annotation, action.description, _arguments(action))


@cache
def _input_type(model: type[Input]) -> type:
    namespace: dict[str, Any] = {"__annotations__": {}}
    for name, field in _in_reading_order(model):
        namespace["__annotations__"][name] = _annotation(name, field_type(field.annotation), _input_type)
        described = description_of(field.description or "")
        default = {} if field.is_required() else {"default": _default(field)}
        namespace[name] = strawberry.field(name=field.alias, description=described, **default)
    made: type = strawberry.input(type(model.__name__, (), namespace), description=description_of(model))
    return made


def _in_reading_order(model: type[Input]) -> list[tuple[str, FieldInfo]]:
    """What an action is about comes before what every action takes."""
    last = ("dice", "secret", "actor_label", "idempotency_key")
    return sorted(model.model_fields.items(), key=lambda item: last.index(item[0]) if item[0] in last else -1)


def _default(field: FieldInfo) -> Any:
    return strawberry.UNSET if field.default is None else field.default


@cache
def _enum_type(enum: type[Enum]) -> type[Enum]:
    made: type[Enum] = strawberry.enum(enum, description=description_of(enum))
    for value in made.__strawberry_definition__.values:  # type: ignore[attr-defined]
        value.description = value_descriptions(enum).get(value.name)
    return made


def _annotation(attribute: str, declared: FieldType, composite: Callable[[Any], type]) -> Any:
    base = declared.base
    if base is Text:
        base = str
    elif base is str and is_id(attribute):
        base = strawberry.ID
    elif issubclass(base, Enum):
        base = _enum_type(base)
    elif base not in (str, int, float, bool, datetime):
        base = composite(base)
    base = list[base] if declared.many else base  # type: ignore[valid-type]
    return Optional[base] if declared.nullable else base  # noqa: UP045


def _wraps(action: Action) -> bool:
    """An input named `…Input` is the one argument `input`. Any other lends its fields as the arguments."""
    return action.input.__name__.endswith("Input") and action.input is not Input


def _arguments(action: Action) -> list[StrawberryArgument]:
    if _wraps(action):
        whole = StrawberryAnnotation(_input_type(action.input))
        return [StrawberryArgument("input", None, whole, description=description_of(action.input))]
    return [
        StrawberryArgument(
            name,
            field.alias,
            StrawberryAnnotation(_annotation(name, field_type(field.annotation), _input_type)),
            description=description_of(field.description or ""),
            default=strawberry.UNSET if field.is_required() else _default(field),
        )
        for name, field in action.input.model_fields.items()
        if name != action.parent_id
    ]


def _field(
    resolver: Resolver, annotation: Any, description: str, arguments: Iterable[StrawberryArgument] = ()
) -> StrawberryField:
    """Strawberry only describes it. Its value comes from a plan, which finds the resolver in the metadata."""
    field: StrawberryField = strawberry.field(
        graphql_type=annotation, description=description, metadata={Resolver: resolver}
    )
    field.arguments = list(arguments)
    return field


def _with_fields(cls: type, fields: dict[str, StrawberryField]) -> type:
    for name, field in fields.items():
        field.graphql_name = name
        setattr(cls, name, field)
    return cls

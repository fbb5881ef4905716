"""Where each field's value comes from: an attribute of its parent, or an action."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import strawberry
from graphql import GraphQLField, get_argument_values
from graphql.execution.values import VariableValues

from tirada_rules.refusals import Refusal
from tirada_rules.text import Language, Text
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Action, Refused
from tirada_service.transports.http.error_log import note_refusal


@dataclass(frozen=True, slots=True)
class Resolver:
    """How one field of the schema gets its value."""

    attribute: str | None
    base: type
    """The class that is declared for the value, or for each entry of a list."""
    when_refused: Callable[[Refused], object] | None = None
    """For a field of a payload that is not null after a refusal."""
    waits: bool = False
    """Whether it is an action or an `async` property, so that its value comes from `act`."""
    action: Action | None = None
    wrapped: bool = False
    """Whether the action's input is the one argument `input`."""
    refusable: bool = False
    """Whether a refusal of the action is an answer, rather than an error."""

    def read(self, parent: Any, language: Language) -> Any:
        if type(parent) is Refused:
            return self.when_refused(parent) if self.when_refused else None
        if self.attribute is None:
            return ()  # The `userErrors` of what went ahead.
        value = getattr(parent, self.attribute)
        return value[language] if self.base is Text and value is not None else value

    async def act(self, caller: Caller, parent: Any, arguments: Mapping[str, Any]) -> Any:
        if type(parent) is Refused:
            return None
        if self.action is None:
            return await self.read(parent, caller.language)
        try:
            return await self.action(caller, arguments["input"] if self.wrapped else arguments, parent)
        except Refusal as refusal:
            note_refusal(refusal, caller)
            if not self.refusable:
                raise
            return Refused(refusal.faults)


def resolver_of(field: GraphQLField) -> Resolver | None:
    """None for the fields of introspection."""
    definition = field.extensions.get("strawberry-definition")
    return definition.metadata[Resolver] if definition else None


def strawberry_resolver(
    resolver: Resolver, result: Any, arguments: dict[str, tuple[Any, Any]]
) -> Callable[..., Any]:
    """A function with the signature from which Strawberry learns the field's type and arguments.

    Requests are served from plans (see `execution`). These give the same answers through graphql-core's own
    `execute`, which the tests hold the plans to.
    """

    def resolve(root: Any, info: strawberry.Info, **_: Any) -> Any:
        if resolver.action is None:
            return resolver.read(root, info.context.language)
        # Strawberry has turned the arguments into its own classes, and actions take plain values.
        raw = info._raw_info
        field = raw.parent_type.fields[raw.field_name]
        given = get_argument_values(field, raw.field_nodes[0], VariableValues({}, info.variable_values))
        return resolver.act(info.context, root, given)

    parameter = inspect.Parameter
    signature = [
        parameter("root", parameter.POSITIONAL_OR_KEYWORD),
        parameter("info", parameter.POSITIONAL_OR_KEYWORD, annotation=strawberry.Info),
        *(
            parameter(
                name,
                parameter.KEYWORD_ONLY,
                annotation=annotation,
                default=parameter.empty if default is ... else default,
            )
            for name, (annotation, default) in arguments.items()
        ),
    ]
    resolve.__signature__ = inspect.Signature(signature, return_annotation=result)  # type: ignore[attr-defined]
    return resolve

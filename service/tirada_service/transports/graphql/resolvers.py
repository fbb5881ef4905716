"""Where each field's value comes from: an attribute of its parent, or an action."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from graphql import GraphQLField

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

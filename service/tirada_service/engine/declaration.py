"""Each action is declared once: who may call it, its route, its input and its result. Transports read the declarations.

The function's name is the operation's, and its docstring is the description.
"""

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from tirada_rules.refusals import Fault
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.joining import join
from tirada_service.engine.access.roles import Access
from tirada_service.engine.errors.validation import refusal_of
from tirada_service.engine.inputs import Input
from tirada_service.engine.routes import Route
from tirada_service.shapes import description_of

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])
S = TypeVar("S", bound=Callable[..., AsyncGenerator[Any]])

_SHORT_BYTES = 200
"""Reading an input this short costs less than metering it would."""


class Operation(Enum):
    QUERY = auto()
    MUTATION = auto()
    SUBSCRIPTION = auto()


class Payload:
    """A result that a refusal can take the place of. GraphQL adds `userErrors`, and makes the rest nullable."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Refused:
    """What stands for a payload after a refusal."""

    faults: tuple[Fault, ...]


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    description: str
    operation: Operation
    access: Access
    input: type[Input]
    result: Any
    """Its annotation."""
    run: Callable[[Caller, Any], Any]
    route: Route | None = None
    """None for a subscription, and for a query that has its route under another declaration."""
    admits: bool = False
    """Whether `run` checks access itself, within its transaction."""
    parent: type | None = None
    """For a query that is a field of another result: that result's class."""
    parent_id: str | None = None
    """The field of the input that takes the parent's id."""

    async def __call__(self, caller: Caller, given: Mapping[str, Any] | bytes, parent: Any = None) -> Any:
        """The result, or for a subscription its stream. `given` is parsed fields, or strictly typed JSON."""
        if parent is not None:
            caller = caller.successor or caller
            if self.parent_id and not isinstance(given, bytes):
                given = {**given, to_camel(self.parent_id): parent.identity()}
        elif self.operation is Operation.MUTATION:
            caller.start_afresh()
        work.require_some_left()
        try:
            short = isinstance(given, bytes) and len(given) < _SHORT_BYTES
            input = (
                self._validated(given, caller) if short else await work.run(self._validated, given, caller)
            )
        except ValidationError as error:
            await self.access.admit(caller)
            raise refusal_of(error) from None
        if not self.admits or self.access.manages:
            await self.access.admit(caller)
        if caller.on_behalf_of is not None and self.operation is Operation.MUTATION:
            await join(caller, getattr(input, "actor_label", None))
        result = self.run(caller, input)
        return result if self.operation is Operation.SUBSCRIPTION else await result

    def _validated(self, given: Mapping[str, Any] | bytes, caller: Caller) -> Input:
        if isinstance(given, bytes):
            return self.input.model_validate_json(given, strict=True, context=caller.budget.limits)
        return self.input.model_validate(given, context=caller.budget.limits)


ACTIONS: list[Action] = []


def operation_name(function: Callable[..., Any]) -> str:
    first, *rest = function.__name__.split("_")
    return first + "".join(word.title() for word in rest)


def declare(
    function: Callable[..., Any],
    operation: Operation,
    access: Access,
    route: Route | None,
    *,
    result: Any = None,
    run: Callable[[Caller, Any], Any] | None = None,
    name: str | None = None,
    parent: type | None = None,
    parent_id: str | None = None,
) -> None:
    hints = get_type_hints(function)
    input = hints[list(inspect.signature(function).parameters)[1]]
    action = Action(
        name=name or operation_name(function),
        description=description_of(function),
        operation=operation,
        access=access,
        input=input,
        result=result or hints["return"],
        run=run or function,
        route=route,
        admits=run is not None,
        parent=parent,
        parent_id=parent_id,
    )
    ACTIONS.append(action)


def query(
    access: Access,
    route: Route | None,
    *,
    on: type | None = None,
    name: str | None = None,
    parent_id: str | None = None,
) -> Callable[[F], F]:
    """Declare `async def name(caller, input) -> Result`, at the root or as a field `on` another result."""

    def register(function: F) -> F:
        declare(function, Operation.QUERY, access, route, name=name, parent=on, parent_id=parent_id)
        return function

    return register


def mutation(access: Access, route: Route) -> Callable[[F], F]:
    """Declare a mutation that makes no event. One that does is an `event_mutation`."""

    def register(function: F) -> F:
        declare(function, Operation.MUTATION, access, route)
        return function

    return register


def subscription(access: Access) -> Callable[[S], S]:
    def register(function: S) -> S:
        yielded = get_args(get_type_hints(function)["return"])[0]
        declare(function, Operation.SUBSCRIPTION, access, None, result=yielded)
        return function

    return register


def action_of(name: str, parent: type | None = None) -> Action:
    return next(action for action in ACTIONS if (action.name, action.parent) == (name, parent))

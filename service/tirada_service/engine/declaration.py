"""Each action is declared once: who may call it, its route, its input and its result. Transports read the declarations.

The function's name is the operation's, and its docstring is the description.
"""

import inspect
from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, TypeVar, get_args, get_type_hints

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from tirada_rules.refusals import Fault
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.delegation import HEADER
from tirada_service.engine.access.joining import join
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.errors.request_errors import forbidden
from tirada_service.engine.errors.validation import refusal_of
from tirada_service.engine.inputs import Input
from tirada_service.model.records import GameSystem, Role
from tirada_service.shapes import description_of

F = TypeVar("F", bound=Callable[..., Awaitable[Any]])
S = TypeVar("S", bound=Callable[..., AsyncGenerator[Any]])

_SHORT_BYTES = 200
"""Reading an input this short costs less than metering it would."""


@dataclass(frozen=True, slots=True)
class Access:
    """Who may call an action."""

    role: Role | None
    """The least role that a token must have."""
    tokenless: bool = False
    """Whether it also serves callers with no token."""
    system: GameSystem | None = None
    manages: bool = False
    """Whether it is about tokens, members, webhooks, erasing or the campaign's end, which no delegate token touches."""
    personal: bool = False
    """Whether it is about the caller's account, which nobody acts for. Only with a `role` does it need a campaign."""
    sheet_keepers: bool = False
    """Whether a player may call it too, where players keep their own sheets."""
    joins: bool = True
    """Whether, as a mutation, it first makes a member of a person whom a delegate names for the first time."""

    def role_at(self, seat: Seat) -> Role | None:
        return (
            Role.PLAYER if self.sheet_keepers and seat.campaign.house_rules.players_keep_sheets else self.role
        )

    async def admit(self, caller: Caller) -> None:
        if self.personal:
            if caller.on_behalf_of is not None:
                raise forbidden(
                    f"Esto no se hace en nombre de otro. Quita {HEADER}.",
                    f"This is not done on behalf of another. Leave out {HEADER}.",
                )
            if self.role is None and caller.is_admin:
                return
            if self.role is None and caller.has_account:
                await caller.account()
                return
        if caller.token is not None or not self.tokenless:
            seat = await caller.seat()
            seat.require(self.role_at(seat), self.system)
            if self.manages:
                seat.require_no_delegate()


ANYONE = Access(None, tokenless=True)
PERSON = Access(None, tokenless=True, personal=True)
ACCOUNT = Access(None, personal=True)
MEMBER = Access(Role.OBSERVER)
PLAYER = Access(Role.PLAYER)
ROLLER = Access(Role.PLAYER, tokenless=True)
GM = Access(Role.GM)
SHEET_KEEPER = Access(Role.GM, sheet_keepers=True)
MANAGER = Access(Role.GM, manages=True)
TOKEN_HOLDER = Access(Role.OBSERVER, manages=True)


@dataclass(frozen=True)
class Route:
    """Where an action is in REST."""

    line: str
    """The method and the path, such as `PUT /v1/catalog/{item}/price`. Each parameter is a field of the input."""
    example: Mapping[str, Any] = field(default_factory=dict)
    """An input that works. A value such as `CHARACTER_ID` is for the reader to replace."""
    _: KW_ONLY
    status: int = 200
    location: str | None = None
    """The path of what was made, as a format of the result's parts: `/v1/jobs/{0.job.id}`."""
    spread: str | None = None
    """A part of the result whose own parts are lifted to the top level."""
    etag: bool = False
    id_field: str = "id"
    """The field that `{id}` in the path stands for. All the routes of one path must name its parameter alike."""
    file: bool = False
    """Whether the body or the answer is a file, for which `rest/` has a handler."""

    @cached_property
    def method(self) -> str:
        return self.line.partition(" ")[0]

    @cached_property
    def path(self) -> str:
        return self.line.partition(" ")[2]

    @cached_property
    def has_body(self) -> bool:
        """Whether what the path lacks of the input is a JSON body, and not the query."""
        return self.method not in ("GET", "DELETE")


class Operation(Enum):
    QUERY = auto()
    MUTATION = auto()
    SUBSCRIPTION = auto()


class Payload:
    """A result that a refusal can take the place of. GraphQL adds `userErrors`, and makes the rest nullable."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Elsewhere:
    """A result that may be of another campaign than the request's."""

    _reader: Caller | None = field(default=None, kw_only=True)


def reader_of(result: object, caller: Caller) -> Caller:
    """As whom the fields of a result are read, and all that lies beneath them."""
    return result._reader or caller if isinstance(result, Elsewhere) else caller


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
        mutates = self.operation is Operation.MUTATION
        if parent is not None:
            if self.parent_id and not isinstance(given, bytes):
                given = {**given, to_camel(self.parent_id): parent.identity()}
        elif mutates:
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
        if not self.admits or self.access.manages or self.access.personal:
            await self.access.admit(caller)
        if caller.on_behalf_of is not None and mutates and self.access.joins:
            await join(caller, getattr(input, "actor_label", None))
        if self.operation is Operation.SUBSCRIPTION:
            return self.run(caller, input)
        result = await self.run(caller, input)
        if caller.seated and mutates:
            caller.start_afresh()  # The fields of its payload must find the items that it has just added.
        return result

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

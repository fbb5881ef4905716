"""Running a plan.

A general executor treats every field as one that may wait or fail, and that costs several times what a
roll does. Here only actions and `async` properties wait. What they return is plain data, which is copied out in one
pass.

The answers are graphql-core's, with one difference that the specification allows. Where several fields
that wait fail beneath one null, graphql-core cancels the rest at the first, and we report them all.
"""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Coroutine
from contextlib import aclosing
from functools import cached_property
from math import isfinite
from types import SimpleNamespace
from typing import Any

import orjson
from graphql import GraphQLError, GraphQLSchema, OperationType, get_named_type, is_leaf_type

from tirada_rules.refusals import Refusal
from tirada_rules.text import Language, Text
from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import Operation, Refused, reader_of
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode, over_limit
from tirada_service.engine.inputs import KeyedInput
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.pages import Edge
from tirada_service.shapes import field_type, public_name
from tirada_service.store.redis.outages import is_outage
from tirada_service.transports.graphql.documents import Prepared
from tirada_service.transports.graphql.plans import FieldStep, outline
from tirada_service.transports.http.error_log import logged_error
from tirada_service.transports.http.idempotency import key_of_alias
from tirada_service.transports.http.shared_answers import shared_answer

Path = tuple["Path", str | int] | None
"""A place in the answer: its parent's, and a key or an index. Only an error needs it as a list."""
Answer = dict[str, Any]

# Lists that are not paged have no size that a document shows, so what is answered is counted too.
_VALUES_PER_NODE = 10
_CHARACTERS_PER_VALUE = 64
_VALUES_PER_ERROR = 100
_ACTIONS_AT_ONCE = 4


class _PropagatedNull(Exception):
    """An error is in `errors` already, and the nearest field above it that can be null must be."""


def encoded(answer: object) -> bytes:
    return orjson.dumps(answer, option=orjson.OPT_UTC_Z)


def error_entry(error: Exception, caller: Caller) -> dict[str, Any]:
    """An entry of `errors`. Nothing of an unexpected error is told."""
    if isinstance(error, GraphQLError):
        return {**error.formatted, "extensions": {"code": RequestErrorCode.BAD_REQUEST}}
    if isinstance(error, Refusal):
        message = " ".join(fault.message[caller.language] for fault in error.faults)
        return {"message": message, "extensions": {"code": error.code}}
    failure = logged_error(error, caller)
    return {"message": failure.message[caller.language], "extensions": {"code": failure.code}}


class Execution:
    def __init__(
        self, schema: GraphQLSchema, prepared: Prepared, caller: Caller, idempotency_key: str | None = None
    ) -> None:
        """`idempotency_key` is the request's, for mutations whose input has none."""
        self._idempotency_key = idempotency_key
        self._committed: Any = None
        """The payload whose fields are being answered, if its mutation was committed."""
        self._schema, self._prepared, self._caller = schema, prepared, caller
        self._language = caller.language
        self._errors: list[dict[str, Any]] = []
        self._room = caller.settings.max_graphql_nodes * _VALUES_PER_NODE
        self._unqueued = _ACTIONS_AT_ONCE
        """How many more actions may start without queueing."""
        self._halt: Exception | None = None
        """Why no more actions are started."""
        self._known: dict[tuple[int, str], tuple[Any, Any]] = {}
        """What aliases have read, each with its parent, so that no other object can take that id."""

    async def answer(self) -> Answer:
        """Of a query, or of a mutation, whose fields run one after another."""
        steps, caller = self._prepared.steps, self._caller
        data: Answer | None
        try:
            if self._prepared.type is OperationType.MUTATION:
                # All but `__typename` can be null, so nothing hides what was committed.
                data = {
                    step.key: await self._mutation(step) if step.waits else step.owner.name for step in steps
                }
            else:
                data = await self._object(steps, None, None, caller)
        except _PropagatedNull:
            data = None
        if caller.token is not None and not caller.verified and not self._errors:
            await caller.seat()  # A wrong token is refused even where nothing needed one.
        return self._with_errors(data)

    async def answers(self) -> AsyncGenerator[bytes]:
        """Of a subscription, as JSON."""
        (step,), flights = self._prepared.steps, self._caller.service.feed.flights
        assert step.resolver, "introspection cannot be subscribed to"
        given = step.arguments(self._prepared.variables)
        stream = await step.resolver.act(self._caller, None, given)
        selected = outline(step) if step.resolver.base is field_type(Edge[Event]).base else None
        form = selected and f"{selected}{given | {'after': None}}"

        def answer_to(event: Event) -> Awaitable[bytes]:
            return self._next_answer(step, Edge(event))

        async with aclosing(stream):
            async for value in stream:
                work.begin_again()
                await work.pace()
                if form is None:
                    yield await self._next_answer(step, value)
                else:
                    yield await shared_answer(
                        flights, value.node, form, answer_to, with_characters=step.waits_beneath
                    )

    async def _next_answer(self, step: FieldStep, value: Any) -> bytes:
        """Each has the limits of a whole request."""
        self._caller.begin_again()
        self._errors, self._halt, self._unqueued = [], None, _ACTIONS_AT_ONCE
        self._room, path = self._caller.settings.max_graphql_nodes * _VALUES_PER_NODE, (None, step.key)
        try:
            answer = await self._complete_waiting(step, value, path, self._caller)
        except Exception as error:
            self._report(error, step, path)
            answer = None
        return encoded(self._with_errors(None if answer is None and step.required else {step.key: answer}))

    async def _mutation(self, step: FieldStep) -> Any:
        try:
            return await self._field(step, None, None, self._caller)
        finally:
            self._committed = None

    def _with_errors(self, data: Answer | None) -> Answer:
        return {"data": data, "errors": self._errors} if self._errors else {"data": data}

    async def _object(self, steps: list[FieldStep], parent: Any, path: Path, caller: Caller) -> Answer:
        """Fields that wait do so together, so that their reads share a round trip."""
        values = await _together([self._field(step, parent, path, caller) for step in steps if step.waits])
        answer = {
            step.key: values.pop(0) if step.waits else await self._field(step, parent, path, caller)
            for step in steps
        }
        if self._errors and any(step.required and answer[step.key] is None for step in steps):
            raise _PropagatedNull
        return answer

    async def _field(self, step: FieldStep, parent: Any, path: Path, caller: Caller) -> Any:
        """Null if it fails, even where it cannot be: `_object` sees to that, once all its fields have ended."""
        try:
            if not step.waits:
                return self._copy([step], parent, path)[step.key]
            assert step.resolver
            if not step.resolver.waits:
                value = step.resolver.read(parent, self._language)
            elif self._unqueued:
                self._unqueued -= 1
                value = await self._act(step, parent, caller)
            else:
                value = await self._act_queued(step, parent, caller)
            return await self._complete_waiting(step, value, (path, step.key), caller)
        except Exception as error:
            self._report(error, step, (path, step.key))
            return None

    @cached_property
    def _queue(self) -> asyncio.Semaphore:
        return asyncio.Semaphore(_ACTIONS_AT_ONCE)

    async def _act_queued(self, step: FieldStep, parent: Any, caller: Caller) -> Any:
        """Hundreds of aliases go a few at a time, since what they cost is known only once they have run."""
        async with self._queue:
            await asyncio.sleep(0)
            if self._halt:
                raise self._halt.with_traceback(None)
            return await self._act(step, parent, caller)

    async def _act(self, step: FieldStep, parent: Any, caller: Caller) -> Any:
        assert step.resolver
        action, arguments = step.resolver.action, step.arguments(self._prepared.variables)
        if not action or action.operation is not Operation.MUTATION:
            return await step.resolver.act(caller, parent, arguments)
        if self._idempotency_key is not None and issubclass(action.input, KeyedInput):
            arguments = {"input": self._keyed(arguments["input"], self._idempotency_key, step.key)}
        payload = await step.resolver.act(self._caller, parent, arguments)
        stores_nothing = self._caller.token is None and action.admits  # A roll outside any campaign.
        self._committed = None if stores_nothing or type(payload) is Refused else payload
        return payload

    def _keyed(self, input: dict[str, Any], key: str, alias: str) -> dict[str, Any]:
        if input.get("idempotencyKey") is not None:
            return input
        several = sum(step.waits for step in self._prepared.steps) > 1
        return input | {"idempotencyKey": key_of_alias(key, alias) if several else key}

    def _stop_acting(self, reason: Exception) -> None:
        self._halt, self._unqueued = reason, 0

    async def _complete_waiting(self, step: FieldStep, value: Any, path: Path, caller: Caller) -> Any:
        """The answer for the value of a field that waits."""
        if value is None and not step.required:
            return None
        if value is None or not step.waits_beneath:
            answer = await work.run(self._complete, step, value, path)
            self._known.clear()
            if self._room < 0:
                raise self._too_large()
            return answer
        if step.many:
            return await _together(
                [self._entry(step, each, (path, n), caller) for n, each in enumerate(value)]
            )
        return await self._entry(step, value, path, caller)

    async def _entry(self, step: FieldStep, value: Any, path: Path, caller: Caller) -> Answer:
        return await self._object(self._steps_for(step, value, path), value, path, reader_of(value, caller))

    def _copy(self, steps: list[FieldStep], parent: Any, path: Path) -> Answer:
        """The answer for an object beneath which nothing waits. Most of an answer's time is spent in this loop."""
        answer = {}
        plain = type(parent) is not Refused
        for step in steps:
            try:
                if plain and step.attribute:
                    value = getattr(parent, step.attribute)
                elif step.resolver is None:
                    value = self._introspect(step, parent)
                elif step.repeated:
                    value = self._read_once(step, parent)
                else:
                    value = step.resolver.read(parent, self._language)
                if (cls := type(value)) is step.scalar:
                    if cls is int:
                        # Python compares numbers of up to 30 bits fastest. Larger ones are checked in full.
                        if not -1_000_000_000 < value < 1_000_000_000:
                            value = self._serialize(step, value, (path, step.key))
                    elif cls is str:
                        self._room -= len(value) // _CHARACTERS_PER_VALUE
                    elif cls is float and not isfinite(value):
                        raise self._misfit(step, (path, step.key))
                elif value is not None or step.required:
                    value = self._complete(step, value, (path, step.key))
            except Exception as error:
                if self._room < 0:  # All that the action returned is dropped, with one error.
                    raise self._too_large() from None
                self._report(error, step, (path, step.key))
                if step.required:
                    raise _PropagatedNull from None
                value = None
            answer[step.key] = value
        self._room -= len(steps)
        if self._room < 0:
            raise self._too_large()
        return answer

    def _complete(self, step: FieldStep, value: Any, path: Path) -> Any:
        """The answer for a value that must not be null. No list of the schema has entries that may be."""
        if value is None:
            raise self._misfit(step, path)
        if step.steps is None and step.steps_by_type is None:
            if step.many:
                self._room -= len(value)
                return [self._serialize(step, each, (path, n)) for n, each in enumerate(value)]
            return self._serialize(step, value, path)
        if not step.many:
            return self._copy(step.steps or self._steps_for(step, value, path), value, path)
        answers = []
        for n, each in enumerate(value):
            steps = step.steps
            if not steps or each is None:
                steps = self._steps_for(step, each, (path, n))
                self._room -= 1  # An entry of which nothing is asked takes room too.
            answers.append(self._copy(steps, each, (path, n)))
        return answers

    def _steps_for(self, step: FieldStep, value: Any, path: Path) -> list[FieldStep]:
        steps = step.steps_by_type.get(public_name(type(value))) if step.steps_by_type else step.steps
        if value is None or steps is None:
            raise self._misfit(step, path)
        return steps

    def _serialize(self, step: FieldStep, value: Any, path: Path) -> Any:
        """A scalar or an enum as graphql-core writes it."""
        declared = get_named_type(step.definition.type)
        assert is_leaf_type(declared)
        if value is None:
            raise self._misfit(step, path)
        try:
            written = declared.coerce_output_value(value)
        except GraphQLError:
            raise self._misfit(step, path) from None
        if type(written) is str:
            self._room -= len(written) // _CHARACTERS_PER_VALUE
        return written

    def _misfit(self, step: FieldStep, path: Path) -> _PropagatedNull:
        """Report a value that its field's type does not allow."""
        field, declared = f"{step.owner.name}.{step.name}", step.definition.type
        failure = RequestError(
            RequestErrorCode.INTERNAL,
            f"El valor de {field} no cabe en su tipo, {declared}.",
            f"The value of {field} does not fit its type, {declared}.",
        )
        self._report(failure, step, path)
        return _PropagatedNull()

    def _report(self, error: Exception, step: FieldStep, path: Path) -> None:
        if isinstance(error, _PropagatedNull):
            return
        # In an outage, each of twenty mutations would wait out a timeout of its own.
        if is_outage(error) or isinstance(error, work.OutOfWork):
            self._stop_acting(error)
        if not step.waits:  # A list can repeat it thousands of times.
            self._room -= _VALUES_PER_ERROR
        self._room -= len(step.nodes) - 1
        entry = error_entry(error, self._caller)
        if self._committed is not None:
            entry = _after_commit(entry, self._committed, self._language)
        self._errors.append({**_whereabouts(step, path), **entry})

    def _read_once(self, step: FieldStep, parent: Any) -> Any:
        """A field may be a whole sheet to work out, and a document can ask for it thousands of times."""
        assert step.resolver
        key = id(parent), step.name
        if (known := self._known.get(key)) is None:
            known = self._known[key] = parent, step.resolver.read(parent, self._language)
        return known[1]

    def _introspect(self, step: FieldStep, parent: Any) -> Any:
        if step.name == "__typename":
            return step.owner.name
        assert step.definition.resolve
        info = SimpleNamespace(schema=self._schema)  # All that graphql-core's resolvers read of it.
        return step.definition.resolve(parent, info, **step.arguments(self._prepared.variables))

    def _too_large(self) -> RequestError:
        what = Text("valores en la respuesta, diez por nodo", "values in the answer, ten for each node")
        failure = over_limit(
            what, self._caller.settings.max_graphql_nodes * _VALUES_PER_NODE, "max_graphql_nodes"
        )
        self._stop_acting(failure)  # A mutation whose result could not be told is not made.
        return failure


def _after_commit(entry: dict[str, Any], payload: Any, language: Language) -> dict[str, Any]:
    """An error in the answer of a mutation that did happen. LIMIT_EXCEEDED would say that it did not."""
    extensions = entry["extensions"] | {"committed": True}
    if extensions["code"] == RequestErrorCode.LIMIT_EXCEEDED:
        extensions["code"] = RequestErrorCode.ANSWER_TOO_LARGE
    if event := getattr(payload, "event", None):
        extensions["eventId"] = event.id
    done = Text(
        "La mutación se ha hecho, y solo falta parte de su respuesta.",
        "The mutation was made, and only part of its answer is missing.",
    )
    return {"message": f"{done[language]} {entry['message']}", "extensions": extensions}


def _whereabouts(step: FieldStep, path: Path) -> dict[str, Any]:
    """A `GraphQLError` would count the document's lines again for each error."""
    starts = [node.loc.start_token for node in step.nodes if node.loc]
    keys = []
    while path:
        path, key = path
        keys.append(key)
    return {
        "message": "",
        "locations": [{"line": start.line, "column": start.column} for start in starts],
        "path": keys[::-1],
    }


async def _together(fields: list[Coroutine[Any, Any, Any]]) -> list[Any]:
    if len(fields) == 1:
        return [await fields[0]]
    values = await asyncio.gather(*map(work.metered, fields), return_exceptions=True)
    for value in values:
        if isinstance(value, BaseException):
            raise value
    return values

"""GraphQL over WebSocket. Strawberry speaks the protocol; each operation gets its own caller and limits."""

import asyncio
import re
import time
from collections.abc import Awaitable
from contextlib import aclosing, suppress
from datetime import timedelta
from functools import cached_property
from typing import Any

import orjson
from graphql import GraphQLSchema, OperationType
from starlette.websockets import WebSocket
from strawberry import Schema
from strawberry.asgi import GraphQL
from strawberry.http.exceptions import WebSocketDisconnected
from strawberry.subscriptions import GRAPHQL_TRANSPORT_WS_PROTOCOL
from strawberry.subscriptions.protocols.graphql_transport_ws.handlers import (
    BaseGraphQLTransportWSHandler,
    Operation,
)

from tirada_rules.refusals import Refusal
from tirada_rules.text import Text
from tirada_service import logs, work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import RequestError, as_request_error, over_limit
from tirada_service.store.redis.clients import cancel_for_good
from tirada_service.transports.graphql.documents import Documents, InvalidRequest
from tirada_service.transports.graphql.execution import Execution, encoded, error_entry
from tirada_service.transports.graphql.over_http import parameters
from tirada_service.transports.http.bodies import parsed
from tirada_service.transports.http.gateway import Gateway, bearer_token, status_of
from tirada_service.transports.http.languages import preferred_language
from tirada_service.transports.http.origins import LOCAL_ORIGIN, origin_of

_ROUTE = "/graphql (WebSocket)"
_OWN_HEADERS = ("tirada-campaign", "tirada-on-behalf-of")
_OTHER_OPERATIONS = 100
"""How many a connection may have under way, beyond a token's subscriptions."""


class _Handler(BaseGraphQLTransportWSHandler[dict[str, Any], None]):
    view: "GraphQLOverWebSocket"

    @cached_property
    def _sending(self) -> asyncio.Lock:
        return asyncio.Lock()

    async def send_message(self, message: Any) -> None:
        try:
            async with self._sending:
                await self.websocket.send_json(message)
        except RuntimeError as error:  # Starlette's word for sending after the close.
            raise WebSocketDisconnected from error

    async def handle_message(self, message: Any) -> None:
        """The next is not read while the client has left answers unread, or while its share must wait.

        Each joins its share's queue. One message costs little, but hundreds of sockets may bring one at once.
        """
        async with self._sending:
            pass
        its_work = self.view.work_of(self.context)
        await its_work.do(self._handle_in_turn(message, its_work))

    async def _handle_in_turn(self, message: Any, its_work: work.Work) -> None:
        with suppress(work.CallerGone):  # The next message says so.
            await its_work.wait()
        if isinstance(message, dict) and message.get("payload", ...) is None:
            del message["payload"]  # The protocol allows a null, and Strawberry does not.
        try:
            await super().handle_message(message)
            await asyncio.sleep(0)  # For an operation to start, and show what it costs.
        except (TypeError, AttributeError):  # Strawberry takes the shape of a message on trust.
            await self.handle_invalid_message("Failed to parse message")

    async def handle_invalid_message(self, error_message: str) -> None:
        await super().handle_invalid_message(error_message.encode()[:120].decode(errors="ignore"))

    async def handle_subscribe(self, message: Any) -> None:
        if len(self.operations) < self.view.most_operations or message["id"] in self.operations:
            await super().handle_subscribe(message)
        else:  # Strawberry's own refusal has no code.
            entry = self.view.too_many(self.context["request"], self.context["connection_params"])
            await self.send_message({"id": message["id"], "type": "error", "payload": [entry]})

    async def cleanup_operation(self, operation_id: str) -> None:
        if (operation := self.operations.pop(operation_id, None)) and operation.task:
            operation.completed = True
            cancel_for_good(operation.task)

    async def run_operation(self, operation: Operation[dict[str, Any], None]) -> None:
        try:
            await self.view.serve(operation, self.context["request"], self.context["connection_params"])
        except (WebSocketDisconnected, work.CallerGone):
            self.operations.pop(operation.id, None)


class GraphQLOverWebSocket(GraphQL[Any, None]):
    graphql_transport_ws_handler_class = _Handler

    def __init__(self, schema: Schema, documents: Documents, gateway: Gateway) -> None:
        settings = gateway.service.settings
        # A proxy that rewrites `Host` makes Tirada's own page look foreign.
        own_page = [origin_of(settings.public_url)] if settings.public_url else []
        super().__init__(
            schema,
            subscription_protocols=[GRAPHQL_TRANSPORT_WS_PROTOCOL],
            connection_init_wait_timeout=timedelta(seconds=10),
            max_subscriptions_per_connection=None,
            allowed_origins=[*settings.cors_origins, *own_page],
        )
        self.most_operations = settings.max_token_subscriptions + _OTHER_OPERATIONS
        self._schema: GraphQLSchema = schema._schema
        self._documents, self._gateway = documents, gateway

    def is_websocket_origin_allowed(self, request: WebSocket, origin: str) -> bool:
        return bool(re.fullmatch(LOCAL_ORIGIN, origin)) or super().is_websocket_origin_allowed(
            request, origin
        )

    def decode_json(self, data: str | bytes) -> object:
        try:
            return parsed(data, self._gateway.service.settings)
        except RequestError as error:
            # Strawberry then closes the socket, as for any message that it cannot read.
            raise orjson.JSONDecodeError(error.message.en, "", 0) from None

    def encode_json(self, data: object) -> str:
        return encoded(data).decode()

    async def on_ws_connect(self, context: Any) -> Any:
        context["connection_params"] = _understood(context["connection_params"])
        return await super().on_ws_connect(context)

    def work_of(self, context: dict[str, Any]) -> work.Work:
        socket, said = context["request"], context.get("connection_params", {})
        return self._gateway.work_of(_caller(self._gateway, socket, said), socket.scope)

    def too_many(self, socket: WebSocket, said: dict[str, str]) -> dict[str, Any]:
        what = Text(
            "operaciones a la vez en una conexión, cien más que las suscripciones",
            "operations at once on a connection, a hundred more than the subscriptions",
        )
        failure = over_limit(what, self.most_operations, "max_token_subscriptions")
        return error_entry(failure, _caller(self._gateway, socket, said))

    async def serve(self, operation: Operation[Any, None], socket: WebSocket, said: dict[str, str]) -> None:
        """Run one operation to its end. Whatever stops it is sent as the protocol's `error`, with its code."""
        gateway, started = self._gateway, time.perf_counter()
        logs.request_id.set(request_id := gateway.request_id({}))
        caller, status = _caller(gateway, socket, said), 200
        ending: Any = {"id": operation.id, "type": "complete"}
        its_work = gateway.work_of(caller, socket.scope)
        try:
            await its_work.do(self._run(operation, caller, its_work))
        except WebSocketDisconnected:
            raise
        except Exception as error:
            errors = error.errors if isinstance(error, InvalidRequest) else [error]
            status = (
                400 if isinstance(error, InvalidRequest | Refusal) else status_of(as_request_error(error))
            )
            ending = {
                "id": operation.id,
                "type": "error",
                "payload": [error_entry(e, caller) for e in errors],
            }
        finally:
            gateway.remember(caller)
            gateway.answered(its_work)
        gateway.observe(request_id, "WS", _ROUTE, status, started)
        await operation.send_operation_message(ending)

    async def _run(self, operation: Operation[Any, None], caller: Caller, its_work: work.Work) -> None:
        gateway = self._gateway
        await gateway.admit(caller, its_work)
        given = {
            "query": operation.query,
            "operationName": operation.operation_name,
            "variables": operation.variables,
        }
        prepared = await work.run(self._documents.prepare, *parameters(given))
        execution = Execution(self._schema, prepared, caller)
        if prepared.type is not OperationType.SUBSCRIPTION:
            await _send(operation, await execution.answer())
            return
        with await gateway.subscribing(caller):
            async with aclosing(execution.answers()) as answers:
                async for answer in answers:
                    await _send(operation, orjson.Fragment(answer))


def _send(operation: Operation[Any, None], answer: Any) -> Awaitable[None]:
    return operation.send_operation_message({"id": operation.id, "type": "next", "payload": answer})


def _understood(init: dict[str, Any]) -> dict[str, str]:
    """What matters of `connection_init`, in any letter case. A token that is not text is a wrong one."""
    nested = init.get("headers")
    return {
        name.lower(): value if isinstance(value, str) else "?"
        for name, value in {**(nested if isinstance(nested, dict) else {}), **init}.items()
        if value and name.lower() in ("authorization", "language", "accept-language", *_OWN_HEADERS)
    }


def _caller(gateway: Gateway, socket: WebSocket, said: dict[str, str]) -> Caller:
    """What `connection_init` said counts before the handshake's headers."""
    token = bearer_token(said.get("authorization") or socket.headers.get("authorization"))
    language = (
        said.get("language") or said.get("accept-language") or socket.headers.get("accept-language", "")
    )
    headers = dict(socket.scope["headers"])
    headers |= {name.encode(): said[name].encode() for name in _OWN_HEADERS if name in said}
    return gateway.caller(socket.scope, headers, token, preferred_language(language[:200]))

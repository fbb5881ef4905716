"""The live feed as server-sent events."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.requests import Request
from starlette.responses import Response

from tirada_service import work
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.declaration import MEMBER, Route, action_of
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.pages import Edge
from tirada_service.features.history.reading import FeedArguments, cursor
from tirada_service.shapes import to_json
from tirada_service.store.campaigns.history import read_acknowledged
from tirada_service.transports.http.gateway import Gateway
from tirada_service.transports.http.shared_answers import shared_answer
from tirada_service.transports.rest.declaration import FileEndpoint
from tirada_service.transports.rest.problems import error_response
from tirada_service.transports.rest.readings import from_query

EVENT_STREAM = "text/event-stream"
_HEARTBEAT_SECONDS = 15


async def _stream(caller: Caller, request: Request) -> Response:
    messages = _messages(caller, request)
    await anext(messages)
    if request.method == "HEAD":
        await messages.aclose()
    request.state.endless = True
    return EventSourceResponse(messages, ping=_HEARTBEAT_SECONDS, ping_message_factory=_heartbeat, sep="\n")


async def _messages(caller: Caller, request: Request) -> AsyncGenerator[bytes]:
    """The first is empty, and is not sent. Whatever is raised before it can still have its own status."""
    gateway: Gateway = request.state.gateway
    with await gateway.subscribing(caller):
        given = from_query(request, FeedArguments)
        if resumed := request.headers.get("last-event-id"):
            given["after"] = resumed
        if "after" not in given:
            given["after"] = await cursor(caller, Input())
        async with aclosing(await action_of("events")(caller, given)) as edges:
            await read_acknowledged(caller.store, caller.credential().campaign_id, 1, after=given["after"])
            yield b""
            # With no data it is no event. A client that is cut off before the first then has where to resume.
            yield _message(id=given["after"])
            its_work = gateway.work_of(caller, request.scope)
            with suppress(work.CallerGone):
                try:
                    while True:
                        yield await its_work.do(_next_message(caller, edges))
                except Exception as error:
                    problem = bytes(error_response(error, caller, request).body)
                    yield _message(event="problem", data=problem.decode())


async def _next_message(caller: Caller, edges: AsyncIterator[Edge[Event]]) -> bytes:
    async def message_of(event: Event) -> bytes:
        await work.pace()
        return _message(id=event.id, data=to_json(event, caller.language).decode())

    work.begin_again()
    edge = await anext(edges)
    return await shared_answer(caller.service.feed.flights, edge.node, EVENT_STREAM, message_of)


def _message(*, id: str | None = None, event: str | None = None, data: str | None = None) -> bytes:
    return ServerSentEvent(data, id=id, event=event, sep="\n").encode()


def _heartbeat() -> ServerSentEvent:
    return ServerSentEvent(comment="heartbeat", sep="\n")


ENDPOINTS = [
    FileEndpoint(
        Route("GET /v1/events/stream"),
        "eventStream",
        "The live feed, as server-sent events. Each has an event as its `data`, and that event's cursor as its `id`. "
        "It gives everything after the cursor, and then what happens next, with no gap and no repeat. With no "
        f"cursor it starts from now. A comment comes every {_HEARTBEAT_SECONDS} seconds. If the feed fails, a last "
        "message of the type `problem` says why.",
        MEMBER,
        _stream,
        FeedArguments,
        gives=(EVENT_STREAM,),
    )
]

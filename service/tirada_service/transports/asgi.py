"""The one place where the API is wired together."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from functools import partial

from starlette.middleware.cors import CORSMiddleware
from starlette.routing import BaseRoute, Route, Router, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from tirada_service.engine.service import Service
from tirada_service.features.accounts.deleting import finish_deletions
from tirada_service.settings import Settings
from tirada_service.store.archives import claims
from tirada_service.store.erasures.eraser import LEASE_SECONDS
from tirada_service.store.redis.outages import is_outage
from tirada_service.store.signing_keys import signing_keys
from tirada_service.transports.graphql import over_http
from tirada_service.transports.graphql.documents import Documents
from tirada_service.transports.graphql.over_websocket import GraphQLOverWebSocket
from tirada_service.transports.graphql.schema import schema
from tirada_service.transports.http import probes
from tirada_service.transports.http.gateway import Endpoint, Gateway, Handler
from tirada_service.transports.http.origins import LOCAL_ORIGIN
from tirada_service.transports.rest import problems, reference
from tirada_service.transports.rest.routes import ENDPOINTS
from tirada_service.transports.web import page, permalink

logger = logging.getLogger(__name__)

_METRICS_SECONDS, _SWEEP_SECONDS = 1.0, 60.0


def create_app(
    settings: Settings, *, local: bool, prepare_storage: Callable[[], Awaitable[None]] | None = None
) -> ASGIApp:
    """`local` says that only this machine can reach it, so its user may create campaigns with no key."""
    gateway = Gateway(Service(settings), local=local)
    gateway.service.store.connection.prepare = prepare_storage
    documents = Documents(schema()._schema, settings)
    graphql = over_http.GraphQLOverHttp(schema()._schema, documents)

    def plain(path: str, handlers: Mapping[str, Handler], *, rate_limited: bool = True) -> Endpoint:
        otherwise = problems.other_method(list(handlers)) if handlers else problems.no_such_route
        return Endpoint(
            gateway, path, handlers, otherwise, problems.error_response, rate_limited=rate_limited
        )

    unmetered = {"/healthz": probes.healthz, "/readyz": probes.readyz, **page.PAGES, **reference.PAGES}
    endpoints = {
        "/graphql": Endpoint(
            gateway,
            "/graphql",
            {"GET": graphql.get, "POST": graphql.post},
            over_http.other_method,
            over_http.error_response,
        ),
        "/metrics": plain("/metrics", {"GET": probes.metrics}),
        **{path: plain(path, {"GET": handler}) for path, handler in permalink.PAGES.items()},
        **{path: plain(path, {"GET": handler}, rate_limited=False) for path, handler in unmetered.items()},
        **{
            path: plain(
                path, {each.route.method: each.handler for each in ENDPOINTS if each.route.path == path}
            )
            for path in (each.route.path for each in ENDPOINTS)
        },
    }
    fixed_first = sorted(endpoints, key=lambda path: "{" in path)
    routes: list[BaseRoute] = [Route(path, endpoints[path]) for path in fixed_first]
    routes.append(WebSocketRoute("/graphql", GraphQLOverWebSocket(schema(), documents, gateway)))
    routes.append(Route("/{path:path}", plain("(no route)", {})))
    router = Router(routes, lifespan=lambda _: _running(gateway))
    cross_origin = CORSMiddleware(
        router,
        allow_origins=settings.cors_origins,
        allow_origin_regex=LOCAL_ORIGIN,
        allow_methods=sorted({each.route.method for each in ENDPOINTS}),
        allow_headers=(
            "Authorization",
            "Idempotency-Key",
            "If-None-Match",
            "Last-Event-ID",
            "Tirada-Campaign",
            "Tirada-On-Behalf-Of",
            "X-Request-Id",
        ),
        expose_headers=("Content-Disposition", "ETag", "Location", "Retry-After", "X-Request-Id"),
    )
    exact = {path: endpoint for path, endpoint in endpoints.items() if "{" not in path}

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        # Most requests come from no page and to a fixed path. They need neither CORS nor a walk down the routes.
        if scope["type"] == "http" and scope["path"] in exact and b"origin" not in dict(scope["headers"]):
            await exact[scope["path"]](scope, receive, send)
        else:
            await cross_origin(scope, receive, send)

    return app


@asynccontextmanager
async def _running(gateway: Gateway) -> AsyncIterator[dict[str, Gateway]]:
    """What it yields is in each request's `state`."""
    store, eraser = gateway.service.store, gateway.service.eraser
    chores = [
        # The first key is made now, since some rolls are proven only if it is older than they are.
        asyncio.create_task(_attempt(partial(signing_keys, store))),
        asyncio.create_task(_every(_METRICS_SECONDS, store.metrics.flush)),
        asyncio.create_task(_every(LEASE_SECONDS, eraser.resume)),
        asyncio.create_task(_every(LEASE_SECONDS, partial(finish_deletions, gateway.service))),
        asyncio.create_task(_every(_SWEEP_SECONDS, partial(claims.sweep, store))),
    ]
    gc.freeze()  # The schema and the modules live for good, and every full collection would walk them.
    gc.enable()
    try:
        yield {"gateway": gateway}
    finally:
        for chore in chores:
            chore.cancel()
        eraser.stop()
        await _attempt(store.metrics.flush)
        await store.close()
        if gateway.access_log:
            gateway.access_log.flush()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await _attempt(chore)


async def _attempt(chore: Callable[[], Awaitable[object]]) -> None:
    """What an outage keeps from being done is done the next time."""
    try:
        await chore()
    except Exception as error:
        if not is_outage(error):
            logger.exception("A chore failed")

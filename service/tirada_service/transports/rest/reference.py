"""The description of the routes, for tools and for people. Each is made when it is first asked for."""

from functools import cache
from html import escape

import orjson
from starlette.requests import Request
from starlette.responses import Response

from tirada_service.engine.access.caller import Caller
from tirada_service.transports.http.gateway import Handler
from tirada_service.transports.rest.declaration import conditional
from tirada_service.transports.rest.openapi import describe
from tirada_service.transports.rest.reference_page import SERVER, render
from tirada_service.transports.rest.routes import ENDPOINTS

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"


@cache
def _description() -> bytes:
    return orjson.dumps(describe(ENDPOINTS))


@cache
def _page() -> bytes:
    return render(orjson.loads(_description())).encode()


async def _openapi(caller: Caller, request: Request) -> Response:
    return conditional(_description(), request)


async def _docs(caller: Caller, request: Request) -> Response:
    page = _page().replace(SERVER.encode(), escape(caller.base_url).encode())
    response = conditional(page, request, "text/html")
    response.headers["Content-Security-Policy"] = _POLICY
    return response


PAGES: dict[str, Handler] = {"/openapi.json": _openapi, "/docs": _docs}

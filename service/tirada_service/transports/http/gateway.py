"""What every request passes through: it is given an id and a caller, rate-limited, metered, logged and counted."""

import re
import secrets
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractContextManager
from itertools import count

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from tirada_rules.text import Language
from tirada_service import logs
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.errors.request_errors import RequestError, RequestErrorCode
from tirada_service.engine.service import Service
from tirada_service.store.metrics import REQUEST_SECONDS, REQUESTS
from tirada_service.transports.http.access_log import AccessLog
from tirada_service.transports.http.bodies import TooLarge
from tirada_service.transports.http.languages import preferred_language
from tirada_service.transports.http.origins import (
    client_address,
    client_network,
    is_direct,
    is_public,
    is_trusted,
)
from tirada_service.transports.http.subscriptions import Subscriptions
from tirada_service.transports.http.unread import UnreadAnswers
from tirada_service.work import CallerGone, Work, move_to

Handler = Callable[[Caller, Request], Awaitable[Response]]
ErrorResponder = Callable[[Exception, Caller, Request], Response]
"""How a transport answers a request that failed."""

_PLAIN_ID = re.compile(rb"[\w.-]{1,64}")
_STATUSES = {
    RequestErrorCode.UNAUTHENTICATED: 401,
    RequestErrorCode.FORBIDDEN: 403,
    RequestErrorCode.RATE_LIMITED: 429,
    RequestErrorCode.INTERNAL: 500,
    RequestErrorCode.UNAVAILABLE: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}


def status_of(failure: RequestError) -> int:
    return 413 if isinstance(failure, TooLarge) else _STATUSES.get(failure.code, 400)


def headers_for(status: int) -> dict[str, str] | None:
    return _HEADERS.get(status)


def bearer_token(authorization: str | None) -> str | None:
    """Anything else in the header is a wrong token, not a missing one."""
    if not authorization:
        return None
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else f"? {authorization}"


class Gateway:
    def __init__(self, service: Service, *, local: bool) -> None:
        settings = service.settings
        self.service = service
        self.access_log = AccessLog() if settings.log_level in ("DEBUG", "INFO") else None
        self._subscriptions = Subscriptions()
        # A proxy may add no header that gives it away. A key or a public address says that there may be one.
        self._local = local and not settings.admin_key and not is_public(settings.public_url)
        self._public_url = settings.public_url and settings.public_url.rstrip("/")
        self._rate_limit = service.rate_limit
        self._shares, self._unread = service.shares, UnreadAnswers()
        self._ids = (f"{prefix}{n:x}" for prefix in [secrets.token_hex(6)] for n in count())

    def caller(
        self, scope: Scope, headers: dict[bytes, bytes], token: str | None, language: Language
    ) -> Caller:
        local = self._local and is_direct(headers, self.service.settings.cors_origins)
        person, campaign = headers.get(b"tirada-on-behalf-of"), headers.get(b"tirada-campaign")
        return Caller(
            self.service,
            token,
            language,
            base_url=self._public_url or self._base_url(scope, headers),
            local=local,
            network=self._network(scope),
            on_behalf_of=person if person is None else person.decode("latin-1"),
            campaign_id=campaign if campaign is None else campaign[:64].decode("latin-1").strip().lower(),
        )

    def request_id(self, headers: dict[bytes, bytes]) -> str:
        """The one that a proxy or a client gave, if it is plain enough to log."""
        given = headers.get(b"x-request-id")
        return given.decode() if given and _PLAIN_ID.fullmatch(given) else next(self._ids)

    def work_of(self, caller: Caller, scope: Scope) -> Work:
        """It counts against the token's campaign once the token has proved good, and until then against the address."""
        share = self._shares.of(
            self._rate_limit.campaign_of(caller.token, caller.campaign_id) or caller.network
        )
        transport = scope["state"].get("transport") if "state" in scope else None
        return Work(share, self.service.settings.max_work_seconds, transport)

    async def admit(self, caller: Caller, work: Work) -> None:
        """Refuse a request, or wait for its turn."""
        share = work.share
        self._rate_limit.charge(caller.token, caller.network, caller.on_behalf_of)
        if share.must_wait():
            self._rate_limit.require_short_queue(share.queued_requests)
            share.queued_requests += 1
            try:
                await work.wait()
            finally:
                share.queued_requests -= 1
        self._unread.require_few(share)

    async def subscribing(self, caller: Caller) -> AbstractContextManager[None]:
        """A place for a subscription, whatever carries it. Its work counts against its campaign from now on."""
        campaign_id = (await caller.seat()).campaign.id
        self.remember(caller)
        move_to(self._shares.of(campaign_id))
        return self._subscriptions.counted(caller)

    def remember(self, caller: Caller) -> None:
        if caller.verified and caller.token:
            self._rate_limit.vouch_for(caller.token, caller.campaign_id if caller.seated else None)
            if caller.campaign_id and not caller.seated:
                self._rate_limit.forget(caller.token, caller.campaign_id)

    def answered(self, work: Work) -> None:
        self._unread.sent(work.share, work.transport)
        work.transport = None  # A task that the request left running does not end with its connection.

    def observe(self, request_id: str, method: str, route: str, status: int, started: float) -> None:
        seconds, metrics = time.perf_counter() - started, self.service.store.metrics
        metrics.add(REQUESTS, route, str(status))
        metrics.observe(REQUEST_SECONDS, seconds, route)
        if self.access_log:
            self.access_log.add(request_id, method, route, status, seconds)

    def _network(self, scope: Scope) -> str:
        address, proxies = _peer(scope), self.service.settings.trusted_proxies
        if proxies:
            forwarded = [value for name, value in scope["headers"] if name == b"x-forwarded-for"]
            address = client_address(address, forwarded, proxies)
        return client_network(address)

    def _base_url(self, scope: Scope, headers: dict[bytes, bytes]) -> str:
        secure = scope["scheme"] in ("https", "wss")
        if headers.get(b"x-forwarded-proto") == b"https":
            secure = secure or is_trusted(_peer(scope), self.service.settings.trusted_proxies)
        return f"{'https' if secure else 'http'}://{headers.get(b'host', b'localhost').decode('latin-1')}"


def _peer(scope: Scope) -> str:
    return scope["client"][0] if scope.get("client") else ""


class Endpoint:
    """The ASGI application of one route. `handlers` are by method, and `otherwise` takes any other."""

    def __init__(
        self,
        gateway: Gateway,
        route: str,
        handlers: Mapping[str, Handler],
        otherwise: Handler,
        error_response: ErrorResponder,
        *,
        rate_limited: bool = True,
    ) -> None:
        self._gateway, self._route = gateway, route
        self._otherwise, self._error_response = otherwise, error_response
        self._handlers = {"HEAD": handlers["GET"], **handlers} if "GET" in handlers else handlers
        self._rate_limited = rate_limited

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        gateway, started, headers = self._gateway, time.perf_counter(), dict(scope["headers"])
        request_id = gateway.request_id(headers)
        logs.request_id.set(request_id)
        token = bearer_token(headers.get(b"authorization", b"").decode("latin-1"))
        language = preferred_language(headers.get(b"accept-language", b"")[:200].decode("latin-1"))
        caller, request = gateway.caller(scope, headers, token, language), Request(scope, receive)
        work = gateway.work_of(caller, scope)
        try:
            response = await work.do(self._respond(caller, request, work))
        except (ClientDisconnect, CallerGone):
            return
        except Exception as error:
            response = self._error_response(error, caller, request)
        gateway.remember(caller)
        response.raw_headers += ((b"x-request-id", request_id.encode()), (b"vary", b"Accept-Language"))
        await response(scope, receive, send)
        gateway.answered(work)
        gateway.observe(request_id, scope["method"], self._route, response.status_code, started)

    async def _respond(self, caller: Caller, request: Request, work: Work) -> Response:
        if self._rate_limited:
            await self._gateway.admit(caller, work)
        return await self._handlers.get(request.scope["method"], self._otherwise)(caller, request)

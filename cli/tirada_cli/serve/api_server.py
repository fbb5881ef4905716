"""One API process: the application under uvicorn."""

import gc
import logging
import resource
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn

from tirada_cli.serve.addresses import BACKLOG, Address
from tirada_cli.serve.api_upgrade import ApiUpgrade
from tirada_cli.serve.http_protocol import HttpProtocol
from tirada_cli.serve.standalone import REQUEST_GRACE
from tirada_cli.serve.websocket_protocol import WebSocketProtocol
from tirada_service.settings import Settings
from tirada_service.transports.asgi import create_app
from tirada_service.transports.http.origins import is_public

log = logging.getLogger(__name__)

_KEEP_ALIVE = 75
"""Longer than a proxy keeps an idle connection, so that it never sends on one that we are closing."""
_SPARE_FILES = 4096
_COLLECTION_THRESHOLDS = 700, 10, 100
"""A full collection walks every subscriber while all else waits, so it comes a tenth as often as Python's own."""
_SWITCH_SECONDS = 0.0001
"""How long the event loop waits for a thread's long work to let go of the interpreter, as it must dozens of times
for one request. Python's own 5 ms would add up."""


def run_api(settings: Settings, listener: socket.socket, *, local: bool) -> None:
    """Serve until SIGTERM or SIGINT, then finish the requests in flight."""
    _allow_open_files(settings.max_subscriptions + _SPARE_FILES)
    if local and is_public(settings.public_url) and not (settings.admin_key or settings.open_signup):
        log.warning(
            "TIRADA_PUBLIC_URL is public, so nobody may create a campaign, not even from this machine. "
            "Set TIRADA_ADMIN_KEY to a long secret, or TIRADA_OPEN_SIGNUP=true to let anyone."
        )
    upgrade = ApiUpgrade(settings)
    prepare_storage = None if upgrade.try_now() else upgrade.before_first_use
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    sys.setswitchinterval(_SWITCH_SECONDS)
    server = uvicorn.Server(
        uvicorn.Config(
            create_app(settings, local=local, prepare_storage=prepare_storage),
            loop="uvloop",
            http=cast(Any, partial(HttpProtocol, client_timeout=settings.client_timeout)),
            ws=WebSocketProtocol,
            lifespan="on",
            backlog=BACKLOG,
            ws_max_size=settings.max_body_bytes,
            ws_per_message_deflate=False,
            proxy_headers=False,  # The application knows which proxies to believe.
            server_header=False,
            log_config=None,
            access_log=False,
            timeout_keep_alive=_KEEP_ALIVE,
            timeout_graceful_shutdown=REQUEST_GRACE,
        )
    )
    # Once it has stopped, uvicorn raises the signal again. With these handlers the status is still 0.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    log.info("The API is listening", extra={"url": Address.of(listener).url})
    server.run([listener])
    if upgrade.refusal:
        raise upgrade.refusal


def _allow_open_files(wanted: int) -> None:
    """Each subscriber takes a descriptor, and the usual soft limit is 256 or 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        with suppress(ValueError, OSError):  # macOS has a ceiling below the hard limit.
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))

"""uvicorn's HTTP, mended: above all, to send a response's head and body in one packet.

uvicorn writes each to the socket as it comes. That is two system calls and two wake-ups of the client, which
together cost more than a roll does. It also waits without end for a client that stops sending or reading.
"""

import asyncio
from collections import deque
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_MOST_HELD = 16 * 1024
_LONGEST_HEAD = 128 * 1024
_CHECKS = 5
"""In the time that a client is given to send."""
_READING_CHECKS = 3 * _CHECKS
_SLOWEST_BODY = 256
"""Bytes a second."""


class _Coalescing:
    """A transport that holds small writes until the event loop next turns."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._held = b""
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self._flush)
        self._held += data
        if len(self._held) > _MOST_HELD:  # A stream must feel the socket's back-pressure.
            self._flush()

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def unwrapped(self) -> asyncio.Transport:
        self._flush()
        return self._transport

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if held and not self._transport.is_closing():
            self._transport.write(held)


class HttpProtocol(HttpToolsProtocol):
    def __init__(self, *, client_timeout: float, **options: Any) -> None:
        super().__init__(**options)
        self._check_seconds = client_timeout / _CHECKS
        self._head_bytes = self._body_bytes = self._unsent_checks = self._unread_checks = self._unread = 0
        self._checked_cycle: object = None
        self._idle_since: float | None = None
        """When the last answer ended, if nothing has come since."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._coalescing = _Coalescing(transport, self.loop)
        self.transport = cast(asyncio.Transport, self._coalescing)
        self.app_state = self.app_state | {"transport": transport}  # It goes into each request's scope.
        self._next_check = self.loop.call_later(self._check_seconds, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_check.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        """As uvicorn's, which would keep headers without end, and drop what follows an offer to upgrade."""
        cycle, self._idle_since = self.cycle, None
        self._head_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except httptools.HttpParserUpgrade as offer:
            self._answer_offer(data[offer.args[0] :])
        else:
            if self.cycle is not cycle:
                self._head_bytes = 0
            elif self._head_bytes > _LONGEST_HEAD:
                self.send_400_response(f"The request's headers are past the limit of {_LONGEST_HEAD} bytes.")

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        self._body_bytes += len(body)
        super().on_body(body)

    def on_response_complete(self) -> None:
        """As uvicorn's, which would set a timer after each request. Here `_check` closes an idle connection."""
        if self.transport.is_closing():
            return
        self.flow.resume_reading()
        if self.pipeline:
            self._start_asgi_task(*self.pipeline.pop())
        else:
            self._idle_since = self.loop.time()

    def eof_received(self) -> bool:  # type: ignore[override]
        """A client that has closed only its own half still gets the answer to a whole request, if that has an end.

        One that has hung up looks the same until it is written to, so its request is finished too.
        """
        cycle = self.cycle
        if cycle and not (cycle.more_body or cycle.response_complete or "endless" in cycle.scope["state"]):
            cycle.keep_alive = False
            return True
        self.transport.close()
        return False

    def _check(self) -> None:
        """Close a connection whose client does not send its request, or read its answer. It costs a request nothing."""
        advanced = (
            self.cycle is not self._checked_cycle or self._body_bytes >= _SLOWEST_BODY * self._check_seconds
        )
        self._unsent_checks = self._unsent_checks + 1 if self._awaits_request() and not advanced else 0
        unread = self.transport.get_write_buffer_size()
        self._unread_checks = self._unread_checks + 1 if unread and unread == self._unread else 0
        self._checked_cycle, self._body_bytes, self._unread = self.cycle, 0, unread
        self._next_check = self.loop.call_later(self._check_seconds, self._check)
        idle = self._idle_since is not None and self.loop.time() - self._idle_since >= self.timeout_keep_alive
        if self._unread_checks >= _READING_CHECKS:
            self.transport.abort()
        elif idle or self._unsent_checks >= _CHECKS:
            self.transport.close()

    def _awaits_request(self) -> bool:
        """Between two requests, the longer `timeout_keep_alive` applies."""
        cycle = self.cycle
        if cycle and not cycle.response_complete:
            return cycle.more_body and not (self.flow.read_paused or cycle.waiting_for_100_continue)
        return self._idle_since is None or self.scope is not cycle.scope

    def _should_upgrade(self) -> bool:
        """Whatever is offered, so that uvicorn starts on no request whose body the parser passes over."""
        return self._get_upgrade() is not None

    def _answer_offer(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 with every request, and so does `curl --http2`. It is read again without."""
        if (offered := self._get_upgrade()) == b"websocket":
            self._next_check.cancel()
            self.transport = self._coalescing.unwrapped()
            self.transport.pause_reading()
            _upgrades.append(self)
            if len(_upgrades) == 1:
                self.loop.call_soon(_upgrade_next)
        elif offered is not None:
            start = b"%b %b HTTP/%b" % (
                self.parser.get_method(),
                self.url,
                self.parser.get_http_version().encode(),
            )
            headers = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
            self.parser = httptools.HttpRequestParser(self)
            self._head_bytes = 0
            self.data_received(b"\r\n".join([start, *headers, b"", rest]))


_upgrades: deque[HttpProtocol] = deque()


def _upgrade_next() -> None:
    """One WebSocket opens in each turn of the event loop, so that a crowd of them keeps no request waiting."""
    protocol = _upgrades.popleft()
    if _upgrades:
        protocol.loop.call_soon(_upgrade_next)
    if not protocol.transport.is_closing():
        protocol.transport.resume_reading()
        protocol.handle_websocket_upgrade()

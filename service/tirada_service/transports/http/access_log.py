"""One JSON line for each request. It names the route and never the path, so it cannot hold a secret."""

import asyncio
import os
import sys
from datetime import UTC, datetime

import orjson

_FLUSH_SECONDS = 0.05


class AccessLog:
    """Written in batches and past `logging`, which would cost more than a roll does."""

    def __init__(self) -> None:
        self._requests: list[tuple[datetime, str, str, str, int, float]] = []
        self._pid = os.getpid()

    def add(self, request_id: str, method: str, route: str, status: int, seconds: float) -> None:
        if not self._requests:
            asyncio.get_running_loop().call_later(_FLUSH_SECONDS, self.flush)
        self._requests.append((datetime.now(UTC), request_id, method, route, status, seconds))

    def flush(self) -> None:
        requests, self._requests = self._requests, []
        lines = [
            orjson.dumps(
                {
                    "time": time,
                    "level": "INFO",
                    "logger": "tirada.access",
                    "pid": self._pid,
                    "message": "Request",
                    "request_id": request_id,
                    "method": method,
                    "route": route,
                    "status": status,
                    "ms": int(seconds * 10_000) / 10,
                },
                option=orjson.OPT_APPEND_NEWLINE,
            )
            for time, request_id, method, route, status, seconds in requests
        ]
        # A pipe keeps a write whole only up to 4 KiB, and other processes share this one.
        for start in range(0, len(lines), 12):
            sys.stderr.buffer.write(b"".join(lines[start : start + 12]))
            sys.stderr.buffer.flush()

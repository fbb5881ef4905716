"""One ordered connection to Redis, shared by all the requests of a process.

Calls made while others are on their way travel together, so a busy process pays for one system call, and
Redis for one fsync, per batch. Redis runs them in the order that they were made. A batch has one marker at
most, so it also shares the wait for replicas, which holds up no later batch.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import hiredis
from redis.asyncio import Redis
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import NoScriptError, RedisError, ResponseError

from tirada_service.store.redis.clients import own_connection
from tirada_service.store.redis.outages import Unavailable, is_outage, is_wrong_server
from tirada_service.store.redis.replicas import WRITE_MARKER, Marker, Replicas
from tirada_service.store.redis.scripts import SCRIPTS, Script, packed

Argument = str | bytes | int

_Call = tuple[bytes, "asyncio.Future[Any]"]


class OrderedConnection:
    def __init__(self, redis: Redis, replicas: Replicas, timeout: float) -> None:
        self._connection, self._replicas, self._timeout = own_connection(redis), replicas, timeout
        self._waiting: deque[_Call] = deque()
        self._marker: Marker | None = None
        """Of the calls that are waiting."""
        self._carrier: asyncio.Task[None] | None = None
        self.prepare: Callable[[], Awaitable[None]] | None = None
        """What must succeed, once, before any call is sent."""

    def call(self, script: Script, /, **fields: Any) -> "asyncio.Future[Any]":
        """Takes its place in the order at once. A lost connection sends it again, so it must be safe to run twice."""
        loop = asyncio.get_running_loop()
        answer = loop.create_future()
        command: Any = ("EVALSHA", script.sha, 0, packed(fields))
        self._waiting.append((hiredis.pack_command(command), answer))
        if self._carrier is None:
            self._carrier = loop.create_task(self._carry())
        return answer

    def mark(self) -> Marker | None:
        """The marker of the call just made, with nothing awaited since. None if no replica is required."""
        if self._replicas.required and not self._marker:
            self._marker = Marker()
        return self._marker

    async def call_acknowledged(self, script: Script, /, **fields: Any) -> Any:
        """Answers once replicas have all that the script wrote, and all that it read."""
        answer, marker = self.call(script, **fields), self.mark()
        reply = await answer
        if marker:
            await marker.replicated()
        return reply

    async def close(self) -> None:
        if self._carrier:
            await self._carrier
        await self._connection.disconnect(nowait=True)

    async def _carry(self) -> None:
        while self._waiting:
            batch, marker = self._take_batch()
            try:
                async with asyncio.timeout(self._timeout) as patience:
                    if self.prepare:
                        await self.prepare()
                        self.prepare = None
                    await self._deliver(batch, marker, patience)
            except Exception as error:
                self._connection.distrust_server()
                # Those that queued up meanwhile fail too, or each batch would wait out a timeout of its own.
                for _, answer in batch + self._take_batch()[0]:
                    _fail(answer, Unavailable(str(error) or f"Redis gave no answer in {self._timeout} s"))
        self._carrier = None

    def _take_batch(self) -> tuple[deque[_Call], Marker | None]:
        if marker := self._marker:
            self.call(WRITE_MARKER, key=marker.key).add_done_callback(partial(self._marker_written, marker))
        batch, self._waiting, self._marker = self._waiting, deque(), None
        return batch, marker

    def _marker_written(self, marker: Marker, answer: "asyncio.Future[Any]") -> None:
        if error := answer.exception():
            marker.settle(str(error))
        else:
            self._replicas.watch(marker)

    async def _deliver(self, batch: deque[_Call], marker: Marker | None, patience: asyncio.Timeout) -> None:
        """A connection that broke while idle, or whose server was demoted, only shows it now. So it tries twice."""
        size = len(batch)
        try:
            await self._exchange(batch, patience, last_try=False)
        except RedisError as error:
            if not (isinstance(error, RedisConnectionError | NoScriptError) or is_wrong_server(error)):
                raise
            self._connection.distrust_server()
            if marker and len(batch) < size:  # The next server may lack what this one has answered.
                marker.settle(str(error))
            await self._exchange(batch, patience, last_try=True)

    async def _exchange(self, batch: deque[_Call], patience: asyncio.Timeout, *, last_try: bool) -> None:
        """Send the batch, and take each call off it as its answer arrives."""
        connection = self._connection
        if not connection.is_current:
            await connection.connect()
            loading = connection.pack_commands([("SCRIPT", "LOAD", script.source) for script in SCRIPTS])
            await connection.send_packed_command(loading, check_health=False)
            for _ in SCRIPTS:
                await connection.read_response()
        await connection.send_packed_command(b"".join([command for command, _ in batch]), check_health=False)
        while batch:
            answer = batch[0][1]
            try:
                reply = await connection.read_response()
            except ResponseError as error:
                if isinstance(error, NoScriptError) or (is_wrong_server(error) and not last_try):
                    raise
                _fail(answer, Unavailable(str(error)) if is_outage(error) else error)
            else:
                if not answer.done():
                    answer.set_result(reply)
            batch.popleft()
            if len(batch) % 64 == 63:  # A long batch that is being answered has not stalled.
                patience.reschedule(asyncio.get_running_loop().time() + self._timeout)


def _fail(answer: "asyncio.Future[Any]", error: Unavailable | RedisError) -> None:
    if not answer.done():
        answer.set_exception(error)

"""Notifications that a campaign has changed, whichever process changed it.

A notification carries no news, only the hint to look. So one that is lost delays a listener and loses nothing.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.exceptions import RedisError

from tirada_service.store import keys
from tirada_service.store.redis.clients import cancel_for_good, client

logger = logging.getLogger(__name__)

_LOOK_ANYWAY_SECONDS = 5.0
_RECONNECT_SECONDS = 0.25


class Listener:
    def __init__(self) -> None:
        self._notified = asyncio.Event()

    def notify(self) -> None:
        self._notified.set()

    async def wait(self) -> None:
        """Until there has been a notification since the last wait, or it is time to look anyway."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_ANYWAY_SECONDS):
                await self._notified.wait()
        self._notified.clear()


class Notifier:
    """One connection for the process, open only while someone listens."""

    def __init__(self, url: str, timeout: float) -> None:
        self._url, self._timeout = url, timeout
        self._listeners: dict[str, set[Listener]] = {}
        self._relay: asyncio.Task[None] | None = None

    async def close(self) -> None:
        """The last listener to leave starts closing the connection, and this waits for that."""
        if self._relay and not self._listeners:
            await asyncio.wait([self._relay])

    @contextmanager
    def listening(self, campaign_id: str) -> Iterator[Listener]:
        listener = Listener()
        if not (self._relay and self._listeners):
            self._relay = asyncio.create_task(self._relay_for_ever())
        self._listeners.setdefault(campaign_id, set()).add(listener)
        try:
            yield listener
        finally:
            self._listeners[campaign_id].remove(listener)
            if not self._listeners[campaign_id]:
                del self._listeners[campaign_id]
            if not self._listeners:
                cancel_for_good(self._relay)

    async def _relay_for_ever(self) -> None:
        while True:
            try:
                await self._relay_until_it_breaks()
            except (RedisError, OSError) as error:
                logger.debug("The notifier lost its connection: %s", error)
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _relay_until_it_breaks(self) -> None:
        async with client(self._url, self._timeout) as redis, redis.pubsub() as channel:
            await channel.subscribe(keys.CHANGES)
            pinged = False
            while True:
                message = await channel.get_message(timeout=self._timeout)
                if message is None and pinged:  # A connection whose other end vanished stays silent for ever.
                    return
                if pinged := message is None:
                    await channel.ping()
                elif message["type"] == "message":
                    for listener in self._listeners.get(message["data"].decode(), ()):
                        listener.notify()
                elif message["type"] == "subscribe":  # Anything may have happened while nobody was listening.
                    for listener in set().union(*self._listeners.values()):
                        listener.notify()

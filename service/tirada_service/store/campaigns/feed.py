"""The live feed: one reader for each campaign that this process has followers of, fanned out to them."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import TypeVar

from tirada_service import work
from tirada_service.model.events import StoredEvent
from tirada_service.store.campaigns.history import is_full, read_acknowledged
from tirada_service.store.campaigns.pages import UnknownCursor
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.single_flight import SingleFlight
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.outages import Unavailable

T = TypeVar("T")

_PAGE = 100
_TOLD_AT_ONCE = 16
"""Few, since all who are woken while the first is still making their shared answer must sleep and wake again."""
_RETRY_SECONDS = 0.25
_TRUSTED_SECONDS = 1.0
"""How long a follower that is catching up may go on without its token being checked again."""
_BYTES_PER_PLACE = 32 * 1024
_NEVER = datetime.max.replace(tzinfo=UTC)

Guard = Callable[[ReadSet], datetime | None]
"""Raises if a follower's records, as they now stand, let it follow no longer. Gives when its token expires, if ever.

It is not asked again until then, or until one of those records changes.
"""


class FellBehind(Exception):
    """A follower left too many events waiting, and must resume from its cursor."""


@dataclass(eq=False, slots=True)
class _Follower:
    names: Sequence[str]
    """Of the records that its guard reads."""
    guard: Guard
    backlog: deque[StoredEvent] = field(default_factory=deque)
    places: int = 0
    """What the backlog counts for."""
    news: asyncio.Future[None] = field(default_factory=asyncio.Future)
    ending: Exception | None = None
    must_catch_up: bool = True
    """Whether it has to read for itself: the campaign's reader has passed events that its backlog lacks."""

    def end(self, reason: Exception) -> None:
        self.ending = self.ending or reason
        self.backlog.clear()
        self.wake()

    def wake(self) -> None:
        if not self.news.done():
            self.news.set_result(None)

    def take(self) -> StoredEvent:
        entry = self.backlog.popleft()
        self.places -= _places(entry)
        return entry


@dataclass(frozen=True, slots=True)
class _Check:
    """Who was checked, and what the outcome rests on."""

    followers: frozenset[_Follower] = frozenset()
    stamps: dict[str, str] = field(default_factory=dict)
    expires_at: datetime = _NEVER


@dataclass(slots=True)
class _Audience:
    """The followers of a campaign who have caught up."""

    followers: set[_Follower]
    reader: asyncio.Task[None]


def _places(entry: StoredEvent) -> int:
    """A large event counts as several, or a backlog of the largest rolls would take a gigabyte."""
    return 1 + entry.size // _BYTES_PER_PLACE


async def _patiently(read: Callable[[], Awaitable[T]]) -> T:
    """Followers wait out an outage, rather than all come back at once."""
    while True:
        try:
            return await read()
        except Unavailable:
            await asyncio.sleep(_RETRY_SECONDS)


class Feed:
    def __init__(self, store: Store, most_waiting: int) -> None:
        self._store, self._most_waiting = store, most_waiting
        self._audiences: dict[str, _Audience] = {}
        self.flights = SingleFlight()
        """The followers of a live event all get the same object, so what they make of it can be made once."""

    async def load(self, campaign_id: str, names: Collection[str]) -> ReadSet:
        """Records that a follower needs in order to tell an event, which an outage must not make it skip."""
        return await _patiently(lambda: self._store.load(campaign_id, names))

    async def follow(
        self, campaign_id: str, after: str, names: Sequence[str], guard: Guard
    ) -> AsyncGenerator[StoredEvent]:
        """Every event after the cursor, secret or not, once it is acknowledged, with no gap and no repeat."""
        follower, loop = _Follower(names, guard), asyncio.get_running_loop()
        # The past is read at the follower's own pace, so only live events can pile up.
        async for entry in self._catch_up(campaign_id, after, follower):
            after = entry.id
            yield entry
        with self._joined(campaign_id, after, follower):
            while follower.ending is None:
                if follower.must_catch_up:
                    follower.must_catch_up = False
                    async for entry in self._catch_up(campaign_id, after, follower):
                        after = entry.id
                        yield entry
                elif not follower.backlog:
                    follower.news = loop.create_future()
                    await follower.news
                elif int((entry := follower.take()).id) > int(after):
                    after = entry.id
                    yield entry
            raise follower.ending

    async def _catch_up(
        self, campaign_id: str, after: str, follower: _Follower
    ) -> AsyncGenerator[StoredEvent]:
        while True:
            entries, _ = await self._read(campaign_id, after, {follower}, _Check())
            trusted_until = time.monotonic() + _TRUSTED_SECONDS
            for entry in entries:
                # An event is told with its characters as they are then, which may be long after a revocation.
                if follower.ending or time.monotonic() > trusted_until:
                    break
                after = entry.id
                yield entry
            if follower.ending:
                raise follower.ending
            if not entries or (after == entries[-1].id and not is_full(entries, _PAGE)):
                return

    async def _read(
        self, campaign_id: str, after: str, followers: set[_Follower], last: _Check
    ) -> tuple[list[StoredEvent], _Check]:
        """The next events. Members are checked afterwards, so nobody gets one that came after its revocation."""
        try:
            entries = await _patiently(
                lambda: read_acknowledged(self._store, campaign_id, _PAGE, after=after)
            )
        except UnknownCursor:  # If the campaign is gone, that is what its followers are told.
            await self._check(campaign_id, frozenset(followers), last)
            raise
        return entries, await self._check(campaign_id, frozenset(followers), last)

    async def _check(self, campaign_id: str, followers: frozenset[_Follower], last: _Check) -> _Check:
        """End those who may follow no longer."""
        if (
            followers == last.followers
            and await _patiently(lambda: self._store.unchanged(campaign_id, last.stamps))
            and datetime.now(UTC) < last.expires_at
        ):
            return last
        reads = await self.load(campaign_id, {name for follower in followers for name in follower.names})
        expires_at = _NEVER
        for follower in followers:
            try:
                expires_at = min(expires_at, follower.guard(reads) or _NEVER)
            except Exception as reason:
                follower.end(reason)
        return _Check(followers, {name: stored.stamp for name, stored in reads.stored.items()}, expires_at)

    @contextmanager
    def _joined(self, campaign_id: str, after: str, follower: _Follower) -> Iterator[None]:
        audience = self._audiences.get(campaign_id)
        if audience is None or audience.reader.done():
            followers: set[_Follower] = set()
            reader = asyncio.create_task(work.alongside(self._fan_out(campaign_id, after, followers)))
            audience = self._audiences[campaign_id] = _Audience(followers, reader)
        audience.followers.add(follower)
        try:
            yield
        finally:
            audience.followers.remove(follower)
            if not audience.followers:
                audience.reader.cancel()
                if self._audiences.get(campaign_id) is audience:
                    del self._audiences[campaign_id]

    async def _fan_out(self, campaign_id: str, after: str, followers: set[_Follower]) -> None:
        check = _Check()
        with self._store.notifier.listening(campaign_id) as listener:
            while True:
                try:
                    entries, check = await self._read(campaign_id, after, followers, check)
                except Exception as reason:
                    for follower in followers:
                        follower.end(reason)
                    return
                if entries:
                    after = entries[-1].id
                    await self._tell(list(followers), entries)
                if not is_full(entries, _PAGE):
                    await listener.wait()

    async def _tell(self, followers: list[_Follower], entries: list[StoredEvent]) -> None:
        """A crowd is woken a part at a time, so that it keeps no request waiting."""
        told = 0
        for follower in followers:
            self._deliver(follower, entries)
            if (told := told + len(entries)) >= _TOLD_AT_ONCE:
                told = 0
                await asyncio.sleep(0)
                await work.pace()

    def _deliver(self, follower: _Follower, entries: list[StoredEvent]) -> None:
        if follower.backlog and any(entry.event.erases for entry in entries):
            follower.backlog.clear()  # It may hold the words.
            follower.places, follower.must_catch_up = 0, True
        elif follower.places >= self._most_waiting:
            follower.end(FellBehind())
        elif follower.ending is None:
            follower.backlog.extend(entries)
            follower.places += sum(map(_places, entries))
            follower.wake()

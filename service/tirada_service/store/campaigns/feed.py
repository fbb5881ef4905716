"""The live feed: one reader for each campaign that this process has followers of, fanned out to them."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import TypeVar

from tirada_service import work
from tirada_service.model.events import START, StoredEvent
from tirada_service.model.records import MemberRecord
from tirada_service.store.campaigns.history import UnknownCursor, is_full, read_acknowledged
from tirada_service.store.campaigns.reads import ReadSet
from tirada_service.store.campaigns.single_flight import SingleFlight
from tirada_service.store.campaigns.store import Store
from tirada_service.store.redis.outages import Unavailable

T = TypeVar("T")

_PAGE = 100
_TOLD_AT_ONCE = 100
_MOST_AWAITED, _AWAITED_SECONDS = 8, 0.1
"""For how many followers, and how long each, the reader waits to make an answer that the rest may share."""
_RETRY_SECONDS = 0.25
_TRUSTED_SECONDS = 1.0
"""How long a follower that is catching up may go on without its token being checked again."""
_BYTES_PER_PLACE = 32 * 1024
_READ_AHEAD = 16
"""How many records are read with the events in case they are wanted again: enough for a party and its foes."""

Guard = Callable[[MemberRecord | None], object]
"""Raises if the member, as it now stands, may follow no longer."""
Shortcut = Callable[[StoredEvent], bool]
"""Tells an idle follower of a live event, at a fraction of the cost of waking its task. False if it cannot."""


class FellBehind(Exception):
    """A follower left too many events waiting, and must resume from its cursor."""


@dataclass(eq=False)
class _Follower:
    member_ids: Sequence[str]
    """Its member and, if another's token acts for it, that one."""
    guard: Guard
    shortcut: Shortcut
    after: int = 0
    """The last event that it read as history."""
    backlog: deque[StoredEvent] = field(default_factory=deque)
    places: int = 0
    """What the backlog counts for."""
    news: asyncio.Event = field(default_factory=asyncio.Event)
    idle: asyncio.Event = field(default_factory=asyncio.Event)
    """Set while it has been told everything, and waits for news."""
    ending: Exception | None = None

    def wake(self) -> None:
        self.idle.clear()
        self.news.set()

    def end(self, reason: Exception) -> None:
        self.ending = self.ending or reason
        self.backlog.clear()
        self.wake()

    def take(self) -> StoredEvent:
        entry = self.backlog.popleft()
        self.places -= _places(entry)
        return entry


@dataclass(slots=True)
class _Audience:
    """The followers of a campaign who have caught up."""

    followers: set[_Follower]
    reader: asyncio.Task[None]
    wanted: deque[str] = field(default_factory=lambda: deque(maxlen=_READ_AHEAD))
    """The records that they asked for last."""
    reads: ReadSet = field(default_factory=lambda: ReadSet({}))
    """Those records and the members, as of the last check."""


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

    async def load(self, entry: StoredEvent, campaign_id: str, names: list[str]) -> ReadSet:
        """Records that a follower needs in order to tell an event, which an outage must not make it skip.

        The same few characters act again and again, so they have usually been read with the event.
        """
        if audience := self._audiences.get(campaign_id):
            reads = audience.reads
            if reads.last_event_id == entry.id and all(name in reads.stored for name in names):
                return reads
            audience.wanted.extend(name for name in names if name not in audience.wanted)
        return await _patiently(lambda: self._store.load(campaign_id, names))

    async def follow(
        self,
        campaign_id: str,
        after: str,
        member_ids: Sequence[str],
        guard: Guard,
        shortcut: Shortcut = lambda _: False,
    ) -> AsyncGenerator[StoredEvent]:
        """Every event after the cursor, secret or not, once it is acknowledged, with no gap and no repeat."""
        follower = _Follower(member_ids, guard, shortcut)
        # The past is read at the follower's own pace, so only live events can pile up.
        async for entry in self._catch_up(campaign_id, after, follower):
            after = entry.id
            yield entry
        with self._joined(campaign_id, after, follower):
            # The campaign's reader may have passed more while this one was joining.
            async for entry in self._catch_up(campaign_id, after, follower):
                after = entry.id
                yield entry
            follower.after = int(after)
            while follower.ending is None:
                if not follower.backlog:
                    follower.news.clear()
                    follower.idle.set()
                    await follower.news.wait()
                elif int((entry := follower.take()).id) > follower.after:
                    yield entry
            raise follower.ending

    async def _catch_up(
        self, campaign_id: str, after: str, follower: _Follower
    ) -> AsyncGenerator[StoredEvent]:
        while True:
            entries = await self._read(campaign_id, after, {follower})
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

    async def _read(self, campaign_id: str, after: str, followers: set[_Follower]) -> list[StoredEvent]:
        """The next events, once Redis answers."""
        return await _patiently(lambda: self._try_to_read(campaign_id, after, set(followers)))

    async def _try_to_read(
        self, campaign_id: str, after: str, followers: set[_Follower]
    ) -> list[StoredEvent]:
        """Members are checked as of the last event or later, so nobody gets one that came after its revocation.

        The check travels with the read, and is made again only if an event has overtaken it.
        """

        async def check() -> int:
            return await work.metered(self._check(campaign_id, followers))

        checking = asyncio.create_task(check())
        try:
            entries = await read_acknowledged(self._store, campaign_id, _PAGE, after=after)
            checked_to = await checking
        except UnknownCursor:  # If the campaign is gone, that is what its followers are told.
            await self._check(campaign_id, followers)
            raise
        finally:
            checking.cancel()
        if entries and checked_to < int(entries[-1].id):
            await self._check(campaign_id, followers)
        return entries

    async def _check(self, campaign_id: str, followers: set[_Follower]) -> int:
        """End those who may follow no longer. Gives the id of the campaign's last event at that instant."""
        names = {MemberRecord.named(id) for follower in followers for id in follower.member_ids}
        audience = self._audiences.get(campaign_id)
        reads = await self._store.load(campaign_id, names.union(audience.wanted if audience else ()))
        if audience:
            audience.reads = reads
        for follower in followers:
            try:
                for id in follower.member_ids:
                    follower.guard(reads.get(MemberRecord, id))
            except Exception as reason:
                follower.end(reason)
        return int(reads.last_event_id or START)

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
            follower.idle.clear()
            if not audience.followers:
                audience.reader.cancel()
                if self._audiences.get(campaign_id) is audience:
                    del self._audiences[campaign_id]

    async def _fan_out(self, campaign_id: str, after: str, followers: set[_Follower]) -> None:
        with self._store.notifier.listening(campaign_id) as listener:
            while True:
                try:
                    entries = await self._read(campaign_id, after, followers)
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
        """The first follower of a kind makes the answer, and then the others of that kind take the shortcut."""
        first, awaited, told = int(entries[0].id), 0, 0
        for nth, follower in enumerate(followers, 1):
            if not follower.idle.is_set() or first <= follower.after:
                self._deliver(follower, entries)
            elif untold := list(dropwhile(follower.shortcut, entries)):
                self._deliver(follower, untold)
                if len(followers) - nth > _MOST_AWAITED > awaited:
                    awaited += 1
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_AWAITED_SECONDS):
                            await follower.idle.wait()
            if (told := told + len(entries)) >= _TOLD_AT_ONCE:
                told = 0
                await asyncio.sleep(0)
                await work.pace()

    def _deliver(self, follower: _Follower, entries: list[StoredEvent]) -> None:
        if follower.places >= self._most_waiting:
            follower.end(FellBehind())
        elif follower.ending is None:
            follower.backlog.extend(entries)
            follower.places += sum(map(_places, entries))
            follower.wake()

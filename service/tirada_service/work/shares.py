"""The share of a process's time that each campaign has, and each address without a token.

A share may work for a few milliseconds on end, which is all that an ordinary table ever needs. One that takes more is
a debtor, and its work waits while it rests. Debtors divide half of the process's time between them while anyone else
is being served, and all of it otherwise. So a campaign that is alone never rests.
"""

import asyncio
import heapq
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_ALLOWANCE = 0.01
"""Seconds of work that a share may do on end."""
_LATELY = 0.1
"""Seconds for which a share counts as present, after it was last seen."""
_WARY_SECONDS, _WARY_REQUESTS = 30.0, 500
"""After a long call, a share's calls go to a thread until either has passed. One slow call, such as the first of its
kind in a process, must not slow a busy table for long."""
_SWEEP_SECONDS = 60.0
_THREADS = 4

_arrivals = count()


class Shares:
    def __init__(self) -> None:
        self.threads = ThreadPoolExecutor(_THREADS, "work")
        self._shares: WeakValueDictionary[str, Share] = WeakValueDictionary()
        self._recent: dict[str, Share] = {}
        """Keeps a share between its requests. A subscription keeps its own."""
        self._next_sweep = 0.0
        self._debtors: dict[Share, float] = {}
        """Each with the time until which it counts as one."""
        self._other: tuple[Share | None, float] = None, 0.0
        """The last share served that was no debtor, and when."""

    def of(self, name: str) -> "Share":
        if (share := self._recent.get(name)) is None:
            if (now := time.perf_counter()) > self._next_sweep:
                self._recent = {name: each for name, each in self._recent.items() if not each.is_idle(now)}
                self._next_sweep = now + _SWEEP_SECONDS
            share = self._recent[name] = self._shares.setdefault(name, Share(self))
        return share

    def served(self, share: "Share", now: float) -> None:
        if self._debtors.get(share, 0.0) < now:
            self._other = share, now

    def end_of_rest(self, debtor: "Share", debt: float, since: float, now: float) -> float:
        """When a debt that was run up from the time `since` has become no more than the debtor's part."""
        self._debtors = {each: until for each, until in self._debtors.items() if until > now}
        self._debtors[debtor] = now
        other, seen = self._other
        part = (debtor.part if other is not debtor and now - seen < _LATELY else 1.0) / len(self._debtors)
        end = now if part == 1 else max(now, since + debt / part)
        self._debtors[debtor] = end + _LATELY
        return end


class Share:
    def __init__(self, shares: Shares, part: float = 0.5) -> None:
        self._shares = shares
        self.part = part
        """Of the time, while it is the only debtor and others are being served."""
        self._debt = self._since = self._last_seen = 0.0
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._calling = False
        """Whether `_call_next` is on its way."""
        self.occupied = False
        self._wary_until, self._wary_requests = 0.0, 0
        self.queued_requests = 0
        """Its requests that are waiting to start."""

    def is_idle(self, now: float) -> bool:
        return now - self._last_seen > _SWEEP_SECONDS

    def charge(self, seconds: float, now: float) -> None:
        """For work that has just ended. A debt within the allowance is paid by the pause before that work."""
        if self._debt <= _ALLOWANCE:
            self._debt = max(0.0, self._debt - max(0.0, now - seconds - self._last_seen))
            self._since = now - seconds - self._debt
            self._shares.served(self, now)
        self._debt += seconds
        self._last_seen = now

    def began_request(self) -> None:
        self._wary_requests -= 1

    def made_call(self, seconds: float) -> None:
        """Of a function that could go to a thread."""
        if seconds > _ALLOWANCE:
            self._wary_until, self._wary_requests = time.perf_counter() + _WARY_SECONDS, _WARY_REQUESTS

    def expects_long_calls(self) -> bool:
        return self._wary_requests > 0 and time.perf_counter() < self._wary_until

    def must_wait(self) -> bool:
        return self._debt > _ALLOWANCE or (self.occupied and bool(self._waiting))

    async def wait(self, began: float) -> None:
        """The work that began first goes first, so that few requests are half done and holding memory."""
        called = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (began, next(_arrivals), called))
        self._start_calling()
        await called

    def in_thread(self, function: Callable[[], T], then: Callable[[], None]) -> "asyncio.Future[T]":
        return self.occupied_by(
            asyncio.get_running_loop().run_in_executor(self._shares.threads, function), then
        )

    def occupied_by(self, result: "asyncio.Future[T]", then: Callable[[], None]) -> "asyncio.Future[T]":
        """A share has one thread or search at a time. Neither can be interrupted, so `then` follows even a cancel."""

        def ended(_: "asyncio.Future[Any]") -> None:
            self.occupied = False
            then()
            self._start_calling()

        self.occupied = True
        result.add_done_callback(ended)
        return asyncio.shield(result)

    def _start_calling(self) -> None:
        if self._waiting and not self._calling:
            self._calling = True
            asyncio.get_running_loop().call_soon(self._call_next)

    def _call_next(self) -> None:
        """One for each turn of the event loop, since what it costs is known only once it has run."""
        if self._debt > _ALLOWANCE and not self.occupied:
            now = time.perf_counter()
            end = self._shares.end_of_rest(self, self._debt, self._since, now)
            asyncio.get_running_loop().call_later(end - now, self._end_rest, self._debt)
            return
        self._calling = False
        while self._waiting and not self.occupied:
            if not (called := heapq.heappop(self._waiting)[-1]).cancelled():
                called.set_result(None)
                self._start_calling()
                return

    def _end_rest(self, paid: float) -> None:
        self._debt -= paid
        self._since = self._last_seen = time.perf_counter()
        self._call_next()

"""Work that many tasks ask for at about the same time, done once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")

_KEPT_SECONDS = 0.1
"""Longer than it takes to tell every subscriber of one event, and too short for results to pile up."""


@dataclass(slots=True)
class _Flight:
    subject: object
    """Held, so that no other object can take its id."""
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    outcome: tuple[Any, Exception | None] | None = None
    """Its result or its error. None while it runs, and if it was cancelled."""


class SingleFlight:
    def __init__(self) -> None:
        self._flights: dict[Hashable, _Flight] = {}

    async def once(self, subject: object, variant: Hashable, make: Callable[[], Awaitable[T]]) -> T:
        """What `make` gives or raises, shared by those who ask for this variant of this very object.

        The first to ask does the work in its own task. If that is cancelled, the next starts again.
        """
        key = id(subject), variant
        while (flight := self._flights.get(key)) and flight.outcome is None:
            await flight.ended.wait()
            if flight.outcome:
                break
        flight = flight or await self._fly(key, _Flight(subject), make)
        assert flight.outcome
        result: T = flight.outcome[0]
        if error := flight.outcome[1]:
            raise error.with_traceback(None)
        return result

    async def _fly(self, key: Hashable, flight: _Flight, make: Callable[[], Awaitable[Any]]) -> _Flight:
        self._flights[key] = flight
        try:
            flight.outcome = await make(), None
        except Exception as error:
            flight.outcome = None, error
            raise
        finally:
            flight.ended.set()
            if flight.outcome:
                asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._flights.pop, key)
            else:
                del self._flights[key]
        return flight

"""What an event mutation answers. Each payload is read off its event, so a replay gives the same one."""

import inspect
from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar

from tirada_rules.refusals import Notice
from tirada_rules.text import Text
from tirada_service.engine.answers import EventAnswer
from tirada_service.engine.declaration import Payload
from tirada_service.engine.views.events import Event
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CharacterRecord
from tirada_service.model.results import EventResult

V = TypeVar("V")


class EventMutationPayload(Payload):
    """The parts of every event mutation's payload. To show a field of `EventResult` too, a subclass annotates it."""

    __slots__ = ("_answer", "_result")

    def __init__(self, answer: EventAnswer) -> None:
        self._answer = answer
        self._result: EventResult = answer.content.result

    def __init_subclass__(cls) -> None:
        for name in inspect.get_annotations(cls):
            setattr(cls, name, property(attrgetter(f"_result.{name}")))

    @property
    def summary(self) -> Text:
        """What happened, in one line of plain text."""
        return self._answer.content.summary

    @property
    def event(self) -> Event | None:
        """What the history now holds. Null with no token, when nothing is stored."""
        entry, seat = self._answer.entry, self._answer.seat
        return Event(entry, seat, self._answer.participants) if entry and seat else None

    @property
    def warnings(self) -> tuple[Notice, ...]:
        """What deserves a look, although it went ahead."""
        return self._answer.warnings

    def _all(self, view: Callable[[CharacterRecord, Viewpoint], V]) -> list[V]:
        """Those that took part, the one who acted first."""
        seat = self._answer.seat
        return [view(record, seat) for record in self._answer.characters.values()] if seat else []

    def _named(self, view: Callable[[CharacterRecord, Viewpoint], V], input_field: str) -> V | None:
        answer, seat = self._answer, self._answer.seat
        record = answer.characters.get(getattr(answer.input, input_field))
        return view(record, seat) if record and seat else None


class EventPayload(EventMutationPayload):
    """The answer of a mutation that has only its event to show."""

"""What an event mutation answers. Each payload is read off its event, so a replay gives the same one."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Generic, TypeVar

from tirada_rules.refusals import Notice
from tirada_rules.text import Text
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import Payload
from tirada_service.engine.errors.refusals import no_such_character
from tirada_service.engine.inputs import Input
from tirada_service.engine.views.events import Event
from tirada_service.model.audience import Viewpoint
from tirada_service.model.events import EventContent, StoredEvent
from tirada_service.model.records import CharacterRecord
from tirada_service.model.results import EventResult
from tirada_service.shapes import published_as
from tirada_service.store.campaigns.participants import CharacterInCampaign

V = TypeVar("V")


@dataclass(slots=True)
class EventAnswer:
    """What an event mutation tells its caller. With no token there is only the content."""

    input: Input
    content: EventContent
    warnings: tuple[Notice, ...]
    entry: StoredEvent | None = None
    seat: Seat | None = None
    characters: Mapping[str, CharacterRecord] = field(default_factory=dict)

    async def participants(self, ids: Sequence[str]) -> list[CharacterInCampaign]:
        """They are at hand, so they cost no round trip."""
        assert self.seat
        return [(self.characters[id], self.seat.campaign) for id in ids if id in self.characters]

    @classmethod
    def of(
        cls, input: Input, entry: StoredEvent, seat: Seat, characters: Mapping[str, CharacterRecord]
    ) -> "EventAnswer":
        """A retry may come once the GM has put some of its characters off stage, or deleted them."""
        known = {id: each for id, each in characters.items() if seat.knows(each)}
        actor = next(iter(characters), None)
        if actor and actor not in known and not entry.event.erases:
            nobody_left = not known and actor in seat.character_ids_of(entry.event)
            if nobody_left or actor in input.named_characters():
                raise no_such_character(actor, "characterId")
        return cls(input, seat.content_of(entry.event), entry.event.warnings, entry, seat, known)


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


@published_as("Payload")
@dataclass(frozen=True, slots=True)
class OddsPayload(Payload, Generic[V]):
    """The answer of a query for the odds of a roll."""

    odds: V
    """The odds."""

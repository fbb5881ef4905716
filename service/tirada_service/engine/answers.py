"""What an event mutation's payload is read from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tirada_rules.refusals import Notice
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.inputs import Input
from tirada_service.model.events import EventContent, StoredEvent
from tirada_service.model.records import CharacterRecord
from tirada_service.store.campaigns.participants import CharacterInCampaign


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
        return cls(input, seat.content_of(entry.event), entry.event.warnings, entry, seat, characters)

"""A campaign. Other subjects add their queries to it as fields."""

from dataclasses import dataclass, replace
from datetime import datetime

from tirada_rules.house_rules import HouseRules
from tirada_service.engine.access.caller import Caller
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.declaration import Elsewhere
from tirada_service.engine.views.metadata import MetadataEntry, entries_of
from tirada_service.engine.views.nodes import Node
from tirada_service.model.records import GameSystem
from tirada_service.shapes import implements


@implements(Node)
@dataclass(frozen=True, slots=True)
class Campaign(Elsewhere):
    """One group's game: its members, characters and history."""

    id: str
    """Its id."""
    name: str
    """Its name."""
    system: GameSystem
    """The game that it plays."""
    created_at: datetime
    """When it was started."""
    house_rules: HouseRules
    """Its house rules."""
    version: int
    """Rises whenever its name, house rules, metadata or, for a GM, notes change. Send it as `ifVersion`."""
    metadata: list[MetadataEntry]
    """What clients keep with it, by key. Every member sees it."""
    gm_notes: str | None
    """Null if it has none, and for all but GMs."""

    @classmethod
    async def read_by(cls, reader: Caller) -> "Campaign":
        """One that the request has reached with another token, or with its account's."""
        return replace(cls.of(await reader.seat()), _reader=reader)

    @classmethod
    def of(cls, seat: Seat) -> "Campaign":
        it = seat.campaign
        version, metadata, notes = seat.version_of(it), entries_of(it.metadata), seat.gm_notes_of(it)
        return cls(it.id, it.name, it.system, it.created_at, it.house_rules, version, metadata, notes)

"""A campaign. Other subjects add their queries to it as fields."""

from dataclasses import dataclass
from datetime import datetime

from tirada_rules.house_rules import HouseRules
from tirada_service.engine.access.seats import Seat
from tirada_service.engine.views.metadata import MetadataEntry, entries_of
from tirada_service.engine.views.nodes import Node
from tirada_service.model.records import GameSystem
from tirada_service.shapes import implements


@implements(Node)
@dataclass(frozen=True, slots=True)
class Campaign:
    """One group's game: its members, characters and history."""

    _seat: Seat

    @property
    def id(self) -> str:
        """Its id."""
        return self._seat.campaign.id

    @property
    def name(self) -> str:
        """Its name."""
        return self._seat.campaign.name

    @property
    def system(self) -> GameSystem:
        """The game that it plays."""
        return self._seat.campaign.system

    @property
    def created_at(self) -> datetime:
        """When it was started."""
        return self._seat.campaign.created_at

    @property
    def house_rules(self) -> HouseRules:
        """Its house rules."""
        return self._seat.campaign.house_rules

    @property
    def version(self) -> int:
        """Rises whenever its name, house rules, metadata or notes change. Send it as `ifVersion`."""
        return self._seat.campaign.version

    @property
    def metadata(self) -> list[MetadataEntry]:
        """What clients keep with it, by key. Every member sees it."""
        return entries_of(self._seat.campaign.metadata)

    @property
    def gm_notes(self) -> str | None:
        """Null if it has none, and for all but GMs."""
        return self._seat.gm_notes_of(self._seat.campaign)

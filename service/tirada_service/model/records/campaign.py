"""The campaign's own record."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, Self, TypeVar

from tirada_rules.d12.ruleset import D12Ruleset
from tirada_rules.house_rules import HouseRules
from tirada_rules.limits import Limits
from tirada_rules.ruleset import Ruleset
from tirada_rules.two_d6 import Game, Spell
from tirada_rules.two_d6.definitions import require_sound_item, require_sound_spell
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG, Catalog
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.ruleset import TwoD6Ruleset
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.metadata import require_room_for_metadata

D = TypeVar("D", Item, Spell)

_OWN_FIELDS = attrgetter("name", "house_rules", "metadata", "gm_notes")


class GameSystem(StrEnum):
    """Which of the two games a campaign plays."""

    TWO_D6 = "TWO_D6"
    D12 = "D12"

    @property
    def label(self) -> str:
        """What messages call it."""
        return "2d6" if self is GameSystem.TWO_D6 else "d12"


@dataclass(frozen=True)
class CampaignRecord(Record, kind="campaign", undone=True, exported=Export.OWN_FORM, backed_up=True):
    name: str
    system: GameSystem
    created_at: datetime
    house_rules: HouseRules
    items: Mapping[str, Item] = field(default_factory=dict)
    """The campaign's own, by id."""
    prices: Mapping[str, int] = field(default_factory=dict)
    """The GM's prices for the book's items."""
    spells: Mapping[str, Spell] = field(default_factory=dict)
    metadata: Mapping[str, str] = field(default_factory=dict)
    """Clients' own data, by key."""
    gm_notes: str | None = None
    """For GMs alone."""
    version: int = 1
    """Of its name, house rules, metadata and notes. Each item and spell has its own."""
    book_versions: Mapping[str, int] = field(default_factory=dict)
    """Of the book's items that have ever been priced."""

    @cached_property
    def catalog(self) -> Catalog:
        if self.items or self.prices or self.book_versions:
            return Catalog(self.items.values(), self.prices, self.book_versions)
        return BOOK_CATALOG

    def ruleset(self, limits: Limits) -> Ruleset[Any]:
        """Its game, as it plays it."""
        return D12Ruleset(limits) if self.system is GameSystem.D12 else TwoD6Ruleset(self.two_d6_game(limits))

    def two_d6_game(self, limits: Limits) -> Game:
        return Game(self.catalog, self.spells, self.house_rules, limits)

    def following(self, stored: Self) -> Self:
        repriced = {id for id, _ in self.prices.items() ^ stored.prices.items()}
        return replace(
            self,
            version=stored.version + (_OWN_FIELDS(self) != _OWN_FIELDS(stored)),
            items=_following(self.items, stored.items),
            spells=_following(self.spells, stored.spells),
            book_versions={**stored.book_versions, **{id: stored.catalog[id].version + 1 for id in repriced}},
        )

    def before_creation(self) -> Self:
        return self  # No event makes a campaign.

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        """An old name may have been taken since, and a spell that lost its damage may have come to heal."""
        for path in dict.fromkeys(path[:2] for path in changed):
            match path:
                case "metadata", *_:
                    require_room_for_metadata(self.metadata)
                case "items", id if id in self.items:
                    require_sound_item(self.items[id], self.catalog)
                case "spells", id if id in self.spells:
                    require_sound_spell(self.spells[id], self.spells.values())


@dataclass(frozen=True)
class OriginRecord(Record, kind="origin", undone=False, exported=Export.NEVER, backed_up=True):
    """That the campaign with this id came from a file. A file can be edited, so no event in one is proven."""

    last_imported_event_id: str


def _following(definitions: Mapping[str, D], stored: Mapping[str, D]) -> dict[str, D]:
    return {
        id: each if each == stored.get(id, each) else replace(each, version=stored[id].version + 1)
        for id, each in definitions.items()
    }

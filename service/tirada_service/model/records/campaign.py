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
from tirada_rules.refusals import ErrorCode, refused
from tirada_rules.ruleset import Ruleset
from tirada_rules.text import Coded, Named
from tirada_rules.two_d6 import Game, Spell
from tirada_rules.two_d6.definitions import require_sound_item, require_sound_spell
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG, Catalog
from tirada_rules.two_d6.equipment.items import Item
from tirada_rules.two_d6.ruleset import TwoD6Ruleset
from tirada_service.model.records.base import Export, Record
from tirada_service.model.records.metadata import require_room_for_metadata

D = TypeVar("D", Item, Spell)

_OPEN_FIELDS = attrgetter("name", "house_rules", "metadata")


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
    name: Named[str]
    system: GameSystem
    created_at: datetime
    house_rules: HouseRules
    items: Coded[Mapping[str, Item]] = field(default_factory=dict)
    """The campaign's own, by id."""
    prices: Coded[Mapping[str, int]] = field(default_factory=dict)
    """The GM's prices for the book's items."""
    spells: Coded[Mapping[str, Spell]] = field(default_factory=dict)
    metadata: Named[Mapping[str, str]] = field(default_factory=dict)
    """Clients' own data, by key."""
    gm_notes: Named[str | None] = None
    """For GMs alone."""
    version: int = 1
    """Of its name, house rules, metadata and notes. Each item and spell has its own."""
    book_versions: Coded[Mapping[str, int]] = field(default_factory=dict)
    """Of the book's items that have ever been priced."""
    secret_changes: int = 0
    """How many of its versions players were not told of."""
    restricted: bool = False
    """It has the small quota of a home whose account may not create campaigns. An import clears this."""

    @cached_property
    def catalog(self) -> Catalog:
        if self.items or self.prices or self.book_versions:
            return Catalog(self.items.values(), self.prices, self.book_versions)
        return BOOK_CATALOG

    @cached_property
    def veiled_catalog(self) -> Catalog:
        if any(each.hidden for each in self.items.values()):
            return Catalog(self.items.values(), self.prices, self.book_versions, veiled=True)
        return self.catalog

    @cached_property
    def hidden_definitions(self) -> frozenset[str]:
        """The ids of the items and spells that only GMs know of."""
        return frozenset(
            id for shelf in (self.items, self.spells) for id, each in shelf.items() if each.hidden
        )

    def revealing(self, ids: Iterable[str]) -> Self:
        """With these items and spells no longer hidden, nor the ammunition of any item that is not."""
        items, spells, wanted = dict(self.items), dict(self.spells), list(ids)
        wanted += (each.ammunition for each in items.values() if each.ammunition and not each.hidden)
        while wanted:
            if (spell := spells.get(id := wanted.pop())) and spell.hidden:
                spells[id] = replace(spell, hidden=False)
            elif (item := items.get(id)) and item.hidden:
                items[id] = replace(item, hidden=False)
                wanted += [item.ammunition] if item.ammunition else []
        return (
            self
            if (items, spells) == (self.items, self.spells)
            else replace(self, items=items, spells=spells)
        )

    def ruleset(self, limits: Limits) -> Ruleset[Any]:
        """Its game, as it plays it."""
        return D12Ruleset(limits) if self.system is GameSystem.D12 else TwoD6Ruleset(self.two_d6_game(limits))

    def two_d6_game(self, limits: Limits) -> Game:
        return Game(self.catalog, self.spells, self.house_rules, limits)

    def following(self, stored: Self) -> Self:
        repriced = {id for id, _ in self.prices.items() ^ stored.prices.items()}
        openly, secretly = _OPEN_FIELDS(self) != _OPEN_FIELDS(stored), self.gm_notes != stored.gm_notes
        return replace(
            self,
            version=stored.version + (openly or secretly),
            secret_changes=stored.secret_changes + (secretly and not openly),
            items=_following(self.items, stored.items),
            spells=_following(self.spells, stored.spells),
            book_versions={**stored.book_versions, **{id: stored.catalog[id].version + 1 for id in repriced}},
        )

    def before_creation(self) -> Self:
        return self  # No event makes a campaign.

    def require_sound(self, changed: Iterable[tuple[str, ...]]) -> None:
        """An old name may have been taken since, and a spell that lost its damage may have come to heal."""
        for path in dict.fromkeys(path[:3] if path[2:] == ("hidden",) else path[:2] for path in changed):
            match path:
                case _, id, "hidden" if id in self.hidden_definitions:
                    es, en = (
                        "Los jugadores ya lo han visto. Edítalo para ocultarlo.",
                        "Players have seen it. Edit it to hide it.",
                    )
                    raise refused(ErrorCode.INVALID_INPUT, es, en)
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

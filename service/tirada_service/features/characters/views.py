"""What a character of either game shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from tirada_rules.encounters import Side
from tirada_service.engine.views.metadata import MetadataEntry, entries_of
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CharacterRecord, GameSystem, Visibility


@dataclass(frozen=True)
class CharacterView:
    """Each game extends it with its sheet."""

    SYSTEM: ClassVar[GameSystem]
    PATH: ClassVar[str]
    """Where REST lists them."""
    ON_REQUEST: ClassVar[tuple[str, ...]] = ("markdown",)

    _record: CharacterRecord
    _viewpoint: Viewpoint

    def __init_subclass__(cls) -> None:
        VIEW_TYPES[cls.SYSTEM] = cls

    def identity(self) -> str:
        return self._record.id

    @property
    def id(self) -> str:
        """Its id."""
        return self._record.id

    @property
    def name(self) -> str:
        """Its name, which others may share."""
        return self._record.name

    @property
    def version(self) -> int:
        """Rises with every change to it that the caller is told of, so that a client can tell which of two
        copies is newer. Send it as `ifVersion`."""
        return self._viewpoint.version_of(self._record)

    @property
    def npc(self) -> bool:
        """Whether the GM made it as a non-player character."""
        return self._record.npc

    @property
    def side(self) -> Side:
        """FOES for an NPC that no player has been given, and else PARTY. In an encounter a GM can change it."""
        return self._record.side

    @property
    def visibility(self) -> Visibility:
        """What players know of it. Only an NPC can be less than shown."""
        return self._record.visibility

    @property
    def archived(self) -> bool:
        """Whether it has been put away. It then takes part in nothing until it is restored."""
        return self._record.archived

    @property
    def mine(self) -> bool:
        """Whether the caller made it or was given it. A GM may act with any."""
        return self._viewpoint.member_id in self._record.controllers

    @property
    def metadata(self) -> list[MetadataEntry]:
        """What clients keep with it, by key. Empty for a hidden NPC, unless the caller is a GM."""
        return entries_of(self._record.metadata) if self._viewpoint.sees_sheet(self._record) else []

    @property
    def gm_notes(self) -> str | None:
        """Null if it has none, and for all but GMs."""
        return self._viewpoint.gm_notes_of(self._record)

    @property
    def description(self) -> str | None:
        """Null if it has none, and for a hidden NPC unless the caller is a GM."""
        return self._record.state.description or None if self._viewpoint.sees_sheet(self._record) else None

    @cached_property
    def markdown(self) -> str | None:
        """The sheet as a chat message of at most 2,000 characters. Null where `sheet` is."""
        record, seen = self._record, self._viewpoint
        return seen.ruleset.markdown(record.state, seen.language) if seen.sees_sheet(record) else None


VIEW_TYPES: dict[GameSystem, type[CharacterView]] = {}


def view_of(record: CharacterRecord, viewpoint: Viewpoint) -> CharacterView:
    return VIEW_TYPES[record.system](record, viewpoint)

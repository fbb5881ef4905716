"""Characters of both games."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from tirada_rules.d12 import markdown as d12_markdown
from tirada_rules.d12.sheet import D12Sheet, sheet_of
from tirada_rules.two_d6 import Sheet
from tirada_rules.two_d6.character import markdown as two_d6_markdown
from tirada_service.engine.access.seats import Viewpoint
from tirada_service.engine.views.metadata import MetadataEntry, entries_of
from tirada_service.engine.views.nodes import Node
from tirada_service.engine.views.pages import CountedPage, Edge
from tirada_service.games.two_d6.attack_choices import AttackChoice, attacks_of
from tirada_service.model.records import CharacterRecord, Visibility
from tirada_service.shapes import implements


@dataclass(frozen=True)
class _OfEitherGame:
    ON_REQUEST: ClassVar[tuple[str, ...]] = ("markdown",)

    _record: CharacterRecord
    _viewpoint: Viewpoint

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
        """Rises with every change to it, so that a client can tell which of two copies is newer.

        Send it as `ifVersion`."""
        return self._record.version

    @property
    def npc(self) -> bool:
        """Whether the GM made it as a non-player character."""
        return self._record.npc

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
        return self._record.gm_notes if self._viewpoint.is_gm else None

    @property
    def description(self) -> str | None:
        """Null if it has none, and for a hidden NPC unless the caller is a GM."""
        return self._record.state.description or None if self._viewpoint.sees_sheet(self._record) else None


@implements(Node)
class Character(_OfEitherGame):
    """A character of the 2d6 game."""

    ON_REQUEST: ClassVar = ("markdown", "attacks")

    @property
    def dead(self) -> bool:
        """Whether its health is 0."""
        return bool(self._record.two_d6 and self._record.two_d6.dead)

    @property
    def sheet(self) -> Sheet | None:
        """Null for a hidden NPC, unless the caller is a GM."""
        state = self._record.two_d6
        return (
            Sheet(state, self._viewpoint.game) if state and self._viewpoint.sees_sheet(self._record) else None
        )

    @cached_property
    def attacks(self) -> list[AttackChoice] | None:
        """What `attackChoices` gives, for a client that follows the feed. Null unless the caller may act with it."""
        state, viewpoint = self._record.two_d6, self._viewpoint
        acts = viewpoint.controls(self._record) and not self._record.archived
        return attacks_of(state, viewpoint.game) if state and acts and self.sheet else None

    @cached_property
    def markdown(self) -> str | None:
        """The sheet as a chat message of at most 2,000 characters. Null where `sheet` is."""
        state, viewpoint = self._record.two_d6, self._viewpoint
        return (
            two_d6_markdown.markdown(state, viewpoint.language, viewpoint.game)
            if state and self.sheet
            else None
        )


@implements(Node)
class D12Character(_OfEitherGame):
    """A character of the d12 game."""

    @cached_property
    def sheet(self) -> D12Sheet | None:
        """Null for a hidden NPC, unless the caller is a GM."""
        state = self._record.d12
        return sheet_of(state) if state and self._viewpoint.sees_sheet(self._record) else None

    @cached_property
    def markdown(self) -> str | None:
        """The sheet as a chat message of at most 2,000 characters. Null where `sheet` is."""
        state = self._record.d12
        return d12_markdown.markdown(state, self._viewpoint.language) if state and self.sheet else None


@dataclass(frozen=True, slots=True)
class CharacterEdge(Edge):
    """A character of the 2d6 game and its place in a list."""

    node: Character
    """The character."""


@dataclass(frozen=True, slots=True)
class CharacterConnection(CountedPage):
    """A page of characters of the 2d6 game, oldest first."""

    nodes: list[Character]
    """The characters."""

    @property
    def edges(self) -> list[CharacterEdge]:
        """The characters with their cursors."""
        return [CharacterEdge(each) for each in self.nodes]


@dataclass(frozen=True, slots=True)
class D12CharacterEdge(Edge):
    """A character of the d12 game and its place in a list."""

    node: D12Character
    """The character."""


@dataclass(frozen=True, slots=True)
class D12CharacterConnection(CountedPage):
    """A page of characters of the d12 game, oldest first."""

    nodes: list[D12Character]
    """The characters."""

    @property
    def edges(self) -> list[D12CharacterEdge]:
        """The characters with their cursors."""
        return [D12CharacterEdge(each) for each in self.nodes]

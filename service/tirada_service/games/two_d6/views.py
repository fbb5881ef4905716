"""A character of the 2d6 game, as its reader may see it."""

from functools import cached_property
from typing import ClassVar

from tirada_rules.two_d6 import Sheet
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.nodes import Node
from tirada_service.features.characters.views import CharacterView
from tirada_service.games.two_d6.attack_choices import AttackChoice, attacks_of
from tirada_service.games.two_d6.table import game_of
from tirada_service.model.records import GameSystem
from tirada_service.shapes import field_of, implements, published_as


@published_as("Character")
@implements(Node)
class TwoD6Character(CharacterView):
    """A character of the 2d6 game."""

    SYSTEM = GameSystem.TWO_D6
    PATH = "/v1/characters"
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
            Sheet(state, game_of(self._viewpoint))
            if state and self._viewpoint.sees_sheet(self._record)
            else None
        )

    @cached_property
    def attacks(self) -> list[AttackChoice] | None:
        """What `attackChoices` gives, for a client that follows the feed. Null unless the caller may act with it."""
        state, viewpoint = self._record.two_d6, self._viewpoint
        acts = viewpoint.controls(self._record) and not self._record.archived
        return attacks_of(state, game_of(viewpoint)) if state and acts and self.sheet else None


@field_of(Event)
async def characters(event: Event) -> list[TwoD6Character]:
    """In the 2d6 game, those of `characterIds` as they are now, without any that the caller may no longer
    know of."""
    return [TwoD6Character(record, seen) for record, seen in await event.participants() if record.two_d6]

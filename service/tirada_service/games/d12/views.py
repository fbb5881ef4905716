"""A character of the d12 game, as its reader may see it."""

from functools import cached_property

from tirada_rules.d12.sheet import D12Sheet, sheet_of
from tirada_service.engine.views.events import Event
from tirada_service.engine.views.nodes import Node
from tirada_service.features.characters.views import CharacterView
from tirada_service.model.records import GameSystem
from tirada_service.shapes import field_of, implements


@implements(Node)
class D12Character(CharacterView):
    """A character of the d12 game."""

    SYSTEM = GameSystem.D12
    PATH = "/v1/d12-characters"

    @cached_property
    def sheet(self) -> D12Sheet | None:
        """Null for a hidden NPC, unless the caller is a GM."""
        state = self._record.d12
        return sheet_of(state) if state and self._viewpoint.sees_sheet(self._record) else None


@field_of(Event)
async def d12_characters(event: Event) -> list[D12Character]:
    """In the d12 game, those of `characterIds` as they are now, without any that the caller may no longer
    know of."""
    return [D12Character(record, seen) for record, seen in await event.participants() if record.d12]

"""What an action of the 2d6 game has before it."""

from functools import cached_property

from tirada_rules import two_d6
from tirada_rules.refusals import in_field
from tirada_rules.two_d6 import Game
from tirada_rules.two_d6.equipment.items import Item
from tirada_service.engine.table import Table
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import GameSystem


class TwoD6Table(Table[two_d6.Character]):
    SYSTEM = GameSystem.TWO_D6

    @cached_property
    def game(self) -> Game:
        """As the campaign plays it or, with no token, by the book."""
        return game_of(self._seat) if self._seat else Game(limits=self.limits)

    def item(self, typed: str, field: str = "item") -> Item:
        with in_field(field):
            return self.game.catalog.names.find(typed)


def game_of(viewpoint: Viewpoint) -> Game:
    return viewpoint.campaign.two_d6_game(viewpoint.limits)

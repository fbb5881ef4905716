"""What an action of the 2d6 game has before it."""

from dataclasses import replace
from functools import cached_property

from tirada_rules import two_d6
from tirada_rules.refusals import ErrorCode, Fault, Refusal, in_field
from tirada_rules.text import say
from tirada_rules.two_d6 import Game
from tirada_rules.two_d6.equipment.items import Item
from tirada_service import work
from tirada_service.engine.table import Table
from tirada_service.model.audience import Viewpoint
from tirada_service.model.records import CharacterRecord, GameSystem, character_index
from tirada_service.store.campaigns.listing import Listing, list_ids, load_all

_AT_A_TIME = 200


class TwoD6Table(Table[two_d6.Character]):
    SYSTEM = GameSystem.TWO_D6

    @cached_property
    def game(self) -> Game:
        """As the campaign plays it or, with no token, by the book."""
        return game_of(self._seat) if self._seat else Game(limits=self.limits)

    def require_unseen(self, id: str) -> None:
        """An item or a spell can be hidden only while it is on no sheet that players see."""
        caller, campaign_id = self.caller, self.seat.campaign.id

        async def holder() -> str | None:
            caller.budget.spend_search()
            for archived in (False, True):
                index, page = character_index(archived=archived, offstage_too=False), Listing([""], 0, True)
                while page.more:
                    page = await list_ids(caller.store, campaign_id, index, _AT_A_TIME, page.ids[-1])
                    for each in await load_all(caller.store, campaign_id, CharacterRecord, page.ids):
                        if not each.hidden and id in each.definition_ids:
                            return each.name
                    await work.pace()
            return None

        spenders = (each.name for each in self.game.catalog if each.ammunition == id and not each.hidden)
        if who := next(spenders, None) or self.reads.looked_up(id, holder):
            message = say(
                "Los jugadores lo ven en «{who}», así que no se puede ocultar.",
                'Players see it in "{who}", so it cannot be hidden.',
                who=who,
            )
            raise Refusal(Fault(ErrorCode.INVALID_INPUT, message).at("hidden"))

    def item(self, typed: str, field: str = "item") -> Item:
        with in_field(field):
            return self.game.catalog.names.find(typed)


def game_of(viewpoint: Viewpoint) -> Game:
    """As it knows the game: to all but GMs, hidden items and spells do not exist."""
    campaign = viewpoint.campaign
    game = campaign.two_d6_game(viewpoint.limits)
    if viewpoint.is_gm or not campaign.hidden_definitions:
        return game
    return replace(game, catalog=campaign.veiled_catalog, spells=viewpoint.known_campaign.spells)

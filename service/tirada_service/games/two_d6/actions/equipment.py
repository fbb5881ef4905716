"""Buying, selling, wearing and handing over."""

from dataclasses import dataclass

from tirada_rules.refusals import ErrorCode, Fault, in_field, refuse_if, refused
from tirada_rules.text import Text
from tirada_rules.two_d6 import Character, Game, Sheet, summaries
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.equipment import inventory, shop, wearing
from tirada_rules.two_d6.equipment.items import Goods
from tirada_service.engine.declaration import MEMBER, PLAYER, Payload, Route
from tirada_service.engine.errors.refusals import given_to_oneself, invalid
from tirada_service.engine.fields import Count, Id, Int, Lines, Name, SomeLines
from tirada_service.engine.inputs import OfCharacter
from tirada_service.engine.reports import Report, same_for_everyone
from tirada_service.engine.transaction import event_mutation, table_query
from tirada_service.games.two_d6.actions.inputs import CharacterPayload, ItemQuantityInput, lines_of
from tirada_service.games.two_d6.table import TwoD6Table
from tirada_service.games.two_d6.views import TwoD6Character
from tirada_service.model.results import EventResult


class PurchaseLineInput(ItemQuantityInput):
    """One line of a cart. The shop sells whole packs."""

    stow: bool = False
    """Do not equip it, even if its slot is free. Armour that the class may not wear can only be bought so."""


def overcharge(goods: Goods, max_cost: int | None) -> tuple[Fault, ...]:
    if max_cost is None or goods.gold <= max_cost:
        return ()
    message = Text(
        f"Ha cambiado un precio: ahora cuesta {goods.gold} de oro, y no {max_cost}.",
        f"A price has changed: it now costs {goods.gold} gold, not {max_cost}.",
    )
    return (Fault(ErrorCode.VERSION_CONFLICT, message, ("maxCost",)),)


class EquipmentBuyInput(OfCharacter):
    """A cart."""

    items: SomeLines[PurchaseLineInput]
    """What to buy."""
    max_cost: Int | None = None
    """The gold that the buyer was told it costs. If a price has risen past that, the call is VERSION_CONFLICT."""


_A_KNIFE = {"items": [{"item": "cuchillo"}]}


@event_mutation(CharacterPayload, PLAYER, Route("POST /v1/characters/{characterId}/purchases", _A_KNIFE))
def equipment_buy(table: TwoD6Table, input: EquipmentBuyInput) -> Report:
    """Buy a cart, all of it or none. What is bought is equipped where its slot is free."""
    buyer = table.own(input.character_id)
    buyer.state, goods = shop.buy(buyer.state, lines_of(input.items), table.game)
    refuse_if(overcharge(goods, input.max_cost))
    warnings = inventory.load_warnings(buyer.state, table.game)
    return Report(
        summaries.bought(buyer.state, goods),
        EventResult(goods=goods),
        warnings,
        house_rules=("allow_overload",),
    )


@dataclass(frozen=True, slots=True)
class Quote:
    """What a cart would come to. Lines that cannot be priced are left out of its figures."""

    goods: Goods
    """Each line with its price."""
    sheet: Sheet
    """The buyer's sheet after paying, with its gold, load and movement. Gold stops at 0."""
    refusals: tuple[Fault, ...]
    """Every reason for which buying it would be refused. Empty if it would go through."""

    @property
    def cost(self) -> int:
        """The gold that it costs."""
        return self.goods.gold


@dataclass(frozen=True, slots=True)
class EquipmentQuotePayload(Payload):
    """The answer of `equipmentQuote`."""

    quote: Quote
    """The quote."""


@table_query(MEMBER, Route("POST /v1/characters/{characterId}/quotes", _A_KNIFE))
def equipment_quote(table: TwoD6Table, input: EquipmentBuyInput) -> EquipmentQuotePayload:
    """What `equipmentBuy` would do with the same input. It changes nothing."""
    cart = shop.quote(table.own(input.character_id).state, lines_of(input.items), table.game)
    faults = cart.faults + overcharge(cart.goods, input.max_cost)
    return EquipmentQuotePayload(Quote(cart.goods, Sheet(cart.buyer, table.game), faults))


class EquipmentSellInput(OfCharacter):
    """Things to sell."""

    items: SomeLines[ItemQuantityInput]
    """What to sell. An opened pack fetches its share."""
    min_gold: Int | None = None
    """The gold that the seller was told it fetches in all. If it now fetches less, the call is VERSION_CONFLICT."""

    def sold_by(self, seller: Character, game: Game) -> tuple[Character, Goods]:
        after, goods = shop.sell(seller, lines_of(self.items), game)
        if self.min_gold is not None and goods.gold < self.min_gold:
            es = f"Ha cambiado un precio: ahora pagan {goods.gold} de oro, y no {self.min_gold}."
            en = f"A price has changed: it now fetches {goods.gold} gold, not {self.min_gold}."
            raise refused(ErrorCode.VERSION_CONFLICT, es, en, "minGold")
        return after, goods


@event_mutation(CharacterPayload, PLAYER, Route("POST /v1/characters/{characterId}/sales", _A_KNIFE))
def equipment_sell(table: TwoD6Table, input: EquipmentSellInput) -> Report:
    """Sell things for the campaign's `sellPercent` of their price."""
    seller = table.own(input.character_id)
    seller.state, goods = input.sold_by(seller.state, table.game)
    return Report(
        summaries.sold(seller.state, goods), EventResult(goods=goods), house_rules=("sell_percent",)
    )


@dataclass(frozen=True, slots=True)
class SaleQuotePayload(Payload):
    """The answer of `saleQuote`."""

    goods: Goods
    """Each line with what it would fetch, and the gold in all."""


@table_query(MEMBER, Route("POST /v1/characters/{characterId}/sale-quotes", _A_KNIFE))
def sale_quote(table: TwoD6Table, input: EquipmentSellInput) -> SaleQuotePayload:
    """What `equipmentSell` would pay for the same input. It changes nothing."""
    _, goods = input.sold_by(table.own(input.character_id).state, table.game)
    return SaleQuotePayload(goods)


class GoodsInput(OfCharacter):
    gold: Count = 0
    """The gold."""
    items: Lines[ItemQuantityInput] | None = None
    """The items."""

    def require_something(self) -> None:
        if not self.gold and not self.items:
            raise invalid("items", "Indica objetos, oro o las dos cosas.", "Give items, gold or both.")


class EquipmentDropInput(GoodsInput):
    """Things to leave behind."""


@event_mutation(CharacterPayload, PLAYER, Route("POST /v1/characters/{characterId}/drops", _A_KNIFE))
def equipment_drop(table: TwoD6Table, input: EquipmentDropInput) -> Report:
    """Leave items or gold behind."""
    owner = table.own(input.character_id)
    input.require_something()
    owner.state, goods = inventory.part_with(owner.state, lines_of(input.items), input.gold, table.game)
    return Report(summaries.dropped(owner.state, goods), EventResult(goods=goods))


class EquipmentTransferInput(GoodsInput):
    """Things that one character hands to another."""

    target_id: Id
    """Who receives them, stowed."""


class EquipmentTransferPayload(CharacterPayload):
    """The answer of `equipmentTransfer`. Its `character` is the giver."""

    @property
    def target(self) -> TwoD6Character | None:
        """The receiver as it now is."""
        return self._named(TwoD6Character, "target_id")


@event_mutation(
    EquipmentTransferPayload,
    PLAYER,
    Route("POST /v1/characters/{characterId}/transfers", {"targetId": "TARGET_ID", "gold": 5}),
)
def equipment_transfer(table: TwoD6Table, input: EquipmentTransferInput) -> Report:
    """Hand items and gold to another character, in one commit."""
    giver, receiver = table.own(input.character_id), table.anyone(input.target_id, "targetId")
    input.require_something()
    if giver is receiver:
        raise given_to_oneself()
    giver.state, goods = inventory.part_with(giver.state, lines_of(input.items), input.gold, table.game)
    with in_field("targetId"):
        require_alive(receiver.state)
        with table.hiding_refusals(receiver):
            receiver.state = inventory.receive(receiver.state, goods, table.game)
    report = Report(
        summaries.handed_over(giver.state, receiver.state, goods),
        EventResult(goods=goods),
        warnings=() if receiver.hidden else inventory.load_warnings(receiver.state, table.game),
        house_rules=("allow_overload",),
    )
    # If either sheet is open, it shows what changed hands anyway.
    return report if giver.hidden and receiver.hidden else same_for_everyone(report)


class EquipmentEquipInput(OfCharacter):
    """An item to hold or wear."""

    item: Name
    """Its id, or its name in either language."""


@event_mutation(
    CharacterPayload, PLAYER, Route("PUT /v1/characters/{characterId}/equipped/{item}", {"item": "cuchillo"})
)
def equipment_equip(table: TwoD6Table, input: EquipmentEquipInput) -> Report:
    """Hold or wear a carried item, and stow whatever was in the way."""
    wearer = table.own(input.character_id)
    require_alive(wearer.state)
    item = table.item(input.item)
    with in_field("item"):
        wearer.state = wearing.equip(wearer.state, item, table.game)
    return Report(summaries.equipped(wearer.state, item))


class EquipmentStowInput(EquipmentEquipInput):
    """An item to put away."""


@event_mutation(
    CharacterPayload,
    PLAYER,
    Route("DELETE /v1/characters/{characterId}/equipped/{item}", {"item": "cuchillo"}),
)
def equipment_stow(table: TwoD6Table, input: EquipmentStowInput) -> Report:
    """Take an item out of its slot. It is still carried, and still weighs."""
    wearer = table.own(input.character_id)
    require_alive(wearer.state)
    item = table.item(input.item)
    with in_field("item"):
        wearer.state = wearing.stow(wearer.state, item)
    return Report(summaries.stowed(wearer.state, item))

"""Buying and selling."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tirada_rules.limits import LARGEST_INT
from tirada_rules.refusals import Fault, Refusal, gathering, refuse_if
from tirada_rules.two_d6.character.classes import may_wear
from tirada_rules.two_d6.character.health import require_alive
from tirada_rules.two_d6.character.state import Character
from tirada_rules.two_d6.equipment import item_faults
from tirada_rules.two_d6.equipment.catalog import FISTS
from tirada_rules.two_d6.equipment.inventory import add, add_gold, load_faults, obtainable, part_with
from tirada_rules.two_d6.equipment.items import Goods, Item, Line, Lot
from tirada_rules.two_d6.equipment.wearing import equip_if_free
from tirada_rules.two_d6.game import BY_THE_BOOK, Game


@dataclass(frozen=True, slots=True)
class Cart:
    """A purchase as it would turn out. Lines that cannot be priced are left out of `goods` and `buyer`."""

    buyer: Character
    goods: Goods
    faults: tuple[Fault, ...]


def quote(buyer: Character, lines: Sequence[Line], game: Game = BY_THE_BOOK) -> Cart:
    """Price a cart, and find every reason to refuse it. The load is judged after paying."""
    found: list[Fault] = []
    with gathering(found):
        require_alive(buyer)
    after, cost, lots = buyer, 0, []
    for index, line in enumerate(lines):
        with gathering(found, "items", index):
            item, quantity = obtainable(line, game)
            price = _price(item, quantity)
            if quantity > game.limits.item_units:
                raise Refusal(item_faults.too_many_units(item, quantity, game.limits).at("quantity"))
            if cost + price > LARGEST_INT:
                raise Refusal(item_faults.too_much_gold(cost + price, game.limits))
            if not item.intangible:
                after = add(after, item, quantity, game)
                after = after if line.stow else equip_if_free(after, item, game)
            cost += price
            lots.append(Lot(item.id, item.name, quantity, price))
            if not line.stow and not may_wear(buyer.character_class, item):
                raise Refusal(item_faults.class_forbids_buying(buyer, item).at("item"))
    goods = Goods(tuple(lots), cost)
    if cost > buyer.gold:
        found.append(item_faults.not_enough_gold(buyer, goods).at("items"))
    after = replace(after, gold=max(0, buyer.gold - cost))
    found.extend(fault.at("items") for fault in load_faults(buyer, after, game))
    return Cart(after, goods, tuple(found))


def buy(buyer: Character, lines: Sequence[Line], game: Game = BY_THE_BOOK) -> tuple[Character, Goods]:
    """A cart is all or nothing."""
    require_alive(buyer)
    cart = quote(buyer, lines, game)
    refuse_if(cart.faults)
    return cart.buyer, cart.goods


def sell(seller: Character, lines: Sequence[Line], game: Game = BY_THE_BOOK) -> tuple[Character, Goods]:
    """The shop pays its share of today's price, for opened packs too, rounded down for each line."""
    seller, goods = part_with(seller, lines, 0, game)
    found: list[Fault] = []
    lots, earned = [], 0
    for index, lot in enumerate(goods.items):
        item = game.catalog[lot.item_id]
        if item.price is None:
            found.append(item_faults.price_not_set(item).at("items", index, "item"))
            continue
        paid = item.price * lot.quantity * game.house_rules.sell_percent // (item.pack_size * 100)
        lots.append(replace(lot, gold=paid))
        earned += paid
    refuse_if(found)
    return add_gold(seller, earned, game), Goods(tuple(lots), earned)


def _price(item: Item, quantity: int) -> int:
    """The shop sells whole packs."""
    if item.id == FISTS.id:
        raise Refusal(item_faults.intangible(item).at("item"))
    if item.price is None:
        raise Refusal(item_faults.price_not_set(item).at("item"))
    packs, loose = divmod(quantity, item.pack_size)
    if loose:
        raise Refusal(item_faults.broken_pack(item, quantity).at("quantity"))
    return packs * item.price

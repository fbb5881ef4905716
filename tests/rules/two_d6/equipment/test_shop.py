from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, given_to, house, refusal, with_items
from tirada_rules import Refusal
from tirada_rules.text import verbatim
from tirada_rules.two_d6 import BY_THE_BOOK, Game, Line, Sheet, Stat, buy, summaries
from tirada_rules.two_d6.character.integrity import settle
from tirada_rules.two_d6.character.stats import Effect
from tirada_rules.two_d6.equipment.catalog import BOOK_CATALOG, BOOK_ITEMS, Catalog
from tirada_rules.two_d6.equipment.inventory import grant, part_with, receive, take
from tirada_rules.two_d6.equipment.items import ArmorWeight, Item, ItemCategory, Slot
from tirada_rules.two_d6.equipment.shop import quote, sell
from tirada_rules.two_d6.equipment.wearing import equip, stow

CAP = Item(
    "cap", verbatim("Gorro"), ItemCategory.ARMOR, 1, slot=Slot.HEAD, effects=(Effect(Stat.ABSORPTION, 1),)
)


def equipping(character, *ids, game=BY_THE_BOOK):
    for id in ids:
        character = equip(character, game.catalog[id], game)
    return character


def test_brunilda_buys_a_shield():
    after, goods = buy(BRUNILDA, [Line("escudo")])
    sheet = Sheet(after)
    assert (sheet.gold, sheet.load, sheet.movement, sheet.absorption) == (17, 11, 6, 4)
    assert summaries.bought(after, goods).es == "Brunilda compra Escudo por 4 de oro y se queda con 17."


def test_a_rope_and_a_torch_overload_brunilda_unless_the_house_allows_it():
    cart = [Line("rope"), Line("torch")]
    refused = refusal(buy, BRUNILDA, cart)
    assert refused.code == "OVERLOADED"
    assert "load of 13 and the maximum is 12" in str(refused)
    assert Sheet(buy(BRUNILDA, cart, house(allow_overload=True))[0]).movement == 4


def test_a_hunter_buys_a_helmet_only_to_stow_it():
    assert codes(buy, INIGO, [Line("helmet")]) == ["CLASS_FORBIDS"]
    after, _ = buy(INIGO, [Line("helmet", stow=True)])
    assert (after.gold, Sheet(after).load, Sheet(after).absorption) == (14, 8, 1)
    assert codes(equipping, after, "helmet") == ["CLASS_FORBIDS"]


def test_a_conjurer_wears_no_armour_and_anyone_wears_a_robe():
    for armour in ("leather-armor", "shield", "helmet", "cuirass"):
        assert codes(equipping, given_to(MARUXA, armour), armour) == ["CLASS_FORBIDS"]
    assert Sheet(buy(BRUNILDA, [Line("robe")])[0]).power == 11


def test_maruxa_at_full_load_buys_a_knife_and_stows_it():
    after, _ = buy(MARUXA, [Line("knife")])
    assert (after.gold, after.inventory["knife"], after.equipped[Slot.WEAPON]) == (18, 1, "staff")


def test_the_load_is_judged_after_paying_and_only_if_it_rises():
    assert Sheet(buy(replace(INIGO, gold=50), [Line("torch")])[0]).load == 8
    assert buy(given_to(MARUXA, "rope"), [Line("map")])[0].gold == 11


def test_too_little_gold_is_told_with_the_numbers():
    [fault] = refusal(buy, replace(BRUNILDA, gold=3), [Line("shield")]).faults
    assert fault.message.es == "Brunilda tiene 3 de oro y el escudo cuesta 4. Necesita 1 más."


def test_a_quote_gives_every_reason_to_refuse():
    lines = [
        Line("cuirass"),
        Line("gems"),
        Line("arrows", 13),
        Line("espda"),
        Line("fists"),
        Line("greatsword"),
    ]
    cart = quote(INIGO, [*lines, Line("knife", 0), Line("knife", 10_001)])
    assert [(fault.code, *fault.field) for fault in cart.faults] == [
        ("CLASS_FORBIDS", "items", "0", "item"),
        ("PRICE_NOT_SET", "items", "1", "item"),
        ("INVALID_INPUT", "items", "2", "quantity"),
        ("UNKNOWN_ITEM", "items", "3", "item"),
        ("INVALID_INPUT", "items", "4", "item"),
        ("INVALID_INPUT", "items", "6", "quantity"),
        ("LIMIT_EXCEEDED", "items", "7", "quantity"),
        ("NOT_ENOUGH_GOLD", "items"),
        ("OVERLOADED", "items"),
    ]
    assert "packs of 12: ask for 24" in cart.faults[2].message.en
    assert cart.goods.gold == 20


def test_gems_are_sold_once_the_gm_prices_them():
    assert buy(BRUNILDA, [Line("gems")], Game(Catalog(prices={"gems": 20})))[0].gold == 1


def test_a_night_at_the_inn_is_paid_for_and_never_carried():
    assert buy(MARUXA, [Line("posada")])[0] == replace(MARUXA, gold=18)
    assert codes(given_to, MARUXA, "inn-night") == ["INVALID_INPUT"]


LINES = st.builds(
    Line,
    st.sampled_from([item.id for item in BOOK_ITEMS]),
    st.sampled_from([None, None, 1, 2, 12]),
    st.booleans(),
)


@given(
    st.sampled_from([BRUNILDA, INIGO, MARUXA, GOBLIN]),
    st.integers(0, 160),
    st.booleans(),
    st.lists(st.lists(LINES, min_size=1, max_size=2), min_size=5, max_size=20),
)
def test_over_any_run_of_purchases_the_gold_spent_is_the_price_of_what_was_gained(
    buyer, gold, overload, carts
):
    start = buyer = replace(buyer, gold=gold)
    game, nights = house(allow_overload=overload), 0
    for cart in carts:
        before = Sheet(buyer)
        try:
            buyer, goods = buy(buyer, cart, game)
        except Refusal:
            continue
        nights += sum(lot.quantity for lot in goods.items if lot.item_id == "inn-night")
        assert buyer.gold >= 0
        assert overload or Sheet(buyer).load <= max(before.load, before.max_load)
        assert settle(buyer, game) == buyer
    gained = Counter(buyer.inventory) - Counter(start.inventory)
    price = sum(BOOK_CATALOG[id].price * units / BOOK_CATALOG[id].pack_size for id, units in gained.items())
    assert start.gold - buyer.gold == price + 3 * nights


@pytest.mark.parametrize(("percent", "paid"), [(0, [0, 0]), (50, [1, 0]), (100, [3, 1])])
def test_the_shop_pays_its_share_rounded_down_for_each_line(percent, paid):
    after, goods = sell(INIGO, [Line("knife"), Line("arrows", 7)], house(sell_percent=percent))
    assert [lot.gold for lot in goods.items] == paid
    assert (after.gold, after.inventory["arrows"], "knife" in after.inventory) == (18 + sum(paid), 5, False)


def test_what_has_no_price_or_is_not_carried_cannot_be_sold():
    assert codes(sell, MARUXA, [Line("grimoire")]) == ["PRICE_NOT_SET"]
    assert codes(sell, MARUXA, [Line("staff"), Line("staff")]) == ["NOT_CARRIED"]


def test_spares_leave_first_and_the_last_empties_its_slot():
    one, _ = part_with(given_to(BRUNILDA, "axe"), [Line("axe")], 0, BY_THE_BOOK)
    assert one == BRUNILDA
    assert Slot.WEAPON not in part_with(one, [Line("axe")], 0, BY_THE_BOOK)[0].equipped


def test_a_transfer_arrives_stowed_and_is_refused_for_load():
    giver, goods = part_with(BRUNILDA, [Line("helmet")], 20, BY_THE_BOOK)
    receiver = receive(GOBLIN, goods, BY_THE_BOOK)
    assert (giver.gold, Sheet(giver).absorption, receiver.gold, Sheet(receiver).absorption) == (1, 2, 20, 0)
    assert codes(receive, MARUXA, goods, BY_THE_BOOK) == ["OVERLOADED"]
    assert codes(part_with, BRUNILDA, [], 22, BY_THE_BOOK) == ["NOT_ENOUGH_GOLD"]


@pytest.mark.parametrize("rule", [grant, take])
def test_negative_amounts_are_refused(rule):
    assert codes(rule, BRUNILDA, [Line("axe", -1)], -1, BY_THE_BOOK) == ["INVALID_INPUT"] * 2


def test_a_grant_is_bound_by_the_limits_and_never_by_load():
    assert Sheet(given_to(MARUXA, "cuirass", gold=500)).load == 18
    assert codes(grant, BRUNILDA, [Line("axe", 10_000)], 1_000_000, BY_THE_BOOK) == ["LIMIT_EXCEEDED"] * 2


def test_the_dead_do_not_trade():
    dead = replace(BRUNILDA, health=0)
    assert codes(buy, dead, [Line("knife")]) == codes(sell, dead, [Line("axe")]) == ["CHARACTER_DEAD"]


def test_a_shield_and_a_two_handed_weapon_exclude_each_other():
    armed = given_to(BRUNILDA, "shield", "greatsword")
    assert set(equipping(armed, "shield", "greatsword").equipped.values()) == {
        "greatsword",
        "helmet",
        "cuirass",
    }
    assert set(equipping(armed, "greatsword", "shield").equipped.values()) == {"shield", "helmet", "cuirass"}
    assert Slot.SHIELD not in buy(INIGO, [Line("shield")])[0].equipped


def test_equipping_and_stowing_twice_change_nothing_more():
    assert equipping(BRUNILDA, "axe") == BRUNILDA
    bare_handed = stow(BRUNILDA, BOOK_CATALOG["axe"])
    assert stow(bare_handed, BOOK_CATALOG["axe"]) == bare_handed == equipping(BRUNILDA, "fists")
    assert codes(equipping, BRUNILDA, "rations") == ["INVALID_INPUT"]
    assert codes(equipping, BRUNILDA, "sword") == ["NOT_CARRIED"]


def test_a_retired_item_is_kept_and_sold_but_neither_bought_nor_granted():
    capped, _ = buy(INIGO, [Line("gorro")], with_items(CAP))
    game = with_items(replace(CAP, retired=True, price=10))
    assert Sheet(capped, game).absorption == 2
    assert sell(capped, [Line("cap")], game)[1].gold == 5
    assert (
        codes(buy, INIGO, [Line("cap")], game) == codes(given_to, INIGO, "cap", game=game) == ["UNKNOWN_ITEM"]
    )


@pytest.mark.parametrize("change", [{"slot": Slot.ROBE}, {"armor": ArmorWeight.HEAVY}])
def test_an_item_that_no_longer_fits_where_it_was_worn_counts_as_stowed(change):
    capped, _ = buy(INIGO, [Line("cap")], with_items(CAP))
    game = with_items(replace(CAP, **change))
    assert (Sheet(capped, game).absorption, Sheet(capped, game).inventory[-1].equipped) == (1, False)
    assert settle(capped, game).equipped == INIGO.equipped


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"gold": -1}, "NOT_ENOUGH_GOLD"),
        ({"gold": 1_000_001}, "LIMIT_EXCEEDED"),
        ({"inventory": {"bow": -1}}, "NOT_CARRIED"),
        ({"inventory": {"wand": 1}}, "UNKNOWN_ITEM"),
        (
            {"inventory": {"bow": 1, "shield": 1}, "equipped": {Slot.WEAPON: "bow", Slot.SHIELD: "shield"}},
            "INVALID_INPUT",
        ),
    ],
)
def test_a_state_that_no_rule_leads_to_is_refused(change, code):
    assert codes(settle, replace(INIGO, **change), BY_THE_BOOK) == [code]

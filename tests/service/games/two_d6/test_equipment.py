from collections import Counter
from functools import partial

import pytest

from tests.support.play import BRIEF, at_once, carried, codes, equipped, lines, numbers, refused_unchanged


def buy(member, character, items):
    return member.do("equipmentBuy", characterId=character["id"], items=items)["character"]["sheet"]


def test_brunilda_buys_a_shield(gm):
    sheet = buy(gm.speaking("es"), gm.knight(), lines("  ESCUDO "))
    assert numbers(sheet, "gold load movement absorption") == (17, 11, 6, 4)
    assert "Absorción 4 = Coraza 2 + Yelmo 1 + Escudo 1" in [each["text"] for each in sheet["explanations"]]


def test_a_hunter_buys_a_helmet_only_to_stow_it(gm):
    hunter = gm.hunter()
    assert (
        gm.refusal("equipmentBuy", characterId=hunter["id"], items=lines("helmet"))["code"] == "CLASS_FORBIDS"
    )
    sheet = buy(gm, hunter, [{"item": "helmet", "stow": True}])
    assert numbers(sheet, "gold load absorption") == (14, 8, 1)
    assert gm.refusal("equipmentEquip", characterId=hunter["id"], item="helmet")["code"] == "CLASS_FORBIDS"


def test_a_conjurer_at_full_load_buys_a_knife_and_keeps_her_staff_in_hand(gm):
    sheet = buy(gm, gm.conjurer(), lines("knife"))
    assert (sheet["gold"], carried(sheet)["knife"], equipped(sheet)) == (18, 1, {"staff", "robe"})


@pytest.mark.parametrize(
    ("items", "code", "told"),
    [
        (lines("rope", "torch"), "OVERLOADED", "13"),
        (lines("knife", "escdo"), "UNKNOWN_ITEM", '"Shield"'),
        (lines(map=3), "NOT_ENOUGH_GOLD", "21"),
        (lines("gems"), "PRICE_NOT_SET", "Gems"),
        (lines(arrows=5), "INVALID_INPUT", "12"),
        (lines(knife=-1), "INVALID_INPUT", "1"),
        (lines(knife=2**31 - 1), "LIMIT_EXCEEDED", "10000"),
        ([], "INVALID_INPUT", "items"),
    ],
)
def test_a_cart_is_refused_whole_for_the_reasons_that_its_quote_gives(gm, items, code, told):
    knight = gm.knight()
    cart = {"characterId": knight["id"], "items": items}
    faults, quoted = gm.refusals("equipmentBuy", **cart), gm.call("equipmentQuote", **cart)
    assert faults[0]["code"] == code
    assert told in faults[0]["message"]
    assert faults == (quoted["userErrors"] or quoted["quote"]["refusals"])
    assert gm.call("character", id=knight["id"]) == knight


def test_a_refusal_gives_its_numbers_in_either_language(gm):
    knight = gm.knight()
    gm.do("lootTake", characterId=knight["id"], gold=18)
    cart = {"characterId": knight["id"], "items": lines("shield")}
    assert "Brunilda tiene 3 de oro" in gm.speaking("es").refusal("equipmentBuy", **cart)["message"]
    assert "Brunilda has 3 gold" in gm.refusal("equipmentBuy", **cart)["message"]


def test_a_quote_is_the_sheet_that_buying_gives(gm):
    knight = gm.knight()
    quote = gm.do("equipmentQuote", characterId=knight["id"], items=lines("shield", knife=2))["quote"]
    assert (quote["cost"], quote["refusals"]) == (10, [])
    assert quote["sheet"] == buy(gm, knight, lines("shield", knife=2))


def test_a_sale_fetches_what_its_quote_said(gm):
    hunter = gm.hunter()
    sale = {"characterId": hunter["id"], "items": lines("bow", "knife")}
    quoted = gm.do("saleQuote", **sale)["goods"]
    assert gm.call("character", id=hunter["id"]) == hunter
    sold = gm.do("equipmentSell", **sale)["character"]["sheet"]
    assert sold["gold"] - hunter["sheet"]["gold"] == quoted["gold"] > 0
    assert gm.refusals("saleQuote", **sale) == gm.refusals("equipmentSell", **sale)


def test_a_line_says_what_equipping_it_would_stow(gm):
    knight = gm.knight()
    buy(gm, knight, lines("shield"))
    gm.do("lootGrant", characterId=knight["id"], items=lines("bow", "rope"))
    displaced = {line["item"]["id"]: line["displaces"] for line in gm.sheet(knight)["inventory"]}
    assert (displaced["bow"], displaced["axe"], displaced["rope"]) == (["shield", "axe"], [], [])


def test_of_forty_simultaneous_knives_21_gold_buys_seven(gm):
    knight = gm.knight()
    purchase = partial(gm.call, "equipmentBuy", select=BRIEF, characterId=knight["id"], items=lines("knife"))
    outcomes = Counter(tuple(codes(answer["userErrors"])) for answer in at_once([purchase] * 40))
    assert outcomes == {(): 7, ("NOT_ENOUGH_GOLD",): 33}
    sheet = gm.sheet(knight)
    assert (sheet["gold"], carried(sheet)["knife"], len(gm.history(kind="equipmentBuy"))) == (0, 7, 7)


def test_crossing_transfers_neither_make_nor_lose_a_coin(gm):
    one, other = gm.knight(), gm.knight()
    give = partial(gm.call, "equipmentTransfer", select=BRIEF)
    there = partial(give, characterId=one["id"], targetId=other["id"], gold=5)
    back = partial(give, characterId=other["id"], targetId=one["id"], gold=3)
    answers = at_once([there, back] * 20)
    assert {code for answer in answers for code in codes(answer["userErrors"])} <= {"NOT_ENOUGH_GOLD"}
    moved = sum(gold for gold, answer in zip([5, -3] * 20, answers, strict=True) if answer["event"])
    assert (gm.sheet(one)["gold"], gm.sheet(other)["gold"]) == (21 - moved, 21 + moved)


def test_what_is_handed_over_arrives_stowed(gm):
    knight, other = gm.knight(), gm.knight(weapon="sword")
    gm.do("equipmentDrop", characterId=other["id"], items=lines("sword", "adventurer-kit"))
    given = gm.do(
        "equipmentTransfer", characterId=knight["id"], targetId=other["id"], items=lines("hacha"), gold=1
    )
    giver, receiver = given["character"]["sheet"], given["target"]["sheet"]
    assert ("axe" in carried(giver), carried(receiver)["axe"], "axe" in equipped(receiver)) == (
        False,
        1,
        False,
    )
    assert (giver["gold"], receiver["gold"]) == (20, 22)


@pytest.mark.parametrize(
    ("to", "goods", "code"),
    [
        ("self", {"gold": 1}, "INVALID_INPUT"),
        ("other", {}, "INVALID_INPUT"),
        ("other", {"gold": -1}, "INVALID_INPUT"),
        ("other", {"gold": 22}, "NOT_ENOUGH_GOLD"),
        ("other", {"gold": 1, "items": lines("helmet", "helmet")}, "NOT_CARRIED"),
        ("other", {"items": lines("axe")}, "OVERLOADED"),
        ("nobody", {"gold": 1}, "NOT_FOUND"),
    ],
)
def test_a_faulty_transfer_moves_nothing(gm, to, goods, code):
    knight, conjurer = gm.knight(), gm.conjurer()
    target = {"self": knight["id"], "other": conjurer["id"], "nobody": "nobody"}[to]
    assert gm.refusal("equipmentTransfer", characterId=knight["id"], targetId=target, **goods)["code"] == code
    assert gm.campaign("characters")["nodes"] == [knight, conjurer]


def test_the_shop_pays_its_share_rounded_down_for_each_line(gm):
    hunter = gm.hunter()
    sold = gm.do("equipmentSell", characterId=hunter["id"], items=lines("knife", "bow", arrows=7))
    assert [lot["gold"] for lot in sold["goods"]["items"]] == [1, 3, 0]
    assert sold["character"]["sheet"]["gold"] == 22
    assert (
        refused_unchanged(gm, "equipmentSell", characterId=hunter["id"], items=lines("bow"))["code"]
        == "NOT_CARRIED"
    )


def test_equipping_stows_what_is_in_the_way_and_stowed_armour_absorbs_nothing(gm):
    knight = gm.knight()
    buy(gm, knight, lines("shield"))
    granted = gm.do("lootGrant", characterId=knight["id"], items=lines("greatsword"))
    assert codes(granted["warnings"]) == ["OVERLOADED"]
    gm.do("equipmentEquip", characterId=knight["id"], item="espadon")
    sheet = gm.do("equipmentStow", characterId=knight["id"], item="yelmo")["character"]["sheet"]
    assert (equipped(sheet), sheet["absorption"]) == ({"greatsword", "cuirass"}, 2)


def test_a_cart_is_not_bought_at_more_than_its_buyer_was_told(gm):
    knight = gm.knight()
    cart = {"characterId": knight["id"], "items": [{"item": "shield"}], "maxCost": 4}
    gm.do("priceSet", item="shield", price=5)
    refusal = gm.refusal("equipmentBuy", **cart)
    assert (refusal["code"], refusal["field"]) == ("VERSION_CONFLICT", ["maxCost"])
    assert gm.do("equipmentQuote", **cart)["quote"]["refusals"] == [refusal]
    gm.do("priceSet", item="shield", price=4)
    assert gm.do("equipmentBuy", **cart)["character"]["sheet"]["gold"] == knight["sheet"]["gold"] - 4

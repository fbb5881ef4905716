from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.cast import GOBLIN, INIGO
from tests.support.rules import house, refusal
from tirada_rules.two_d6 import Attributes, Line, Weapon, collect_loot, create_npc, summaries


def body(name, *items, gold=0, **more):
    return replace(create_npc(name, Attributes(3, 2, 2, 2, 1, 1), items=items, gold=gold, **more), health=0)


FIRST = body("Trasgo 1", Line("knife"), Line("arrows", 5), gold=3)
SECOND = body("Trasgo 2", Line("knife"), Line("arrows", 4), gold=4)
CARRIER = create_npc("Roi", Attributes(2, 2, 9, 2, 2, 2))


def test_with_nothing_named_everything_is_taken_and_arrives_stowed():
    roi, bodies, goods = collect_loot(CARRIER, [FIRST, SECOND])
    assert (roi.inventory, roi.equipped, roi.gold) == ({"knife": 2, "arrows": 9}, {}, 7)
    assert [(each.inventory, each.equipped, each.gold) for each in bodies] == [({}, {}, 0)] * 2
    assert summaries.looted(roi, bodies, goods).es == (
        "Roi saquea a Trasgo 1 y Trasgo 2 y se lleva Flechas ×9, Cuchillo ×2 y 7 de oro."
    )


def test_what_is_named_comes_from_the_bodies_in_order():
    _, bodies, _ = collect_loot(CARRIER, [FIRST, SECOND], [Line("FLECHAS", 6), Line("cuchillo")], 4)
    assert [(each.inventory, list(each.equipped.values()), each.gold) for each in bodies] == [
        ({}, [], 0),
        ({"knife": 1, "arrows": 3}, ["knife"], 3),
    ]


def test_no_quantity_means_a_pack_or_what_there_is_and_gold_alone_leaves_the_items():
    assert collect_loot(CARRIER, [FIRST, SECOND], [Line("arrows")])[0].inventory == {"arrows": 9}
    assert collect_loot(CARRIER, [FIRST], gold=2)[0] == replace(CARRIER, gold=2)


def test_every_shortfall_is_reported_in_its_place():
    wanted = [Line("knife"), Line("knife"), Line("rope"), Line("arrows", 0)]
    assert [
        (each.code, each.field) for each in refusal(collect_loot, CARRIER, [FIRST], wanted, 4).faults
    ] == [
        ("NOT_CARRIED", ("items", "1")),
        ("NOT_CARRIED", ("items", "2")),
        ("INVALID_INPUT", ("items", "3", "quantity")),
        ("NOT_ENOUGH_GOLD", ("gold",)),
    ]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ((CARRIER, [FIRST, GOBLIN]), "INVALID_INPUT"),
        ((SECOND, [FIRST]), "CHARACTER_DEAD"),
        ((CARRIER, [FIRST], []), "INVALID_INPUT"),
        ((CARRIER, [FIRST], None, 0), "INVALID_INPUT"),
        ((CARRIER, [FIRST], None, -1), "INVALID_INPUT"),
        ((CARRIER, [body("Lobo", natural_weapons=[Weapon("Mordisco", "1d6")])]), "NOT_CARRIED"),
    ],
    ids=["the living", "by the dead", "an empty list", "no gold", "a debt", "a natural weapon"],
)
def test_what_cannot_be_looted_is_refused(arguments, code):
    assert refusal(collect_loot, *arguments).code == code


def test_loot_is_under_the_usual_rule_of_load():
    ogre = body("Ogro", Line("greatsword"), Line("cuirass"))
    assert refusal(collect_loot, INIGO, [ogre]).code == "OVERLOADED"
    assert "cuirass" in collect_loot(INIGO, [ogre], game=house(allow_overload=True))[0].inventory


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 9)), min_size=1, max_size=4), st.data())
def test_looting_neither_makes_nor_loses_anything(pockets, data):
    bodies = [body("Trasgo", Line("knife", knives), gold=gold) for knives, gold in pockets]
    knives, gold = map(sum, zip(*pockets, strict=True))
    wanted, coins = data.draw(st.integers(1, knives)), data.draw(st.integers(0, gold))
    roi, left, _ = collect_loot(CARRIER, bodies, [Line("knife", wanted)], coins)
    assert (roi.inventory, roi.gold) == ({"knife": wanted}, coins)
    assert sum((Counter(each.inventory) for each in (roi, *left)), Counter()) == {"knife": knives}
    assert sum(each.gold for each in (roi, *left)) == gold

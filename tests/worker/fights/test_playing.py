"""Fights whose dice cannot matter, so that the engine must give just what the rulings say."""

import hashlib
from dataclasses import replace

import numpy as np
import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO
from tests.support.fights import Fight, fighter, side
from tests.support.rules import with_items
from tests.support.sure_fights import GAME, outcome, sure
from tirada_rules.encounters import TurnOrder
from tirada_rules.two_d6 import Line, Spell, learn
from tirada_rules.two_d6.combat.tactics import AttackKind
from tirada_service.games.two_d6.lineups import Targeting
from tirada_worker.bulk.keystream import Keystream
from tirada_worker.fights.aiming import AIM, ranks_of


def test_the_first_side_goes_first_and_the_round_of_the_last_death_counts():
    assert outcome(side(fighter(sure(6, 3))), side(fighter(sure(6, 3)))) == (2, (1, 0), [3, 0])


def test_a_rolled_order_goes_by_dexterity():
    slow, quick = side(fighter(sure(6, 3))), side(fighter(sure(6, 3, dexterity=13)))
    assert outcome(slow, quick, order=TurnOrder.ROLLED) == (2, (0, 1), [0, 3])


def test_a_tie_of_initiative_keeps_the_order_given():
    fight = Fight(side(fighter(sure(1, 1))), side(fighter(sure(1, 1))), TurnOrder.ROLLED)
    assert fight.on_the_engine(200_000)["wins 0"] == pytest.approx((1 + 146 / 1296) / 2, abs=0.005)


@pytest.mark.parametrize(
    ("targeting", "left"), [(Targeting.FIRST, [1, 4, 4]), (Targeting.WEAKEST, [7, 0, 2])]
)
def test_a_side_aims_at_the_first_or_at_the_first_of_the_weakest(targeting, left):
    ours, theirs = (
        side(fighter(sure(9, 2)), targeting=targeting),
        side(fighter(sure(7, 0)), fighter(sure(4, 0), 2)),
    )
    assert outcome(ours, theirs, max_rounds=3) == (3, (0, 0), [9, *left])


def test_a_random_aim_is_even_among_the_living():
    health = np.array([0, 3, 0, 9, 1], np.int8)[:, np.newaxis].repeat(90_000, axis=1)
    health[:, 0] = 0
    marks = AIM[Targeting.RANDOM](health, Keystream("s", 0, 0)) == ranks_of(5)
    assert marks.sum(axis=0).tolist() == [0] + [1] * 89_999
    assert marks.mean(axis=1).tolist() == pytest.approx([0, 1 / 3, 0, 1 / 3, 1 / 3], abs=0.006)


def test_with_nothing_left_to_shoot_a_fighter_strikes():
    slinger = fighter(sure(9, 1, Line("sling"), Line("arrows", 3)), attack=AttackKind.SHOT)
    assert outcome(side(slinger), side(fighter(sure(20, 0)))) == (3 + 5, (1, 0), [9, 0])


@pytest.mark.parametrize(("dexterity", "left"), [(2, 20 - 3 - 3), (30, 20 - 3)])
def test_a_shield_counts_until_a_weapon_for_two_hands_is_drawn(dexterity, left):
    slinger = sure(20, 1, Line("pavise"), Line("sling"), Line("arrows"), dexterity=15)
    ours, theirs = (
        side(fighter(slinger, attack=AttackKind.SHOT)),
        side(fighter(sure(50, 3, dexterity=dexterity))),
    )
    assert slinger.health == 30
    assert outcome(ours, theirs, order=TurnOrder.ROLLED, max_rounds=2) == (2, (0, 0), [left, 40])


def test_a_backfire_can_lose_the_fight_and_nobody_casts_once_it_is_won():
    folly = Spell("folly", "Locura", power=99, damage="4")
    caster = fighter(learn(sure(6, 0, absorption=1), folly), spell=folly)
    assert outcome(side(caster), side(fighter(sure(5, 0)))) == (2, (0, 1), [0, 5])
    assert outcome(side(fighter(sure(5, 5)), caster), side(fighter(sure(5, 0)))) == (1, (1, 0), [5, 6, 0])


def test_a_casters_twin_resists_its_spell():
    spark = Spell("spark", "Chispa", power=0, damage="4")
    caster = fighter(learn(sure(6, 0, power=99), spark), spell=spark)
    assert outcome(side(caster), side(caster), max_rounds=2) == (2, (0, 0), [6, 6])


@pytest.mark.parametrize("health", [63, 64, 127, 128, 40_000])
def test_no_size_of_number_wraps_around(health):
    giant, target = fighter(sure(health, 2_000_000)), fighter(sure(health, health - 1))
    fight = Fight(side(target), side(giant, targeting=Targeting.WEAKEST), game=GAME)
    doubling = replace(
        fight, first=fight.second, second=fight.first, game=with_items(critical_doubles_damage=True)
    )
    assert (fight.on_the_engine(9)["health 1"], doubling.on_the_engine(9)["wins 0"]) == (1, 1)


@pytest.mark.parametrize(
    ("order", "targeting", "digest"),
    [
        (TurnOrder.AS_GIVEN, Targeting.FIRST, "4afbd1a2672d6b44"),
        (TurnOrder.ROLLED, Targeting.RANDOM, "1f47ebad6386747e"),
    ],
)
def test_a_seed_gives_the_fights_that_it_gave_in_earlier_releases(order, targeting, digest):
    party = side(fighter(BRUNILDA), fighter(INIGO, attack=AttackKind.SHOT, distance=20), targeting=targeting)
    means = Fight(party, side(fighter(GOBLIN, 9), targeting=targeting), order).on_the_engine(10_000)
    assert hashlib.sha256(repr(means).encode()).hexdigest()[:16] == digest

"""Odds against the real roll, run over every sequence of faces. Attacks state how deep they go."""

from fractions import Fraction

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, every_way, exact, house, share
from tirada_rules.two_d6 import (
    Spell,
    attack_odds,
    cast_odds,
    check_odds,
    learn,
    opposed_odds,
    plan_cast,
    plan_check,
    plan_melee,
    plan_shot,
    plan_staff,
    roll_opposed,
)
from tirada_rules.two_d6.combat.attacks import BareAttacker
from tirada_rules.two_d6.combat.damage import BareTarget

DOUBLING = house(critical_doubles_damage=True)


def wounds_of(attack):
    return attack.damage.wounds if attack.damage else 0


@pytest.mark.parametrize("bonus", [-9, 0, 2, 8, 18])
@pytest.mark.parametrize("difficulty", [5, 10, 15])
def test_the_odds_of_a_check_are_those_of_its_36_rolls(bonus, difficulty):
    plan = plan_check(modifier=bonus, difficulty=difficulty)
    odds, rolls = check_odds(plan), every_way(plan.roll, 2)
    assert exact(odds.success) == share(rolls, lambda check: check.success)
    assert exact(odds.critical) == share(rolls, lambda check: check.critical)
    assert exact(odds.fumble) == share(rolls, lambda check: check.fumble)


@pytest.mark.parametrize("bonuses", [(0, 0), (6, 2), (0, 11), (1, 0, 1)])
def test_the_odds_of_an_opposed_roll_are_those_of_all_its_rolls(bonuses):
    sides = [plan_check(modifier=bonus) for bonus in bonuses]
    odds, winners = opposed_odds(sides), every_way(lambda dice: roll_opposed(sides, dice).winner, 6)
    for side, chance in [*enumerate(odds.sides), (None, odds.tie)]:
        assert exact(chance) == share(winners, lambda winner, side=side: winner == side)


@pytest.mark.parametrize("target", [GOBLIN, BareTarget(power=18), BareTarget(power=21)])
@pytest.mark.parametrize("power", [None, 16])
def test_the_odds_of_a_casting_are_those_of_its_36_rolls(target, power):
    spell = Spell("luz", "Luz", power=power)
    plan = plan_cast(learn(MARUXA, spell), spell, target)
    odds, casts = cast_odds(plan), every_way(plan.roll, 2)
    for outcome, chance in (
        ("SUCCESS", odds.success),
        ("RESISTED", odds.resisted),
        ("BACKFIRE", odds.backfire),
    ):
        assert exact(chance) == share(casts, lambda cast, outcome=outcome: cast.outcome == outcome)


@pytest.mark.parametrize(
    "plan",
    [
        plan_melee(BRUNILDA, GOBLIN),
        plan_melee(BRUNILDA, BareTarget(12, 3, health=17), game=DOUBLING),
        plan_melee(GOBLIN, BRUNILDA),
        plan_shot(INIGO, MARUXA, distance=30, game=DOUBLING),
        plan_staff(MARUXA, BRUNILDA),
        plan_melee(BareAttacker(0, "2d3-3"), BareTarget(10, 1, health=4)),
    ],
)
def test_the_odds_of_an_attack_are_those_of_its_rolls_to_six_damage_dice(plan):
    """Every roll that goes deeper is a lethal hit of at least `deep` wounds, so all below is exact."""
    odds, attacks = attack_odds(plan), every_way(plan.roll, 2 + 6)
    deep = 9
    assert 1 - exact(odds.hit) == share(attacks, lambda attack: not attack.check.success)
    assert 1 - exact(odds.kill) == share(attacks, lambda attack: not attack.lethal)
    listed = {outcome.total: exact(outcome) for outcome in odds.wounds}
    for count in range(deep):
        assert listed.get(count, 0) == share(attacks, lambda attack, count=count: wounds_of(attack) == count)
    assert float(1 - sum(listed.values())) == odds.remainder
    assert 0 < odds.remainder < 1e-9


@pytest.mark.parametrize("damage", ["1d6-1d4", "9-1d4", "1d4*1d3", "1d6/1d4", "2d4kl1", "1d4*(1d3-2)"])
def test_odd_damage_dice_are_within_what_ten_dice_leave_unexplored(damage):
    plan = plan_melee(BareAttacker(0, damage), BareTarget(12, 1, health=3))
    odds, attacks = attack_odds(plan), every_way(plan.roll, 2 + 10)
    unexplored = 1 - share(attacks, lambda _: True)
    assert unexplored < Fraction(1, 100_000)
    assert abs(exact(odds.kill) - share(attacks, lambda attack: attack.lethal)) <= unexplored + odds.remainder
    for outcome in odds.wounds[:10]:
        rolled = share(attacks, lambda attack, count=outcome.total: wounds_of(attack) == count)
        assert abs(exact(outcome) - rolled) <= unexplored + odds.remainder
    assert 0 <= odds.remainder < 1e-9


def test_the_remainder_of_dice_that_subtract_never_counts_as_a_kill():
    assert attack_odds(plan_melee(BareAttacker(10, "9-1d4"), BareTarget(health=6))).kill.fraction == "3/4"


def test_the_remainder_of_plain_hits_does_not_kill_just_because_criticals_do():
    plan = plan_melee(BareAttacker(8, "1d6"), BareTarget(health=110), game=DOUBLING)
    assert exact(attack_odds(plan).kill) == Fraction(1, 36) * Fraction(1, 6**9)


def test_fixed_damage_and_a_sure_miss_leave_no_remainder():
    odds = attack_odds(plan_melee(BareAttacker(0, "5"), BareTarget(7, 1)))
    assert [(outcome.total, outcome.fraction) for outcome in odds.wounds] == [(0, "5/12"), (4, "7/12")]
    assert (odds.remainder, odds.kill, odds.mean_wounds) == (0, None, pytest.approx(7 / 3))
    odds = attack_odds(plan_shot(INIGO, GOBLIN, distance=44))
    assert (odds.remainder, odds.kill.fraction, odds.critical.fraction) == (0, "0/1", "1/12")


def test_the_mean_wounds_of_an_exploding_die_follow_the_closed_form():
    assert attack_odds(plan_melee(BRUNILDA, GOBLIN)).mean_wounds == pytest.approx(4.5 * 8 / 7)


def test_odds_that_would_hold_up_the_server_are_refused():
    assert codes(attack_odds, plan_melee(BareAttacker(5, "1000d1000"))) == ["LIMIT_EXCEEDED"]
    assert codes(opposed_odds, [plan_check()] * 200) == ["LIMIT_EXCEEDED"]

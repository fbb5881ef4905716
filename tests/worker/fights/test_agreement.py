"""The engine against the rules: over generated parties, and against the exact answer of a duel."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from math import sqrt

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO
from tests.support.fights import Fight, disagreements, fighter, side
from tests.support.rules import house
from tirada_rules.encounters import Condition, TurnOrder
from tirada_rules.two_d6 import (
    Attributes,
    HouseRules,
    Line,
    Spell,
    Stat,
    Turns,
    Weapon,
    attack_odds,
    create_npc,
    learn,
    plan_melee,
)
from tirada_rules.two_d6.character.stats import Effect
from tirada_rules.two_d6.combat import damage
from tirada_rules.two_d6.combat.damage import DamagePlan
from tirada_rules.two_d6.combat.tactics import AttackKind
from tirada_service.games.two_d6.lineups import Targeting
from tirada_worker.fights import aiming, matchups

ON_THE_ENGINE, BY_THE_RULES = 20_000, 250

FIRE = Spell("fire", "Fuego", power=13, damage="2d4kh1+1")
RULES = [
    HouseRules(),
    HouseRules(critical_doubles_damage=True),
    HouseRules(track_ammunition=False),
    HouseRules(allow_overload=True, shot_modifiers_stack=False, sell_percent=0, players_enter_dice=True),
]
CASES = list(product(Targeting, TurnOrder, RULES))[:: len(RULES) // 2 + 1]
CASES.append((Targeting.RANDOM, TurnOrder.ROLLED, RULES[1]))


def _sheet(rng, *items, **more):
    attributes = Attributes(*(rng.randint(2, 7) for _ in range(6)))
    return create_npc("Alguien", attributes, items=[Line(*each) for each in items], **more)


def _archer(rng):
    sheet = _sheet(rng, ["shield"], ["bow"], ["arrows", rng.randint(1, 2)], ["greatsword"])
    return fighter(sheet, attack=AttackKind.SHOT, distance=rng.randint(10, 26))


def _thrower(rng):
    return fighter(_sheet(rng, ["knife", 2]), attack=AttackKind.SHOT, weapon="knife", distance=8)


def _caster(rng):
    return fighter(learn(_sheet(rng, ["leather-armor"]), FIRE), spell=FIRE)


def _conjurer(rng):
    return fighter(_sheet(rng, ["staff"], ["grimoire"], ["robe"]), attack=AttackKind.STAFF)


def _wolves(rng):
    return fighter(_sheet(rng, natural_weapons=[Weapon("Mordisco", "1d4")], fixed={Stat.MAX_HEALTH: 5}), 2)


def _champion(rng):
    blessing = Condition("Bendición", effects=(Effect(Stat.MELEE, 8), Effect(Stat.POWER, 3)))
    return fighter(Turns().set_condition(_sheet(rng, ["sword"], ["helmet"]), blessing))


@cache
def generated(number):
    targeting, order, rules = CASES[number]
    rng = random.Random(number)
    makers = [_archer, _champion, *rng.sample([_thrower, _caster, _caster, _conjurer, _wolves], 2)]
    a, b, c, d = (make(rng) for make in rng.sample(makers, 4))
    game = replace(house(), house_rules=rules, spells={FIRE.id: FIRE})
    fight = Fight(side(a, b, targeting=targeting), side(c, d, targeting=targeting), order, 6, game)
    sample, seen = zip(*map(fight.by_the_rules, range(BY_THE_RULES)), strict=True)
    return fight, sample, set().union(*seen)


def disagreements_in(number):
    fight, sample, _ = generated(number)
    return disagreements(fight.on_the_engine(ON_THE_ENGINE), sample)


@pytest.mark.parametrize("number", range(len(CASES)))
def test_it_agrees_with_fights_played_one_roll_at_a_time(number):
    assert disagreements_in(number) == {}


def test_the_generated_fights_hold_all_that_can_happen():
    assert set().union(*(generated(number)[2] for number in range(len(CASES)))) == {
        *("MELEE", "SHOOTING", "CASTING", "DOUBLED"),
        *("NO_AMMUNITION", "NOT_CARRIED", "SUCCESS", "RESISTED", "BACKFIRE"),
    }
    assert {case[:2] for case in CASES} == set(product(Targeting, TurnOrder))
    assert {case[2] for case in CASES} == set(RULES)


def test_it_agrees_where_conditions_come_and_go_by_the_dice():
    rng = random.Random(1)
    plague = Condition("Peste", 2, (Effect(Stat.STRENGTH, -3), Effect(Stat.DEXTERITY, -3)), "1d4-2")
    spell = Spell("plague", "Plaga", power=11, damage="1d2", condition=plague)
    troll = Turns().set_condition(_sheet(rng, ["sword"]), Condition("Regeneración", 3, healing="1d3"))
    witches = side(fighter(learn(_sheet(rng), spell), 2, spell=spell), targeting=Targeting.RANDOM)
    fight = Fight(witches, side(fighter(troll), _archer(rng)), TurnOrder.ROLLED, 4)
    sample, seen = zip(*map(fight.by_the_rules, range(BY_THE_RULES)), strict=True)
    assert disagreements(fight.on_the_engine(ON_THE_ENGINE), sample) == {}
    assert set().union(*seen) >= {"SUCCESS", "BACKFIRE", "DAMAGE", "HEALING", "LIFTED"}


def _damage_never_explodes(patch):
    patch.setattr(damage, "exploding", lambda expression: expression)


def _criticals_never_double(patch):
    judge = DamagePlan.judge
    patch.setattr(DamagePlan, "judge", lambda plan, roll, critical: judge(plan, roll, critical=False))


def _spells_never_backfire(patch):
    harm = matchups._harm
    patch.setattr(matchups, "_harm", lambda *given: tuple(max(0, each) for each in harm(*given)))


def _arrows_never_run_out(patch):
    stances = matchups.stances
    endless = HouseRules(track_ammunition=False)
    patch.setattr(
        matchups, "stances", lambda *given: stances(*given[:3], replace(given[3], house_rules=endless))
    )


def _everyone_aims_at_the_first(patch):
    for targeting in Targeting:
        patch.setitem(aiming.AIM, targeting, aiming.AIM[Targeting.FIRST])


@pytest.mark.parametrize(
    "plant",
    [
        _damage_never_explodes,
        _criticals_never_double,
        _spells_never_backfire,
        _arrows_never_run_out,
        _everyone_aims_at_the_first,
    ],
)
def test_a_fault_planted_in_the_engine_is_noticed(plant, monkeypatch):
    for number in range(len(CASES)):
        generated(number)  # The rules play before the fault is planted.
    plant(monkeypatch)
    assert any(map(disagreements_in, range(len(CASES))))


def exact_duel(first, second, rounds, game):
    """The chance of each end, as both healths and the round, from the exact odds of the two blows."""
    blows = [
        {each.total: each.probability for each in attack_odds(plan_melee(*pair, game=game)).wounds}
        for pair in ((first, second), (second, first))
    ]
    going, ends = {(first.health, second.health): 1.0}, defaultdict(float)
    for number, turn in product(range(1, rounds + 1), (0, 1)):
        before, going = going, defaultdict(float)
        for ((a, b), p), (wounds, q) in product(before.items(), blows[turn].items()):
            after = (max(0, a - wounds), b) if turn else (a, max(0, b - wounds))
            if 0 in after or (number, turn) == (rounds, 1):
                ends[*after, number] += p * q
            else:
                going[after] += p * q
    return ends


@pytest.mark.parametrize(
    ("first", "second", "game"),
    [
        (INIGO, replace(GOBLIN, fixed={Stat.MELEE: 7}), house()),
        (replace(BRUNILDA, health=6), replace(BRUNILDA, health=9), house(critical_doubles_damage=True)),
    ],
)
def test_a_duel_agrees_with_its_exact_answer(first, second, game):
    count, ends = 500_000, exact_duel(first, second, 4, game)
    means = Fight(side(fighter(first)), side(fighter(second)), max_rounds=4, game=game).on_the_engine(count)
    figures = {
        "wins 0": lambda a, b, _: b == 0,
        "wins 1": lambda a, b, _: a == 0,
        "health 0": lambda a, b, _: a,
        "health 1": lambda a, b, _: b,
        "rounds": lambda a, b, rounds: rounds,
    }
    for name, figure in figures.items():
        mean, square = (sum(p * figure(*end) ** power for end, p in ends.items()) for power in (1, 2))
        assert means[name] == pytest.approx(mean, abs=4 * sqrt((square - mean**2) / count)), name

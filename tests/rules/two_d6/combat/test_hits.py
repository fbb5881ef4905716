"""Spells on several targets, spells that set a condition, and hazards."""

from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, every_way, exact, faces, house, share
from tirada_rules import Refusal, two_d6
from tirada_rules.encounters import Condition
from tirada_rules.two_d6 import Attribute, Effect, Spell, Stat, summaries

ASLEEP = Condition("Sueño", 2, (Effect(Stat.DEFENSE, -4),))
FIRE = Spell("fuego", "Fuego", power=14, damage="1d6")
SLEEP = Spell("sueño", "Sueño", condition=ASLEEP)
BALM = Spell("bálsamo", "Bálsamo", power=15, healing="1d4")
CASTER = two_d6.learn(two_d6.learn(two_d6.learn(MARUXA, FIRE), SLEEP), BALM)


def of_power(power):
    return replace(GOBLIN, name="Ogro", fixed={Stat.POWER: power})


def cast(spell, targets, *dice, **options):
    plan = two_d6.plan_group_cast(CASTER, spell, targets, **options)
    result = plan.roll(faces(*dice))
    return result, *two_d6.apply_group_cast(plan, result)


def test_each_target_resists_with_its_own_power():
    result, _, after = cast(FIRE, {"g": GOBLIN, "o": of_power(18)}, 2, 2, 3)
    assert (result.check.total, result.outcome) == (16, "SUCCESS")
    assert [(hit.avoided, hit.wounds) for hit in result.hits] == [(False, 3), (True, 0)]
    assert (after["g"].health, after["o"]) == (1, of_power(18))
    assert summaries.cast(result).en.endswith("success. Damage 3 [3]. Trasgo: 3 wounds. Ogro: resists it.")


def test_one_roll_of_damage_meets_each_ones_armour():
    result, _, after = cast(FIRE, {"b": BRUNILDA, "g": GOBLIN}, 2, 2, 6, 1)
    assert [(hit.wounds, hit.lethal) for hit in result.hits] == [(4, False), (7, True)]
    assert (result.damage.total, result.damage.wounds, after["b"].health) == (7, None, 13)


def test_it_is_resisted_only_if_all_resist_and_the_caster_never_does():
    strong = {"a": of_power(18), "b": of_power(17)}
    assert cast(FIRE, strong, 2, 2)[0].outcome == "RESISTED"
    result, caster, after = cast(FIRE, strong | {"m": CASTER}, 2, 2, 3)
    assert (result.outcome, caster.health, after["m"].health) == ("SUCCESS", 2, 2)


def test_with_no_number_of_its_own_a_spell_must_reach_the_lowest_power_among_the_unwilling():
    targets = {"m": CASTER, "a": of_power(22), "b": of_power(20)}
    assert cast(SLEEP, targets, 6, 6)[0].check.difficulty == 20
    assert cast(SLEEP, targets, 6, 6, willing=True)[0].check.difficulty == 18
    assert cast(SLEEP, targets, 6, 6, difficulty=5)[0].check.difficulty == 5


def test_a_backfire_falls_once_with_its_condition():
    result, caster, after = cast(FIRE, {"g": GOBLIN, "m": CASTER}, 1, 1, 2, modifier=-1)
    assert (result.outcome, caster.health, after) == ("BACKFIRE", 3, {"g": GOBLIN, "m": caster})
    _, caster, after = cast(SLEEP, {"o": of_power(18)}, 1, 1)
    assert (list(caster.conditions.values()), after["o"].conditions) == ([ASLEEP], {})


def test_one_roll_of_healing_serves_all():
    hurt = {"b": replace(BRUNILDA, health=1), "i": replace(INIGO, health=5)}
    assert [each.health for each in cast(BALM, hurt, 3, 3, 4, willing=True)[2].values()] == [5, 6]


@pytest.mark.parametrize(
    ("dice", "asleep"), [((6, 6), [False, True]), ((2, 2), [False, False]), ((1, 1), [True, False])]
)
def test_a_spell_on_one_target_sets_its_condition_on_whoever_it_falls_on(dice, asleep):
    plan = two_d6.plan_cast(CASTER, SLEEP, of_power(18), difficulty=15)
    assert [bool(each.conditions) for each in two_d6.apply_cast(plan, plan.roll(faces(*dice)))] == asleep


def test_a_hazard_falls_on_all_who_fail_to_escape():
    plan = two_d6.plan_hazard(
        {"b": BRUNILDA, "i": INIGO}, damage="1d6", attribute=Attribute.DEXTERITY, condition=ASLEEP
    )
    pit = plan.roll(faces(3, 3, 2, 2, 6, 2))
    assert [(hit.escape.total, hit.avoided, hit.wounds) for hit in pit.hits] == [(8, False, 5), (11, True, 0)]
    after = two_d6.apply_hazard(plan, pit)
    assert (after["b"].health, list(after["b"].conditions), after["i"]) == (12, ["sueño"], INIGO)
    assert plan.roll(faces(6, 6, 6, 6)).damage is None


def test_a_face_that_a_hazard_lacks_is_asked_for_by_its_owners_name():
    plan = two_d6.plan_hazard({"b": BRUNILDA, "i": INIGO}, damage="1d6", attribute=Attribute.DEXTERITY)
    with pytest.raises(Refusal, match="For the check of Íñigo"):
        plan.roll(faces(3, 3))


def test_with_no_attribute_nobody_escapes_and_armour_may_be_no_help():
    assert two_d6.plan_hazard({"b": BRUNILDA}, damage="4", absorbed=False).roll(faces()).hits[0].wounds == 4
    assert codes(two_d6.plan_hazard, {"b": replace(BRUNILDA, health=0)}) == ["CHARACTER_DEAD"]


def test_the_odds_of_each_target_are_those_of_rolling_every_way():
    game, targets = house(critical_doubles_damage=True), {"g": GOBLIN, "o": of_power(18), "i": INIGO}
    spell = two_d6.plan_group_cast(CASTER, replace(FIRE, damage="1d2+2"), targets, modifier=-1, game=game)
    pit = two_d6.plan_hazard({"i": INIGO}, damage="1d2+3", attribute=Attribute.DEXTERITY, difficulty=13)
    for plan, odds in ((spell, two_d6.cast_odds(spell)), (pit, two_d6.hazard_odds(pit))):
        results = every_way(plan.roll, 36)
        for n, target in enumerate(odds.targets):
            hits = [(result.hits[n], p) for result, p in results]
            assert exact(target.hit) == pytest.approx(share(hits, lambda hit: not hit.avoided), abs=1e-9)
            assert exact(target.kill) == pytest.approx(share(hits, lambda hit: hit.lethal), abs=1e-9)
            assert target.mean_wounds == pytest.approx(float(sum(hit.wounds * p for hit, p in hits)))
            assert 0 < exact(target.kill) <= exact(target.hit) < 1

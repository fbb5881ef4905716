from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, MARUXA
from tests.support.rules import codes, faces, house
from tirada_rules.two_d6 import (
    Game,
    Sheet,
    Spell,
    adjust_health,
    apply_cast,
    learn,
    plan_cast,
    summaries,
)
from tirada_rules.two_d6.combat.damage import NOBODY, BareTarget
from tirada_rules.two_d6.magic.casting import forget

RAYO = Spell("rayo", "Rayo", power=16, damage="1d6")
CURA = Spell("cura", "Cura", healing="1d4")
CASTER = learn(learn(MARUXA, RAYO, "Grimorio"), CURA)


def test_a_spell_that_reaches_its_power_takes_hold():
    cast = plan_cast(CASTER, RAYO, GOBLIN).roll(faces(2, 2, 3))
    assert (cast.check.total, cast.outcome, cast.affected) == (16, "SUCCESS", "TARGET")
    assert adjust_health(GOBLIN, -cast.damage.wounds).health == 1


def test_a_spell_below_its_power_falls_on_the_caster():
    cast = plan_cast(CASTER, RAYO, BRUNILDA).roll(faces(1, 2, 4))
    assert (cast.check.total, cast.outcome, cast.affected) == (15, "BACKFIRE", "CASTER")
    assert adjust_health(CASTER, -cast.damage.wounds).health == 1
    assert summaries.cast(plan_cast(CASTER, RAYO, GOBLIN).roll(faces(1, 2, 5))).es.endswith("Maruxa muere.")


def test_an_unwilling_target_of_more_power_resists():
    cast = plan_cast(CASTER, RAYO, BareTarget(power=18)).roll(faces(2, 3))
    assert (cast.check.total, cast.outcome, cast.damage, cast.affected) == (17, "RESISTED", None, None)
    assert plan_cast(CASTER, RAYO, BareTarget(power=18)).roll(faces(3, 3, 1)).outcome == "SUCCESS"
    assert (
        plan_cast(CASTER, RAYO, BareTarget(power=18), willing=True).roll(faces(2, 3, 1)).outcome == "SUCCESS"
    )
    assert plan_cast(CASTER, RAYO, CASTER).roll(faces(2, 3, 1)).outcome == "SUCCESS"


@pytest.mark.parametrize(
    ("spell", "target", "options", "needed"),
    [
        (RAYO, GOBLIN, {"difficulty": 0}, 0),
        (RAYO, GOBLIN, {}, 16),
        (CURA, GOBLIN, {}, 7),
        (CURA, GOBLIN, {"willing": True}, 18),
        (CURA, NOBODY, {}, 18),
    ],
)
def test_the_number_to_reach_is_the_first_that_exists(spell, target, options, needed):
    check = plan_cast(CASTER, spell, target, **options).check
    assert check.difficulty == sum(term.value for term in check.difficulty_terms) == needed


def test_spell_damage_explodes_and_is_absorbed_and_healing_does_not_explode():
    assert plan_cast(CASTER, RAYO, BRUNILDA).roll(faces(2, 2, 6, 1)).damage.wounds == 4
    cast = plan_cast(CASTER, CURA, BRUNILDA, willing=True).roll(faces(1, 1, 4))
    assert (cast.affected, cast.healing.total) == ("CASTER", 4)


def test_the_house_rule_doubles_a_critical_spell_and_never_a_backfire():
    game = house(critical_doubles_damage=True)
    assert plan_cast(CASTER, RAYO, game=game).roll(faces(4, 4, 2)).damage.total == 4
    assert plan_cast(CASTER, RAYO, difficulty=30, game=game).roll(faces(4, 4, 2)).damage.total == 2


def test_only_a_conjurer_or_an_npc_without_a_class_casts_and_only_what_it_knows():
    assert codes(learn, BRUNILDA, RAYO) == codes(plan_cast, BRUNILDA, RAYO) == ["CLASS_FORBIDS"]
    assert plan_cast(learn(GOBLIN, RAYO), RAYO).roll(faces(6, 6, 1)).outcome == "BACKFIRE"
    assert codes(plan_cast, forget(CASTER, RAYO), RAYO) == codes(forget, MARUXA, RAYO) == ["SPELL_NOT_KNOWN"]
    assert codes(plan_cast, CASTER, CURA, replace(GOBLIN, health=0)) == ["CHARACTER_DEAD"]


def test_learning_again_keeps_the_source_unless_it_gives_another():
    game = Game(spells={"rayo": RAYO, "cura": CURA})
    assert [known.source for known in Sheet(learn(CASTER, RAYO), game).spells] == [None, "Grimorio"]
    assert Sheet(learn(CASTER, RAYO, "Meiga"), game).spells[1].source == "Meiga"


def test_a_retired_spell_is_still_cast_and_no_longer_learned():
    retired = replace(RAYO, retired=True)
    assert plan_cast(CASTER, retired).roll(faces(2, 2, 3)).outcome == "SUCCESS"
    assert codes(learn, MARUXA, retired) == ["NOT_FOUND"]


def test_a_casting_is_applied_to_whoever_it_falls_on():
    def healths(spell, target, *shown, **options):
        plan = plan_cast(hurt, spell, target)
        return [each and each.health for each in apply_cast(plan, plan.roll(faces(*shown)), **options)]

    hurt = adjust_health(CASTER, -2)
    assert healths(RAYO, GOBLIN, 2, 2, 3) == [3, 1]
    assert healths(RAYO, GOBLIN, 2, 2, 3, hold=True) == [3, 4]
    assert healths(RAYO, GOBLIN, 1, 2, 2) == [1, 4]
    assert healths(RAYO, NOBODY, 2, 2, 3) == [3, None]
    assert healths(CURA, hurt, 6, 6, 1) == [4, 4]

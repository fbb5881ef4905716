from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import house
from tirada_rules import Refusal
from tirada_rules.dice import Budget
from tirada_rules.two_d6 import BY_THE_BOOK, Spell, Stat, attack_odds, cast_odds, learn, plan_group_cast
from tirada_rules.two_d6.combat.best_attack import AttackJudge, tactics_of
from tirada_rules.two_d6.combat.tactics import AttackKind, Tactic

FIRE, METEOR = (
    Spell("fire", "Fuego", power=17, damage="2d6"),
    Spell("meteor", "Meteoro", power=99, damage="9d6"),
)
SPELLS = {each.id: each for each in (FIRE, METEOR, Spell("light", "Luz"))}
GAME = replace(BY_THE_BOOK, spells=SPELLS)
WITCH = learn(learn(learn(MARUXA, FIRE), METEOR), SPELLS["light"])


def best(fighter, enemy=GOBLIN, distance=10, game=GAME):
    tactic = AttackJudge(game, Budget()).resolved(fighter, Tactic(AttackKind.BEST, distance=distance), enemy)
    return tactic.name(fighter, game).en


def test_each_class_takes_the_attack_of_its_trade():
    assert [best(each) for each in (BRUNILDA, INIGO, MARUXA)] == ["Axe", "Bow at 10 m", "Staff magic"]


def test_a_hunter_strikes_when_the_mark_is_too_far_or_the_quiver_is_empty():
    empty = replace(INIGO, inventory={id: n for id, n in INIGO.inventory.items() if id != "arrows"})
    assert (best(INIGO, distance=40), best(empty)) == ("Knife", "Knife")


def test_a_spell_counts_by_what_reaches_the_enemy_and_not_by_its_dice():
    assert best(WITCH) == "Fuego"


def test_the_enemy_decides_and_the_blow_is_first_among_equals():
    warded, untouchable = {Stat.POWER: 50}, {Stat.POWER: 50, Stat.DEFENSE: 50}
    assert [best(WITCH, replace(GOBLIN, fixed=each)) for each in (warded, untouchable)] == ["Staff", "Staff"]


@pytest.mark.parametrize("doubles", [False, True])
@pytest.mark.parametrize("fighter", [BRUNILDA, INIGO, WITCH])
def test_mean_wounds_are_those_of_the_exact_odds(fighter, doubles):
    game, enemy = replace(house(critical_doubles_damage=doubles), spells=SPELLS), replace(BRUNILDA)
    for tactic in tactics_of(fighter, 10, game):
        if tactic.spell:
            [odds] = cast_odds(plan_group_cast(fighter, tactic.spell, {"": enemy}, game=game)).targets
        else:
            odds = attack_odds(tactic.plan(fighter, enemy, game))
        assert AttackJudge(game, Budget()).mean_wounds(fighter, tactic, enemy) == pytest.approx(
            odds.mean_wounds
        )


def test_dice_too_dear_to_compare_are_refused_with_the_way_out():
    flood = Spell("flood", "Diluvio", power=0, damage="2000d6")
    with pytest.raises(Refusal, match=r"attacks of Maruxa .* Name its weapon or its spell"):
        best(learn(MARUXA, flood), game=replace(GAME, spells={"flood": flood}))

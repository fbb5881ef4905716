import math
from dataclasses import replace

import pytest

from tests.support.cast import BRUNILDA, GOBLIN, INIGO, MARUXA
from tests.support.rules import codes, faces, given_to, house
from tirada_rules.two_d6 import (
    Attribute,
    Line,
    Sheet,
    Stat,
    TargetSize,
    adjust_health,
    apply_attack,
    buy,
    plan_check,
    plan_melee,
    plan_shot,
    plan_staff,
    roll_opposed,
    summaries,
)
from tirada_rules.two_d6.character.modifiers import set_modifier
from tirada_rules.two_d6.character.state import Modifier
from tirada_rules.two_d6.combat.attacks import BareAttacker
from tirada_rules.two_d6.combat.damage import BareTarget
from tirada_rules.two_d6.equipment.items import Slot


@pytest.mark.parametrize(
    ("bonus", "difficulty", "shown", "verdict", "line"),
    [
        (2, 5, (1, 1), (4, False, False, True), "4 contra 5, fallo (pifia)."),
        (8, 15, (6, 6), (20, True, True, False), "20 contra 15, éxito (crítico)."),
        (3, 5, (1, 1), (5, True, False, False), "5 contra 5, éxito."),
        (7, 20, (6, 6), (19, False, False, False), "19 contra 20, fallo."),
        (-5, -3, (1, 1), (-3, True, False, True), "−3 contra −3, éxito, aunque con pifia."),
    ],
)
def test_a_check_succeeds_from_its_difficulty_up_and_flags_by_its_total(
    bonus, difficulty, shown, verdict, line
):
    check = plan_check(modifier=bonus, difficulty=difficulty).roll(faces(*shown))
    assert (check.total, check.success, check.critical, check.fumble) == verdict
    assert check.margin == check.total - difficulty
    assert summaries.check(check).es.endswith(line)


def test_a_plain_check_adds_the_attribute_and_no_bonus_to_attack():
    check = plan_check(BRUNILDA, Attribute.STRENGTH, modifier=-1).roll(faces(3, 4))
    assert summaries.check(check, "Brunilda", Attribute.STRENGTH).en == (
        "Brunilda rolls Strength: [3, 4] + Strength 6 − Modifier 1 = 12 against 10, success."
    )
    assert plan_check(MARUXA, Attribute.INTELLIGENCE).roll(faces(1, 1)).total == 10
    assert codes(plan_check, BRUNILDA) == codes(plan_check, None, Attribute.STRENGTH) == ["INVALID_INPUT"]


@pytest.mark.parametrize(
    ("shown", "winner"), [((6, 6, 1, 1, 1, 1), 0), ((1, 1, 1, 1, 6, 6), 2), ((5, 5, 1, 1, 5, 5), None)]
)
def test_the_highest_side_wins_and_a_shared_highest_is_a_tie(shown, winner):
    result = roll_opposed([plan_check()] * 3, faces(*shown))
    assert (result.winner, result.sides[1].fumble) == (winner, True)
    ending = {0: "Ana wins.", 2: "Side 3 wins.", None: "A tie."}[winner]
    assert summaries.opposed(result, ["Ana", None, None]).en.endswith(ending)


def test_an_opposed_roll_needs_two_sides():
    assert codes(roll_opposed, [plan_check()], faces(1, 1)) == ["INVALID_INPUT"]


def test_brunilda_strikes_the_goblin():
    attack = plan_melee(BRUNILDA, GOBLIN).roll(faces(1, 1, 3))
    assert (attack.check.total, attack.check.difficulty, attack.damage.wounds, attack.lethal) == (
        10,
        10,
        3,
        False,
    )
    assert adjust_health(GOBLIN, -attack.damage.wounds).health == 1


def test_the_goblin_strikes_brunilda_and_its_die_explodes():
    attack = plan_melee(GOBLIN, BRUNILDA).roll(faces(4, 3, 4, 4, 1))
    assert summaries.attack(attack).es == (
        "Trasgo pega a Brunilda con Cuchillo: [4, 3] + Fuerza 2 = 9 contra 9, impacto. "
        "Daño 9 [4, 4, 1] − absorción 3 = 6 heridas."
    )
    assert adjust_health(BRUNILDA, -attack.damage.wounds).health == 11


def test_inigo_misses_a_small_target_in_cover_and_spends_the_arrow():
    plan = plan_shot(INIGO, distance=21, size=TargetSize.SMALL, cover=True)
    attack = plan.roll(faces(2, 3))
    assert (attack.check.total, attack.check.difficulty, attack.damage) == (14, 15, None)
    assert (plan.attacker.inventory["arrows"], Sheet(plan.attacker).load) == (11, 7)


def test_a_miss_can_be_critical():
    attack = plan_shot(INIGO, GOBLIN, distance=44).roll(faces(6, 6))
    assert summaries.attack(attack).en.endswith("= 21 against 22, a miss, though with a critical.")


@pytest.mark.parametrize(
    ("distance", "size", "moving", "cover", "stacked", "once"),
    [
        (0, "NORMAL", False, False, 0, 0),
        (0.1, "LARGE", False, False, -1, -1),
        (20, "SMALL", True, True, 16, 12),
        (20.5, "LARGE", True, True, 13, 11),
    ],
)
def test_a_shot_is_against_half_the_distance_and_the_circumstances(
    distance, size, moving, cover, stacked, once
):
    for stack, difficulty in ((True, stacked), (False, once)):
        game = house(shot_modifiers_stack=stack)
        plan = plan_shot(INIGO, BRUNILDA, distance=distance, size=size, moving=moving, cover=cover, game=game)
        assert plan.check.difficulty == sum(term.value for term in plan.check.difficulty_terms) == difficulty


@pytest.mark.parametrize("distance", [-1, math.nan, math.inf, 1e300])
def test_a_distance_that_cannot_be_is_refused(distance):
    assert codes(plan_shot, INIGO, distance=distance) == [
        "LIMIT_EXCEEDED" if distance == 1e300 else "INVALID_INPUT"
    ]


def test_a_bow_needs_arrows_unless_the_house_does_not_track_them():
    spent = replace(INIGO, inventory={**INIGO.inventory, "arrows": 1})
    spent = plan_shot(spent, distance=5).attacker
    assert codes(plan_shot, spent, distance=5) == ["NO_AMMUNITION"]
    for archer in (spent, INIGO):
        assert plan_shot(archer, distance=5, game=house(track_ammunition=False)).attacker == archer


def test_a_knife_is_thrown_only_when_named_and_a_spare_stays_stowed():
    assert codes(plan_shot, GOBLIN, distance=5) == ["NO_WEAPON"]
    after = plan_shot(given_to(GOBLIN, "knife"), distance=5, weapon="cuchillo").attacker
    assert (after.inventory, after.equipped) == ({"knife": 1}, {})


@pytest.mark.parametrize(
    ("attacker", "named", "used", "held"),
    [
        (given_to(BRUNILDA, "greatsword"), None, "axe", "axe"),
        (given_to(BRUNILDA, "greatsword"), "Espadón", "greatsword", "greatsword"),
        (given_to(INIGO, "sword"), " ", "sword", "sword"),
        (BRUNILDA, "puños", "fists", "axe"),
        (replace(GOBLIN, inventory={}, equipped={}), None, "fists", None),
    ],
)
def test_a_blow_uses_the_weapon_named_or_in_hand_or_with_the_largest_die(attacker, named, used, held):
    plan = plan_melee(attacker, weapon=named)
    assert (plan.weapon.id, plan.attacker.equipped.get(Slot.WEAPON), plan.check.difficulty) == (
        used,
        held,
        10,
    )


def test_drawing_a_two_handed_weapon_stows_the_shield():
    armed = given_to(buy(BRUNILDA, [Line("shield")])[0], "greatsword")
    assert Sheet(plan_melee(armed, weapon="greatsword").attacker).absorption == 3


def test_a_weapon_must_be_carried_and_suit_the_attack():
    assert (
        codes(plan_melee, INIGO, weapon="bow")
        == codes(plan_shot, BRUNILDA, distance=1, weapon="axe")
        == ["NO_WEAPON"]
    )
    assert codes(plan_melee, INIGO, weapon="axe") == ["NOT_CARRIED"]


def test_a_critical_doubles_damage_before_absorption_only_by_house_rule():
    for doubles, shown, wounds in ((False, (6, 6), 1), (True, (6, 6), 5), (True, (6, 5), 1)):
        plan = plan_melee(BRUNILDA, BareTarget(absorption=3), game=house(critical_doubles_damage=doubles))
        assert plan.roll(faces(*shown, 4)).damage.wounds == wounds


def test_a_die_explodes_at_most_a_hundred_times():
    assert plan_melee(GOBLIN).roll(faces(6, 6, *[4] * 200)).damage.total == 404


def test_neither_armour_nor_negative_damage_ever_heals():
    assert plan_melee(GOBLIN, BRUNILDA).roll(faces(6, 6, 1)).damage.wounds == 0
    damage = plan_melee(BareAttacker(9, "1d4-9"), BRUNILDA).roll(faces(6, 6, 1)).damage
    assert (damage.total, damage.absorbed, damage.wounds) == (0, 0, 0)


def test_bare_numbers_stand_for_both_sides():
    attack = plan_shot(BareAttacker(3, "1d6+1"), BareTarget(absorption=1, health=5), distance=20).roll(
        faces(3, 4, 5)
    )
    assert summaries.attack(attack).en == (
        "Someone shoots: [3, 4] + Shooting 3 = 10 against 10, a hit. "
        "Damage 6 (1d6!+1: [5]) − absorption 1 = 5 wounds. The target dies."
    )
    assert summaries.attack(attack, held=True).en.endswith("5 wounds. The GM holds it back.")
    assert codes(plan_shot, BareAttacker(3), distance=1) == ["NO_WEAPON"]


def test_a_blow_kills_by_the_health_that_the_sheet_shows():
    withered = set_modifier(GOBLIN, Modifier("Peste", Stat.MAX_HEALTH, -2))
    attack = plan_melee(BRUNILDA, withered).roll(faces(3, 3, 2))
    assert attack.lethal
    assert adjust_health(withered, -attack.damage.wounds).dead


def test_the_dead_neither_act_nor_are_attacked_until_given_health():
    dead = adjust_health(MARUXA, -99)
    for rule in (plan_melee, plan_staff):
        assert codes(rule, dead, GOBLIN) == codes(rule, MARUXA, dead) == ["CHARACTER_DEAD"]
    assert (
        codes(plan_shot, INIGO, dead, distance=1)
        == codes(plan_check, dead, Attribute.STRENGTH)
        == ["CHARACTER_DEAD"]
    )
    assert (dead.health, adjust_health(dead, 99)) == (0, MARUXA)


def test_a_staff_attack_is_casting_against_power_and_a_blow_with_it_is_ordinary():
    attack = plan_staff(MARUXA, GOBLIN).roll(faces(1, 1, 4, 1))
    assert (attack.check.total, attack.check.difficulty, attack.damage.wounds) == (14, 7, 5)
    assert plan_staff(MARUXA, BareTarget(power=15)).roll(faces(1, 1)).damage is None
    assert plan_melee(MARUXA, GOBLIN).roll(faces(1, 1)).check.margin == 4 - 10
    assert codes(plan_staff, given_to(BRUNILDA, "staff")) == ["CLASS_FORBIDS"]
    assert codes(plan_staff, GOBLIN) == ["NO_WEAPON"]


def test_an_attack_spends_its_arrow_even_while_its_wounds_are_held():
    plan = plan_shot(INIGO, GOBLIN, distance=10)
    shot = plan.roll(faces(3, 3, 2))
    for hold, health in ((False, 2), (True, 4)):
        archer, target = apply_attack(plan, shot, hold=hold)
        assert (archer.inventory["arrows"], target.health) == (11, health)

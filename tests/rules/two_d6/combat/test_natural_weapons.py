from dataclasses import replace

from tests.support.cast import BRUNILDA
from tests.support.rules import faces, given_to, refusal
from tirada_rules.refusals import ErrorCode
from tirada_rules.text import Language
from tirada_rules.two_d6 import (
    Attributes,
    Sheet,
    Weapon,
    attack_odds,
    create_npc,
    plan_melee,
    plan_shot,
    summaries,
)
from tirada_rules.two_d6.character.markdown import markdown

SCORES = Attributes(4, 5, 3, 4, 1, 1)
WOLF = create_npc("Lobo", SCORES, natural_weapons=[Weapon("Garras", "1d4"), Weapon("Mordisco", "D6 + 1")])


def test_with_no_weapon_named_the_natural_one_with_the_largest_die_strikes_and_its_dice_explode():
    plan = plan_melee(WOLF, BRUNILDA)
    attack = plan.roll(faces(3, 3, 6, 2))
    assert (attack.damage.total, attack.damage.wounds, plan.attacker) == (9, 6, WOLF)
    assert summaries.attack(attack).es.startswith("Lobo pega a Brunilda con Mordisco: ")
    assert attack_odds(plan).hit.fraction == "11/12"


def test_a_natural_weapon_is_named_as_people_type_it_and_takes_the_place_of_fists():
    used = [plan_melee(WOLF, weapon=name).weapon.name.es for name in (" GÁRRAS ", "natural-1", "puños")]
    assert used == ["Garras", "Garras", "Mordisco"]


def test_a_carried_weapon_comes_first_and_stays_in_hand_during_a_bite():
    armed = plan_melee(given_to(WOLF, "knife")).attacker
    assert list(armed.equipped.values()) == ["knife"]
    assert plan_melee(armed, weapon="mordisco").attacker == armed


def test_a_natural_weapon_may_share_its_name_with_an_item_which_wins_only_if_carried():
    mantis = create_npc("Mantis", SCORES, natural_weapons=[Weapon("Espada", "2d4")])
    assert plan_melee(mantis, weapon="espada").weapon.damage == "2d4"
    assert plan_melee(given_to(mantis, "sword"), weapon="espada").weapon.damage == "1d6"


def test_a_natural_weapon_is_never_shot_and_a_misspelt_one_is_refused_with_the_choices():
    assert refusal(plan_shot, WOLF, distance=5, weapon="Mordisco").code is ErrorCode.NO_WEAPON
    assert "Lobo also has Garras and Mordisco." in str(refusal(plan_melee, WOLF, weapon="mordizco"))


def test_a_natural_weapon_weighs_nothing_and_shows_on_the_sheet():
    sheet = Sheet(WOLF)
    assert (sheet.load, sheet.inventory) == (0, ())
    assert sheet.natural_weapons == (Weapon("Garras", "1d4"), Weapon("Mordisco", "1d6+1"))
    assert "**Natural weapons:** Garras 1d4 · Mordisco 1d6+1" in markdown(WOLF, Language.EN)
    assert "Natural" not in markdown(replace(WOLF, natural_weapons=()), Language.EN)


def test_every_fault_of_the_list_is_reported_in_its_place():
    weapons = [Weapon("Cola", "1d"), Weapon("COLA", "1d4")]
    faults = refusal(create_npc, "Dragón", SCORES, natural_weapons=weapons).faults
    assert [each.field for each in faults] == [
        ("naturalWeapons", "0", "damage"),
        ("naturalWeapons", "1", "name"),
    ]
    heads = [Weapon(f"Cabeza {n}", "1d4") for n in range(21)]
    assert refusal(create_npc, "Hidra", SCORES, natural_weapons=heads).code is ErrorCode.LIMIT_EXCEEDED

from functools import partial

import pytest

from tests.support.client import faces, new_campaign
from tests.support.play import (
    BRIEF,
    at_once,
    carried,
    codes,
    equipped,
    lines,
    numbers,
    refused_unchanged,
    undo,
)


def blow(attacker, target, *shown):
    return {"attackerId": attacker["id"], "targetId": target["id"], "dice": faces(*shown)}


def test_brunilda_strikes_the_goblin(gm):
    hit = gm.do("meleeRoll", **blow(gm.knight(), gm.goblin(), 1, 1, 3))
    assert numbers(hit["check"], "total difficulty success") == (10, 10, True)
    assert (hit["damage"]["wounds"], hit["target"]["sheet"]["health"]) == (3, 1)


def test_the_goblins_damage_explodes_and_brunildas_armour_absorbs_some(gm):
    hit = gm.do("meleeRoll", **blow(gm.goblin(), gm.knight(), 4, 3, 4, 4, 1))
    assert numbers(hit["check"], "total difficulty") == (9, 9)
    assert numbers(hit["damage"], "total absorbed wounds") == (9, 3, 6)
    assert hit["target"]["sheet"]["health"] == 11


def test_a_shot_that_misses_spends_an_arrow(gm):
    miss = gm.do(
        "shotRoll", attackerId=gm.hunter()["id"], distance=21, size="SMALL", cover=True, dice=faces(2, 3)
    )
    assert (numbers(miss["check"], "total difficulty success"), miss["damage"]) == ((14, 15, False), None)
    assert (carried(miss["attacker"]["sheet"])["arrows"], miss["attacker"]["sheet"]["load"]) == (11, 7)


def test_a_miss_can_be_critical(gm):
    miss = gm.do("shotRoll", attackerId=gm.hunter()["id"], distance=44, dice=faces(6, 6))
    assert numbers(miss["check"], "total difficulty success critical") == (21, 22, False, True)


def test_a_thrown_knife_is_gone_and_a_bow_needs_arrows(gm):
    shot = {"attackerId": (hunter := gm.hunter())["id"], "distance": 4}
    assert "knife" not in carried(gm.do("shotRoll", **shot, weapon="cuchillo")["attacker"]["sheet"])
    assert gm.refusal("shotRoll", **shot, weapon="knife")["code"] == "NOT_CARRIED"
    gm.do("equipmentDrop", characterId=hunter["id"], items=lines("arrows"))
    assert refused_unchanged(gm, "shotRoll", **shot)["code"] == "NO_AMMUNITION"
    assert gm.refusal("shotRoll", attackerId=gm.knight()["id"], distance=4)["code"] == "NO_WEAPON"


def test_a_stowed_weapon_is_drawn_for_a_blow(gm):
    assert "knife" in equipped(gm.do("meleeRoll", attackerId=gm.hunter()["id"])["attacker"]["sheet"])


def test_a_staff_attack_is_casting_against_power(gm):
    hit = gm.do("staffRoll", **blow(gm.conjurer(), gm.goblin(), 1, 1, 2))
    assert (numbers(hit["check"], "total difficulty"), hit["target"]["sheet"]["health"]) == ((14, 7), 2)
    assert gm.refusal("staffRoll", attackerId=gm.knight()["id"])["code"] == "CLASS_FORBIDS"


def test_a_bot_resolves_an_attack_from_bare_numbers_with_no_token(stranger):
    hit = stranger.do(
        "meleeRoll", bonus=3, damage="1d6+1", defense=9, absorption=2, health=7, dice=faces(3, 3, 6, 2)
    )
    assert (numbers(hit["damage"], "total wounds"), hit["event"], hit["target"]) == ((9, 7), None, None)
    assert hit["summary"].endswith("The target dies. (entered dice)")


def test_blank_fields_of_a_form_count_as_left_out(gm):
    hit = gm.do("meleeRoll", **blow(gm.knight(), gm.goblin(), 1, 1, 3), weapon=" ", damage="\u00a0")
    assert hit["damage"]["dice"][0]["sides"] == 8


def test_negative_damage_never_heals(gm):
    knight = gm.knight()
    gm.do("healthAdjust", characterId=knight["id"], amount=-5)
    hit = gm.do("meleeRoll", targetId=knight["id"], damage="1d4-9", dice=faces(6, 6, 1))
    assert (numbers(hit["damage"], "total wounds"), hit["target"]["sheet"]["health"]) == ((0, 0), 12)


def test_the_dead_neither_attack_nor_are_attacked_until_the_gm_gives_them_health(gm):
    knight, goblin = gm.knight(), gm.goblin()
    assert gm.do("meleeRoll", **blow(knight, goblin, 1, 1, 7))["target"]["dead"]
    for pair in ((knight, goblin), (goblin, knight)):
        assert refused_unchanged(gm, "meleeRoll", **blow(*pair, 1, 1))["code"] == "CHARACTER_DEAD"
    gm.do("healthAdjust", characterId=goblin["id"], amount=1)
    assert not gm.do("meleeRoll", **blow(goblin, knight, 1, 1))["check"]["success"]


def test_a_target_is_one_character_other_than_the_attacker_or_bare_numbers(gm):
    knight = gm.knight()
    assert gm.refusal("meleeRoll", **blow(knight, knight))["field"] == ["targetId"]
    assert gm.refusal("meleeRoll", **blow(knight, gm.goblin()), defense=3)["field"] == ["defense"]
    assert gm.invite().denial("meleeRoll", targetId=knight["id"], damage="100") == "FORBIDDEN"


def test_a_distance_is_finite_and_not_negative(stranger):
    assert stranger.refusal("shotRoll", weapon="bow", distance=-1)["field"] == ["distance"]
    answer = stranger.post(
        'mutation { shotRoll(input: {weapon: "bow", distance: 1e999}) { userErrors { field } } }'
    )
    assert answer.json() == {"data": {"shotRoll": {"userErrors": [{"field": ["distance"]}]}}}


def test_faces_that_run_out_before_the_damage_spend_no_arrow(gm):
    hunter = gm.hunter()
    fault = gm.refusal("shotRoll", attackerId=hunter["id"], distance=2, dice=faces(3, 3, 6))
    assert numbers(fault, "code nextDie") == ("INVALID_DICE", 6)
    assert gm.call("character", id=hunter["id"]) == hunter


def test_fifty_simultaneous_hits_all_count(gm):
    attackers, ogre = [gm.knight(), gm.knight()], gm.goblin(maxHealth=200)
    hits = [partial(gm.do, "meleeRoll", select=BRIEF, **blow(each, ogre, 6, 6, 3)) for each in attackers * 25]
    assert len({answer["event"]["id"] for answer in at_once(hits)}) == 50
    assert gm.sheet(ogre)["health"] == 50


def test_held_wounds_are_applied_once_however_many_try(gm):
    knight, ogre = gm.knight(), gm.goblin(maxHealth=20)
    held = gm.do("meleeRoll", **blow(knight, ogre, 6, 6, 3), hold=True)
    assert held["target"]["sheet"]["health"] == 20
    answers = at_once([partial(gm.call, "woundsApply", select=BRIEF, eventId=held["event"]["id"])] * 10)
    assert [code for answer in answers for code in codes(answer["userErrors"])] == ["ALREADY_APPLIED"] * 9
    assert gm.sheet(ogre)["health"] == 17
    assert gm.call("event", id=held["event"]["id"])["applied"]


def test_only_wounds_that_the_gm_held_and_that_still_stand_can_be_applied(gm):
    knight, ogre = gm.knight(), gm.goblin(maxHealth=20)
    dealt = gm.do("meleeRoll", **blow(knight, ogre, 6, 6, 3))
    missed = gm.do("meleeRoll", **blow(ogre, knight, 1, 1), hold=True)
    undo(gm, undone := gm.do("meleeRoll", **blow(knight, ogre, 6, 6, 3), hold=True))
    faults = [gm.refusal("woundsApply", eventId=each["event"]["id"]) for each in (dealt, missed, undone)]
    assert codes(faults) == ["ALREADY_APPLIED", "INVALID_INPUT", "INVALID_INPUT"]
    assert (
        gm.invite(characters=[knight]).denial("meleeRoll", attackerId=knight["id"], hold=True) == "FORBIDDEN"
    )


def test_house_rules_change_a_shot(api):
    gm = new_campaign(api, shotModifiersStack=False, trackAmmunition=False, criticalDoublesDamage=True)
    shot = {"attackerId": gm.hunter()["id"], "distance": 20, "moving": True, "cover": True}
    hit = gm.do("shotRoll", **shot, dice=faces(6, 6, 4))
    assert (hit["check"]["difficulty"], hit["damage"]["total"]) == (12, 8)
    assert carried(hit["attacker"]["sheet"])["arrows"] == 12


def test_the_odds_of_an_attack_spend_nothing(gm):
    hunter, goblin = gm.hunter(), gm.goblin()
    odds = gm.do("shotOdds", attackerId=hunter["id"], targetId=goblin["id"], distance=32)["odds"]
    assert (odds["hit"]["fraction"], odds["kill"]["fraction"]) == ("7/12", "7/24")
    assert sum(each["probability"] for each in odds["wounds"]) + odds["remainder"] == pytest.approx(1)
    assert gm.campaign("characters")["nodes"] == [hunter, goblin]


def test_the_odds_of_an_attack_say_what_it_must_reach(gm):
    hunter, goblin = gm.hunter()["id"], gm.goblin()["id"]
    shot = {"attackerId": hunter, "distance": 21, "cover": True}
    assert [gm.do("shotOdds", **shot, targetId=id)["difficulty"] for id in (goblin, None)] == [13, 13]
    assert gm.do("meleeOdds", attackerId=hunter, defense=12)["difficulty"] == 12

import pytest

from tests.support.client import faces
from tests.support.play import carried, codes, lines, numbers, refused_unchanged


def test_herbs_heal_another_by_what_the_call_says_up_to_the_maximum(gm):
    conjurer, knight = gm.conjurer(), gm.knight()
    gm.do("healthAdjust", characterId=knight["id"], amount=-2)
    herbs = {"characterId": conjurer["id"], "item": "hierbas", "targetId": knight["id"]}
    used = gm.do("equipmentUse", **herbs, healing="1d4", dice=faces(4))
    assert (used["recovery"]["healed"], used["target"]["sheet"]["health"]) == (2, 17)
    assert carried(used["character"]["sheet"])["healing-herbs"] == 1


@pytest.mark.parametrize(
    ("use", "code"),
    [
        ({"item": "herbs"}, "INVALID_INPUT"),
        ({"item": "herbs", "healing": "much"}, "INVALID_NOTATION"),
        ({"item": "herbs", "healing": "1", "quantity": 3}, "NOT_CARRIED"),
        ({"item": "rations", "healing": "1"}, "INVALID_INPUT"),
        ({"item": "staff"}, "INVALID_INPUT"),
        ({"item": "torch"}, "NOT_CARRIED"),
    ],
)
def test_a_faulty_use_spends_nothing(gm, use, code):
    assert refused_unchanged(gm, "equipmentUse", characterId=gm.conjurer()["id"], **use)["code"] == code


def test_rest_rolls_for_each_in_turn_and_never_harms(gm):
    party = [gm.knight()["id"], gm.hunter()["id"]]
    for id in party:
        gm.do("healthAdjust", characterId=id, amount=-4)
    rest = gm.do("partyRest", characterIds=party, healing="1d6-3", dice=faces(6, 1))
    assert [each["sheet"]["health"] for each in rest["characters"]] == [16, 2]
    assert gm.refusal("partyRest", characterIds=party * 2, healing="1")["field"] == ["characterIds"]


def test_if_one_cannot_pay_the_inn_nobody_stays(gm):
    party = [gm.knight()["id"], gm.hunter()["id"]]
    fault = refused_unchanged(gm, "innStay", characterIds=party, nights=7)
    assert (fault["code"], "Íñigo" in fault["message"]) == ("NOT_ENOUGH_GOLD", True)
    stay = gm.do("innStay", characterIds=party, nights=6)
    assert ([each["sheet"]["gold"] for each in stay["characters"]], stay["goods"]["gold"]) == ([3, 0], 36)


def test_a_party_keeps_its_slowest_pace_and_is_warned_of_who_runs_short(gm):
    knight, conjurer = gm.knight(), gm.conjurer()
    gm.do("lootGrant", characterId=knight["id"], items=lines("rations"))
    march = gm.do("partyTravel", characterIds=[knight["id"], conjurer["id"]], distance=25.5)
    assert numbers(march["journey"], "pace days slowest") == (5, 6, "Maruxa")
    assert [carried(each["sheet"]).get("rations") for each in march["characters"]] == [4, None]
    assert codes(march["warnings"]) == ["SHORT_OF_RATIONS"]
    assert "Maruxa" in march["warnings"][0]["message"]


def test_a_member_that_cannot_move_stops_the_party_by_name(gm):
    knight, hunter = gm.knight(), gm.hunter()
    gm.do("lootGrant", characterId=hunter["id"], gold=300)
    fault = refused_unchanged(gm, "partyTravel", characterIds=[knight["id"], hunter["id"]], distance=1)
    assert "Íñigo" in fault["message"]

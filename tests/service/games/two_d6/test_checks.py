import pytest

from tests.support.client import faces
from tests.support.play import numbers, refused_unchanged


@pytest.mark.parametrize(
    ("bonus", "difficulty", "shown", "expected"),
    [(2, 5, (1, 1), (4, False, False, True)), (8, 15, (6, 6), (20, True, True, False))],
)
def test_the_worked_checks_need_no_token(stranger, bonus, difficulty, shown, expected):
    rolled = stranger.do("checkRoll", modifier=bonus, difficulty=difficulty, dice=faces(*shown))
    assert numbers(rolled["check"], "total success critical fumble") == expected
    assert rolled["event"] is None


def test_a_check_is_summed_up_in_either_language(gm):
    check = {"characterId": gm.knight()["id"], "attribute": "STRENGTH", "dice": faces(3, 4)}
    assert [gm.speaking(language).do("checkRoll", **check)["summary"] for language in ("es", "en")] == [
        "Brunilda tira Fuerza: [3, 4] + Fuerza 6 = 13 contra 10, éxito. (dados introducidos)",
        "Brunilda rolls Strength: [3, 4] + Strength 6 = 13 against 10, success. (entered dice)",
    ]


def test_a_character_and_an_attribute_come_together(gm):
    assert refused_unchanged(gm, "checkRoll", characterId=gm.knight()["id"])["field"] == ["attribute"]
    assert gm.refusal("opposedRoll", sides=[{}, {"attribute": "STRENGTH"}])["field"] == [
        "sides",
        "1",
        "characterId",
    ]


@pytest.mark.parametrize(("shown", "winner"), [((1, 1, 3, 3), 0), ((1, 1, 3, 4), None), ((1, 1, 4, 4), 1)])
def test_the_highest_side_wins_and_a_shared_highest_total_is_a_tie(gm, shown, winner):
    sides = [{"characterId": gm.knight()["id"], "attribute": "STRENGTH"}, {"modifier": 1}]
    assert gm.do("opposedRoll", sides=sides, dice=faces(*shown))["opposed"]["winner"] == winner


def test_a_player_opposes_anyone_but_rolls_for_others_never_alone(gm):
    mine, theirs = (
        {"characterId": each["id"], "attribute": "STRENGTH"} for each in (gm.knight(), gm.hunter())
    )
    player = gm.invite(characters=[{"id": mine["characterId"]}])
    assert len(player.do("opposedRoll", sides=[theirs, mine])["opposed"]["sides"]) == 2
    assert player.denial("opposedRoll", sides=[theirs, {}]) == "FORBIDDEN"


def test_odds_take_the_input_of_their_roll_and_change_nothing(gm, stranger):
    odds = gm.do("checkOdds", characterId=gm.knight()["id"], attribute="STRENGTH", modifier=2)["odds"]
    assert [odds[name]["fraction"] for name in ("success", "critical", "fumble")] == ["1/1", "1/36", "0/1"]
    even = stranger.do("opposedOdds", sides=[{}, {}])["odds"]
    assert [each["fraction"] for each in (*even["sides"], even["tie"])] == ["575/1296", "575/1296", "73/648"]
    assert len(gm.history()) == 1

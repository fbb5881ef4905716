import pytest

from tests.support.client import faces
from tests.support.play import codes, numbers, refused_unchanged


def test_notation_is_read_as_typed_and_answered_in_canonical_spelling(stranger):
    rolled = stranger.do("diceRoll", expression=" 4D6KH3 − ２", dice=faces(1, 4, 5, 6, 2))
    assert numbers(rolled["roll"], "expression total source") == ("4d6kh3-2", 13, "ENTERED")
    assert (codes(rolled["warnings"]), rolled["event"]) == (["UNUSED_DICE"], None)


@pytest.mark.parametrize(
    ("given", "code", "next_die"),
    [
        ({"expression": "2d"}, "INVALID_NOTATION", None),
        ({"expression": "10001d6"}, "LIMIT_EXCEEDED", None),
        ({"expression": "1d6+1d8", "dice": faces(6)}, "INVALID_DICE", 8),
        ({"expression": "1d6", "dice": faces(7)}, "INVALID_DICE", 6),
        ({"expression": "1d6", "dice": faces(1) | {"seed": "a"}}, "INVALID_INPUT", None),
    ],
)
def test_a_faulty_roll_is_refused_and_not_recorded(gm, given, code, next_die):
    assert numbers(refused_unchanged(gm, "diceRoll", **given), "code nextDie") == (code, next_die)


def test_a_seed_gives_the_same_dice_in_a_campaign_and_out_of_it(gm, stranger):
    seeded = {"expression": "20d100", "dice": {"seed": "luna"}}
    assert gm.do("diceRoll", **seeded)["roll"] == stranger.do("diceRoll", **seeded)["roll"]


def test_a_player_enters_dice_only_by_house_rule_and_never_seeds_them(gm):
    ana, entered = gm.invite(), {"expression": "1d6", "dice": faces(6)}
    assert ana.denial("diceRoll", **entered) == "FORBIDDEN"
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    assert ana.do("diceRoll", **entered)["event"]["houseRules"] == [
        {"name": "playersEnterDice", "value": "true"}
    ]
    assert ana.denial("diceRoll", expression="1d6", dice={"seed": "luna"}) == "FORBIDDEN"


def test_odds_are_exact_and_say_what_explosions_leave_out(stranger):
    odds = stranger.do("diceOdds", expression="2d6+3", difficulty=10)["odds"]
    assert numbers(odds, "minimum maximum mean remainder") == (5, 15, 10, 0)
    assert (odds["outcomes"][4]["fraction"], odds["success"]["fraction"]) == ("5/36", "7/12")
    odds = stranger.do("diceOdds", expression="1d6!")["odds"]
    assert odds["maximum"] is None
    assert 0 < odds["remainder"] < 1e-9


def test_odds_that_would_hold_the_server_are_refused(stranger):
    fault = stranger.refusal("diceOdds", expression="5000d10000")
    assert numbers(fault, "code field") == ("LIMIT_EXCEEDED", ["expression"])


def test_notation_that_others_read_otherwise_is_rolled_with_a_warning(gm):
    rolled, odds = gm.do("diceRoll", expression="3#2d6"), gm.do("diceOdds", expression="1d66")
    job = gm.do("bulkRollStart", expression="2d20kh1kl1")["job"]
    assert rolled["roll"]["total"] == 3
    assert [each["warnings"][0]["code"] for each in (rolled, odds, job)] == ["AMBIGUOUS_NOTATION"] * 3

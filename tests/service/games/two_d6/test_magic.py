import pytest

from tests.support.client import faces
from tests.support.play import codes, refused_unchanged


@pytest.fixture
def rayo(gm):
    """Maruxa's casting of Rayo."""
    conjurer = gm.conjurer()
    gm.do("spellDefine", name="Rayo", power=16, damage="D6")
    gm.do("spellLearn", characterId=conjurer["id"], spell="RAYO", source="un grimorio")
    return {"casterId": conjurer["id"], "spell": "rayo"}


@pytest.mark.parametrize(
    ("power", "shown", "expected"),
    [
        (None, (2, 2, 3), ("SUCCESS", 16, 5, 1)),
        (None, (1, 2, 4), ("BACKFIRE", 15, 1, 4)),
        (18, (2, 3), ("RESISTED", 17, 5, 4)),
    ],
)
def test_the_worked_castings(gm, rayo, power, shown, expected):
    cast = gm.do("castRoll", **rayo, targetId=gm.goblin(power=power)["id"], dice=faces(*shown))
    healths = [cast[who]["sheet"]["health"] for who in ("caster", "target")]
    assert (cast["outcome"], cast["check"]["total"], *healths) == expected


def test_the_odds_of_a_casting_are_of_its_three_outcomes(gm, rayo):
    odds = gm.do("castOdds", **rayo, power=18)["odds"]
    assert odds.pop("targets") == []
    assert {name: each["fraction"] for name, each in odds.items()} == {
        "success": "13/18",
        "resisted": "7/36",
        "backfire": "1/12",
    }


def test_healing_that_backfires_falls_on_the_caster(gm, rayo):
    gm.do("spellEdit", spell="Rayo", damage=None, healing="1d4")
    knight = gm.knight()
    for id in (knight["id"], rayo["casterId"]):
        gm.do("healthAdjust", characterId=id, amount=-4)
    casts = [
        gm.do("castRoll", **rayo, targetId=knight["id"], dice=faces(*shown))
        for shown in ((1, 1, 2), (6, 6, 4))
    ]
    assert [(each["caster"]["sheet"]["health"], each["target"]["sheet"]["health"]) for each in casts] == [
        (3, 13),
        (3, 17),
    ]


def test_the_wounds_of_a_backfire_can_be_held(gm, rayo):
    held = gm.do("castRoll", **rayo, hold=True, dice=faces(1, 1, 2))
    applied = gm.do("woundsApply", eventId=held["event"]["id"])
    assert (held["caster"]["sheet"]["health"], applied["character"]["sheet"]["health"]) == (5, 3)


def test_only_a_conjurer_casts_and_only_what_it_has_learned(gm, rayo):
    assert gm.sheet({"id": rayo["casterId"]})["spells"][0]["source"] == "un grimorio"
    unknown = refused_unchanged(gm, "castRoll", **rayo | {"spell": "Raio"})
    untaught = gm.refusal("spellLearn", characterId=gm.knight()["id"], spell="Rayo")
    gm.do("spellForget", characterId=rayo["casterId"], spell="Rayo")
    assert codes([unknown, untaught, gm.refusal("castRoll", **rayo)]) == [
        "NOT_FOUND",
        "CLASS_FORBIDS",
        "SPELL_NOT_KNOWN",
    ]
    assert '"Rayo"' in unknown["message"]


def test_a_retired_spell_is_still_cast_but_neither_listed_nor_learned(gm, rayo):
    spell = gm.do("spellEdit", spell="Rayo", retired=True)["spell"]
    assert (spell["power"], spell["damage"]) == (16, "1d6")
    assert (gm.campaign("spells"), gm.campaign("spells", retired=True)) == ([], [spell])
    assert gm.do("castRoll", **rayo, dice=faces(6, 6, 1))["outcome"] == "SUCCESS"
    assert gm.refusal("spellLearn", characterId=gm.conjurer()["id"], spell="Rayo")["field"] == ["spell"]


@pytest.mark.parametrize(
    ("spell", "field"),
    [
        ({"name": " ráyo"}, "name"),
        ({"name": "Nada", "damage": "1d6", "healing": "1d6"}, "healing"),
        ({"name": "Nada", "damage": "1d"}, "damage"),
    ],
)
def test_a_faulty_spell_is_refused(gm, rayo, spell, field):
    assert refused_unchanged(gm, "spellDefine", **spell)["field"] == [field]

"""Spells on several targets, and spells that set a condition."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces
from tests.support.play import refused_unchanged, undo

ASLEEP = {"name": "Sueño", "rounds": 2}


@pytest.fixture
def casting(gm):
    caster, targets = gm.conjurer()["id"], [gm.goblin(hidden=False), gm.goblin(name="Ogro", power=18)]
    gm.do("npcReveal", characterIds=[targets[1]["id"]], visibility="ON_STAGE")
    gm.do("spellDefine", name="Fuego", power=14, damage="1d6", condition=ASLEEP)
    gm.do("spellLearn", characterId=caster, spell="Fuego")
    return {"casterId": caster, "spell": "Fuego", "targetIds": [each["id"] for each in targets]}


def got(hits):
    return [(hit["avoided"], hit["wounds"]) for hit in hits]


def state(gm, id):
    sheet = gm.sheet({"id": id})
    return sheet["health"], [each["name"] for each in sheet["conditions"]]


def test_it_falls_with_its_condition_on_those_who_do_not_resist_and_is_undone_at_once(gm, casting):
    odds = gm.do("castOdds", **casting)["odds"]
    assert [each["hit"]["fraction"] for each in odds["targets"]] == ["1/1", "13/18"]
    cast = gm.do("castRoll", **casting, dice=faces(2, 2, 3))
    assert (cast["check"]["total"], cast["outcome"], got(cast["hits"])) == (
        16,
        "SUCCESS",
        [(False, 3), (True, 0)],
    )
    assert [state(gm, id) for id in casting["targetIds"]] == [(1, ["Sueño"]), (4, [])]
    undo(gm, cast)
    assert state(gm, casting["targetIds"][0]) == (4, [])


@pytest.mark.parametrize("role", ["PLAYER", "OBSERVER"])
def test_a_hidden_target_shows_no_power_wounds_or_condition(gm, casting, role):
    member, hidden = gm.invite(role), casting["targetIds"][1]
    gm.do("spellEdit", spell="Fuego", power=None)
    cast = gm.do("castRoll", **casting, dice=faces(6, 6, 3))
    seen = member.call("event", id=cast["event"]["id"])
    result = seen["result"]
    assert (result["check"]["difficulty"], got(result["hits"])) == (None, [(False, 3), (False, None)])
    assert hidden not in [each["characterId"] for each in result["conditionChanges"] + seen["changes"]]
    assert seen["summary"].endswith("Trasgo: 3 wounds. Ogro: hit. Sueño falls on Trasgo. (entered dice)")
    assert member.denial("castOdds", **casting) == "FORBIDDEN"


def test_to_a_player_a_target_off_stage_does_not_exist(gm, casting):
    ana = gm.invite(characters=[{"id": casting["casterId"]}])
    assert (
        refused_unchanged(ana, "castRoll", **casting | {"targetIds": [gm.goblin()["id"]]})["code"]
        == "NOT_FOUND"
    )


def test_one_target_has_its_hit_too_and_a_backfire_sets_the_condition_on_the_caster(gm, casting):
    single = casting | {"targetIds": None, "targetId": casting["targetIds"][0]}
    assert got(gm.do("castRoll", **single, dice=faces(2, 2, 3))["hits"]) == [(False, 3)]
    assert got(gm.do("castRoll", **casting, modifier=-9, dice=faces(2, 2, 1))["hits"]) == [(True, 0)] * 2
    assert state(gm, casting["casterId"]) == (4, ["Sueño"])


@pytest.mark.parametrize("extra", [{"hold": True}, {"targetId": "x"}, {"power": 3}])
def test_several_targets_go_with_no_other_kind(gm, casting, extra):
    assert refused_unchanged(gm, "castRoll", **casting | extra)["field"] == list(extra)


def test_a_spells_condition_is_checked_edited_cleared_exported_and_undone(api, gm, casting):
    fault = gm.refusal("spellEdit", spell="Fuego", condition=ASLEEP | {"damage": "1d6!"})
    assert fault["field"] == ["condition", "damage"]
    assert (
        gm.do("spellEdit", spell="Fuego", condition=ASLEEP | {"damage": "d4"})["spell"]["condition"]["damage"]
        == "1d4"
    )
    cleared = gm.do("spellEdit", spell="Fuego", condition=None)
    assert cleared["spell"]["condition"] is None
    undo(copy := imported(api, exported(gm)), cleared)
    assert copy.campaign("spells")[0]["condition"]["damage"] == "1d4"

"""The health that a lower maximum took comes back, and the summaries say so."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client
from tests.support.exports import file_of, lines_of, of_type
from tests.support.play import numbers, undo

WEAK = {"name": "Débil", "rounds": 1, "effects": [{"stat": "STRENGTH", "value": -4}]}
LOSES, RECOVERS = "Brunilda loses 4 health as its maximum falls.", "Brunilda gets 4 health back."


def weaken(gm, knight, operation):
    if operation == "modifierSet":
        return gm.do(operation, characterId=knight["id"], name="Débil", stat="STRENGTH", value=-4)
    if operation == "castRoll":
        caster = gm.conjurer()["id"]
        gm.do("spellDefine", name="Flaqueza", condition=WEAK)
        gm.do("spellLearn", characterId=caster, spell="Flaqueza")
        return gm.do(operation, casterId=caster, spell="Flaqueza", targetId=knight["id"], modifier=30)
    named = {"name": "Gas"} if operation == "hazardRoll" else {}
    return gm.do(operation, characterIds=[knight["id"]], condition=WEAK, **named)


@pytest.mark.parametrize("operation", ["conditionSet", "castRoll", "hazardRoll", "modifierSet"])
def test_it_comes_back_when_lifted_also_after_an_export_and_an_undo(api, gm, operation):
    knight = gm.knight()
    assert LOSES in weaken(gm, knight, operation)["summary"]
    gm.do("healthAdjust", characterId=knight["id"], amount=-3)
    gm = imported(api, exported(gm))
    for _ in range(2):
        assert numbers(gm.sheet(knight), "health maxHealth") == (10, 13)
        if operation == "modifierSet":
            lifted = gm.do("modifierLift", characterId=knight["id"], name="Débil")
        else:
            lifted = gm.do("conditionLift", characterIds=[knight["id"]], name="Débil")
        assert RECOVERS in lifted["summary"]
        assert numbers(gm.sheet(knight), "health maxHealth") == (14, 17)
        undo(gm, lifted)


@pytest.mark.parametrize("ends_by_undo", [False, True])
def test_a_wound_that_is_undone_meanwhile_is_gone_when_it_ends(gm, ends_by_undo):
    knight = gm.knight()
    wound = gm.do("healthAdjust", characterId=knight["id"], amount=-5)
    weakened = weaken(gm, knight, "conditionSet")
    undo(gm, wound)
    assert numbers(gm.sheet(knight), "health maxHealth") == (13, 13)
    if ends_by_undo:
        undo(gm, weakened)
    else:
        gm.do("conditionLift", characterIds=[knight["id"]], name="Débil")
    assert gm.sheet(knight) == knight["sheet"]


def test_it_comes_back_when_the_condition_runs_out(gm):
    knight = gm.knight()
    weaken(gm, knight, "conditionSet")
    gm.do("encounterStart", characterIds=[knight["id"]])
    assert RECOVERS in gm.do("encounterNext")["summary"]
    assert gm.sheet(knight) == knight["sheet"]


@pytest.mark.parametrize("withheld", [{"condition:debil": -1}, {"condition:otra": 4}])
def test_a_file_withholds_nothing_that_play_could_not_have(api, gm, withheld):
    weaken(gm, gm.knight(), "conditionSet")
    lines = lines_of(exported(gm))
    of_type(lines, "character")[0]["character"]["two_d6"]["withheld"] = withheld
    refused = Client(api.url).http("POST", "/v1/campaigns/import", content=file_of(lines))
    assert (refused.status_code, "withheld" in refused.text) == (422, True)

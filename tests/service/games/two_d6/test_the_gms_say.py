"""What the GM fixes and describes: healing by house rule, and the campaign's items."""

import pytest

from tests.support.campaigns.sagas import exported
from tests.support.client import faces, new_campaign
from tests.support.exports import file_of, lines_of
from tests.support.play import lines, numbers, refused_unchanged, undo
from tests.support.secrecy import assert_known_to, moved


def wounded_party(gm):
    """A knight with 1 health of 17 and herbs, and her player."""
    knight = gm.knight()
    gm.do("healthAdjust", characterId=knight["id"], amount=-16)
    gm.do("lootGrant", characterId=knight["id"], items=lines(herbs=9))
    return knight, gm.invite(characters=[knight])


def healing_rules(member):
    return numbers(member.campaign("houseRules"), "restHealing herbHealing")


@pytest.mark.parametrize(
    ("operation", "rule"),
    [("partyRest", "restHealing"), ("innStay", "restHealing"), ("equipmentUse", "herbHealing")],
)
def test_a_healing_rule_is_the_default_and_only_a_gm_names_something_else(api, operation, rule):
    gm = new_campaign(api, **{rule: " D1 + 1 "})
    knight, ana = wounded_party(gm)
    herbs = {"characterId": knight["id"], "item": "herbs", "quantity": 2}
    given = herbs if operation == "equipmentUse" else {"characterIds": [knight["id"]]}

    assert ana.denial(operation, **given, healing="1000") == "FORBIDDEN"
    for healing in (None, " ", "d1 +1"):
        healed = ana.do(operation, **given, healing=healing)
    assert healed["event"]["houseRules"] == [{"name": rule, "value": "1d1+1"}]
    assert gm.sheet(knight)["health"] == 7
    gm.do(operation, **given, healing="5")
    assert gm.sheet(knight)["health"] == 12


def test_with_no_rule_a_rest_needs_its_amount_and_the_inn_heals_nothing(gm):
    knight, ana = wounded_party(gm)
    party = {"characterIds": [knight["id"]]}
    assert refused_unchanged(ana, "partyRest", **party)["field"] == ["healing"]
    assert ana.do("innStay", **party)["recoveries"] == []
    rested = ana.do("partyRest", **party, healing="1000")
    assert (rested["recoveries"][0]["healed"], rested["event"]["houseRules"]) == (16, [])


def test_the_rule_for_herbs_holds_for_potions_and_leaves_rations_alone(api):
    gm = new_campaign(api, herbHealing="2")
    knight, ana = wounded_party(gm)
    gm.do("itemDefine", name="Poción", heals=True)
    gm.do("lootGrant", characterId=knight["id"], items=lines("Poción"))
    assert ana.denial("equipmentUse", characterId=knight["id"], item="Poción", healing="9") == "FORBIDDEN"
    assert ana.do("equipmentUse", characterId=knight["id"], item="rations")["recovery"] is None


def test_what_a_hidden_npc_regains_by_the_rule_stays_hidden(api):
    gm = new_campaign(api, restHealing="1d6+90000")
    ana, watcher, troll = gm.invite(), gm.invite("OBSERVER"), gm.goblin(maxHealth=80_000)["id"]
    gm.do("npcReveal", characterIds=[troll], visibility="ON_STAGE")
    gm.do("healthAdjust", characterId=troll, amount=-70_001)
    gm.do("partyRest", characterIds=[troll], dice=faces(2))
    assert_known_to([gm], [ana, watcher], "70001 health", ":70001")


def test_healing_rules_are_set_kept_unset_and_undone_across_an_export(api, gm):
    first = gm.do("campaignEdit", houseRules={"restHealing": "1d4", "herbHealing": "2"})
    gm.do("campaignEdit", houseRules={"sellPercent": 10}, idempotencyKey="k")
    assert healing_rules(moved(api, gm)) == ("1d4", "2")
    again = {"houseRules": {"sellPercent": 10, "restHealing": None}, "idempotencyKey": "k"}
    assert gm.refusal("campaignEdit", **again)["code"] == "IDEMPOTENCY_KEY_REUSED"
    unset = gm.do("campaignEdit", houseRules={"restHealing": None, "herbHealing": " "})
    assert (
        unset["summary"] == "The GM changes the campaign: what rest heals (unset), what herbs heal (unset)."
    )
    refusal = refused_unchanged(gm, "campaignEdit", houseRules={"herbHealing": "1d"})
    assert numbers(refusal, "code field") == ("INVALID_NOTATION", ["houseRules", "herbHealing"])

    copy = moved(api, gm)
    undo(copy, unset)
    assert healing_rules(copy) == ("1d4", "2")
    undo(copy, first)
    assert healing_rules(copy) == (None, None)


def test_an_item_is_described_redescribed_cleared_and_undone_across_an_export(api, gm):
    def description(member):
        return member.call("catalog")[-1]["description"]

    gm.do("itemDefine", name="Amuleto", description=" Brilla\r\nde noche ")
    gm.do("itemEdit", item="Amuleto", load=1)
    assert description(gm.invite("OBSERVER")) == "Brilla\nde noche"
    edits = [gm.do("itemEdit", item="Amuleto", description=text) for text in ("Maldito", "", "Roto")]
    assert [each["item"]["description"] for each in edits] == ["Maldito", None, "Roto"]

    copy = moved(api, gm)
    for edit in reversed(edits):
        undo(copy, edit)
    assert description(copy) == "Brilla\nde noche"


@pytest.mark.parametrize(
    ("good", "bad", "place"),
    [
        ('"1d7"', '"1d"', "rest_healing"),
        ('"1d9"', '"1d"', "rest_healing"),
        ('"Brilla"', '"\\u001b"', "description"),
        ('"Maldito"', f'"{"x" * 20_001}"', "description"),
    ],
    ids=["a past rule", "a rule", "a past description", "a description"],
)
def test_a_file_cannot_bring_in_what_an_edit_would_refuse(gm, stranger, good, bad, place):
    for dice in ("1d7", "1d9"):
        gm.do("campaignEdit", houseRules={"restHealing": dice})
    gm.do("itemDefine", name="Amuleto", description="Brilla")
    gm.do("itemEdit", item="Amuleto", description="Maldito")
    file = file_of(lines_of(exported(gm).replace(good.encode(), bad.encode())))
    refused = stranger.http("POST", "/v1/campaigns/import", content=file)
    assert (refused.status_code, place in refused.text) == (422, True)

"""Where players keep their own sheets, and a character that goes from one campaign to another."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces, new_campaign
from tests.support.play import lines

TOOLS = {
    "healthAdjust": {"amount": -3},
    "lootGrant": {"gold": 5},
    "lootTake": {"gold": 1},
    "attributesSet": {"strength": 9},
    "modifierSet": {"name": "Fe", "stat": "POWER", "value": 1},
    "modifierLift": {"name": "Fe"},
    "spellLearn": {"spell": "Luz"},
    "spellForget": {"spell": "Luz"},
    "conditionSet": {"condition": {"name": "Veneno"}},
    "conditionLift": {"name": "Veneno"},
}


@pytest.fixture
def gm(api):
    return new_campaign(api, playersKeepSheets=True)


@pytest.fixture
def home(stranger):
    return stranger.sign_in(label="Ana")


def using(tool, id):
    return TOOLS[tool] | ({"characterIds": [id]} if tool.startswith("condition") else {"characterId": id})


def bring(to, source, id, call="do"):
    return getattr(to, call)("characterBring", fromCampaignId=source.campaign("id"), characterId=id)


def test_a_player_has_the_gms_tools_for_its_own_characters_in_the_open_and_only_by_the_house_rule(gm):
    own, other = gm.conjurer()["id"], gm.conjurer()["id"]
    ana, cris = gm.invite(characters=[{"id": own}]), gm.invite("OBSERVER")
    gm.do("spellDefine", name="Luz")
    for tool in TOOLS:
        assert ana.denial(tool, **using(tool, other)) == cris.denial(tool, **using(tool, own)) == "FORBIDDEN"
        ana.do(tool, **using(tool, own))
    assert [each["kind"] for each in cris.history()[4:]] == list(TOOLS)
    gm.do("campaignEdit", houseRules={"playersKeepSheets": False})
    assert {ana.denial(tool, **using(tool, own)) for tool in TOOLS} == {"FORBIDDEN"}


def test_a_player_cannot_grant_itself_what_is_hidden(gm):
    ana = gm.invite(characters=[hero := gm.conjurer()])
    gm.do("itemDefine", name="Corona", hidden=True)
    gm.do("spellDefine", name="Plaga", hidden=True)
    assert ana.refusal("lootGrant", characterId=hero["id"], items=lines("Corona"))["code"] == "UNKNOWN_ITEM"
    assert ana.refusal("spellLearn", characterId=hero["id"], spell="Plaga")["code"] == "NOT_FOUND"


def test_a_player_undoes_only_its_own_events_that_drew_no_dice_and_changed_only_its_characters(gm):
    hero, other = gm.knight(), gm.hunter()
    ana, she = gm.invite(characters=[hero]), {"characterId": hero["id"]}
    before = ana.sheet(hero)
    wound = ana.do("healthAdjust", **she, amount=-3)["event"]["id"]
    ana.do("eventUndo", eventId=wound)
    assert ana.sheet(hero) == before
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    for_the_gm = [
        gm.do("healthAdjust", **she, amount=-1),
        ana.do("partyRest", characterIds=[hero["id"]], healing="1d4"),
        ana.do("checkRoll", **she, attribute="STRENGTH", dice=faces(1, 2)),
        ana.do("equipmentTransfer", **she, targetId=other["id"], gold=1),
    ]
    assert {ana.denial("eventUndo", eventId=each["event"]["id"]) for each in for_the_gm} == {"FORBIDDEN"}
    given_away = ana.do("lootGrant", **she, gold=1)["event"]["id"]
    gm.do("characterAssign", **she, memberIds=[])
    assert ana.denial("eventUndo", eventId=given_away) == "FORBIDDEN"


def test_bringing_a_character_again_or_back_updates_the_same_one_in_an_event_that_can_be_undone(gm, home):
    original, ana, bea = home.knight()["id"], home.join(gm.code()), gm.invite()
    copy = bring(ana, home, original)["characterId"]
    assert ana.sheet({"id": copy}) == home.sheet({"id": original})
    gm.do("characterEdit", characterId=copy, gmNotes="Es espía")
    gm.do("characterAssign", characterId=copy, memberIds=[ana.member_id, bea.member_id])
    home.do("characterEdit", characterId=original, name="Brunilda II", gmNotes="Mías")
    home.do("lootGrant", characterId=original, gold=100)

    again = bring(ana, home, original)
    now = gm.call("character", id=again["characterId"])
    assert (now["id"], now["name"], now["sheet"]["gold"], now["gmNotes"]) == (
        copy,
        "Brunilda II",
        121,
        "Es espía",
    )
    assert bea.call("character", id=copy)["mine"]
    ana.do("eventUndo", eventId=again["event"]["id"])
    ana.do("healthAdjust", characterId=copy, amount=-3)

    back = bring(home, ana, copy)["character"]
    assert (back["id"], back["name"], back["gmNotes"]) == (original, "Brunilda", "Mías")
    assert back["sheet"] == ana.sheet({"id": copy})


def test_it_is_the_same_character_by_way_of_a_third_campaign_and_in_the_d12_game(api, stranger):
    home = stranger.sign_in(system="D12")
    first, second = (home.join(new_campaign(api, "D12", playersKeepSheets=True).code()) for _ in range(2))
    original = home.mage()["id"]
    there = bring(second, first, bring(first, home, original)["characterId"])["characterId"]
    second.do("characterArchive", characterId=there)
    again = bring(second, home, original)["d12Character"]
    assert (again["id"], again["archived"]) == (there, False)
    changes = {"counters": [{"name": "Maná", "value": 3}], "skills": [{"name": "Sigilo", "circles": 1}]}
    second.do("d12CharacterEdit", characterId=there, **changes)
    before, back = home.call("d12Character", id=original)["sheet"], bring(home, second, there)
    assert (back["characterId"], back["d12Character"]["sheet"]["skills"][0]["name"]) == (original, "Sigilo")
    home.do("eventUndo", eventId=back["event"]["id"])
    assert home.call("d12Character", id=original)["sheet"] == before


def test_one_that_was_deleted_arrives_as_a_new_one_and_a_retry_outlives_its_source(gm, home):
    original, ana = home.knight()["id"], home.join(gm.code())
    gm.do("characterDelete", characterId=(first := bring(ana, home, original)["characterId"]))
    keyed = {"fromCampaignId": home.campaign("id"), "characterId": original, "idempotencyKey": "k"}
    second = ana.do("characterBring", **keyed)["characterId"]
    home.do("characterDelete", characterId=original)
    assert first != second == ana.do("characterBring", **keyed)["characterId"]


def test_who_may_bring_what(api, gm, home, stranger):
    hero, ana = home.knight()["id"], home.join(gm.code())
    strict, d12 = new_campaign(api), new_campaign(api, "D12", playersKeepSheets=True)
    assert bring(home.join(strict.code()), home, hero, "denial") == "FORBIDDEN"
    assert bring(home.join(new_campaign(api).code(role="GM")), home, hero)["character"]["mine"]
    assert bring(home.join(d12.code()), home, hero, "refusal")["code"] == "WRONG_SYSTEM"
    assert bring(home, ana, gm.knight()["id"], "denial") == "FORBIDDEN"
    assert bring(home, ana, gm.goblin()["id"], "refusal")["code"] == "NOT_FOUND"
    assert bring(stranger.sign_in(), home, hero, "denial") == "FORBIDDEN"
    assert bring(home, home, hero, "refusal")["field"] == ["fromCampaignId"]
    gm.do("characterAssign", characterId=bring(ana, home, hero)["characterId"], memberIds=[])
    assert bring(ana, home, hero, "denial") == "FORBIDDEN"


@pytest.mark.parametrize("way", ["characterBring", "characterImport"])
def test_what_a_player_brings_is_shown_matches_nothing_hidden_and_reaches_no_shop(api, gm, home, way):
    gm.do("itemDefine", name="Corona", price=999, hidden=True)
    home.do("itemDefine", name="Corona", price=1)
    home.do("itemDefine", name="Piedra", price=1)
    home.do("itemDefine", name="Honda", price=1, damage="1d4", use="SHOOTING", ammunition="Piedra")
    home.do("spellDefine", name="Plaga")
    npc = home.goblin(items=lines("Corona", "Honda", "knife"))["id"]
    home.do("spellLearn", characterId=npc, spell="Plaga")
    home.do("characterEdit", characterId=npc, gmNotes="Mías")
    ana = home.join(gm.code())
    shop = ana.call("catalog")

    def arrive():
        if way == "characterBring":
            return bring(ana, home, npc)
        return ana.do(way, file=home.call("characterExport", id=npc))

    arrived = gm.call("character", id=arrive()["characterId"])
    assert (arrived["npc"], arrived["visibility"], arrived["gmNotes"]) == (False, "SHOWN", None)
    assert arrive()["warnings"] == []
    assert (ana.call("catalog"), ana.campaign("spells")) == (shop, [])
    own = [each for each in imported(api, exported(gm)).call("catalog", retired=True) if each["custom"]]
    assert sorted((each["name"], each["price"], each["retired"], each["hidden"]) for each in own) == [
        ("Corona", 1, True, False),
        ("Corona", 999, False, True),
        ("Honda", 1, True, False),
        ("Piedra", 1, True, False),
    ]

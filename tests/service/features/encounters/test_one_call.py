"""What a GM does with one tap is one event, and a refusal leaves no part of it."""

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces, new_campaign
from tests.support.packs import Pack
from tests.support.play import counters, refused_unchanged, undo


@pytest.fixture(params=["TWO_D6", "D12"])
def pack(api, request):
    return Pack(new_campaign(api, request.param), hidden=True)


def test_a_start_reveals_its_npcs_unless_it_is_refused_or_undone(pack):
    ana = pack.gm.invite()
    wrong = {"characterIds": pack.ids("Lobo Ogro"), "order": "ROLLED", "dice": faces(99)}
    refused_unchanged(pack.gm, "encounterStart", reveal="SHOWN", **wrong)
    assert pack.listed("visibility", ana) == {}
    pack.gm.do("npcReveal", characterIds=pack.ids("Ogro"))
    started = pack.start("Lobo Ogro", reveal="ON_STAGE")
    assert pack.listed("visibility", ana) == {"Lobo": "ON_STAGE", "Ogro": "SHOWN"}
    assert ana.history()[-1]["summary"] == "The start of the encounter: Lobo and Ogro. Round 1: Lobo's turn."
    undo(pack.gm, started)
    assert pack.listed("visibility", ana) == {"Ogro": "SHOWN"}


def test_an_edit_reveals_only_those_who_join(pack):
    pack.start("Lobo")
    pack.gm.do("encounterEdit", add=pack.ids("Ogro"), order=pack.ids("Ogro Lobo"), reveal="ON_STAGE")
    assert pack.combatants("side", pack.gm.invite()) == {"Ogro": "FOES"}


def test_copies_join_in_one_event_that_is_retried_exported_and_undone(api, pack):
    gm, ana = pack.gm, pack.gm.invite()
    id = pack.start("Lobo", order="ROLLED")["encounter"]["id"]
    given = {"characterId": pack.by_name["Ogro"], "encounterId": id, "name": "Bruto", "count": 2}
    copied = gm.do("characterCopy", **given, reveal="ON_STAGE", idempotencyKey="once")
    assert gm.do("characterCopy", **given, reveal="ON_STAGE", idempotencyKey="once") == copied
    assert sorted(pack.combatants("characterId", ana).values()) == copied["characterIds"]
    assert b"Ogro" not in exported(ana)
    heard = ana.history()
    gm.do("characterCopy", **given)
    assert (ana.history(), len(pack.combatants("side"))) == (heard, 5)
    pack.gm = imported(api, exported(gm))
    for event in reversed(pack.gm.history(kind="characterCopy")):
        undo(pack.gm, {"event": event})
    assert (list(pack.combatants("side")), len(pack.listed("side"))) == (["Lobo"], 3)


def test_no_copy_is_made_that_cannot_join(pack):
    id = pack.start()["encounter"]["id"]
    given = {"characterId": pack.by_name["Ogro"]}
    assert refused_unchanged(pack.gm, "characterCopy", **given, encounterId=id, count=98)["field"] == [
        "count"
    ]
    assert refused_unchanged(pack.gm, "characterCopy", **given, encounterId="0" * 24)["code"] == "NOT_FOUND"


def test_a_combatant_that_a_copy_sets_going_is_not_among_the_copies(gm):
    pack = Pack(gm, "Lobo")
    wolf = pack.by_name["Lobo"]
    gm.do("healthAdjust", characterId=wolf, amount=-99)
    id = pack.start("Lobo")["encounter"]["id"]
    gm.do("healthAdjust", characterId=wolf, amount=1)
    copied = gm.do("characterCopy", characterId=wolf, encounterId=id)
    assert copied["event"]["characterIds"] == [*copied["characterIds"], wolf]


def test_a_hazard_of_the_d12_game_wounds_each_ones_health_and_reveals_nobody(d12_gm):
    gm, pack = d12_gm, Pack(d12_gm, "Lobo", hidden=True)
    mage, ana = gm.mage(), gm.invite()
    pit = {"name": "Foso", "characterIds": [mage["id"], *pack.ids("Lobo")], "damage": "1d6"}
    fell = gm.do("hazardRoll", **pit, condition={"name": "Barro"}, dice=faces(6))
    assert (fell["damage"]["total"], [hit["wounds"] for hit in fell["hits"]]) == (6, [6, 6])
    assert (counters(gm, mage)["Vida"], counters(gm, {"id": pack.by_name["Lobo"]})["Vida"]) == (14, 4)
    assert ana.history()[-1]["summary"] == (
        "A hazard for Aldara: Foso. Damage 6 (1d6 [6]). Aldara: Vida −6 (20 → 14). "
        "Barro falls on Aldara. (entered dice)"
    )
    assert b"Lobo" not in exported(ana)
    undo(gm, fell)
    assert gm.call("d12Character", id=mage["id"])["sheet"] == mage["sheet"]
    assert refused_unchanged(gm, "hazardRoll", **pit, attribute="STRENGTH")["field"] == ["attribute"]
    assert refused_unchanged(gm, "hazardRoll", **pit, counter="Maná")["field"] == ["counter"]


def test_a_gm_loots_and_clears_away_in_one_event(gm):
    knight, body = gm.knight(), gm.goblin(hidden=False)
    gm.do("healthAdjust", characterId=body["id"], amount=-99)
    given = {"characterId": knight["id"], "sourceIds": [body["id"]], "archive": True}
    assert gm.invite(characters=[knight]).denial("lootCollect", **given) == "FORBIDDEN"
    looted = gm.do("lootCollect", **given)
    assert gm.call("character", id=body["id"])["archived"]
    undo(gm, looted)
    assert (gm.call("character", id=body["id"])["archived"], gm.sheet(knight)) == (False, knight["sheet"])

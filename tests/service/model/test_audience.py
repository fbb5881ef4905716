"""Off-stage NPCs, hidden items and spells, and the GM's notes: what exists for a player, and what it is told."""

import json

import pytest

from tests.support import jobs
from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces, new_campaign, scores
from tests.support.play import lines, undo
from tests.support.secrecy import assert_known_to, moved


def names(entries):
    return {each["name"] for each in entries}


def catalog(member):
    return names(member.call("catalog", select="name"))


def summaries(member, after):
    return [each["summary"] for each in member.campaign("events", after=after, first=20)["nodes"]]


def test_the_ids_of_a_batch_share_only_their_age(gm, worker):
    batch = jobs.run(gm, "characterBatchStart", count=20, save=True, npc=True)
    ids = [each["id"] for each in jobs.saved(gm, batch)]
    assert ids == sorted(ids)
    assert len({id[14:19] for id in ids}) > 15 < len({id[19:] for id in ids})


def test_a_player_can_neither_read_nor_attack_an_npc_that_is_off_stage(gm):
    hero, lurker = gm.knight(), gm.goblin()["id"]
    ana, nobody = gm.invite(characters=[hero]), "0" * 24

    def blow(id):
        return json.dumps(ana.refusal("meleeRoll", attackerId=hero["id"], targetId=id)).replace(id, "ID")

    assert ana.call("character", id=lurker) is None
    assert blow(lurker) == blow(nobody)


def test_a_retry_tells_nothing_of_a_target_that_has_left_the_stage_since(gm):
    hero, foe = gm.knight(), gm.goblin(maxHealth=999)["id"]
    ana, blow = (
        gm.invite(characters=[hero]),
        {"attackerId": hero["id"], "targetId": foe, "idempotencyKey": "k"},
    )
    gm.do("npcReveal", characterIds=[foe], visibility="ON_STAGE")
    first = ana.do("meleeRoll", **blow)
    gm.do("npcReveal", characterIds=[foe], visibility="OFFSTAGE")
    gm.do("characterEdit", characterId=foe, name="Rey")

    again = ana.do("meleeRoll", **blow)

    assert (again["event"]["id"], again["target"]) == (first["event"]["id"], None)


def test_what_an_imported_npc_brings_is_hidden_until_its_sheet_is_shown(api, gm):
    there, ana = new_campaign(api), gm.invite()
    there.do("itemDefine", name="Cetro")
    there.do("spellDefine", name="Plaga")
    lich = there.goblin(items=lines("Cetro"))["id"]
    there.do("spellLearn", characterId=lich, spell="Plaga")

    here = gm.do("characterImport", file=there.call("characterExport", id=lich))["characterId"]
    assert ("Cetro" in catalog(ana), ana.campaign("spells")) == (False, [])
    assert_known_to([gm, moved(api, gm)], [ana], "Cetro", "Plaga")

    gm.do("npcReveal", characterIds=[here])
    assert ("Cetro" in catalog(ana), names(ana.campaign("spells"))) == (True, {"Plaga"})


def test_an_item_that_reaches_a_shown_sheet_is_revealed_with_its_ammunition_and_no_undo_hides_it(gm):
    hero, ana = gm.knight(), gm.invite()
    gm.do("itemDefine", name="Virote", hidden=True)
    gm.do("itemDefine", name="Ballesta", damage="1d8", use="SHOOTING", ammunition="Virote", hidden=True)

    granted = gm.do("lootGrant", characterId=hero["id"], items=lines("Ballesta"))
    undo(gm, granted)

    assert not any(line["item"]["hidden"] for line in granted["character"]["sheet"]["inventory"])
    assert {"Ballesta", "Virote"} <= catalog(ana)
    assert [event["changesOtherSheets"] for event in ana.history()[-2:]] == [True, False]


def test_a_roster_reveals_what_its_characters_carry(gm, worker):
    ana = gm.invite()
    gm.do("itemDefine", name="Amuleto", hidden=True)
    roster = jobs.ROSTER.replace("Oro\n", "Oro,Objetos\n").replace("21\n", "21,Amuleto\n")

    jobs.succeeded(gm, gm.http("POST", "/v1/rosters", content=roster).raise_for_status().json())

    assert "Amuleto" in catalog(ana)


def test_a_hidden_weapon_that_no_hidden_sheet_wields_is_revealed_by_its_blow(gm):
    ana = gm.invite()
    gm.do("itemDefine", name="Guadaña", damage="1d8", hidden=True)
    undo(gm, gm.do("meleeRoll", weapon="Guadaña"))
    assert "Guadaña" in catalog(ana)


def test_revealing_by_an_edit_is_not_undone(gm):
    gm.do("spellDefine", name="Plaga", hidden=True)
    revealed = gm.do("spellEdit", spell="Plaga", hidden=False)
    assert gm.refusal("eventUndo", eventId=revealed["event"]["id"])["code"] == "CANNOT_UNDO"


def test_an_item_is_hidden_again_only_while_no_shown_sheet_has_it(api, gm):
    hero, ana = gm.knight(), gm.invite()
    gm.do("itemDefine", name="Anillo", slot="ROBE")
    gm.do("lootGrant", characterId=hero["id"], items=lines("Anillo"))
    gm.do("equipmentEquip", characterId=hero["id"], item="Anillo")
    assert "Brunilda" in gm.refusal("itemEdit", item="Anillo", hidden=True)["message"]

    gm.do("lootTake", characterId=hero["id"], items=lines("Anillo"))
    gm.do("itemEdit", item="Anillo", hidden=True)

    assert "Anillo" not in catalog(ana)
    assert ana.history()[-1]["changesOtherSheets"]
    assert "Anillo" not in catalog(imported(api, exported(ana)))


class TestAWillingTarget:
    @pytest.fixture
    def cast(self, gm):
        maruxa = gm.conjurer()
        self.ana = gm.invite(characters=[maruxa])
        spells = {
            "Rayo": {"damage": "1"},
            "Cura": {"healing": "1"},
            "Sueño": {"healing": "1", "condition": {"name": "Zz"}},
        }
        for name, effect in spells.items():
            gm.do("spellDefine", name=name, power=1, **effect)
            gm.do("spellLearn", characterId=maruxa["id"], spell=name)
        return {"casterId": maruxa["id"], "willing": True}

    def test_is_not_an_enemy_that_a_player_says_so_of(self, gm, cast):
        foe, gms_own = gm.goblin(power=40)["id"], gm.knight()["id"]
        gm.do("npcReveal", characterIds=[foe], visibility="ON_STAGE")
        for spell in ("Rayo", "Sueño"):
            assert self.ana.denial("castRoll", **cast, spell=spell, targetId=foe) == "FORBIDDEN"
            assert self.ana.denial("castRoll", **cast, spell=spell, targetIds=[gms_own]) == "FORBIDDEN"

    def test_is_a_players_character_or_anyone_healed_and_the_summary_names_it(self, gm, cast):
        foe, friend = gm.goblin(power=40, hidden=False), gm.knight()
        gm.invite(characters=[friend])
        for who, spell, target in ((self.ana, "Cura", foe), (self.ana, "Rayo", friend), (gm, "Rayo", foe)):
            answer = who.do("castRoll", **cast, spell=spell, targetId=target["id"])
            assert answer["outcome"] == "SUCCESS"
            assert answer["event"]["publicSummary"].endswith(f"Willing: {target['name']}.")


def test_undoing_secret_preparation_tells_players_of_those_that_they_know(gm):
    ana = gm.invite()
    made = gm.do("npcCreate", name="Trasgo", count=2, attributes=scores(3, 2, 2, 2, 1, 1))
    gm.do("npcReveal", characterIds=[made["characters"][0]["id"]])
    end = ana.campaign("cursor")

    undo(gm, made)

    (told,) = ana.campaign(
        "events",
        after=end,
        first=5,
        select="nodes { summary characters { name archived } result { citedEventId } }",
    )["nodes"]
    assert told == {
        "summary": "Something happens with Trasgo 1.",
        "characters": [{"name": "Trasgo 1", "archived": True}],
        "result": {"citedEventId": None},
    }


def test_undoing_the_secret_definition_of_a_revealed_item_tells_players(gm):
    ana, defined = gm.invite(), gm.do("itemDefine", name="Anillo", hidden=True)
    gm.do("itemEdit", item="Anillo", hidden=False)
    end = ana.campaign("cursor")
    undo(gm, defined)
    assert (summaries(ana, end), "Anillo" in catalog(ana)) == (["The GM changes something."], False)


def test_undoing_a_secret_roll_stays_secret(gm):
    hero, ana = gm.knight(), gm.invite()
    end = ana.campaign("cursor")
    undo(gm, gm.do("checkRoll", characterId=hero["id"], attribute="STRENGTH", secret=True, dice=faces(1, 1)))
    assert summaries(ana, end) == []


def test_an_edit_of_only_the_gms_notes_gives_players_no_event_and_no_new_version(gm):
    hero = gm.knight()
    ana = gm.invite(characters=[hero])
    end, seen = ana.campaign("cursor"), ana.call("character", id=hero["id"])["version"]

    gm.do("characterEdit", characterId=hero["id"], gmNotes="Traidora")
    gm.do("characterEdit", characterId=hero["id"], gmNotes="Traidora")
    gm.do("characterEdit", characterId=hero["id"], gmNotes="Leal", name="Brunilda")
    undo(gm, gm.do("campaignEdit", gmNotes="El rey ha muerto"))

    assert (summaries(ana, end), ana.campaign("version"), gm.campaign("version")) == ([], 1, 3)
    assert gm.refusal("characterEdit", characterId=hero["id"], ifVersion=seen)["code"] == "VERSION_CONFLICT"
    ana.do("characterEdit", characterId=hero["id"], name="Bruna", ifVersion=seen)


def test_an_undo_tells_of_an_npc_that_was_off_stage_then_and_is_shown_now(gm):
    hero, foe, ana = gm.knight()["id"], gm.goblin()["id"], gm.invite()
    poisoned = gm.do("conditionSet", characterIds=[hero, foe], condition={"name": "Veneno"})
    gm.do("npcReveal", characterIds=[foe])
    seen = ana.call("character", id=foe)["version"]

    undo(gm, poisoned)

    assert ana.history()[-1]["characterIds"] == [hero, foe]
    assert ana.call("character", id=foe)["version"] == seen + 1


def test_an_undo_names_no_npc_that_has_left_the_stage_since(gm):
    foe, ana = gm.goblin(hidden=False)["id"], gm.invite()
    granted = gm.do("lootGrant", characterId=foe, gold=7)
    gm.do("npcReveal", characterIds=[foe], visibility="OFFSTAGE")

    undo(gm, granted)

    told = ana.history()[-1]
    assert (told["summary"], told["characterIds"]) == ("The GM changes something.", [])
    assert told["result"]["citedEventId"] == granted["event"]["id"]


def test_a_demoted_gm_learns_nothing_of_its_preparation_or_of_its_undoing(gm):
    former = gm.invite("GM")
    granted = former.do("lootGrant", characterId=former.goblin()["id"], gold=7)
    gm.do("memberEdit", memberId=former.member_id, role="PLAYER")
    undo(gm, granted)
    assert [event["kind"] for event in former.history()] == ["memberEdit"]


def test_everyone_is_told_of_a_character_that_comes_with_a_token_and_a_retry_tells_nobody_again(gm):
    hero, watcher = gm.knight(), gm.invite("OBSERVER")
    end = watcher.campaign("cursor")
    asked = {"role": "PLAYER", "label": "Ana", "characterIds": [hero["id"]], "idempotencyKey": "k"}

    assert gm.do("tokenCreate", **asked) == gm.do("tokenCreate", **asked)
    assert summaries(watcher, end) == ["Ana now plays Brunilda."]

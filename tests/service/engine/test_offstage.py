"""Encounters, conditions and hazards bring nobody on stage, and tell nothing of a hidden sheet."""

import json
from itertools import islice

import pytest

from tests.service.engine.test_secrets import Listener
from tests.support.campaigns.sagas import exported, imported
from tests.support.client import faces, new_campaign
from tests.support.play import undo

ORDER = "current { characterId name initiative } combatants { characterId name initiative out }"


def everything_known_to(member, character_ids):
    member.read_everything("0")
    member.campaign("encounters", select=ORDER)
    for id in character_ids:
        member.history(characterId=id)
    member.heard.append(member.http("GET", "/v1/events").text)
    member.heard.append(exported(member).decode())
    return json.dumps(member.heard, ensure_ascii=False)


@pytest.mark.parametrize("system", ["TWO_D6", "D12"])
def test_players_and_observers_learn_nothing_of_who_is_off_stage_or_of_a_hidden_sheet(api, system):
    gm = Listener(new_campaign(api, system))
    if system == "D12":
        hero, on = gm.mage()["id"], {"counter": "Vida"}
        life = [{"name": "Vida", "value": 9000}]
        lurker, foe = (
            gm.do("d12NpcCreate", name=name, counters=life)["characters"][0]["id"]
            for name in ("Arcano", "Lobo")
        )
    else:
        hero, on = gm.knight()["id"], {}
        strong = {
            "dexterity": 7000,
            "strength": 9000,
            "endurance": 2,
            "perception": 2,
            "charisma": 2,
            "intelligence": 2,
        }
        lurker, foe = (gm.goblin(name=name, attributes=strong)["id"] for name in ("Arcano", "Lobo"))
    gm.do("npcReveal", characterIds=[foe], visibility="ON_STAGE")
    ana, watcher = Listener(gm.invite(characters=[{"id": hero}])), Listener(gm.invite("OBSERVER"))
    everyone = [lurker, foe, hero]

    gm.do(
        "conditionSet",
        characterIds=[lurker, foe],
        condition={"name": "Arcano mal", "rounds": 9, "healing": "1d7+7000"} | on,
    )
    gm.do("conditionSet", characterIds=everyone, condition={"name": "Frío"})
    gm.do("encounterStart", characterIds=everyone, order="ROLLED", dice={"seed": "vado"})
    gm.do("encounterEdit", order=[hero, lurker, foe], out=[lurker])
    gm.do("encounterEdit", back=[lurker])
    while gm.campaign("encounters")[0]["round"] < 2:  # It begins with the hero.
        gm.do("encounterNext")
    passed = ana.do("encounterNext", idempotencyKey="once")
    assert (passed["encounter"]["current"], passed["event"]["characterIds"]) == (None, [hero])
    assert ana.do("encounterNext", idempotencyKey="once") == passed
    assert ana.refusals("encounterNext", characterId=lurker) == ana.refusals(
        "encounterNext", characterId="0" * 24
    )
    assert [each["name"] for each in watcher.campaign("encounters", select=ORDER)[0]["combatants"]][1:] == [
        "Lobo"
    ]
    undo(gm, passed)
    undo(gm, gm.do("encounterEdit", remove=[hero]))
    undo(gm, gm.do("encounterEnd"))
    gm.do("conditionLift", characterIds=everyone, name="frio")
    if system == "TWO_D6":
        pit = {"name": "Foso", "attribute": "CHARISMA", "difficulty": 20, "condition": {"name": "Barro"}}
        undo(gm, gm.do("hazardRoll", characterIds=everyone, damage="1", **pit))
    gm.do("encounterNext")

    for member in (ana, watcher):
        assert lurker not in everything_known_to(member, everyone)
        assert (member.tell_tales(), member.history(characterId=lurker)) == (set(), [])
        assert '"sides": 7' not in json.dumps(member.heard)
        assert len(member.history(characterId=foe)) > 5
    assert lurker in everything_known_to(gm, everyone)
    assert (len(gm.tell_tales()) > 3, len(gm.history(characterId=lurker)) > 8) == (True, True)
    assert gm.call("d12Character" if system == "D12" else "character", id=lurker)["visibility"] == "OFFSTAGE"
    assert len(imported(api, exported(ana)).campaign("encounters", select=ORDER)[0]["combatants"]) == 2
    assert imported(api, exported(gm)).invite().history(characterId=lurker) == []


def test_what_only_those_off_stage_do_is_secret_unless_a_round_begins(gm):
    gm.goblin(count=2)
    lurkers = [each["id"] for each in gm.campaign("characters")["nodes"]]
    watcher = gm.invite("OBSERVER")
    with watcher.subscribed("events", after="0", select="node { kind summary characterIds }") as feed:
        gm.do("encounterStart", characterIds=lurkers)
        gm.do("conditionSet", characterIds=lurkers, condition={"name": "Veneno"})
        gm.do("hazardRoll", characterIds=lurkers, name="Foso")
        gm.do("encounterNext")
        gm.do("encounterNext")
        assert [(each["node"]["summary"], each["node"]["characterIds"]) for each in islice(feed, 2)] == [
            ("The start of the encounter. Round 1: the GM's turn.", []),
            ("Round 2: the GM's turn.", []),
        ]


def test_damage_that_fell_only_off_stage_is_absent(gm):
    party, watcher = [gm.hunter()["id"], gm.goblin()["id"]], gm.invite("OBSERVER")
    pit = gm.do(
        "hazardRoll",
        name="Foso",
        characterIds=party,
        damage="1d6",
        attribute="DEXTERITY",
        dice=faces(2, 2, 1, 1, 5),
    )
    assert pit["summary"].endswith("= 5 against 10, 5 wounds. Trasgo dies. (entered dice)")
    seen = watcher.call("event", id=pit["event"]["id"])
    assert (seen["result"]["damage"], len(seen["result"]["hits"]), seen["changes"]) == (None, 1, [])
    assert seen["summary"].startswith(
        "A hazard for Íñigo: Foso. Íñigo: [2, 2] + Dexterity 7 = 11 against 10, escapes."
    )


def test_dice_that_fail_off_stage_tell_a_player_nothing(api, gm):
    hero, lurker = gm.knight(), gm.goblin(name="Arcano", maxHealth=900)
    ana = Listener(gm.invite(characters=[hero]))
    gm.do("encounterStart", characterIds=[hero["id"], lurker["id"]])
    for name in "ABCDEFGHIJ":
        gm.do(
            "conditionSet",
            characterIds=[lurker["id"]],
            condition={"name": name, "damage": "7777/(1d2-1)*0" + "+1/(1d2-1)*0" * 5},
            select="summary",
        )
    assert ana.refusal("encounterNext")["message"] == "The next turn cannot begin. Ask the GM."
    assert [event["summary"] for event in ana.history(kind="rollVoid")] == [
        "Void roll (encounterNext, Brunilda)."
    ]
    assert lurker["id"] not in everything_known_to(ana, [])
    assert ana.tell_tales() == set()

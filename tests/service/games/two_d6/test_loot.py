from functools import partial

from tests.support.play import BRIEF, at_once, carried, codes, lines, refused_unchanged, undo
from tests.support.secrecy import assert_known_to, moved


def slain(gm, **changes):
    body = gm.goblin(**changes)
    gm.do("healthAdjust", characterId=body["id"], amount=-99)
    return body


def test_a_player_loots_a_shown_npc_and_an_undo_gives_it_all_back_after_an_export(api, gm):
    hunter, body = gm.hunter(), slain(gm, hidden=False, gold=5)
    before = gm.sheet(hunter), gm.sheet(body)
    looted = gm.invite(characters=[hunter]).do(
        "lootCollect", characterId=hunter["id"], sourceIds=[body["id"]]
    )
    assert looted["summary"] == "Íñigo loots Trasgo and takes Knife and 5 gold."
    assert (carried(looted["character"]["sheet"])["knife"], looted["goods"]["gold"]) == (2, 5)
    assert carried(gm.sheet(body)) == {}

    copy = moved(api, gm)
    undo(copy, looted)
    assert (copy.sheet(hunter), copy.sheet(body)) == before


def test_a_player_learns_nothing_from_trying_to_loot_what_it_may_not(gm):
    hunter, friend = gm.hunter(), gm.knight()
    gm.do("healthAdjust", characterId=friend["id"], amount=-99)
    ana, watcher = gm.invite(characters=[hunter]), gm.invite("OBSERVER")
    spy, veiled = slain(gm, name="Espía"), slain(gm, gold=70_001)
    gm.do("npcReveal", characterIds=[veiled["id"]], visibility="ON_STAGE")

    loot = partial(dict, characterId=hunter["id"])
    for gold in (1, 70_002):
        assert ana.denial("lootCollect", **loot(sourceIds=[veiled["id"]], gold=gold)) == "FORBIDDEN"
    assert ana.denial("lootCollect", **loot(sourceIds=[friend["id"]])) == "FORBIDDEN"
    for ids in (loot(sourceIds=[spy["id"]]), loot(characterId=spy["id"], sourceIds=[veiled["id"]])):
        refusal = refused_unchanged(ana, "lootCollect", **ids)
        assert (refusal["code"], "Espía" in refusal["message"]) == ("NOT_FOUND", False)

    taken = gm.do("lootCollect", **loot(sourceIds=[veiled["id"], friend["id"]], gold=2))
    assert taken["event"]["publicSummary"] == "Íñigo loots Trasgo and Brunilda and takes 2 gold."
    assert_known_to([gm], [ana, watcher], "Espía", spy["id"], ":69999")


def test_what_one_hidden_npc_takes_from_another_stays_hidden(gm):
    ana, watcher = gm.invite(), gm.invite("OBSERVER")
    thief, body = gm.goblin(name="Ladrón")["id"], slain(gm, items=lines("map", "gems"))["id"]
    assert gm.do("lootCollect", characterId=thief, sourceIds=[body], items=lines("map"))["event"]["secret"]
    gm.do("npcReveal", characterIds=[thief, body], visibility="ON_STAGE")
    assert not gm.do("lootCollect", characterId=thief, sourceIds=[body])["event"]["secret"]
    assert_known_to([gm], [ana, watcher], "Gems", "Mapa")


def test_of_many_who_loot_one_body_at_once_one_gets_it(gm):
    body, looters = slain(gm, gold=5), [gm.hunter() for _ in range(4)]
    answers = at_once(
        [
            partial(gm.call, "lootCollect", BRIEF, characterId=each["id"], sourceIds=[body["id"]])
            for each in looters
        ]
    )
    assert sorted(codes(each["userErrors"]) for each in answers) == [[], *[["NOT_CARRIED"]] * 3]
    assert sorted(gm.sheet(each)["gold"] for each in looters) == [18, 18, 18, 23]


def test_a_body_named_twice_is_refused(gm):
    twice = {"characterId": gm.hunter()["id"], "sourceIds": [slain(gm)["id"]] * 2}
    assert refused_unchanged(gm, "lootCollect", **twice)["field"] == ["sourceIds"]

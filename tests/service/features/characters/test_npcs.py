"""Copies, numbering, natural weapons, and putting several away."""

from functools import partial

import pytest

from tests.support.campaigns.sagas import exported
from tests.support.client import faces, scores
from tests.support.exports import file_of, lines_of
from tests.support.jobs import run
from tests.support.play import at_once, counters, numbers, refused_unchanged, undo
from tests.support.processes.servers import Api
from tests.support.secrecy import assert_known_to, moved

WOLF = {
    "name": "Lobo",
    "attributes": scores(4, 5, 3, 4, 1, 1),
    "naturalWeapons": [{"name": "Mordisco", "damage": "d6 + 1"}, {"name": "Garras", "damage": "1d4"}],
}
NAMES = "characters { name } userErrors { code }"


def copies(gm, character, **given):
    ids = gm.do("characterCopy", characterId=character["id"], **given)["characterIds"]
    return [gm.call("character", id=id) or gm.call("d12Character", id=id) for id in ids]


def names(characters):
    return [each["name"] for each in characters]


def more(gm, name, count=1):
    draft = {"name": name, "attributes": WOLF["attributes"], "count": count, "continueNumbers": True}
    return names(gm.do("npcCreate", select=NAMES, **draft)["characters"])


def test_copies_and_new_npcs_are_numbered_on_past_the_archived_and_the_unseen(gm):
    first = gm.goblin(count=3)
    fourth, fifth = copies(gm, first, count=2)
    assert names([fourth, fifth]) == ["Trasgo 4", "Trasgo 5"]
    gm.do("characterArchive", characterId=fifth["id"])
    assert names(copies(gm, fifth)) == ["Trasgo 6"]
    assert more(gm, "trásgo", 4)[-1] == "trásgo 10"
    assert more(gm, "Trasgo") == ["Trasgo 11"]
    assert [names(copies(gm, first, name="Lobo (.*%")) for _ in range(2)] == [["Lobo (.*%"], ["Lobo (.*% 2"]]
    assert gm.goblin(count=2)["name"] == "Trasgo 1"


def test_numbers_follow_the_names_as_they_are_now_and_survive_an_export(api, gm):
    wolf = gm.goblin(name="Lobo")
    (second,) = copies(gm, wolf)
    gm.do("characterEdit", characterId=second["id"], name="Colmillo")
    assert more(gm, "Lobo") == ["Lobo 2"]
    gm.do("characterEdit", characterId=second["id"], name="Lobo 40")
    assert (more(moved(api, gm), "Lobo"), more(gm, "Lobo")) == (["Lobo 41"], ["Lobo 41"])


def test_simultaneous_calls_to_two_processes_never_share_or_skip_a_number(redis_server, gm):
    with Api(redis_server.url) as other:
        made = at_once([partial(more, member, "Rata", 2) for member in (gm, gm.at(other)) * 10])
    assert sorted(int(name.split()[1]) for pair in made for name in pair) == list(range(1, 41))


def test_namesakes_are_found_past_a_page_of_others_in_play_and_in_the_archive(gm, worker):
    gm.do("characterArchive", characterId=gm.goblin(name="Rata 7")["id"])
    run(gm, "characterBatchStart", count=2_600, save=True)
    gm.do("characterArchive", characterId=gm.goblin(name="Gato 8")["id"])
    gm.goblin(name="Perro 9")
    assert [more(gm, name) for name in ("Rata", "Gato", "Perro")] == [["Rata 8"], ["Gato 9"], ["Perro 10"]]


def test_a_retry_gets_the_same_copies_and_a_name_with_no_room_for_its_number_is_refused(gm):
    given = {"characterId": gm.goblin()["id"], "count": 2, "idempotencyKey": "k"}
    assert gm.do("characterCopy", **given) == gm.do("characterCopy", **given)
    long = gm.goblin(name="x" * 200)["id"]
    assert numbers(refused_unchanged(gm, "characterCopy", characterId=long), "code field") == (
        "LIMIT_EXCEEDED",
        ["name"],
    )


def test_a_copy_of_a_players_dead_character_is_a_whole_npc_that_no_player_hears_of(api, gm):
    knight = gm.knight()
    ana, watcher = gm.invite(characters=[knight]), gm.invite("OBSERVER")
    gm.do("healthAdjust", characterId=knight["id"], amount=-99)
    dead = ana.call("character", id=knight["id"])
    made = gm.do("characterCopy", characterId=knight["id"], name="Doble")
    double = gm.call("character", id=made["characterIds"][0])
    assert numbers(double, "npc visibility sheet") == (True, "OFFSTAGE", knight["sheet"])
    assert ana.call("character", id=knight["id"]) == dead

    copy = moved(api, gm)
    undo(copy, made)
    undo(gm, made)
    assert copy.call("character", id=double["id"])["archived"]
    assert_known_to([gm], [ana, watcher], "Doble", double["id"], "characterCopy", "eventUndo")


def test_the_d12_game_copies_and_numbers_alike(api, d12_gm):
    mage, ana, watcher = d12_gm.mage(), d12_gm.invite(), d12_gm.invite("OBSERVER")
    d12_gm.do("d12CounterAdjust", characterId=mage["id"], counter="Vida", amount=-5)
    (double,) = copies(d12_gm, mage)
    assert (double["name"], counters(d12_gm, double)) == ("Aldara 2", {"Vida": 20, "Monedas": 10})
    made = d12_gm.do("d12NpcCreate", name="Aldara", continueNumbers=True)
    assert names(made["characters"]) == ["Aldara 3"]
    assert_known_to([d12_gm], [ana, watcher], "Aldara 2", "Aldara 3")
    undo(moved(api, d12_gm), made)


def test_a_wolf_bites_with_any_of_its_choices_and_only_the_gm_knows_with_what(api, gm):
    knight, ana, watcher = gm.knight(), gm.invite(), gm.invite("OBSERVER")
    made = gm.do("npcCreate", **WOLF)
    wolf = made["characters"][0]
    choices = [each["item"] for each in gm.do("attackChoices", characterId=wolf["id"])["choices"]]
    assert [numbers(each, "name damage") for each in choices] == [("Mordisco", "1d6+1"), ("Garras", "1d4")]
    blow = {"attackerId": wolf["id"], "targetId": knight["id"], "dice": faces(3, 3, 3)}
    assert [gm.do("meleeRoll", **blow, weapon=each["id"])["damage"]["total"] for each in choices] == [4, 3]
    assert ana.denial("attackChoices", characterId=wolf["id"]) == "FORBIDDEN"
    assert_known_to([gm], [ana, watcher], "Mordisco", "Garras", "1d6+1")

    copy = moved(api, gm)
    assert copies(copy, wolf)[0]["sheet"]["naturalWeapons"] == wolf["sheet"]["naturalWeapons"]
    brought = copy.do("characterImport", file=gm.call("characterExport", id=wolf["id"]))
    assert brought["character"]["sheet"] == wolf["sheet"]
    undo(copy, made)


@pytest.mark.parametrize(("good", "bad"), [('"1d4"', '"1d"'), ("Garras", "mordisco"), ("Garras", "x" * 201)])
def test_a_file_cannot_bring_a_natural_weapon_that_a_creation_would_refuse(gm, stranger, good, bad):
    gm.do("npcCreate", **WOLF)
    file = file_of(lines_of(exported(gm).replace(good.encode(), bad.encode())))
    refused = stranger.http("POST", "/v1/campaigns/import", content=file)
    assert (refused.status_code, "natural_weapons" in refused.text) == (422, True)


def test_npcs_are_archived_in_one_event_that_names_to_players_only_those_on_stage(gm):
    knight, ana = gm.knight(), gm.invite()
    ids = [gm.goblin(hidden=False)["id"], gm.goblin(name="Acechador")["id"]]
    refusal = gm.refusal("npcArchive", characterIds=[*ids, knight["id"]])
    assert refusal["message"] == "Brunilda is not an NPC."

    archived = gm.do("npcArchive", characterIds=ids)
    assert archived["summary"] == "Archived: Trasgo and Acechador."
    assert ana.history()[-1]["summary"] == "Archived: Trasgo."
    assert names(gm.campaign("characters")["nodes"]) == ["Brunilda"]
    undo(gm, archived)
    assert names(gm.campaign("characters")["nodes"]) == ["Brunilda", "Trasgo", "Acechador"]
    assert_known_to([gm], [ana], "Acechador")

    gm.do("npcArchive", characterIds=ids[1:])
    assert ana.history(kind="npcArchive")[-1]["id"] == archived["event"]["id"]


@pytest.mark.parametrize(
    ("taken", "copy"),
    [
        (["Guardia 01"], "Guardia 02"),
        (["Rata #2", "Rata #10"], "Rata #11"),
        (["Lobo (2)", "Lobo 003", "Lobo"], "Lobo (4)"),
    ],
)
def test_a_copy_writes_its_number_as_its_original_does(gm, taken, copy):
    original, *_ = [gm.goblin(name=name) for name in taken]
    (id,) = gm.do("characterCopy", characterId=original["id"])["characterIds"]
    assert gm.call("character", id=id)["name"] == copy


def test_an_npcs_natural_weapons_and_fixed_values_are_changed_freed_and_undone(gm):
    wolf = gm.goblin(
        maxHealth=20, defense=15, power=3, naturalWeapons=[{"name": "Mordisco", "damage": "1d6"}]
    )
    changes = {
        "maxHealth": 9,
        "defense": None,
        "absorption": 2,
        "naturalWeapons": [{"name": "Garra", "damage": "d8"}],
    }
    edited = gm.do("npcEdit", characterId=wolf["id"], ifVersion=1, **changes)
    sheet = edited["character"]["sheet"]
    assert numbers(sheet, "health maxHealth defense absorption power") == (9, 9, 10, 2, 3)
    assert (sheet["naturalWeapons"], edited["event"]["secret"]) == (
        [{"name": "Garra", "damage": "1d8"}],
        True,
    )
    assert refused_unchanged(gm, "npcEdit", characterId=wolf["id"], ifVersion=1)["code"] == "VERSION_CONFLICT"
    gm.do("eventUndo", eventId=edited["event"]["id"])
    assert gm.sheet(wolf) == wolf["sheet"]
    bad = refused_unchanged(
        gm, "npcEdit", characterId=wolf["id"], naturalWeapons=[{"name": "Garra", "damage": "x"}]
    )
    assert bad["field"] == ["naturalWeapons", "0", "damage"]
    assert (
        "is not an NPC" in refused_unchanged(gm, "npcEdit", characterId=gm.knight()["id"], power=1)["message"]
    )

"""Encounters on the running service: who may pass a turn, the limits, undo, and what is stored."""

from functools import partial

import pytest

from tests.support.campaigns.sagas import exported, imported
from tests.support.client import Client, faces, new_campaign
from tests.support.exports import file_of, lines_of, of_type
from tests.support.play import at_once, codes, refused_unchanged, undo
from tests.support.processes.servers import Api, RedisServer, run_tirada

POISON = {"name": "Veneno", "rounds": 2, "effects": [{"stat": "MELEE", "value": -2}], "damage": "2"}
WHOLE = "id name round current { name } combatants { name initiative out }"


def ids(*characters):
    return [each["id"] for each in characters]


def goblins(gm, count):
    gm.goblin(count=count, select="characters { id }")
    return ids(*gm.campaign("characters", select="nodes { id }", npc=True, first=100)["nodes"])


def start(gm, *character_ids, **given):
    return gm.do(
        "encounterStart", characterIds=list(character_ids), select="encounter { id } event { id }", **given
    )


def turn(member):
    (encounter,) = member.campaign("encounters", select="round current { name }")
    return encounter["round"], encounter["current"] and encounter["current"]["name"]


def import_problem(api, lines):
    response = Client(api.url).http("POST", "/v1/campaigns/import", content=file_of(lines))
    assert response.status_code == 422, response.text
    return response.json()["detail"]


def test_a_fight_tells_its_story_and_undoing_a_pass_brings_back_the_turn_and_its_wounds(gm):
    knight, hunter, goblin = gm.knight(), gm.hunter(), gm.goblin(hidden=False)
    party, dice = ids(knight, hunter, goblin), faces(6, 6, 1, 1, 3, 3)
    started = gm.do("encounterStart", characterIds=party, name="Vado", order="ROLLED", dice=dice)
    assert started["summary"] == (
        'The start of the encounter "Vado": Brunilda (14), Íñigo (9) and Trasgo (9). '
        "Round 1 (Vado): Brunilda's turn. (entered dice)"
    )
    id = started["encounter"]["id"]
    assert gm.call("node", id=id, select="... on Encounter { round }") == {"round": 1}
    gm.do("conditionSet", characterIds=ids(knight), condition=POISON)
    poisoned = gm.sheet(knight)
    passed = [gm.do("encounterNext") for _ in range(3)][-1]
    assert passed["summary"] == "Brunilda: −2 from Veneno. Round 2 (Vado): Brunilda's turn."
    assert passed["event"]["characterIds"] == ids(goblin, knight)
    assert passed["event"]["result"]["encounter"]["combatants"] is None
    followed = undo(gm, passed)["event"]["result"]["encounter"]
    assert (followed["round"], followed["current"]["name"]) == turn(gm) == (1, "Trasgo")
    assert gm.sheet(knight) == poisoned
    ended = gm.do("encounterEnd")
    assert ended["summary"] == 'The end of the encounter "Vado", in round 1. Brunilda no longer has Veneno.'
    assert (gm.campaign("encounters"), gm.call("encounter", id=id)["ended"]) == ([], True)


def test_a_player_passes_only_its_own_turn_and_acts_out_of_turn_all_the_same(gm):
    knight, hunter = gm.knight(), gm.hunter()
    ana = gm.invite(characters=[hunter])
    start(gm, *ids(knight, hunter))
    assert refused_unchanged(ana, "encounterNext")["code"] == "NOT_YOUR_TURN"
    assert ana.denial("encounterNext", characterId=knight["id"]) == "FORBIDDEN"
    ana.do("meleeRoll", attackerId=hunter["id"], targetId=knight["id"])
    gm.do("healthAdjust", characterId=knight["id"], amount=99)
    gm.do("encounterNext")
    gm.do("campaignEdit", houseRules={"playersEnterDice": True})
    assert ana.denial("encounterNext", dice=faces(1)) == "FORBIDDEN"
    assert refused_unchanged(ana, "encounterNext", round=2)["code"] == "NOT_YOUR_TURN"
    first = ana.do("encounterNext", idempotencyKey="mine")
    assert ana.do("encounterNext", idempotencyKey="mine") == first
    assert turn(ana) == (2, "Brunilda")


def test_twenty_calls_at_once_through_two_servers_pass_one_turn(gm, redis_server):
    knight = gm.knight()
    start(gm, knight["id"])  # Alone, so that only the round tells its next turn from this one.
    with Api(redis_server.url) as other:
        given = {"characterId": knight["id"], "round": 1, "select": "userErrors { code }"}
        answers = at_once(
            [partial(member.call, "encounterNext", **given) for member in (gm, gm.at(other)) * 10]
        )
        assert sorted(codes(each["userErrors"]) for each in answers) == [[]] + [["NOT_YOUR_TURN"]] * 19
        assert (turn(gm), len(gm.history(kind="encounterNext"))) == ((2, "Brunilda"), 1)

        given = {"characterIds": ids(gm.hunter()), "select": "userErrors { code }"}
        answers = at_once(
            [partial(member.call, "encounterStart", **given) for member in (gm, gm.at(other)) * 5]
        )
        assert sum(not each["userErrors"] for each in answers) == 1


def test_only_the_latest_pass_is_undone_even_when_the_turn_has_come_round(gm):
    first, second, third = goblins(gm, 3)
    start(gm, first, second)
    passes = [gm.do("encounterNext") for _ in range(3)]
    assert gm.refusal("eventUndo", eventId=passes[0]["event"]["id"])["code"] == "CANNOT_UNDO"
    joined = gm.do("encounterEdit", add=[third])
    last = gm.do("encounterNext")
    assert "Pass it first" in gm.refusal("eventUndo", eventId=joined["event"]["id"])["message"]
    gm.do("encounterEnd")
    assert "Undo its end first" in gm.refusal("eventUndo", eventId=joined["event"]["id"])["message"]
    assert gm.refusal("eventUndo", eventId=last["event"]["id"])["code"] == "CANNOT_UNDO"


def test_a_character_is_in_one_encounter_also_after_an_undo_or_an_import(api, gm):
    first, second = goblins(gm, 2)
    old = start(gm, first, second)["encounter"]["id"]
    fault = refused_unchanged(gm, "encounterStart", characterIds=[second], order="ROLLED")
    assert (fault["field"], fault["message"][:32]) == (["characterIds"], "Trasgo 2 is in another encounter")
    left = gm.do("encounterEdit", remove=[second])
    start(gm, second)
    assert refused_unchanged(gm, "encounterEdit", encounterId=old, add=[second])["field"] == ["add"]
    assert gm.refusal("encounterNext")["field"] == ["encounterId"]
    assert "in another encounter" in gm.refusal("eventUndo", eventId=left["event"]["id"])["message"]
    lines = lines_of(exported(gm))
    of_type(lines, "encounter")[0]["record"]["state"]["places"].append({"character_id": second})
    assert "in another encounter" in import_problem(api, lines)


def test_twenty_run_at_once_also_after_an_undo_or_an_import(api, gm):
    first, *rest = goblins(gm, 21)
    start(gm, first)
    ended = gm.do("encounterEnd")
    running = [start(gm, id)["encounter"] for id in rest]
    assert gm.campaign("encounters", select="id") == running
    assert refused_unchanged(gm, "encounterStart", characterIds=[first])["code"] == "LIMIT_EXCEEDED"
    assert "20 encounters running" in gm.refusal("eventUndo", eventId=ended["event"]["id"])["message"]
    lines = lines_of(exported(gm))
    next(each for each in of_type(lines, "encounter") if each["record"]["state"]["ended"])["record"]["state"][
        "ended"
    ] = False
    assert "20 encounters running" in import_problem(api, lines)


def test_an_undo_leaves_nobody_with_more_than_twenty_conditions(gm):
    party = ids(gm.knight())
    gm.do("conditionSet", characterIds=party, condition=POISON)
    lifted = gm.do("conditionLift", characterIds=party, name="Veneno")
    for n in range(20):
        gm.do("conditionSet", characterIds=party, condition={"name": f"Mal {n}"}, select="summary")
    assert "has 20 conditions" in gm.refusal("eventUndo", eventId=lifted["event"]["id"])["message"]


def test_the_archived_are_passed_over_and_may_be_removed(gm):
    first, second, third = goblins(gm, 3)
    start(gm, first, second, third)
    gm.do("characterArchive", characterId=second)
    assert gm.do("encounterNext")["encounter"]["current"]["characterId"] == third
    gm.do("encounterEdit", remove=[second])
    assert gm.refusal("encounterEdit", add=[second])["code"] == "CHARACTER_ARCHIVED"


@pytest.mark.parametrize(
    ("kind", "change", "told"),
    [
        ("encounter", {"round": 0}, "Rounds count from 1"),
        ("encounter", {"acted": {"0" * 24: 1}}, "has no character"),
        ("encounter", {"current_id": "0" * 24}, "not in the encounter"),
        ("encounter", {"places": [{"character_id": "0" * 24}]}, "has no character"),
        ("character", {"rounds": -1}, "from 1 to 10000 rounds"),
        ("character", {"damage": "1d"}, "damage"),
        ("character", {"name": "Otro"}, 'key must be "otro"'),
        ("character", {"effects": [{"stat": "MELEE", "value": 10**6}]}, "goes from -1000 to 1000"),
        ("event", {"damage": "9999d6"}, "up to 50 dice"),
    ],
)
def test_a_file_brings_in_nothing_that_play_could_not_have_made(api, gm, kind, change, told):
    party = ids(gm.knight())
    gm.do("conditionSet", characterIds=party, condition=POISON, select="summary")
    start(gm, *party)
    lines = lines_of(exported(gm))
    line = of_type(lines, kind)[-1]
    if kind == "event":
        next(each for each in line["event"]["differences"] if "conditions" in each["path"])["before"] |= (
            change
        )
    else:
        (
            line["record"]["state"]
            if kind == "encounter"
            else line["character"]["two_d6"]["conditions"]["veneno"]
        ).update(change)
    assert told in import_problem(api, lines)


def test_a_running_encounter_survives_an_export_a_restart_and_a_backup(tmp_path):
    def goes_on(gm):
        assert gm.campaign("encounters", select=WHOLE) == before
        assert gm.refusal("encounterStart", characterIds=ids(knight))["code"] == "INVALID_INPUT"
        step = gm.do("encounterNext")
        assert (turn(gm), gm.sheet(knight)["health"]) == ((2, "Brunilda"), 15)
        undo(gm, step)

    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        knight, gone, goblin = gm.knight(), gm.hunter(), gm.goblin()
        start(gm, *ids(knight, gone, goblin), order="ROLLED", dice=faces(6, 6, 1, 1, 3, 3))
        gm.do("conditionSet", characterIds=ids(knight), condition=POISON)
        gm.do("encounterNext")
        gm.do("encounterEdit", remove=ids(gone))
        before = gm.campaign("encounters", select=WHOLE)
        goes_on(imported(api, exported(gm)))
        assert run_tirada("backup", tmp_path / "all", redis_url=redis.url).returncode == 0
        api.stop()
        redis.kill()
        redis.start()
        api.start()
        goes_on(gm.at(api))
        with redis.client() as client:
            client.flushall()
        assert run_tirada("restore", tmp_path / "all", redis_url=redis.url).returncode == 0
        goes_on(gm.at(api))

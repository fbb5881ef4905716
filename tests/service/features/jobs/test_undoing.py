import pytest
from typer.testing import CliRunner

from tests.support.client import new_campaign
from tests.support.jobs import ROSTER, finished, run, saved, start, succeeded, under_way
from tests.support.processes.servers import Api, RedisServer, Worker
from tirada_cli.main import app

pytestmark = pytest.mark.usefixtures("worker")


def undone(gm, job):
    return gm.do("jobUndo", jobId=job["id"], select="archivedCount job { status savedCount }")


def in_play(gm):
    return gm.campaign("characters", select="totalCount")["totalCount"]


def test_one_call_stops_a_batch_and_archives_all_that_it_added_and_nobody_else(gm):
    gm.knight()
    job = start(gm, "characterBatchStart", count=9_000, save=True, npc=True)
    under_way(gm, job)
    answer = undone(gm, job)
    assert (answer["job"]["status"], in_play(gm)) == ("CANCELLED", 1)
    assert 0 < answer["archivedCount"] == answer["job"]["savedCount"] < 9_000


def test_what_was_archived_or_restored_by_hand_is_left_as_it_is(gm):
    job = succeeded(gm, gm.http("POST", "/v1/rosters", content=ROSTER).json())
    first, second = saved(gm, job)
    gm.do("characterArchive", characterId=first["id"])
    assert (undone(gm, job)["archivedCount"], in_play(gm)) == (1, 0)
    gm.do("characterRestore", characterId=second["id"])
    history = gm.history()
    assert (undone(gm, job)["archivedCount"], in_play(gm), gm.history()) == (0, 1, history)
    assert gm.campaign("events", kind="rosterStart", select="nodes { undone }")["nodes"] == [{"undone": True}]


def test_players_learn_only_of_the_npcs_that_they_knew(d12_gm):
    player = d12_gm.invite()
    unseen, half_seen = (
        run(d12_gm, "d12CharacterBatchStart", count=2, names=["Lobo", "Sombra"], save=True, npc=True)
        for _ in range(2)
    )
    d12_gm.do("npcReveal", characterIds=[first_of(d12_gm, half_seen)])
    before = player.history()
    undone(d12_gm, unseen)
    assert player.history() == before
    undone(d12_gm, half_seen)
    assert [each["summary"] for each in player.history()[len(before) :]] == ["Something happens with Lobo."]


def first_of(gm, job):
    return gm.call("job", id=job["id"], select="d12Characters { nodes { id } }")["d12Characters"]["nodes"][0][
        "id"
    ]


def test_a_batch_that_fills_its_campaign_says_what_it_left_and_is_taken_back_there():
    quota = {"max_campaign_bytes": 2**20 // 2}
    with RedisServer() as redis, Api(redis.url, **quota) as api, Worker(redis.url, **quota):
        gm = new_campaign(api)

        def tirada(*words):
            return CliRunner().invoke(app, [*words, "--url", gm.url, "--token", gm.token])

        failed = tirada("batch", "9000", "--save", "--class", "knight")
        [job] = gm.campaign("jobs", select="nodes { id }")["nodes"]
        job = finished(gm, job)
        left = job["savedCount"]
        assert (failed.exit_code, job["status"], job["warnings"][0]["code"]) == (1, "FAILED", "PARTLY_SAVED")
        assert f"added {left} of its 9000 characters" in failed.stderr
        assert f"run: tirada undo {job['id']}" in failed.stderr
        assert (in_play(gm), gm.refusal("diceRoll", expression="1d6")["code"]) == (left, "LIMIT_EXCEEDED")
        assert (
            tirada("undo", job["id"]).stdout == f"Characters archived: {left} of the {left} that it added.\n"
        )
        assert in_play(gm) == 0 < left

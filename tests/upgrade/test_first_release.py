"""Today's code takes over from a real installation of the first release."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import jobs
from tests.support.campaigns.sagas import KEY, SAGAS, assert_answers_as_before, imported, token_for
from tests.support.client import Client
from tests.support.exports import as_far_as
from tests.support.processes.servers import Api, RedisServer, Worker, environment, run_tirada, server_program

pytestmark = pytest.mark.install
both_games = pytest.mark.parametrize("game", SAGAS)


@pytest.fixture(scope="module")
def left(release_tree, release_python, tmp_path_factory):
    """What the first release left: a Redis with jobs in its queue, a backup, exports, and what it answered."""
    backup = tmp_path_factory.mktemp("left") / "both.backup"
    with RedisServer() as redis:
        variables = environment(redis_url=redis.url) | {"TEST_REDIS_SERVER": str(server_program())}
        old = Api(redis.url)
        old.command[0] = release_python
        with old:
            script = Path(__file__).with_name("play_first_release.py").read_text(encoding="utf-8")
            told = subprocess.check_output(
                [release_python, "-c", script, old.url, redis.url], cwd=release_tree, env=variables
            )
        subprocess.run([release_python, "-m", "tirada_cli", "backup", backup], env=variables, check=True)
        redis.stop()
        yield SimpleNamespace(data=redis.folder, backup=backup, **json.loads(told))


@pytest.fixture
def upgraded(left):
    """Today's API on a copy of that Redis."""
    redis = RedisServer()
    shutil.copytree(left.data, redis.folder, dirs_exist_ok=True)
    with redis, Api(redis.url) as api:
        api.redis = redis
        yield api


def seats(api, campaign):
    return Client(api.url, campaign["gm"]), Client(api.url, campaign["player"])


@both_games
def test_what_it_stored_gives_the_same_answers(left, upgraded, game):
    assert_answers_as_before(left.games[game]["answers"], *seats(upgraded, left.games[game]))


def test_its_backup_gives_the_same_answers(left):
    with RedisServer() as redis, Api(redis.url) as api:
        assert run_tirada("restore", left.backup, redis_url=redis.url).returncode == 0
        for campaign in left.games.values():
            assert_answers_as_before(campaign["answers"], *seats(api, campaign))


@both_games
def test_its_export_gives_the_same_answers(left, api, game):
    campaign = left.games[game]
    gm = imported(api, campaign["export"].encode())
    assert_answers_as_before(campaign["answers"], gm, token_for(gm, campaign["player_id"]))


def test_the_jobs_that_it_queued_are_finished_and_a_seed_gives_the_same_rolls(left, upgraded):
    gm, _ = seats(upgraded, left.games["2d6"])
    queued = [left.jobs[name] for name in ("bulk", "batch", "sheets")]
    assert {jobs.current(gm, job)["status"] for job in queued} == {"QUEUED"}
    with Worker(upgraded.redis.url):
        bulk, batch, sheets = (jobs.succeeded(gm, job) for job in queued)

    old_files = {name: text.encode() for name, text in left.jobs["files"].items()}
    assert old_files
    assert jobs.files(bulk) == jobs.files(jobs.current(gm, left.jobs["done"])) == old_files
    assert len(jobs.saved(gm, batch)) == 3
    (pdf,) = jobs.files(sheets).values()
    assert left.games["2d6"]["answers"]["gm"]["characters"][0]["name"] in jobs.pages(pdf)[0]


@pytest.mark.parametrize(
    ("game", "operation", "given"),
    [
        ("2d6", "equipmentBuy", {"items": [{"item": "shield"}, {"item": "rope"}]}),
        ("d12", "d12ItemBuy", {"item": "Poción", "quantity": 2, "price": 4, "counter": "Monedas"}),
    ],
)
def test_its_keys_replay_and_buy_nothing(left, upgraded, game, operation, given):
    known = left.games[game]["answers"]
    gm, player = seats(upgraded, left.games[game])
    bought = next(event for event in known["player"]["events"] if event["kind"] == operation)
    answer = player.do(operation, characterId=bought["characterIds"][0], **given, idempotencyKey=KEY)
    assert as_far_as(bought, answer["event"]) == bought
    assert_answers_as_before(known, gm, player)


def test_its_events_are_undone(left, upgraded):
    """Latest first, back to the first purchase: Brunilda and Aldara then have what they started with."""
    for game, purchase in (("2d6", "equipmentBuy"), ("d12", "d12ItemBuy")):
        gm, _ = seats(upgraded, left.games[game])
        events = left.games[game]["answers"]["gm"]["events"]
        bought = next(event for event in events if event["kind"] == purchase)
        (id,) = bought["characterIds"]
        for event in reversed(events[events.index(bought) :]):
            changed = any(change["characterId"] == id for change in event["changes"])
            if changed and not event["undone"] and event["kind"] != "eventUndo":
                gm.do("eventUndo", eventId=event["id"])

        if game == "2d6":
            sheet = gm.sheet({"id": id})
            assert (sheet["gold"], sheet["health"], sheet["modifiers"]) == (21, sheet["maxHealth"], [])
            assert not {"shield", "rope"} & {line["item"]["id"] for line in sheet["inventory"]}
        else:
            sheet = gm.call("d12Character", id=id)["sheet"]
            assert {each["name"]: each["value"] for each in sheet["counters"]} == {
                "Vida": 18,
                "Monedas": 10,
                "Maná": 3,
            }
            assert sheet["items"] == []


def test_its_examples_run_unchanged(release_tree, tmp_path):
    """Its own tests of its README, its guide and its scripts, with today's servers and library."""
    tree, support = tmp_path / "release", Path(__file__).parents[1] / "support"
    shutil.copytree(release_tree, tree, ignore=shutil.ignore_patterns("tirada_*"))
    for name in ("servers.py", "forking.py", "preloaded.py"):
        shutil.copy(support / name, tree / "tests" / "support")
    guide = (
        tree / "tests" / "examples" / "test_guide.py"
    )  # Its test of the list of codes names a private class.
    guide.write_text(guide.read_text().replace("from tirada_service.actions.denials import DenialCode", ""))
    chosen = ["tests/examples", "tests/test_readme.py", "-m", "not install", "-k", "not lists_every_error"]
    subprocess.run([sys.executable, "-m", "pytest", "-q", *chosen], cwd=tree, check=True)

"""Today's code takes over the data folder of a real installation of each earlier release."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import jwt
import pytest
from redis import Redis

from tests.support import jobs
from tests.support.campaigns.sagas import KEY, SAGAS, assert_answers_as_before, contents, imported, token_for
from tests.support.client import Client, faces, new_campaign, scores
from tests.support.exports import as_far_as
from tests.support.leftovers import holding
from tests.support.processes.releases import COMMITS
from tests.support.processes.servers import (
    Api,
    Process,
    RedisServer,
    Serve,
    Worker,
    environment,
    run_tirada,
    server_program,
)
from tests.support.waiting import wait_until
from tirada_cli.admin.storage import storage
from tirada_cli.serve.data_folder import DataFolder
from tirada_cli.serve.embedded import socket_url
from tirada_service.settings import Settings

pytestmark = pytest.mark.install
both_games = pytest.mark.parametrize("game", SAGAS)
only_1_1 = pytest.mark.parametrize("left", ["1.1"], indirect=True)

SETTINGS = {
    "open_signup": True,
    "rate_limit": 0,
    "webhook_networks": "127.0.0.1/32",
    "max_unfinished_jobs": 20,
}

OLD_CALLS = [
    "{ viewer { role } }",
    "{ campaign { name } }",
    "{ catalog { id } }",
    '{ event(id: "1") { id } }',
    '{ job(id: "1") { id } }',
    'mutation { diceRoll(input: {expression: "1d6"}) { summary } }',
    'mutation { tokenCreate(input: {role: PLAYER, label: "Ana"}) { token } }',
    'mutation { bulkRollStart(input: {expression: "1d6", count: 1}) { job { id } } }',
    'mutation { campaignDelete(input: {name: "La Marca"}) { userErrors { code } } }',
]
KILLED_HALFWAY = """
import os, signal
from tirada_cli.main import app
from tirada_service.store import upgrade

async def step(store, name, _step=upgrade._step, **fields):
    reply = await _step(store, name, **fields)
    if name == "mark_campaigns":
        os.kill(os.getpid(), signal.SIGKILL)
    return reply

upgrade._step, upgrade._AT_ONCE = step, 1
app(["campaigns", "list"])
"""


def run_by(python, process):
    process.command[0] = python
    return process


def redis_url(data):
    return socket_url(DataFolder.at(data).running_server().socket)


@pytest.fixture(scope="module")
def leavings(release, receiver, tmp_path_factory):
    """What a release left when it was killed: its data folder, a backup, exports, and what it answered."""

    @cache
    def of(version):
        (tree, python), folder = release(version), tmp_path_factory.mktemp("left")
        data, backup = folder / "data", folder / "backup"
        with run_by(python, Serve(data, workers=0, **SETTINGS)) as old:
            variables = environment(redis_url=redis_url(data)) | {"TEST_REDIS_SERVER": str(server_program())}
            script = Path(__file__).with_name("play_release.py").read_text(encoding="utf-8")
            arguments = [version, old.url, redis_url(data), f"{receiver.url}/{version}"]
            told = subprocess.check_output([python, "-c", script, *arguments], cwd=tree, env=variables)
            subprocess.run([python, "-m", "tirada_cli", "backup", backup], env=variables, check=True)
        return SimpleNamespace(
            version=version, python=python, url=old.url, data=data, backup=backup, **json.loads(told)
        )

    return of


@pytest.fixture(params=COMMITS)
def left(request, leavings):
    return leavings(request.param)


@pytest.fixture
def data(left, tmp_path):
    return shutil.copytree(left.data, tmp_path / "data", ignore=shutil.ignore_patterns("socket"))


@pytest.fixture
def upgraded(data):
    """With no worker, so that its jobs and webhooks wait."""
    with Serve(data, workers=0, **SETTINGS) as server:
        yield server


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


def results(job):
    """Of its files, the pages of a PDF and the bytes of a CSV: the rest hold ids or dates."""
    kept = {name: content for name, content in jobs.files(job).items() if name.endswith((".pdf", ".csv"))}
    assert kept
    return {name: jobs.pages(content) if name.endswith(".pdf") else content for name, content in kept.items()}


def assert_its_jobs_finish(left, server):
    """Each as the same order did in that release."""
    for each in left.jobs:
        gm = Client(server.url, each["gm"])
        job, twin = jobs.succeeded(gm, each["unfinished"]), jobs.current(gm, each["done"])
        assert {name: hashlib.sha256(file).hexdigest() for name, file in jobs.files(twin).items()} == each[
            "digests"
        ]
        if job["kind"] == "SHEETS":  # Each release prints in its own way.
            (pages,) = results(job).values()
            assert all(name in page for name, page in zip(each["names"], pages, strict=True))
        else:
            assert results(job) == results(twin)
        assert len(jobs.saved(gm, job)) == len(jobs.saved(gm, twin))


def test_the_jobs_that_it_left_running_and_queued_are_finished(left, upgraded, data):
    statuses = [
        jobs.current(Client(upgraded.url, each["gm"]), each["unfinished"])["status"] for each in left.jobs
    ]
    assert statuses == ["RUNNING"] + ["QUEUED"] * (len(statuses) - 1)
    with Worker(redis_url(data)):
        assert_its_jobs_finish(left, upgraded)
        batch = next(each for each in left.jobs if each["name"] == "batch")
        sheets = jobs.run(Client(upgraded.url, batch["gm"]), "sheetsStart", jobId=batch["done"]["id"])
        assert len(results(sheets)["sheets.pdf"]) == 3


def test_an_upgrade_that_is_killed_halfway_finishes_at_the_next_start(left, data):
    with storage(Settings(), data) as url, Redis.from_url(url) as redis:
        killed = subprocess.run([sys.executable, "-c", KILLED_HALFWAY], env=environment(redis_url=url))
        assert killed.returncode == -signal.SIGKILL
        ids = [id.decode() for id in redis.smembers("tirada:campaigns")]
        heads = [redis.hget(f"tirada:c:{id}:records", f"campaign:{id}")[:12] for id in ids]
        assert heads.count(b'{"format":3,') == 1 < len(ids)
    with Serve(data, workers=2, **SETTINGS | {"webhook_networks": None}) as server:
        assert_its_jobs_finish(left, server)
        for campaign in left.games.values():
            assert_answers_as_before(campaign["answers"], *seats(server, campaign))


@only_1_1
def test_its_fight_goes_on_and_its_webhook_gets_what_it_had_not_and_what_follows(left, data, receiver):
    receiver.ids.clear()
    with Serve(data, **SETTINGS) as server:
        gm = Client(server.url, left.table["gm"])
        turn = gm.do("encounterNext")
        assert turn["encounter"]["round"] == 2
        wait_until(lambda: len(receiver.ids) == len(left.table["unsent"]) + 1)
    assert receiver.ids == [*left.table["unsent"], turn["event"]["id"]]


@only_1_1
def test_its_permalinks_open_and_its_proofs_hold(left, upgraded):
    roll, stranger = left.table["roll"], Client(upgraded.url)
    assert (
        "una avalancha"
        in stranger.http("GET", roll["permalink"].removeprefix(left.url)).raise_for_status().text
    )
    (key,) = jwt.PyJWKSet.from_dict(stranger.http("GET", "/.well-known/jwks.json").json()).keys
    again = Client(upgraded.url, left.table["gm"]).call("event", id=roll["id"], select="proof")
    then, now = (jwt.decode(each["proof"], key) for each in (roll, again))
    assert now == then | {"iss": upgraded.url}


@only_1_1
def test_started_on_the_result_it_refuses_every_campaign_and_changes_nothing(
    left, upgraded, data, receiver, tmp_path
):
    url, new = redis_url(data), new_campaign(upgraded)
    new.do("webhookCreate", url=receiver.url)
    job = jobs.start(new, "characterBatchStart", count=3, save=True)
    made_here = [new, imported(upgraded, left.games["2d6"]["export"].encode())]
    tokens = [
        *(each.token for each in made_here),
        left.table["gm"],
        *(each["gm"] for each in left.games.values()),
    ]

    def kept():
        with Redis.from_url(url) as redis:
            names = {
                *redis.scan_iter("tirada:*"),
                *redis.scan_iter("rq:job:*"),
                *redis.scan_iter("rq:queue:*"),
            }
            return {
                name: contents(redis, name)
                for name in names - {b"tirada:tallies", b"tirada:jobs:swept"}
                if b":receipt:" not in name
            }

    before = kept()
    receiver.ids.clear()
    with (
        run_by(left.python, Api(url, **SETTINGS)) as old,
        run_by(left.python, Worker(url, **SETTINGS)) as worker,
        Redis.from_url(url) as redis,
    ):
        sender = [left.python, "-m", "tirada_worker.webhooks", os.getpid()]
        with Process(sender, environment(redis_url=url, **SETTINGS)):
            for gm in (Client(old.url, token) for token in tokens):
                for query in OLD_CALLS:
                    assert gm.post(query).json()["errors"][0]["extensions"]["code"] == "INTERNAL", query
                assert gm.http("GET", "/v1/export").status_code == 500
            sweeps = set()  # Between two sweeps, its worker has waited on its queue.
            worker.wait_for(
                lambda: sweeps.add(redis.pexpiretime("tirada:jobs:swept")) or len(sweeps - {-2}) > 2
            )
    backup = subprocess.run(
        [left.python, "-m", "tirada_cli", "backup", tmp_path / "backup"],
        env=environment(redis_url=url),
        capture_output=True,
        text=True,
    )
    assert "A later release" in backup.stderr
    assert not (tmp_path / "backup").exists()
    assert kept() == before
    assert receiver.ids == []
    with Worker(url):
        jobs.succeeded(new, job)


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


@only_1_1
def test_a_player_whom_it_could_not_erase_is_erased(left):
    """Its undo quoted her, and its rename and its removal named her with no id. So did a copy its original."""
    address, insult = "ana@correo.example", "mastuerzo"

    def call(member, operation, select="userErrors { message }", **given):
        return member.do(operation, select=select, **given)

    with RedisServer() as redis:
        with run_by(left.python, Api(redis.url)) as old:
            old_url, made = old.url, call(Client(old.url), "campaignCreate", "token", name="La Marca")
            gm = Client(old.url, made["token"])
            her = call(gm, "tokenCreate", "token memberId", role="PLAYER", label=address)
            ana, typed = Client(old.url, her["token"]), {"expression": f"1d6 [{insult}]", "reason": insult}
            roll = call(ana, "diceRoll", "event { id permalink }", **typed, idempotencyKey=address)["event"]
            call(ana, "commandRun", text=f"/tira 20#1d6 # {insult}", idempotencyKey="k")
            call(ana, "commandRun", text=f"/macro a = tira 1d6 # {insult}")
            call(
                ana,
                "diceRoll",
                expression=f"1d2/(3d10000/30000) # {insult}",
                select="summary",
                idempotencyKey="v",
            )
            call(ana, "bulkRollStart", rolls=[{"expression": "1d6", "label": insult}])
            assert insult in call(gm, "eventUndo", "summary", eventId=roll["id"])["summary"]
            call(gm, "memberEdit", memberId=her["memberId"], label="Ana")
            call(gm, "memberRemove", memberId=her["memberId"])
            npc = {"name": "Gaznápiro", "attributes": scores(2, 2, 2, 2, 2, 2)}
            foe = call(gm, "npcCreate", "characters { id }", **npc)["characters"][0]["id"]
            copy = call(gm, "characterCopy", "event { id }", characterId=foe, name="Doble")["event"]["id"]
            call(gm, "eventUndo", eventId=copy)
            check = {"characterId": foe, "attribute": "STRENGTH", "dice": faces(6, 6)}
            entered = call(gm, "checkRoll", "event { id }", **check)["event"]["id"]
        with Api(redis.url) as api:
            gm.at(api).do("characterDelete", characterId=foe)
            assert holding(redis, "Gaznápiro") == {}
            assert gm.at(api).call("event", id=entered)["summary"].endswith("(entered dice)")
            assert all(holding(redis, word) for word in (address, insult))
            gm.at(api).do("memberErase", memberId=her["memberId"])
            page = (
                Client(api.url).http("GET", roll["permalink"].removeprefix(old_url)).raise_for_status().text
            )
            assert (address in page, insult in page) == (False, False)
            assert [holding(redis, word) for word in (address, insult, "Ana ")] == [{}] * 3


def test_the_examples_of_the_first_release_run_unchanged(release, tmp_path):
    """Its own tests of its README, its guide and its scripts, with today's servers and library."""
    tree, support = tmp_path / "release", Path(__file__).parents[1] / "support"
    shutil.copytree(release("1.0")[0], tree, ignore=shutil.ignore_patterns("tirada_*"))
    shutil.copytree(support / "processes", tree / "tests" / "support" / "processes")
    shutil.copy(support / "processes" / "servers.py", tree / "tests" / "support")
    guide = (
        tree / "tests" / "examples" / "test_guide.py"
    )  # Its test of the list of codes names a private class.
    guide.write_text(guide.read_text().replace("from tirada_service.actions.denials import DenialCode", ""))
    chosen = ["tests/examples", "tests/test_readme.py", "-m", "not install", "-k", "not lists_every_error"]
    subprocess.run([sys.executable, "-m", "pytest", "-q", *chosen], cwd=tree, check=True)

"""With TIRADA_REDIS_REPLICAS, nothing is acknowledged before a replica has it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.client import Client, new_campaign
from tests.support.processes.replicated import ReplicaSet
from tests.support.processes.servers import Api, RedisServer, status_of
from tests.support.waiting import wait_until
from tirada_rules.text import verbatim
from tirada_service.model.events import START, EventContent, EventRecord
from tirada_service.model.ids import new_id
from tirada_service.settings import Settings
from tirada_service.store.archives.claims import claim
from tirada_service.store.campaigns.commits import Commit
from tirada_service.store.campaigns.history import read_acknowledged, read_events
from tirada_service.store.campaigns.store import Store
from tirada_service.store.keys import CHANGES
from tirada_service.store.redis.outages import Unavailable
from tirada_service.store.redis.replicas import WRITE_MARKER, Marker

TIMEOUT = 0.5


@pytest.fixture(scope="module")
def pair():
    with ReplicaSet(servers=2, sentinels=0, min_replicas_to_write=0) as servers:
        yield servers.servers


@pytest.fixture(scope="module")
def apis(pair):
    """One that gives up soon, and one that will not give up under any load."""
    patient, hasty = (Api(pair[0].url, redis_replicas=1, redis_timeout=seconds) for seconds in (30, TIMEOUT))
    with patient, hasty:
        yield patient, hasty


@contextmanager
def paused(replica):
    replica.pause()
    try:
        yield
    finally:
        replica.resume()


def with_store(url, scenario, timeout=30):
    async def play():
        store = Store(Settings(redis_url=url, redis_replicas=1, redis_timeout=timeout))
        try:
            await scenario(store, new_id())
        finally:
            await store.close()

    asyncio.run(play())


def note(store, campaign):
    event = EventRecord("note", "m", "m", EventContent(verbatim("x")))
    return store.transact(campaign, [], lambda _: Commit(event=event))


def test_a_commit_its_replay_and_a_refusal_are_unavailable_until_a_retry_settles_them(pair, apis):
    gm = new_campaign(apis[0])
    hasty, knight = gm.at(apis[1]), gm.knight()
    cart = {"characterId": knight["id"], "items": [{"item": "knife", "quantity": 7, "stow": True}]}
    with paused(pair[1]):
        while gm.sheet(knight)["gold"]:  # Under load, it can give up before it has sent the commit.
            assert hasty.denial("equipmentBuy", **cart, idempotencyKey="once") == "UNAVAILABLE"
        assert hasty.denial("equipmentBuy", **cart, idempotencyKey="once") == "UNAVAILABLE"
        assert hasty.denial("equipmentBuy", **cart) == "UNAVAILABLE"
        assert status_of(f"{hasty.url}/readyz") == 503
    assert gm.do("equipmentBuy", **cart, idempotencyKey="once")["character"]["sheet"]["gold"] == 0
    assert [event["kind"] for event in gm.history()] == ["characterCreate", "equipmentBuy"]


def test_reads_are_answered_while_a_commit_waits_and_the_feed_holds_its_event_back(pair, apis):
    gm = new_campaign(apis[0])
    gm.do("diceRoll", expression="1")
    with gm.socket() as feed, ThreadPoolExecutor(1) as player:
        feed.start('subscription { events(after: "0") { cursor } }')
        feed.receive()
        with paused(pair[1]):
            rolling = player.submit(gm.do, "diceRoll", expression="2")
            wait_until(lambda: len(gm.history()) == 2)
            with pytest.raises(TimeoutError):
                feed.connection.recv(TIMEOUT)
            assert not rolling.done()
        assert next(feed.answers())["events"]["cursor"] == rolling.result()["event"]["id"]


def test_jobs_imports_and_deletions_wait_too(pair, apis):
    gm = new_campaign(apis[0])
    hasty, export = gm.at(apis[1]), gm.http("GET", "/v1/export").content
    job = gm.do("characterBatchStart", count=1, select="job { id } userErrors { message }")["job"]["id"]
    with paused(pair[1]):
        while gm.call("job", "status", id=job)["status"] != "CANCELLED":
            assert hasty.denial("jobCancel", jobId=job) == "UNAVAILABLE"
        assert Client(hasty.url).http("POST", "/v1/campaigns/import", content=export).status_code == 503
        assert hasty.denial("campaignDelete", name="La Marca") == "UNAVAILABLE"
        with gm.socket() as progress:
            progress.start("subscription($id: ID!) { jobProgress(id: $id) { status } }", {"id": job})
            with pytest.raises(TimeoutError):
                progress.connection.recv(TIMEOUT)
            pair[1].resume()
            assert list(progress.answers()) == [{"jobProgress": {"status": "CANCELLED"}}]
    assert Client(gm.url).http("POST", "/v1/campaigns/import", content=export).status_code == 201
    assert gm.do("campaignDelete", name="La Marca")["campaignId"]


def test_a_jobs_progress_waits_out_the_lack_of_replicas(pair, apis):
    gm = new_campaign(apis[0])
    job = gm.do("characterBatchStart", count=1, select="job { id } userErrors { message }")["job"]["id"]
    with gm.subscribed("jobProgress", "status", id=job) as progress:
        assert next(progress) == {"status": "QUEUED"}
        pair[0].ask("CONFIG SET", "min-replicas-to-write", 2)
        pair[0].ask("PUBLISH", CHANGES, gm.campaign("id"))
        wait_until(lambda: "errorstat_NOREPLICAS" in pair[0].ask("INFO", "errorstats"))
        assert gm.denial("jobCancel", jobId=job) == "UNAVAILABLE"
        pair[0].ask("CONFIG SET", "min-replicas-to-write", 0)
        gm.do("jobCancel", jobId=job)
        assert list(progress) == [{"status": "CANCELLED"}]


def test_each_step_of_an_import_waits_so_that_a_failover_leaves_no_hole_in_it(pair):
    async def scenario(store, campaign):
        held, _ = await claim(store, campaign)
        with paused(pair[1]), pytest.raises(Unavailable):
            await held.write([])

    with_store(pair[0].url, scenario, timeout=2)


def test_commits_that_travel_together_share_one_wait_and_leave_no_marker(pair):
    async def scenario(store, campaign):
        pair[0].ask("CONFIG RESETSTAT")
        left_by_outages = set(pair[0].ask("KEYS", "tirada:marker:*"))
        await asyncio.gather(*(note(store, campaign) for _ in range(100)))
        assert pair[0].ask("INFO", "commandstats")["cmdstat_wait"]["calls"] < 10  # The APIs have chores.
        assert pair[1].ask("ZCARD", f"tirada:c:{campaign}:history") == 100
        assert set(pair[0].ask("KEYS", "tirada:marker:*")) <= left_by_outages

    with_store(pair[0].url, scenario)


def test_a_feed_with_no_news_writes_nothing(pair):
    async def scenario(store, campaign):
        await note(store, campaign)
        [entry] = await read_events(store, campaign, 10)
        with paused(pair[1]):
            assert await read_acknowledged(store, campaign, 10, after=entry.id) == []
        assert await read_acknowledged(store, campaign, 10, after=START) == [entry]

    with_store(pair[0].url, scenario)


def test_a_server_that_lacks_the_marker_cannot_answer_for_what_came_before_it(pair):
    async def scenario(store, _):
        marker = Marker()
        with RedisServer() as replaced:
            other = Store(Settings(redis_url=replaced.url))
            await other.connection.call(WRITE_MARKER, key=marker.key)
            await other.close()
        store.replicas.watch(marker)
        with pytest.raises(Unavailable, match="primary changed"):
            await marker.replicated()

    with_store(pair[0].url, scenario)


def test_a_full_server_still_acknowledges_a_deletion(pair, apis):
    gm = new_campaign(apis[0])
    pair[0].ask("CONFIG SET", "maxmemory", 1)
    try:
        assert gm.denial("diceRoll", expression="1") == "UNAVAILABLE"
        assert gm.do("campaignDelete", name="La Marca")["campaignId"]
    finally:
        pair[0].ask("CONFIG SET", "maxmemory", 0)

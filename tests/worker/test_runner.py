"""Workers that are many, killed, paused or left without Redis."""

import asyncio
import signal

import psutil
import pytest

from tests.support.client import new_campaign
from tests.support.jobs import (
    current,
    files,
    finished,
    json_lines,
    run,
    saved,
    start,
    succeeded,
    traces,
    under_way,
)
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.waiting import wait_until
from tirada_rules.text import verbatim
from tirada_service.settings import Settings
from tirada_service.store.jobs.assignments import LEASE_SECONDS, MOST_TRIES, Assignment
from tirada_service.store.jobs.keys import JobKey
from tirada_service.store.jobs.pieces import FileBuffer
from tirada_service.store.jobs.state import sweep
from tirada_worker.runner.ticket import open_store

ROLLS = {"expression": "4d6kh3+1d8!", "count": 400_000, "difficulty": 15, "seed": "s"}
CROWD = {"count": 2_100, "shopping": True, "save": True, "seed": "s"}
ENDLESS = {"expression": "10d6kh5", "count": 100_000_000}


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def api(redis):
    with Api(redis.url) as process:
        yield process


@pytest.fixture(scope="module")
def undisturbed(redis, api):
    """The files of the rolls, and of the crowd, from one worker that nothing befalls."""
    gm = new_campaign(api)
    with Worker(redis.url):
        return files(run(gm, "bulkRollStart", **ROLLS)), files(run(gm, "characterBatchStart", **CROWD))


def key_of(gm, job):
    return JobKey(gm.campaign("id"), job["id"])


def leases(redis, key):
    with redis.client() as client:
        return dict(client.zrange(key.leases, 0, -1, withscores=True))


def lapse(redis, key):
    """As if the leases had run out."""
    with redis.client() as client:
        for chunk in leases(redis, key):
            client.zadd(key.leases, {chunk: 0}, xx=True)


def registered(redis):
    with redis.client() as client:
        return sum(client.hexists(key, "hostname") for key in client.smembers("rq:workers"))


def pause_in_a_chunk(worker, redis, key):
    """One after the first. The worker is stopped for every look, so it cannot finish unseen."""

    def caught():
        worker.pause()
        return (int(client.hget(key.state, "done")) and leases(redis, key)) or worker.resume()

    with redis.client() as client:
        wait_until(caught, "the worker to hold a lease", interval=0.05)


def assert_whole_crowd(gm, job, expected):
    made = files(job)
    assert made["characters.csv"] == expected["characters.csv"]
    lines = json_lines(made["characters.jsonl"])
    assert saved(gm, job, "id name") == [{"id": line["id"], "name": line["name"]} for line in lines]
    assert gm.campaign("characters", select="totalCount")["totalCount"] == CROWD["count"]
    events = gm.campaign("events", kind="characterBatchStart", select="nodes { summary }")["nodes"]
    assert [int(event["summary"].split(": ")[1].split()[0]) for event in events] == [1, 501, 1001, 1501, 2001]


def test_two_workers_give_what_one_does(redis, gm, undisturbed):
    with Worker(redis.url) as first, Worker(redis.url) as second:
        first.wait_for(lambda: "has started" in first.log and "has started" in second.log)
        assert files(run(gm, "bulkRollStart", **ROLLS)) == undisturbed[0]
        assert_whole_crowd(gm, run(gm, "characterBatchStart", **CROWD), undisturbed[1])
        assert (first.stop(), second.stop()) == (0, 0)


def test_work_lost_to_kill_9_is_taken_up_again_and_gives_the_same(redis, gm, undisturbed):
    def killed_in(job):
        with Worker(redis.url) as doomed:
            pause_in_a_chunk(doomed, redis, key_of(gm, job))
            doomed.kill()
        return job

    rolls = killed_in(start(gm, "bulkRollStart", **ROLLS))
    crowd = killed_in(start(gm, "characterBatchStart", **CROWD))
    with Worker(redis.url):
        assert files(succeeded(gm, rolls)) == undisturbed[0]
        assert_whole_crowd(gm, succeeded(gm, crowd), undisturbed[1])


def test_a_worker_that_wakes_after_being_taken_for_dead_doubles_nothing(redis, gm, undisturbed):
    job = start(gm, "characterBatchStart", **CROWD)
    with Worker(redis.url) as sleeper:
        pause_in_a_chunk(sleeper, redis, key_of(gm, job))
        done = current(gm, job)["progress"]["done"]
        lapse(redis, key_of(gm, job))
        with Worker(redis.url):
            wait_until(lambda: current(gm, job)["progress"]["done"] > done)
            sleeper.resume()
            assert_whole_crowd(gm, succeeded(gm, job), undisturbed[1])


def test_a_busy_worker_keeps_renewing_its_lease(redis, gm):
    job = start(gm, "bulkRollStart", **ENDLESS)
    key = key_of(gm, job)
    with Worker(redis.url) as worker, redis.client() as client:
        pause_in_a_chunk(worker, redis, key)
        ((chunk, first),) = leases(redis, key).items()
        worker.send(signal.SIGCONT)  # The run stays stopped, as if one chunk took very long.
        wait_until(lambda: leases(redis, key)[chunk] > first + 1_000, "two renewals")
        assert client.hget(key.state, f"lost:{chunk.decode()}") is None
        assert leases(redis, key)[chunk] <= (client.time()[0] + 1 + LEASE_SECONDS) * 1_000
    gm.do("jobDelete", jobId=job["id"])


def test_a_chunk_that_kills_every_run_fails_its_job_in_the_end(redis, gm):
    job = start(gm, "bulkRollStart", **ENDLESS)
    key = key_of(gm, job)
    with Worker(redis.url) as worker, redis.client() as client:
        pause_in_a_chunk(worker, redis, key)
        (chunk,) = leases(redis, key)
        client.hset(key.state, f"lost:{chunk.decode()}", MOST_TRIES - 1)
        psutil.Process(worker.pid).children()[0].kill()
        lapse(redis, key)
        worker.resume()
        assert "short of memory" in finished(gm, job)["error"]


def test_a_sheet_does_not_wait_for_a_huge_bulk_roll_and_cancelling_stops_that(redis, gm):
    gm.knight()
    with Worker(redis.url) as worker:
        huge = start(gm, "bulkRollStart", **ENDLESS)
        under_way(gm, huge)
        run(gm, "sheetsStart")
        cancelled = gm.do("jobCancel", jobId=huge["id"])["job"]
        assert (cancelled["status"], cancelled["files"]) == ("CANCELLED", [])
        assert worker.stop() == 0
    assert current(gm, huge) == cancelled


def test_cancelling_a_batch_keeps_what_it_saved_and_adds_no_more(redis, gm):
    job = start(gm, "characterBatchStart", count=10_000, save=True)
    with Worker(redis.url) as worker:
        pause_in_a_chunk(worker, redis, key_of(gm, job))
        kept = gm.do("jobCancel", jobId=job["id"])["job"]["savedCount"]
        assert worker.stop() == 0
    assert 0 < kept == len(saved(gm, job)) == gm.campaign("characters")["totalCount"] < 10_000
    gm.knight()  # The rest of its room is free again.


def test_a_spawning_worker_gives_the_same_and_prints(redis, gm, undisturbed):
    with Worker(redis.url, spawn=True) as worker:
        assert files(run(gm, "bulkRollStart", **ROLLS)) == undisturbed[0]
        assert files(run(gm, "sheetsStart", blank=1))["sheets.pdf"].startswith(b"%PDF")
        assert worker.stop() == 0
        assert [record for record in worker.records if record["level"] == "ERROR"] == []
        assert "Traceback" not in worker.log


def test_a_worker_outlives_redis_being_down_at_its_start_and_in_mid_job(undisturbed):
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        redis.kill()
        with Worker(redis.url) as worker:
            worker.wait_for(lambda: "Waiting for storage" in worker.log)
            redis.start()
            worker.wait_for(lambda: "working again" in worker.log and registered(redis))
            job = start(gm, "characterBatchStart", **CROWD)
            key = key_of(gm, job)
            under_way(gm, job)
            redis.kill()
            worker.wait_for(lambda: worker.log.count("Waiting for storage") > 1)
            redis.start()
            lapse(redis, key)
            assert_whole_crowd(gm, succeeded(gm, job), undisturbed[1])
            redis.kill()
            assert worker.stop() == 0


def test_the_sweep_leaves_nothing_of_jobs_that_expired_or_whose_campaign_vanished():
    with RedisServer() as redis, Api(redis.url, job_ttl=1) as api, Worker(redis.url) as worker:
        staying, vanishing = new_campaign(api), new_campaign(api)
        start(staying, "characterBatchStart", count=1, save=True)
        under_way(vanishing, start(vanishing, "characterBatchStart", count=10_000, save=True))
        pattern = f"tirada:c:{vanishing.campaign('id')}:*"
        with redis.client() as client:
            client.eval("return redis.call('DEL', unpack(redis.call('KEYS', ARGV[1])))", 0, pattern)
            wait_until(lambda: not traces(redis), "every key of a job to go")
            assert worker.stop() == 0
            assert (traces(redis), client.keys(pattern), registered(redis)) == ([], [], 0)
        assert staying.campaign("characters")["totalCount"] == 1


def test_a_worker_whose_lease_has_lapsed_cannot_fail_the_job(redis, api):
    gm = new_campaign(api)
    job = start(gm, "bulkRollStart", **ENDLESS)

    async def scenario():
        async with open_store(Settings(redis_url=redis.url)) as store:
            late, heir = (Assignment(store, key_of(gm, job), ticket) for ticket in ("late", "heir"))
            chunk = await late.claim(9, give_way=False)
            await store.redis.zadd(late.key.leases, {str(chunk): 1})
            await late.fail(verbatim("Lapsed"))
            assert await heir.claim(9, give_way=False) == chunk
            await late.fail(verbatim("Taken over"))
            assert current(gm, job)["status"] == "RUNNING"
            await heir.fail(verbatim("Its own"))

    asyncio.run(scenario())
    assert current(gm, job)["error"] == "Its own"


def test_a_worker_whose_claim_was_lost_leaves_the_chunk_to_its_new_holder(redis, api):
    gm = new_campaign(api)
    job = start(gm, "bulkRollStart", **ENDLESS)

    async def scenario():
        async with open_store(Settings(redis_url=redis.url)) as store:
            forgotten, heir = (Assignment(store, key_of(gm, job), ticket) for ticket in ("forgotten", "heir"))
            await forgotten.deliver(await heir.claim(9, give_way=False), 1, FileBuffer("0"), [])
            await heir.fail(verbatim("Its own"))

    asyncio.run(scenario())
    assert current(gm, job)["error"] == "Its own"


def test_of_many_workers_only_one_sweeps_in_a_period():
    async def scenario(url):
        async with open_store(Settings(redis_url=url)) as store:
            await asyncio.gather(*(sweep(store) for _ in range(5)))
            return (await store.redis.info("commandstats"))["cmdstat_time"]["calls"]

    with RedisServer() as server:
        assert asyncio.run(scenario(server.url)) == 1

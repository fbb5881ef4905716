"""Each limit of a job, at it and just past it."""

import asyncio
import random

import pytest

from tests.support.client import Client, new_campaign
from tests.support.jobs import ROSTER, current, finished, run, start, succeeded, traces
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.waiting import wait_until
from tirada_service.features.jobs.bulk_rolls import MOST_ROLL_LINES
from tirada_service.settings import GIB, Settings
from tirada_service.store.jobs.keys import BYTES, HELD
from tirada_service.store.jobs.state import forget_jobs
from tirada_worker.runner.ticket import open_store

LIMITS = {
    "max_bulk_rolls": 2_000,
    "max_bulk_dice": 3_000,
    "max_bulk_rows": 10,
    "max_batch_characters": 6,
    "max_characters": 4,
    "max_sheets": 3,
    "max_unfinished_jobs": 3,
    "max_roster_bytes": 1_000,
    "max_odds_work": 500,
}


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def api(redis):
    """With no worker, so that jobs keep what they reserve."""
    with Api(redis.url, **LIMITS) as process:
        yield process


def assert_past(client, operation, named, **given):
    refusal = client.refusal(operation, **given)
    assert refusal["code"] == "LIMIT_EXCEEDED"
    assert named in refusal["message"]


@pytest.mark.parametrize(
    ("operation", "given", "counted", "most", "variable"),
    [
        ("bulkRollStart", {"expression": "1d6"}, "count", 2_000, "TIRADA_MAX_BULK_ROLLS"),
        (
            "bulkRollStart",
            {"rolls": [{"label": "a", "expression": "1"}] * 2},
            "count",
            1_000,
            "TIRADA_MAX_BULK_ROLLS",
        ),
        ("bulkRollStart", {"expression": "3d6"}, "count", 1_000, "TIRADA_MAX_BULK_DICE"),
        ("bulkRollStart", {"expression": "1d2!"}, "count", 1_500, "TIRADA_MAX_BULK_DICE"),
        ("characterBatchStart", {}, "count", 6, "TIRADA_MAX_BATCH_CHARACTERS"),
        ("sheetsStart", {}, "blank", 3, "TIRADA_MAX_SHEETS"),
    ],
)
def test_the_size_of_a_job(gm, operation, given, counted, most, variable):
    assert start(gm, operation, **given, **{counted: most})["status"] == "QUEUED"
    assert_past(gm, operation, variable, **given, **{counted: most + 1})


def test_the_lines_of_a_list(gm):
    line = {"label": "a", "expression": "1d6"}
    assert start(gm, "bulkRollStart", rolls=[line] * MOST_ROLL_LINES)["progress"]["total"] == MOST_ROLL_LINES
    assert (
        str(MOST_ROLL_LINES) in gm.refusal("bulkRollStart", rolls=[line] * (MOST_ROLL_LINES + 1))["message"]
    )


def test_the_work_of_counting_explosions(gm):
    def lines(*expressions):
        return [{"label": "a", "expression": each} for each in expressions]

    start(gm, "bulkRollStart", rolls=lines("1d60!", "1d60!", "1d40ro1", "1d10000"))
    assert_past(gm, "bulkRollStart", "TIRADA_MAX_ODDS_WORK", rolls=lines("1d60!", "1d41ro1"))


def test_a_full_redis_starts_no_job_and_still_lets_one_be_deleted(redis, gm):
    job = start(gm, "sheetsStart", blank=1)
    with redis.client() as client:
        client.config_set("maxmemory", 1)
        try:
            assert gm.denial("sheetsStart", blank=1) == "UNAVAILABLE"
            gm.do("jobDelete", jobId=job["id"])
        finally:
            client.config_set("maxmemory", 0)
    assert gm.campaign("jobs")["totalCount"] == 0


def test_the_sheets_of_a_whole_campaign(gm):
    for _ in range(3):
        gm.knight()
    start(gm, "sheetsStart")
    gm.knight()
    assert_past(gm, "sheetsStart", "TIRADA_MAX_SHEETS")


def test_the_unfinished_jobs_of_a_campaign(api, gm):
    jobs = [start(gm, "sheetsStart", blank=1) for _ in range(3)]
    assert_past(gm, "sheetsStart", "TIRADA_MAX_UNFINISHED_JOBS", blank=1)
    start(new_campaign(api), "sheetsStart", blank=1)
    gm.do("jobCancel", jobId=jobs[0]["id"])
    start(gm, "sheetsStart", blank=1)


def test_a_batch_reserves_its_room_in_the_campaign_until_it_ends(gm):
    gm.knight()
    assert_past(gm, "characterBatchStart", "the limit is 4", count=4, save=True)
    job = start(gm, "characterBatchStart", count=3, save=True)
    assert gm.http("POST", "/v1/rosters", content=ROSTER).json()["code"] == "LIMIT_EXCEEDED"
    assert_past(gm, "characterBatchStart", "the limit is 4", count=1, save=True)
    gm.do("jobDelete", jobId=job["id"])
    start(gm, "characterBatchStart", count=3, save=True)


def test_the_bytes_and_the_rows_of_a_roster(api):
    def post(file):
        return new_campaign(api).http("POST", "/v1/rosters", content=file)

    row = ROSTER.splitlines(keepends=True)[2]
    assert [post(ROSTER.encode().ljust(size, b"\n")).status_code for size in (1_000, 1_001)] == [202, 413]
    assert [post(ROSTER + row * more).status_code for more in (2, 3)] == [202, 422]


def test_rows_are_kept_up_to_their_limit_and_the_summary_always(redis, gm):
    with Worker(redis.url):
        at, past = (run(gm, "bulkRollStart", expression="1d6", count=count) for count in (10, 11))
    assert [file["name"] for file in at["files"]] == ["rolls.csv", "rolls.jsonl"]
    assert (past["files"], past["rollSummary"]["count"]) == ([], 11)


def test_a_campaign_may_reserve_a_quarter_of_the_space_that_the_others_leave(redis, api):
    def others_leave(room):
        taken = sum(int(amount) for name, amount in client.hgetall(BYTES).items() if name != b"others")
        client.hset(BYTES, "others", GIB - taken - room)

    gm = new_campaign(api)
    with redis.client() as client:
        start(gm, "sheetsStart", blank=1)
        size = int(client.hget(BYTES, gm.campaign("id")))
        try:
            # Two jobs need eight times their size, of which the first holds one.
            others_leave(7 * size - 1)
            assert_past(gm, "sheetsStart", "TIRADA_MAX_JOB_FILE_BYTES", blank=1)
            others_leave(7 * size)
            start(gm, "sheetsStart", blank=1)
            assert_past(gm, "sheetsStart", "has 0 MiB left", blank=1)
            start(new_campaign(api), "sheetsStart", blank=1)
        finally:
            client.hdel(BYTES, "others")


def test_a_job_that_outgrows_its_guess_takes_more_space_or_fails_if_there_is_none():
    noise = random.Random(0)
    with RedisServer() as redis, Api(redis.url) as roomy, redis.client() as client:
        gm = new_campaign(roomy)
        gm.knight(description=(description := " ".join(noise.randbytes(2).hex() for _ in range(4_000))))
        job = start(gm, "sheetsStart")
        (guess,) = map(int, client.hvals(HELD))
        limits = {"max_job_file_bytes": 4 * (guess + 100), "max_home_bytes": guess + 100}
        with (
            Worker(redis.url),
            Api(redis.url, open_signup=False, admin_key="the operator's own", **limits) as tight,
        ):
            succeeded(gm, job)
            assert int(client.hvals(HELD)[0]) > guess + 100
            gm.do("jobDelete", jobId=job["id"])
            failed = finished(gm, start(gm.at(tight), "sheetsStart"))
            assert int(client.hvals(HELD)[0]) < guess
            gm.do("jobDelete", jobId=failed["id"])
            # An account that another signs in, where signup is closed, has only a small home.
            ana = Client(tight.url, "the operator's own").sign_in().sign_in()
            ana.knight(description=description)
            at_home = finished(ana, start(ana, "sheetsStart"))
        assert [(each["status"], each["files"]) for each in (failed, at_home)] == [("FAILED", [])] * 2
        assert "TIRADA_MAX_JOB_FILE_BYTES" in failed["error"]
        assert "TIRADA_MAX_HOME_BYTES" in at_home["error"]


def test_expiry_needs_no_worker_and_forgetting_a_campaigns_jobs_leaves_no_key():
    async def forget(campaign_id):
        async with open_store(Settings(redis_url=redis.url)) as store:
            await forget_jobs(store, campaign_id)

    with RedisServer() as redis, Api(redis.url, job_ttl=1) as api:
        gm = new_campaign(api)
        job = start(gm, "sheetsStart", blank=1)
        gm.do("jobCancel", jobId=job["id"])
        wait_until(lambda: gm.campaign("jobs")["totalCount"] == 0)
        assert (current(gm, job), traces(redis)) == (None, [])

        assert gm.http("POST", "/v1/rosters", content=ROSTER).status_code == 202
        assert traces(redis)
        asyncio.run(forget(gm.campaign("id")))
        assert traces(redis) == []

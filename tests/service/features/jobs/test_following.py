import pytest

from tests.support.client import Denied, new_campaign
from tests.support.jobs import current, files, finished, run, start, succeeded
from tests.support.processes.servers import Api, RedisServer, Worker


@pytest.fixture(scope="module")
def idle_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def idle_api(idle_redis):
    """With no worker, so that jobs stay queued."""
    with Api(idle_redis.url, public_url="https://dados.example/juego") as process:
        yield process


def test_a_player_reaches_only_its_own_jobs_and_a_gm_all(idle_api):
    gm = new_campaign(idle_api)
    ana, observer = gm.invite(), gm.invite("OBSERVER")
    ours, hers = (start(each, "bulkRollStart", expression="1d6") for each in (gm, ana))
    listed = [[job["id"] for job in each.campaign("jobs")["nodes"]] for each in (gm, ana, observer)]
    assert listed == [[ours["id"], hers["id"]], [hers["id"]], []]
    assert (current(ana, ours), current(new_campaign(idle_api), ours), current(gm, {"id": "a:b"})) == (
        None,
    ) * 3
    for operation in ("jobCancel", "jobDelete"):
        assert ana.refusal(operation, jobId=ours["id"])["code"] == "NOT_FOUND"
    assert observer.denial("bulkRollStart", expression="1d6") == "FORBIDDEN"
    assert gm.do("jobCancel", jobId=hers["id"])["job"]["status"] == "CANCELLED"


def test_jobs_are_paged_oldest_first(idle_api):
    gm = new_campaign(idle_api)
    ids = [start(gm, "sheetsStart", blank=1)["id"] for _ in range(3)]
    first = gm.campaign("jobs", first=2)
    rest = gm.campaign("jobs", after=first["pageInfo"]["endCursor"])
    assert [job["id"] for job in first["nodes"] + rest["nodes"]] == ids
    assert (first["totalCount"], first["pageInfo"]["hasNextPage"], rest["pageInfo"]["hasNextPage"]) == (
        3,
        True,
        False,
    )


def test_a_page_of_long_histograms_ends_early(gm, worker):
    wide = {"expression": "1d10000+1d2*10000", "count": 1_000_001, "seed": "s"}
    ids = [start(gm, "bulkRollStart", **wide)["id"] for _ in range(2)]
    for id in ids:
        assert gm.http("GET", f"/v1/jobs/{id}").status_code == 200
        with gm.subscribed("jobProgress", id=id, select="status") as progress:
            assert list(progress)[-1] == {"status": "SUCCEEDED"}
    page = gm.campaign("jobs", select="nodes { id } pageInfo { hasNextPage endCursor }")
    assert page == {"nodes": [{"id": ids[0]}], "pageInfo": {"hasNextPage": True, "endCursor": ids[0]}}


def test_a_key_replays_with_the_job_as_it_is_now(gm, worker):
    order = {"expression": "1d6", "idempotencyKey": "k"}
    job = run(gm, "bulkRollStart", **order)
    assert start(gm, "bulkRollStart", **order) == job
    assert gm.refusal("bulkRollStart", **order, count=2)["code"] == "IDEMPOTENCY_KEY_REUSED"
    gm.do("jobDelete", jobId=job["id"])
    assert gm.refusal("bulkRollStart", **order)["code"] == "NOT_FOUND"
    assert gm.campaign("jobs")["totalCount"] == 0


def test_progress_rises_until_the_job_ends_and_then_the_subscription_does(gm, worker):
    job = start(gm, "bulkRollStart", expression="2d6", count=30_000_000)
    with gm.subscribed("jobProgress", id=job["id"]) as progress:
        seen = list(progress)
    done = [each["progress"]["done"] for each in seen]
    assert done == sorted(done)
    assert seen[-1] == succeeded(gm, job)
    assert gm.do("jobCancel", jobId=job["id"])["job"] == seen[-1]


def test_progress_ends_with_a_cancellation_a_deletion_or_a_revoked_token(idle_api):
    gm = new_campaign(idle_api)
    ana = gm.invite()
    for operation, rest in (("jobCancel", [{"status": "CANCELLED"}]), ("jobDelete", [])):
        job = start(ana, "sheetsStart", blank=1)
        with ana.subscribed("jobProgress", id=job["id"], select="status") as progress:
            assert next(progress) == {"status": "QUEUED"}
            gm.do(operation, jobId=job["id"])
            assert list(progress) == rest
    with ana.subscribed("jobProgress", id=job["id"]) as progress, pytest.raises(Denied) as unknown:
        next(progress)
    with ana.subscribed("jobProgress", id=start(ana, "sheetsStart", blank=1)["id"]) as progress:
        next(progress)
        gm.do("tokenRevoke", tokenId=ana.token_id)
        with pytest.raises(Denied) as revoked:
            next(progress)
    assert (unknown.value.code, revoked.value.code) == ("NOT_FOUND", "UNAUTHENTICATED")


def test_a_waiting_job_keeps_its_prices_and_prints_no_sheet_that_was_hidden_meanwhile(idle_redis, idle_api):
    gm = new_campaign(idle_api)
    ana, goblin = gm.invite(), gm.goblin(hidden=False)
    shoppers = {"count": 30, "shopping": True, "seed": "s"}
    before, hers = start(gm, "characterBatchStart", **shoppers), start(ana, "sheetsStart")
    assert gm.refusal("sheetsStart", jobId=before["id"])["code"] == "INVALID_INPUT"
    gm.do("npcReveal", characterIds=[goblin["id"]], visibility="ON_STAGE")
    gm.do("priceSet", item="shield", price=1_000)
    by_the_book = new_campaign(idle_api)
    with Worker(idle_redis.url):
        assert "hid one of these sheets" in finished(ana, hers)["error"]
        jobs = [
            succeeded(gm, before),
            *(run(each, "characterBatchStart", **shoppers) for each in (by_the_book, gm)),
        ]
    for job in jobs:
        for file in job["files"]:
            assert file["url"].startswith("https://dados.example/juego/files/")
            file["url"] = file["url"].replace("https://dados.example/juego", idle_api.url)
    kept, book, dear = (files(job)["characters.csv"] for job in jobs)
    assert kept == book != dear


def test_metrics_count_waiting_jobs_and_time_those_that_ended():
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        jobs = [start(gm, "sheetsStart", blank=1) for _ in range(3)]
        gm.do("jobCancel", jobId=jobs[0]["id"])
        lines = gm.http("GET", "/metrics").text.splitlines()
        values = {name: float(value) for name, value in (x.rsplit(" ", 1) for x in lines if x[0] != "#")}
    assert (values["tirada_queue_depth"], values["tirada_unfinished_jobs"]) == (2, 2)
    assert values['tirada_job_seconds_count{kind="SHEETS",status="CANCELLED"}'] == 1
    assert values["tirada_job_file_bytes"] > 0

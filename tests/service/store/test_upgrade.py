"""The upgrade of what earlier releases left. tests/upgrade does it with real installations of them."""

import asyncio
import json
from itertools import count
from types import SimpleNamespace

import pytest

from tests.support import jobs
from tests.support.campaigns.sagas import contents
from tests.support.client import new_campaign
from tests.support.exports import FOLDER, FOLDERS, fixture, store_as_released
from tests.support.processes.servers import Api, RedisServer, Worker, run_tirada
from tirada_service.model.adapters import adapter
from tirada_service.model.jobs.orders import ORDER_TYPES, JobKind
from tirada_service.settings import Settings
from tirada_service.store import codec, upgrade
from tirada_service.store.campaigns.entries import opened

ORDERS = fixture("orders.json", FOLDER.parent)
"""An order of every kind, as each release stored it."""
OLD_KEYS = ("tirada:jobs:unfinished", "rq:queue:tirada", "tirada:webhooks:due")


@pytest.fixture(scope="module")
def servers():
    with (
        RedisServer() as server,
        Api(server.url) as api,
        server.client(decode_responses=True, encoding_errors="replace") as redis,
    ):
        yield server, api, redis


@pytest.fixture
def old(servers):
    """Campaigns of each format, a queued batch of three hunters, and webhooks, all as a release left them."""
    server, api, redis = servers
    redis.config_set("maxmemory", 0)
    redis.flushall()
    gm = new_campaign(api)
    job, id = jobs.start(gm, "characterBatchStart", count=3), gm.campaign("id")
    state = f"tirada:c:{id}:job:{job['id']}"
    redis.hset(state, "order", ORDERS["1.0 batch"]["order"])
    redis.rename("tirada:jobs:pending", OLD_KEYS[0])
    redis.rename("rq:queue:tirada-jobs", OLD_KEYS[1])
    redis.zadd(OLD_KEYS[2], {f"{id}:1d1e": 5, f"{id}:fa11": 7})
    redis.sadd(f"tirada:c:{id}:webhooks:idle", f"{id}:1d1e")
    ids = [
        store_as_released(redis, game, folder) for game, folder in zip(("2d6", "d12"), FOLDERS, strict=False)
    ]
    return SimpleNamespace(server=server, redis=redis, gm=gm, id=id, job=job, state=state, ids=ids)


def everything(redis):
    return {
        key: contents(redis, key)
        for key in redis.scan_iter()
        if key not in ("tirada:tallies", "tirada:signing-keys")
    }


def run(server, processes=1):
    async def all_at_once():
        await asyncio.gather(*(upgrade.upgrade(Settings(redis_url=server.url)) for _ in range(processes)))

    asyncio.run(all_at_once())


def assert_upgraded(old, before):
    redis = old.redis
    assert (redis.get("tirada:format"), redis.exists(*OLD_KEYS)) == ("3", 0)
    for id in old.ids:
        records, events, own = f"tirada:c:{id}:records", f"tirada:c:{id}:events", f"campaign:{id}"
        kept = before[records][1]
        assert redis.hgetall(records) == kept | {own: '{"format":3,' + kept[own][12:]}
        with old.server.client() as raw:
            moved = [opened(entry) for entry in raw.zrange(f"tirada:c:{id}:history", 0, -1)]
            by_kind = sum(map(raw.strlen, raw.keys(f"tirada:c:{id}:history:kind:*")))
        assert moved == [(at[:-2], codec.inflated(each["event"].encode())) for at, each in before[events][1]]
        assert (by_kind, redis.keys(f"{events}*")) == (8 * len(moved), [])
    (ticket,) = redis.lrange("rq:queue:tirada-jobs", 0, -1)
    assert redis.keys("rq:job:*") == [f"rq:job:{ticket}"]
    assert json.loads(redis.hget(old.state, "order"))["recipe"]["character_class"] == "HUNTER"
    due = redis.zrange("tirada:webhooks:schedule", 0, -1, withscores=True)
    assert due == [(f"{old.id}:1d1e", 0), (f"{old.id}:fa11", 7)]


def test_processes_that_start_at_once_upgrade_it_once_and_its_job_finishes(old):
    before = everything(old.redis)
    run(old.server, processes=3)
    assert_upgraded(old, before)
    with Worker(old.server.url):
        lines = jobs.json_lines(jobs.files(jobs.succeeded(old.gm, old.job))["characters.jsonl"])
    assert [line["sheet"]["characterClass"] for line in lines] == ["HUNTER"] * 3


def test_an_upgrade_that_dies_before_any_step_is_finished_by_the_next(old, monkeypatch):
    class Killed(BaseException):
        pass

    async def dying(*arguments, **fields):
        if next(steps) == last:
            raise Killed
        return await step(*arguments, **fields)

    step, before = upgrade._step, everything(old.redis)
    monkeypatch.setattr(upgrade, "_AT_ONCE", 1)
    monkeypatch.setattr(upgrade, "_step", dying)
    with old.server.client() as raw:
        dumps = {key: raw.dump(key) for key in before}
        for last in count():  # noqa: B007
            raw.flushall()
            for key, dump in dumps.items():
                raw.restore(key, 0, dump)
            steps = count()
            try:
                run(old.server)
                break
            except Killed:
                assert not raw.exists("tirada:format")
                run(old.server)
                assert_upgraded(old, before)
    assert last > 8


@pytest.mark.parametrize("name", ORDERS)
def test_an_order_of_a_release_is_read_with_nothing_left_over(old, name):
    old.redis.hset(old.state, "order", ORDERS[name]["order"])
    run(old.server)
    stored = codec.plain_json(old.redis.hget(old.state, "order").encode())
    order = adapter(ORDER_TYPES[JobKind(ORDERS[name]["kind"])]).validate_json(stored, extra="forbid")
    if batch := getattr(order, "batch", None) or (order.KIND is JobKind.CHARACTER_BATCH and order):
        assert type(batch.recipe).__name__ == ("D12Recipe" if "d12" in name else "TwoD6Recipe")


def test_a_size_is_counted_again(old):
    stamps = f"tirada:c:{old.ids[0]}:stamps"
    old.redis.hset(stamps, mapping={"bytes": 9, "bytes_until": 1})
    run(old.server)
    assert old.redis.hmget(stamps, "bytes", "bytes_until") == [None, None]


def test_a_campaign_that_an_earlier_release_made_after_the_upgrade_keeps_its_history(old):
    run(old.server)
    old.redis.delete(*old.redis.keys(f"tirada:c:{old.ids[0]}:*"))
    store_as_released(old.redis, "2d6", FOLDERS[0])
    events = old.redis.xlen(f"tirada:c:{old.ids[0]}:events")
    run(old.server)
    assert old.redis.zcard(f"tirada:c:{old.ids[0]}:history") == events > 0


def test_work_that_an_earlier_release_took_after_the_upgrade_is_taken_over_too(old):
    before = everything(old.redis)
    old.redis.set("tirada:format", 3)
    run(old.server)
    assert_upgraded(old, before)


@pytest.mark.parametrize(
    "command", [["api", "--port", 0], ["worker"], ["campaigns", "list"]], ids=lambda each: each[0]
)
@pytest.mark.parametrize("cause", ["A later release of Tirada wrote this data", "Storage is too full"])
def test_a_process_that_cannot_upgrade_says_why_and_changes_nothing(old, command, cause):
    if "later" in cause:
        old.redis.set("tirada:format", 4)
    else:
        old.redis.config_set("maxmemory", old.redis.info("memory")["used_memory"] + 500_000)
    before = everything(old.redis)
    done = run_tirada(*command, redis_url=old.server.url, open_signup=True)
    assert (done.returncode, f"tirada: {cause}" in done.stderr) == (1, True), done.stderr
    assert everything(old.redis) == before


def test_an_api_that_started_without_redis_upgrades_before_it_is_ready(old):
    before = everything(old.redis)
    old.server.stop()
    with Api(old.server.url) as api:
        old.server.start()
        assert old.gm.at(api).http("GET", "/readyz").status_code == 200
        assert_upgraded(old, before)


def test_processes_that_started_without_redis_stop_at_a_later_format(old):
    old.redis.set("tirada:format", 4)
    old.server.stop()
    with Api(old.server.url) as api, Worker(old.server.url) as worker:
        worker.wait_for(lambda: "Waiting for storage" in worker.log)
        old.server.start()
        assert old.gm.at(api).denial("viewer") == "UNAVAILABLE"
        for process in (api, worker):
            assert process.wait() == 1
            assert "tirada: A later release" in process.log

"""A server that is out of memory or of disk is still safe."""

from types import SimpleNamespace

import pytest

from tests.support.backups import with_store
from tests.support.campaigns.sagas import exported
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer, run_tirada
from tirada_cli.serve import disk_guard
from tirada_service.model.records import CharacterRecord
from tirada_service.store.archives import claims, snapshots
from tirada_service.store.archives.backups import restore_backup


@pytest.fixture(scope="module")
def servers():
    with RedisServer() as server, Api(server.url) as api, server.client() as redis:
        yield server, api, redis


@pytest.fixture
def table(servers):
    """A campaign with a knight, alone on a server that has room."""
    server, api, redis = servers
    redis.config_set("maxmemory", 0, "min-replicas-to-write", 0)
    redis.flushall()
    gm = new_campaign(api)
    return SimpleNamespace(url=server.url, redis=redis, gm=gm, knight=gm.knight(), id=gm.token.split("_")[1])


def test_access_can_be_taken_away_and_metrics_read_while_play_is_told_why_not(table):
    gm, ana, bea = table.gm, table.gm.invite(), table.gm.invite()
    carlos = gm.invite("GM")
    token_id, member_id = ana.call("viewer")["tokenId"], bea.call("viewer")["memberId"]
    table.redis.config_set("maxmemory", 1)

    assert gm.refusal("tokenRevoke", tokenId="none")["code"] == "NOT_FOUND"
    gm.do("tokenRevoke", tokenId=token_id)
    gm.do("memberRemove", memberId=member_id)
    gm.do("memberEdit", memberId=carlos.member_id, role="PLAYER")
    assert gm.denial("memberEdit", memberId=carlos.member_id, role="GM") == "UNAVAILABLE"
    assert [each.denial("campaign") for each in (ana, bea)] == ["UNAUTHENTICATED"] * 2
    assert "tirada_campaigns 1.0" in Client(gm.url).http("GET", "/metrics").text
    refused = gm.http("POST", "/v1/rolls", json={"expression": "d6"})
    assert (refused.status_code, refused.json()["detail"][:15]) == (503, "Storage is full")


def test_a_replace_that_fails_at_any_step_leaves_the_campaign_as_it_was(table, tmp_path, monkeypatch):
    gm, backup = table.gm, tmp_path / "backup"
    assert run_tirada("backup", backup, redis_url=table.url).returncode == 0
    gm.do("lootGrant", characterId=table.knight["id"], gold=100, idempotencyKey="later")

    def keys():
        return {key: table.redis.dump(key) for key in table.redis.scan_iter(f"tirada:c:{table.id}:*")}

    before = keys()
    table.redis.config_set("maxmemory", 1)
    assert "Storage is full" in run_tirada("restore", "--replace", backup, redis_url=table.url).stderr
    assert keys() == before
    table.redis.config_set("maxmemory", 0)

    async def restore(store):
        with backup.open("rb") as file:
            return [id async for id in restore_backup(store, file, [table.id], replace=True)]

    class Killed(BaseException):
        pass

    async def dying(*arguments, **fields):
        nonlocal steps_left
        if (steps_left := steps_left - 1) < 0:  # It cannot tidy up either.
            raise Killed
        return await run(*arguments, **fields)

    run = claims.run_acknowledged
    monkeypatch.setattr(claims, "run_acknowledged", dying)
    for steps in range(100):
        steps_left = steps
        try:
            with_store(table.url, restore)
        except Killed:
            assert keys() == before
            table.redis.delete("-", *table.redis.keys("tirada:claim:*"))  # As if they had lapsed.
            steps_left = 100
            with_store(table.url, claims.sweep)
            assert table.redis.keys(f"tirada:c:{table.id}-*") == []
        else:
            break
    assert steps > 3
    assert gm.sheet(table.knight)["gold"] == 21
    assert gm.history(idempotencyKey="later") == []


def test_a_disk_that_fills_stops_only_writes_and_they_come_back_with_room(table, tmp_path, monkeypatch):
    gm, guard = table.gm, disk_guard.DiskGuard(tmp_path, table.url, 10**9)
    with monkeypatch.context() as patch:
        patch.setattr(disk_guard, "LEAST_FREE_BYTES", 10**18)
        guard.check()
        written = table.redis.info("persistence")["aof_current_size"]
        assert "Storage is full" in gm.http("POST", "/v1/rolls", json={"expression": "d6"}).json()["detail"]
        assert gm.sheet(table.knight)["gold"] == 21
        assert b"Brunilda" in exported(gm)
        assert run_tirada("backup", tmp_path / "backup", redis_url=table.url).returncode == 0
        assert table.redis.info("persistence")["aof_current_size"] == written
    guard.check()
    assert table.redis.config_get("maxmemory") == {"maxmemory": str(10**9)}
    gm.do("diceRoll", expression="d6")


def test_a_snapshot_catches_up_with_what_changed_while_it_was_copied(table, monkeypatch):
    async def played_before_the_last_step(store, script, **fields):
        if script is snapshots._CATCH_UP:
            table.gm.do("lootGrant", characterId=table.knight["id"], gold=100)
            table.gm.hunter()
        return await run(store, script, **fields)

    async def look(store):
        async with snapshots.snapshot_of(store, table.id) as snapshot:
            events = [each async for page in snapshot.events() for each in page]
            return [each.two_d6.gold for each in snapshot.all(CharacterRecord)], len(events)

    run = snapshots.run
    monkeypatch.setattr(snapshots, "run", played_before_the_last_step)
    (first, _), events = with_store(table.url, look)
    assert (first, events) == (121, 3)

"""A backup holds the keys of all that it holds, and of nothing else."""

import gzip
import json
from io import BytesIO

import pytest

from tests.support.backups import backup_of, empty, lose_all_and_restore, restore
from tests.support.client import new_campaign
from tests.support.jobs import run
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.waiting import wait_until
from tirada_service.store.archives import backups


@pytest.fixture(scope="module")
def servers():
    with RedisServer(appendfsync="no") as redis, Api(redis.url) as api:
        yield redis, api


@pytest.fixture
def redis(servers):
    empty(servers[0])
    return servers[0]


@pytest.fixture
def gm(servers, redis):
    return new_campaign(servers[1])


def test_a_batch_is_not_saved_again_after_a_restore(redis, gm):
    batch = {"count": 3, "save": True, "idempotencyKey": "k"}
    with Worker(redis.url):
        run(gm, "characterBatchStart", **batch)
    lose_all_and_restore(redis)
    assert gm.refusal("characterBatchStart", **batch)["code"] == "NOT_FOUND"
    assert gm.campaign("characters")["totalCount"] == 3


def test_an_older_macro_is_not_put_back_after_a_restore(redis, gm):
    older = {"text": "/macro ini = roll 1", "idempotencyKey": "message:1"}
    gm.do("commandRun", **older)
    gm.do("commandRun", text="/macro ini = roll 2")
    lose_all_and_restore(redis)
    gm.do("commandRun", **older)
    assert gm.do("commandRun", text="/macro ini")["privateReply"] == "/ini = roll 2"


def test_what_came_too_late_for_a_backup_happens_when_it_is_sent_again(redis, gm, monkeypatch):
    def play():
        gm.do("noteAdd", text="Tarde", idempotencyKey="note")
        gm.do("tokenCreate", role="PLAYER", idempotencyKey="token")

    def played_first(store, instants):
        with redis.client() as client:
            wait_until(lambda: client.time()[0] * 1000 + client.time()[1] // 1000 > max(instants.values())[0])
        play()
        return read(store, instants)

    read = backups.receipts_until
    monkeypatch.setattr(backups, "receipts_until", played_first)
    lose_all_and_restore(redis)
    assert gm.history() == []
    play()
    assert (len(gm.history()), gm.campaign("members")["totalCount"]) == (1, 2)


def test_an_earlier_releases_backup_has_each_receipt_within_its_campaign(redis, gm):
    roll = {"expression": "20d100", "idempotencyKey": "k"}
    first = gm.do("diceRoll", **roll)
    *start, receipt, end = gzip.decompress(backup_of(redis).getvalue()).splitlines()
    earlier = b"receipt\t" + json.dumps(json.loads(receipt.removeprefix(b"receipt\t"))[:3]).encode()
    lose_all_and_restore(redis, BytesIO(gzip.compress(b"\n".join([*start, earlier, end, b""]))))
    assert gm.do("diceRoll", **roll) == first


def test_replacing_many_campaigns_looks_through_the_servers_keys_once(servers, redis):
    for _ in range(5):
        new_campaign(servers[1])
    file = backup_of(redis)
    with redis.client() as client:
        client.config_resetstat()
        assert len(restore(redis, file, replace=True)) == 5
        assert client.info("commandstats")["cmdstat_scan"]["calls"] == 1


@pytest.mark.parametrize("played", ["before", "meanwhile"])
def test_a_replaced_campaign_keeps_no_key_of_what_was_played_since_the_backup(redis, gm, monkeypatch, played):
    def play():
        gm.do("lootGrant", characterId=gm.hunter()["id"], gold=1, idempotencyKey="later")

    async def listed_and_then_played(*arguments):
        listed = await list_keys(*arguments)
        play()
        return listed

    gm.knight()
    file, list_keys = backup_of(redis), backups.list_keys
    with redis.client() as client:
        restore(redis, file, replace=True)
        expected = set(client.keys("tirada:c:*"))
        if played == "before":
            play()
        else:
            monkeypatch.setattr(backups, "list_keys", listed_and_then_played)
        restore(redis, file, replace=True)
        assert set(client.keys("tirada:c:*")) == expected
    assert gm.campaign("characters")["totalCount"] == 1


def test_a_backup_that_was_unzipped_is_restored(redis, gm):
    knight = gm.knight()
    lose_all_and_restore(redis, BytesIO(gzip.decompress(backup_of(redis).getvalue())))
    assert gm.sheet(knight)["gold"] == 21

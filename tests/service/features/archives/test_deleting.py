"""A deleted campaign leaves nothing, and nor does work on one that was abandoned."""

import asyncio

import pytest

from tests.support.campaigns.sagas import imported
from tests.support.client import Denied
from tests.support.exports import export_of
from tests.support.waiting import wait_until
from tirada_service.settings import Settings
from tirada_service.store import keys
from tirada_service.store.archives.claims import UNSETTLED, claim, sweep
from tirada_service.store.archives.snapshots import CampaignGone, snapshot_of
from tirada_service.store.campaigns.store import Store
from tirada_service.store.keys import claim as claim_key
from tirada_service.store.redis.outages import Unavailable


def beside(redis_server, work):
    async def run():
        store = Store(Settings(redis_url=redis_server.url, redis_timeout=30))
        try:
            await work(store)
        finally:
            await store.close()

    asyncio.run(run())


def test_deleting_takes_a_gm_and_the_campaigns_name(gm):
    assert gm.invite().denial("campaignDelete", name="La Marca") == "FORBIDDEN"
    assert gm.refusal("campaignDelete", name="La Mancha")["field"] == ["name"]
    assert gm.do("campaignDelete", name=" la MARCA")["campaignId"]


def test_deleting_ends_tokens_and_subscriptions_and_removes_every_key_and_job(api, gm, redis_server):
    doomed = imported(api, export_of("2d6"))
    id, ana, knight = doomed.campaign("id"), doomed.invite(), gm.knight()
    doomed.do("bulkRollStart", expression="1d6", count=10)
    with ana.subscribed("events", after=ana.campaign("cursor")) as feed:
        doomed.do("diceRoll", expression="1d6", idempotencyKey="*")
        next(feed)
        assert doomed.do("campaignDelete", name="La Marca del Ñu")["campaignId"] == id
        with pytest.raises(Denied) as ending:
            next(feed)
    assert ending.value.code == "UNAUTHENTICATED"
    assert doomed.denial("diceRoll", expression="1d6") == "UNAUTHENTICATED"
    with redis_server.client() as redis:
        assert redis.keys(f"tirada:*{id}*") == []
        wait_until(lambda: not redis.keys(f"*{id}*"), "RQ to let go of a ticket that a worker had in hand")
        assert not redis.sismember(keys.CAMPAIGNS, id)
    assert gm.sheet(knight) == knight["sheet"]


def test_what_a_dead_process_was_writing_is_swept_once_its_claim_has_lapsed(redis_server):
    id = "d" * 24
    key = f"{keys.prefix(id)}events:kind:diceRoll"
    batch = [("ZADD", key, "1", "1")]

    async def work(store):
        held, _ = await claim(store, id)
        await held.write(batch)
        await sweep(store)
        assert await store.redis.exists(key)

        await store.redis.delete(claim_key(id))
        await sweep(store)
        with pytest.raises(Unavailable):
            await held.write(batch)
        assert not await store.redis.exists(key, claim_key(id))
        assert not await store.redis.sismember(UNSETTLED, id)

    beside(redis_server, work)


def test_a_campaign_that_is_deleted_while_it_is_read_gives_no_short_history(gm, redis_server):
    gm.knight()

    async def work(store):
        async with snapshot_of(store, gm.campaign("id")) as snapshot:
            gm.do("campaignDelete", name="La Marca")
            with pytest.raises(CampaignGone):
                await anext(snapshot.events())

    beside(redis_server, work)

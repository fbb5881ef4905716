"""How often Redis is called. These counts are what keeps the API fast."""

import pytest

from tests.support.client import Client, new_campaign, scores
from tests.support.processes.servers import Api, RedisServer


@pytest.fixture(scope="module")
def table():
    with RedisServer() as redis, Api(redis.url) as api, redis.client() as client:
        gm = new_campaign(api).changed(redis_url=redis.url)
        gm.do(
            "npcCreate",
            name="Guardia",
            attributes=scores(2, 2, 2, 2, 2, 2),
            count=100,
            select="userErrors { message }",
        )

        def calls(work):
            client.config_resetstat()
            work()
            return client.info("commandstats").get("cmdstat_evalsha", {"calls": 0})["calls"]

        yield gm, gm.knight(), calls


def test_a_page_of_100_characters_takes_no_more_than_a_page_of_one(table):
    gm, _, calls = table
    select = "nodes { name sheet { health inventory { item { name } } } }"
    assert [calls(lambda n=n: gm.campaign("characters", select, first=n)) for n in (1, 100)] == [3, 3]


def test_a_page_of_history_takes_one_beyond_the_token(table):
    gm, knight, calls = table
    for _ in range(100):
        gm.do("checkRoll", characterId=knight["id"], attribute="STRENGTH", select="summary")
    assert [
        calls(lambda n=n: gm.campaign("events", "nodes { summary undone }", last=n)) for n in (1, 100)
    ] == [2, 2]


def test_a_roll_or_a_purchase_of_a_character_seen_lately_takes_one_with_its_token_and_its_commit(table):
    gm, knight, calls = table
    assert calls(lambda: gm.do("checkRoll", characterId=knight["id"], attribute="STRENGTH")) == 1
    assert (
        calls(
            lambda: gm.do(
                "equipmentBuy", characterId=knight["id"], items=[{"item": "knife"}], idempotencyKey="k"
            )
        )
        == 1
    )


def test_an_account_takes_no_more_than_a_member_even_in_a_process_that_has_not_met_it(table):
    gm, _, calls = table
    code, stranger = gm.code(), Client(gm.url)
    callers = stranger.join(code), stranger.sign_in().join(code)
    with Api(gm.redis_url) as fresh:
        new_campaign(fresh).do("diceRoll", expression="1")  # It has its connection and its scripts.
        member, account = (
            [calls(lambda each=each: each.at(fresh).do("diceRoll", expression="1")) for _ in range(2)]
            + [calls(lambda each=each: each.at(fresh).campaign("name"))]
            for each in callers
        )
    assert member == account == [2, 1, 1]


def test_a_roll_with_no_token_takes_none(table):
    gm, _, calls = table
    assert calls(lambda: Client(gm.url).do("checkRoll", modifier=3)) == 0

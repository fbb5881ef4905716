"""While Redis is down, stalled or full, and when it is back."""

import signal
import socket
from itertools import islice

import pytest

from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer, status_of
from tests.support.waiting import wait_until


def fill(redis):
    with redis.client() as client:
        client.config_set("maxmemory", 1)


def empty(redis):
    with redis.client() as client:
        client.config_set("maxmemory", 0)


OUTAGES = {
    "down": (RedisServer.kill, RedisServer.start),
    "stalled": (RedisServer.pause, RedisServer.resume),
    "full": (fill, empty),
}


@pytest.mark.parametrize(("begin", "end"), OUTAGES.values(), ids=OUTAGES)
def test_an_outage_is_said_plainly_and_then_everything_recovers_by_itself(begin, end):
    with RedisServer() as redis, Api(redis.url, redis_timeout=1) as api:
        gm, stranger = new_campaign(api), Client(api.url)
        knight = gm.knight()
        cart = {"characterId": knight["id"], "items": [{"item": "knife"}], "idempotencyKey": "once"}
        with gm.subscribed("events", "node { kind }", after="0") as feed:
            assert next(feed)["node"]["kind"] == "characterCreate"

            begin(redis)
            response = gm.post(
                "mutation($c: EquipmentBuyInput!) { equipmentBuy(input: $c) { summary } }", {"c": cart}
            )
            assert (response.status_code, response.json()["errors"][0]["extensions"]["code"]) == (
                503,
                "UNAVAILABLE",
            )
            response = gm.http("POST", f"/v1/characters/{knight['id']}/purchases", json=cart)
            assert (response.status_code, response.json()["code"], response.headers["retry-after"]) == (
                503,
                "UNAVAILABLE",
                "1",
            )
            assert (status_of(f"{api.url}/readyz"), status_of(f"{api.url}/healthz")) == (503, 200)
            assert stranger.do("diceRoll", expression="7")["roll"]["total"] == 7

            end(redis)
            wait_until(lambda: status_of(f"{api.url}/readyz") == 200)
            assert gm.do("equipmentBuy", **cart)["character"]["sheet"]["gold"] == 18
            gm.do("diceRoll", expression="1")
            assert [edge["node"]["kind"] for edge in islice(feed, 2)] == ["equipmentBuy", "diceRoll"]


def test_a_full_server_can_still_be_read():
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        knight = gm.knight()
        fill(redis)
        assert (gm.sheet(knight)["gold"], len(gm.history())) == (21, 1)


def test_the_first_request_after_a_restart_of_redis_succeeds():
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        knight = gm.knight()
        redis.kill()
        redis.start()
        assert gm.do("lootGrant", characterId=knight["id"], gold=1)["character"]["sheet"]["gold"] == 22


def test_sigterm_lets_a_request_in_flight_finish(redis_server):
    with Api(redis_server.url) as api, socket.create_connection(("127.0.0.1", api.port), timeout=30) as slow:
        gm, body = new_campaign(api), b'{"expression": "7"}'
        head = f"POST /v1/rolls HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {gm.token}\r\n"
        slow.sendall(f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode())
        assert b"100 Continue" in slow.recv(1000)

        api.send(signal.SIGTERM)
        wait_until(lambda: status_of(f"{api.url}/healthz") is None, "it to stop listening")
        slow.sendall(body)
        with slow.makefile("rb") as answer:
            assert b'"total":7' in answer.read()
        assert api.wait() == 0


def test_after_one_mutation_has_met_an_outage_the_rest_of_its_request_is_not_tried():
    with RedisServer() as redis, Api(redis.url) as api:
        gm = new_campaign(api)
        gm.do("diceRoll", expression="1")
        rolls = " ".join(f'r{n}: diceRoll(input: {{expression: "2"}}) {{ summary }}' for n in range(20))
        with redis.client() as client:
            fill(redis)
            client.config_resetstat()
            response = gm.post(f"mutation {{ {rolls} }}")
            assert client.info("errorstats")["errorstat_OOM"]["count"] == 1
        assert response.status_code == 503
        assert [error["extensions"]["code"] for error in response.json()["errors"]] == ["UNAVAILABLE"] * 20

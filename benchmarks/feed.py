"""How long a roll takes to reach 500 subscribers, beside one: python -m benchmarks.feed"""

import json
import selectors
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import chain, count
from statistics import quantiles

from websockets.client import ClientProtocol
from websockets.typing import Subprotocol
from websockets.uri import parse_uri

from benchmarks.api import AS_SHIPPED
from benchmarks.measure import exit_code, slow_down, take_turns
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer

SUBSCRIBERS = 500
ROLLS = 100
ROUNDS = 5
CATCHING_UP = 3
"""Rolls that are not timed, since a new subscriber may read them as history."""
FIELDS = """kind actor summary characters { id version name mine dead
    sheet { health maxHealth defense load gold inventory { quantity item { name } } } }"""


def subscriber(member: Client, port: int, after: str) -> socket.socket:
    """A bare socket, since a client library in this one process would take longer than the server does."""
    connection = socket.create_connection(("127.0.0.1", port), timeout=30)
    protocol = ClientProtocol(
        parse_uri(f"ws://127.0.0.1:{port}/graphql"), subprotocols=[Subprotocol("graphql-transport-ws")]
    )
    query = f'subscription {{ events(after: "{after}") {{ cursor node {{ {FIELDS} }} }} }}'
    protocol.send_request(protocol.connect())
    for message in (
        {"type": "connection_init", "payload": member.headers},
        {"type": "subscribe", "id": "1", "payload": {"query": query}},
    ):
        connection.sendall(b"".join(protocol.data_to_send()))
        protocol.receive_data(connection.recv(65536))
        protocol.send_text(json.dumps(message).encode())
    connection.sendall(b"".join(protocol.data_to_send()))
    return connection


def audience(api: Api, size: int) -> Callable[[], float]:
    """A campaign with that many players following it. A run gives the 99th percentile of all deliveries.

    The GM rolls for a knight, who is played by the second of them, if there is one.
    """
    gm, marks = new_campaign(api), count(10**8)
    knight = gm.knight(select="character { id }")["id"]
    issued = (
        gm.do("tokenCreate", role="PLAYER", characterIds=[knight] * (place == 1), select="token")
        for place in range(size)
    )
    players = [Client(api.url, each["token"]) for each in issued]

    def deliveries(http: HTTPConnection, waiting: selectors.BaseSelector) -> Iterator[float]:
        mark = f"Ana {next(marks)}"
        roll = json.dumps({"characterId": knight, "attribute": "STRENGTH", "actorLabel": mark}).encode()
        reached, started = 0, time.perf_counter()
        http.request("POST", "/v1/rolls/check", roll, gm.headers)
        while reached < size:
            if not (ready := waiting.select(30)):
                raise SystemExit(f"A roll reached {reached} of {size} subscribers")
            for key, _ in ready:
                if not (received := key.fileobj.recv(65536)):
                    raise SystemExit("The server closed a subscriber's connection")
                if mark.encode() in received:
                    reached += 1
                    yield time.perf_counter() - started
        http.getresponse().read()

    def run() -> float:
        """It connects them anew, since they answer no pings and the server would soon close them."""
        with ExitStack() as stack:
            waiting, after = stack.enter_context(selectors.DefaultSelector()), gm.campaign("cursor")
            for player in players:
                waiting.register(
                    stack.enter_context(subscriber(player, api.port, after)), selectors.EVENT_READ
                )
            http = stack.enter_context(closing(HTTPConnection("127.0.0.1", api.port)))
            rolls = [list(deliveries(http, waiting)) for _ in range(CATCHING_UP + ROLLS)][CATCHING_UP:]
        return quantiles(chain(*rolls), n=100, method="inclusive")[-1]

    return run


def main() -> int:
    with RedisServer() as redis, Api(redis.url, **AS_SHIPPED) as api:
        runs = {f"{SUBSCRIBERS} subscribers": audience(api, SUBSCRIBERS), "one": audience(api, 1)}
        many, one = take_turns(runs, rounds=ROUNDS)
    title = "A roll reaching its subscribers with its character, 99th percentile"
    return exit_code([slow_down(title, many, one, at_most=15)])


if __name__ == "__main__":
    raise SystemExit(main())

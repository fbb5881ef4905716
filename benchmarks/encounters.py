"""Passing a turn among 100 combatants, beside a stored roll: python -m benchmarks.encounters"""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection

from benchmarks.api import AS_SHIPPED, CHECK_ROLL, graphql
from benchmarks.measure import Contender, compare, exit_code, race, slow_down
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer

COMBATANTS = 100
REQUESTS = 100
PASS = """mutation($input: EncounterNextInput!) { encounterNext(input: $input) {
  encounter { round current { characterId name } %s } summary userErrors { code message }
} }"""
EACH_TURN = {"name": "Brasas", "rounds": 10_000, "damage": "1d4", "healing": "1d4+3"}


def in_a_fight(api: Api, *, under_a_condition: bool) -> tuple[Client, list[str]]:
    """A GM, and knights in one encounter."""
    gm = new_campaign(api)
    ids = [gm.knight(select="character { id }")["id"] for _ in range(COMBATANTS)]
    if under_a_condition:
        gm.do("conditionSet", characterIds=ids, condition=EACH_TURN, select="summary")
    gm.do("encounterStart", characterIds=ids, order="ROLLED", select="summary")
    return gm, ids


def requests(name: str, api: Api, gm: Client, bodies: list[object], proof: bytes) -> Contender:
    def run() -> None:
        with closing(HTTPConnection("127.0.0.1", api.port)) as connection:
            for body in bodies:
                connection.request(
                    "POST", "/graphql", json.dumps(body), gm.headers | {"Content-Type": "application/json"}
                )
                if proof not in (answer := connection.getresponse().read()):
                    raise SystemExit(f"{name} was not answered with a real result: {answer!r}")

    return Contender(name, run, len(bodies))


def verdicts() -> Iterator[bool]:
    with RedisServer() as redis, Api(redis.url, **AS_SHIPPED) as api:
        (gm, ids), (burning, _) = (in_a_fight(api, under_a_condition=each) for each in (False, True))
        rolls = [graphql(CHECK_ROLL, {"characterId": id, "attribute": "STRENGTH"}) for id in ids]
        passes, listings = (
            [graphql(PASS % more, {})] * REQUESTS for more in ("", "combatants { name initiative }")
        )
        roll, plain, ticking, listed = race(
            requests("stored roll", api, gm, rolls, b'"total":'),
            requests("pass", api, gm, passes, b'"characterId":'),
            requests("pass", api, burning, passes, b"from Brasas"),
            requests("pass", api, gm, listings, b'"initiative":'),
        )
    yield slow_down("A turn among 100", plain, roll, at_most=3)
    yield slow_down("The same, each with a condition that wounds and heals", ticking, roll, at_most=3)
    compare("A turn, answered with all 100 combatants", listed, roll)


if __name__ == "__main__":
    raise SystemExit(exit_code(verdicts()))

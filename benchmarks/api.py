"""Requests a second of one API process under wrk, beside its baselines: python -m benchmarks.api"""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measure import Timing, exit_code, speed_up, take_turns
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer

CONNECTIONS = 32
SECONDS = 3
ROUNDS = 5
# Checked on every request, and out of the load's reach.
AS_SHIPPED = {"rate_limit": 10**9, "max_item_units": 40_000}

CHECK_ROLL = """mutation($input: CheckRollInput!) { checkRoll(input: $input) {
  check { dice { sides face } terms { label value } total success critical fumble }
  summary userErrors { code message }
} }"""
BUY = """mutation($input: EquipmentBuyInput!) { equipmentBuy(input: $input) {
  character { sheet { gold load movement } } summary userErrors { code message }
} }"""
A_TOTAL, A_SHEET = '"total": ?%d+', '"gold": ?%d+'


class Baselines(Api):
    def __init__(self) -> None:
        super().__init__(None)
        self.command = [sys.executable, Path(__file__).with_name("baselines.py")]


def wrk(
    url: str, token: str | None, pattern: str, bodies: list[object], campaign_id: str | None = None
) -> tuple[int, float]:
    """How many answers came, each a real result, and in how many seconds."""
    script = Path(__file__).with_name("wrk.lua")
    options = ["-t1", f"-c{CONNECTIONS}", f"-d{SECONDS}s", "--timeout", "10s", "-s", str(script)]
    command = [
        "wrk",
        *options,
        url,
        "--",
        token or "-",
        campaign_id or "-",
        pattern,
        *map(json.dumps, bodies),
    ]
    printed = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    good, bad, microseconds, sample = printed.partition("RESULT ")[2].split(" ", 3)
    if int(bad) or not int(good):
        raise SystemExit(f"{bad} answers of {url} were not real results, such as: {sample}")
    return int(good), int(microseconds) / 1e6


def load(
    url: str, pattern: str, bodies: list[object], token: str | None = None, campaign_id: str | None = None
) -> Callable[[], float]:
    def run() -> float:
        answers, seconds = wrk(url, token, pattern, bodies, campaign_id)
        return seconds / answers

    return run


def shopping(gm: Client, buyers: int) -> Callable[[], float]:
    """New buyers for each round, whose inventories must then hold every knife that was acknowledged."""

    def run() -> float:
        knights = [gm.knight() for _ in range(buyers)]
        for knight in knights:
            gm.do("lootGrant", characterId=knight["id"], gold=900_000)
        carts = [{"characterId": knight["id"], "items": [{"item": "knife"}]} for knight in knights]
        answers, seconds = wrk(f"{gm.url}/graphql", gm.token, A_SHEET, [graphql(BUY, cart) for cart in carts])
        lines = [line for knight in knights for line in gm.sheet(knight)["inventory"]]
        bought = sum(line["quantity"] for line in lines if line["item"]["id"] == "knife")
        if not answers <= bought <= answers + CONNECTIONS:  # wrk hangs up on those in flight.
            raise SystemExit(f"{answers} purchases were acknowledged, and {bought} were made")
        return seconds / answers

    return run


def graphql(query: str, input: object) -> object:
    return {"query": query, "variables": {"input": input}}


def verdicts() -> Iterator[bool]:
    with RedisServer() as redis, Api(redis.url, **AS_SHIPPED) as api, Baselines() as baselines:
        gm = new_campaign(api)
        bare = [graphql(CHECK_ROLL, {"modifier": 3})]
        stored = [
            graphql(CHECK_ROLL, {"characterId": gm.knight()["id"], "attribute": "STRENGTH"})
            for _ in range(32)
        ]
        roll: list[object] = [{"expression": "2d6+3"}]
        timings: list[Timing] = take_turns(
            {
                "Strawberry": load(f"{baselines.url}/graphql", A_TOTAL, bare),
                "no token": load(f"{api.url}/graphql", A_TOTAL, bare),
                "stored": load(f"{api.url}/graphql", A_TOTAL, stored, gm.token),
                "one buyer": shopping(gm, 1),
                "32 buyers": shopping(gm, 32),
                "Starlette": load(f"{baselines.url}/v1/rolls", A_TOTAL, roll),
                "tirada": load(f"{api.url}/v1/rolls", A_TOTAL, roll),
            },
            rounds=ROUNDS,
        )
    strawberry, tokenless, committed, one, many, starlette, rest = timings
    yield speed_up("GraphQL checkRoll, no token", tokenless, strawberry, must_reach=5)
    yield speed_up("checkRoll of stored characters, committed", committed, strawberry, must_reach=2.5)
    yield speed_up("32 clients buying for one character", one, many, must_reach=0.5)
    yield speed_up("POST /v1/rolls", rest, starlette, must_reach=0.5)


def require_wrk() -> None:
    if not shutil.which("wrk"):
        raise SystemExit("This benchmark needs wrk. Install it with your system's package manager.")


def main() -> int:
    require_wrk()
    return exit_code(verdicts())


if __name__ == "__main__":
    raise SystemExit(main())

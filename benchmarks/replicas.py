"""Committed rolls a second with one replica required, beside none: python -m benchmarks.replicas"""

from collections.abc import Callable, Iterator
from statistics import median

import psutil

from benchmarks.api import A_TOTAL, AS_SHIPPED, CHECK_ROLL, graphql, require_wrk, wrk
from benchmarks.measure import compare, exit_code, speed_up, take_turns
from tests.support.client import new_campaign
from tests.support.processes.replicated import ReplicaSet, Server
from tests.support.processes.servers import Api

ROUNDS = 5


def rolling(api: Api, primary: Server, spent: list[float]) -> Callable[[], float]:
    """`spent` gains the seconds of the primary's core that a roll took in each round."""
    gm, process = new_campaign(api), psutil.Process(primary.pid)
    rolls = [
        graphql(CHECK_ROLL, {"characterId": gm.knight()["id"], "attribute": "STRENGTH"}) for _ in range(32)
    ]

    def run() -> float:
        before = sum(process.cpu_times()[:2])
        answers, seconds = wrk(f"{api.url}/graphql", gm.token, A_TOTAL, rolls)
        spent.append((sum(process.cpu_times()[:2]) - before) / answers)
        return seconds / answers

    return run


def verdicts() -> Iterator[bool]:
    with (
        ReplicaSet(hurry=False, down_after=5) as servers,
        Server() as single,
        Api(servers.url, redis_replicas=1, **AS_SHIPPED) as waits,
        Api(servers.url, redis_replicas=0, **AS_SHIPPED) as does_not_wait,
        Api(single.url, **AS_SHIPPED) as unreplicated,
    ):
        primary, spent = servers.settle(), []
        one, none, alone = take_turns(
            {
                "one replica required": rolling(waits, primary, spent),
                "none": rolling(does_not_wait, primary, []),
                "a server with no replicas": rolling(unreplicated, single, []),
            },
            rounds=ROUNDS,
        )
    yield speed_up("Committed rolls", one, none, must_reach=0.5)
    compare("Committed rolls", one, alone)
    print(f"A roll takes {median(spent[1:]) * 1e6:.0f} µs of the primary's core")


if __name__ == "__main__":
    require_wrk()
    raise SystemExit(exit_code(verdicts()))

"""Show that nothing acknowledged is lost or doubled while servers die: python -m tools.fault_run

Concurrent clients send keyed purchases, transfers and hits through two API processes, and retry each until
it is answered. Two workers meanwhile save batches of characters. Redis, the APIs and the workers are killed
or paused in turn. With --replicated there are three servers and three sentinels, and the faults are theirs.
All of them are processes that this command starts, on loopback.
"""

import argparse
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import cycle
from typing import Any

import httpx
from websockets.exceptions import WebSocketException

from tests.support.client import Client, Denied, new_campaign
from tests.support.processes.replicated import ReplicaSet
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.waiting import wait_until
from tools.faults import REDIS_TIMEOUT, Fault, MachineFaults, ProcessFaults

CLIENTS = 16
HEROES = 6
PURSE = 100_000
OGRE_HEALTH = 100_000
KNIFE_PRICE = 3
BATCH = 100
RESUME_SECONDS = 5
TIME_LIMIT = 1_200

Json = dict[str, Any]


@dataclass(frozen=True)
class Call:
    key: str
    operation: str
    input: Json
    progress: float
    """How far into the run it comes, from 0 to 1."""


@dataclass
class Run:
    gm: Client
    apis: list[Api]
    fault_count: int
    deadline: float
    resume_seconds: float
    answers: dict[str, Json] = field(default_factory=dict)
    retries: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    heard: tuple[list[str], ...] = field(default_factory=lambda: ([], []))
    """By each subscriber."""
    resumptions: int = 0
    stage: int = 0
    """Rises as each fault starts and as it is mended. Each stage has its share of the calls."""
    over: threading.Event = field(default_factory=threading.Event)

    @property
    def stages(self) -> int:
        return 1 + 2 * self.fault_count

    def insist(self, operation: str, select: str, api: Api | None = None, **input: Any) -> Json:
        """Send a call to that API, or to one after another, until it is answered."""
        while time.monotonic() < self.deadline:
            try:
                answer: Json = self.gm.at(api or random.choice(self.apis)).do(
                    operation, select=select, **input
                )
                return answer
            except httpx.TransportError:
                self.retries["no answer"] += 1
            except Denied as denied:
                if denied.code != "UNAVAILABLE":
                    raise
                self.retries[denied.code] += 1
            time.sleep(0.05)
        raise TimeoutError(f"{operation} was not answered within the run's {TIME_LIMIT} s")

    def send(self, call: Call) -> None:
        # However long a server takes to start again, the calls do not run ahead of the faults.
        wait_until(lambda: int(call.progress * self.stages) <= self.stage, timeout=TIME_LIMIT)
        select = "event { id result { damage { wounds } } } userErrors { message }"
        self.answers[call.key] = self.insist(call.operation, select, **call.input, idempotencyKey=call.key)[
            "event"
        ]

    def listen(self, first: int, cursor: str) -> None:
        """As one of the subscribers, which starts at that API."""
        for api in cycle(self.apis[first:] + self.apis[:first]):
            if self.over.is_set():
                return
            try:
                with self.gm.at(api).subscribed("events", "cursor", after=cursor) as feed:
                    for edge in feed:
                        self.heard[first].append(cursor := edge["cursor"])
            except (OSError, WebSocketException, Denied):
                self.resumptions += 1
                time.sleep(0.05)

    def await_subscribers(self, ids: list[str], seconds: float) -> None:
        """One that never hears of them shows in the promises."""
        with suppress(TimeoutError):
            wait_until(lambda: all(id in heard for heard in self.heard for id in ids), timeout=seconds)

    def play_everywhere(self) -> None:
        """Until each API has committed a roll, and each subscriber has heard of them."""

        def roll(api: Api) -> str:
            key, select = f"roll-{self.faults.total()}-{api.port}", "event { id } userErrors { message }"
            self.answers[key] = self.insist("diceRoll", select, api, expression="2d6", idempotencyKey=key)[
                "event"
            ]
            return str(self.answers[key]["id"])

        with ThreadPoolExecutor() as players:
            self.await_subscribers(list(players.map(roll, self.apis)), 2 * self.resume_seconds)

    def wreak(self, next_fault: Callable[[int], Fault], calls: int) -> list[str]:
        """Spread the faults evenly over the calls, each right after starting a job. Gives the jobs' ids."""
        jobs = []
        try:
            for n in range(self.fault_count):
                due = calls * (self.stage + 0.5) / self.stages
                wait_until(
                    lambda due=due: len(self.answers) >= due, "the clients to get on", timeout=TIME_LIMIT
                )
                name, fault = next_fault(n)
                batch = {"count": BATCH, "save": True, "idempotencyKey": f"batch-{n}"}
                started = self.insist("characterBatchStart", "job { id } userErrors { message }", **batch)
                jobs.append(started["job"]["id"])
                print(f"{datetime.now(UTC):%X} after {len(self.answers):,} answers: {name}", flush=True)
                self.faults[name] += 1
                self.stage += 1
                with fault:
                    self.stage += 1
        except BaseException:
            self.stage, self.deadline = (
                self.stages,
                0,
            )  # Or the clients would wait for faults that never come.
            raise
        return jobs


def plan(count: int, heroes: list[str], ogres: list[str], dice: random.Random) -> Iterator[Call]:
    for n in range(count):
        hero, other = dice.sample(heroes, 2)
        operation, input = dice.choice(
            [
                ("equipmentBuy", {"characterId": hero, "items": [{"item": "knife", "stow": True}]}),
                ("equipmentTransfer", {"characterId": hero, "targetId": other, "gold": dice.randint(1, 9)}),
                ("meleeRoll", {"attackerId": hero, "targetId": dice.choice(ogres)}),
            ]
        )
        yield Call(f"call-{n}", operation, input, n / count)


def counts(gm: Client, ids: list[str]) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    for id in ids:
        sheet = gm.sheet({"id": id})
        found[id, "gold"], found[id, "health"] = sheet["gold"], sheet["health"]
        found[id, "knife"] = sum(
            line["quantity"] for line in sheet["inventory"] if line["item"]["id"] == "knife"
        )
    return found


def acknowledged(
    before: Counter[tuple[str, str]], calls: list[Call], answers: dict[str, Json]
) -> Counter[tuple[str, str]]:
    """What the sheets must hold, going only by what the clients were told."""
    expected = before.copy()
    for call in calls:
        given = call.input
        if call.operation == "equipmentBuy":
            expected[given["characterId"], "gold"] -= KNIFE_PRICE
            expected[given["characterId"], "knife"] += 1
        elif call.operation == "equipmentTransfer":
            expected[given["characterId"], "gold"] -= given["gold"]
            expected[given["targetId"], "gold"] += given["gold"]
        elif damage := answers[call.key]["result"]["damage"]:
            expected[given["targetId"], "health"] -= damage["wounds"]
    return expected


def recorded(before: Counter[tuple[str, str]], history: list[Json]) -> Counter[tuple[str, str]]:
    """What the sheets must hold, going only by the history."""
    expected = before.copy()
    for change in (change for event in history for change in event["changes"] if change["amount"]):
        expected[change["characterId"], change["path"][-1]] += change["amount"]
    return expected


def read_history(gm: Client, after: str) -> list[Json]:
    events: list[Json] = []
    select = "nodes { id kind idempotencyKey changes { characterId path amount } }"
    while page := gm.campaign("events", select, first=100, after=after)["nodes"]:
        events += page
        after = page[-1]["id"]
    return events


def fault_run(
    call_count: int,
    fault_count: int,
    seed: int,
    replicated: ReplicaSet | None = None,
    replicas: int = 1,
    resume_seconds: float = RESUME_SECONDS,
) -> dict[str, bool]:
    """Each promise, and whether it held. `replicas` is how many of the `replicated` servers a commit waits for."""
    dice = random.Random(seed)
    with ExitStack() as stack:
        redis = stack.enter_context(replicated or RedisServer())
        settings = {"log_level": "ERROR", "max_unfinished_jobs": fault_count}
        settings |= {"redis_replicas": replicas} if replicated else {"redis_timeout": REDIS_TIMEOUT}
        apis = [stack.enter_context(Api(redis.url, **settings)) for _ in range(2)]
        workers = [stack.enter_context(Worker(redis.url, **settings)) for _ in range(2)]
        gm = new_campaign(apis[0], allowOverload=True)
        heroes = [gm.knight()["id"] for _ in range(HEROES)]
        ogres = [gm.goblin(name="Ogro", maxHealth=OGRE_HEALTH)["id"] for _ in range(2)]
        for hero in heroes:
            gm.do("lootGrant", characterId=hero, gold=PURSE)
        before, start = counts(gm, heroes + ogres), gm.campaign("cursor")
        calls = list(plan(call_count, heroes, ogres, dice))

        run = Run(gm, apis, fault_count, time.monotonic() + TIME_LIMIT, resume_seconds)
        stack.callback(run.over.set)
        for first in range(len(apis)):
            threading.Thread(target=run.listen, args=(first, start), daemon=True).start()
        victims = [
            ("Redis", redis),
            ("API", apis[0]),
            ("worker", workers[0]),
            ("Redis", redis),
            ("API", apis[1]),
            ("worker", workers[1]),
        ]
        faults = (
            MachineFaults(replicated, dice, run.play_everywhere)
            if replicated
            else ProcessFaults(victims, dice)
        )
        with ThreadPoolExecutor(CLIENTS) as clients:
            sending = clients.map(run.send, calls)
            jobs = run.wreak(faults, call_count)
            list(sending)

        def statuses() -> set[str]:
            return {(run.insist("job", "status", id=id) or {"status": "LOST"})["status"] for id in jobs}

        wait_until(
            lambda: not statuses() & {"QUEUED", "RUNNING"}, "the jobs to end", timeout=120, interval=0.2
        )
        history, after = read_history(gm, start), counts(gm, heroes + ogres)
        run.await_subscribers([history[-1]["id"]], 30)
        keyed = [
            (event["idempotencyKey"], event["id"])
            for event in history
            if event["kind"] != "characterBatchStart"
        ]
        saved = gm.campaign("characters", "totalCount", first=0)["totalCount"] - len(heroes + ogres)

        print(f"{len(calls):,} calls, {len(jobs)} jobs, {len(history):,} events")
        print(f"Faults: {dict(sorted(run.faults.items()))}")
        print(f"Retries: {dict(run.retries)}; the subscribers resumed {run.resumptions} times")
        ids = [event["id"] for event in history]
        lost = {event["id"] for event in run.answers.values()}.difference(ids)
        print(
            f"Lost: {len(lost)} acknowledged events, {len(set().union(*run.heard).difference(ids))} heard of"
        )
        # RQ logs an outage that meets its own bookkeeping as an error.
        errors = [
            line for each in (*apis, *workers) for line in each.records if line["logger"] != "rq.worker"
        ]
        for error in errors:
            print(error)
        promises = {
            "Every acknowledged call is in the history, exactly once": (
                sorted(keyed) == sorted((key, event["id"]) for key, event in run.answers.items())
            ),
            "The sheets agree with what the clients were told": after
            == acknowledged(before, calls, run.answers),
            "The sheets agree with the history": after == recorded(before, history),
            "Each subscriber saw each event once, in order, and no other": all(
                heard == ids for heard in run.heard
            ),
            "Every job succeeded, and saved each character once": statuses() == {"SUCCEEDED"}
            and saved == BATCH * len(jobs),
            "The faults were felt": sum(run.retries.values()) > 0 and bool(replicated or run.resumptions),
            "Tirada logged no error": not errors,
        }
        if isinstance(faults, MachineFaults):
            print(f"Seconds from each promotion to play: {[round(each, 1) for each in faults.resumed_after]}")
            promises[f"Play resumed within {resume_seconds:g} s of each promotion"] = (
                max(faults.resumed_after) <= resume_seconds
            )
        return promises


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replicated", action="store_true", help="on three servers and three sentinels")
    parser.add_argument(
        "--replicas", type=int, default=1, help="TIRADA_REDIS_REPLICAS; with 0 the run should fail"
    )
    parser.add_argument(
        "--hurry", action="store_true", help="shorten Sentinel's periods from those of deploy/"
    )
    parser.add_argument(
        "--resume-seconds", type=float, default=RESUME_SECONDS, help="from a promotion to play"
    )
    options = parser.parse_args()
    servers = (
        ReplicaSet(down_after=2 if options.hurry else 5, hurry=options.hurry) if options.replicated else None
    )
    promises = fault_run(
        options.calls, options.faults, options.seed, servers, options.replicas, options.resume_seconds
    )
    for promise, held in promises.items():
        print(f"{'ok    ' if held else 'FAILED'} {promise}")
    return int(not all(promises.values()))


if __name__ == "__main__":
    sys.exit(main())

"""Latency in a huge campaign beside a new one, erasing a member of it, and memory: python -m benchmarks.scale"""

import asyncio
import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection

import psutil

from benchmarks import fairness
from benchmarks.api import AS_SHIPPED, BUY, CHECK_ROLL, graphql
from benchmarks.measure import Contender, Timing, exit_code, race, slow_down
from tests.support.client import Client, new_campaign
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.waiting import wait_until
from tirada_service.model.ids import new_id
from tirada_service.model.records import CharacterRecord
from tirada_service.settings import Settings
from tirada_service.store.campaigns.commits import Commit, Receipt
from tirada_service.store.campaigns.history import read_events
from tirada_service.store.campaigns.store import Store

CHARACTERS, EVENTS = 10_000, 1_000_000
NEW_CHARACTERS, NEW_EVENTS = 5, 100
REQUESTS = 200
PLAYERS, ERASING_SECONDS = 5, 60
PAGE = "{ campaign { events(last: 50) { nodes { id kind at actor summary undone } } } }"


class Table:
    """A campaign alone on servers of its own."""

    def __init__(self, stack: ExitStack) -> None:
        self.redis = stack.enter_context(RedisServer())
        self.api = stack.enter_context(Api(self.redis.url, **AS_SHIPPED))
        self.admin = stack.enter_context(self.redis.client())
        self.gm: Client = new_campaign(self.api)
        self.campaign, self.ids = self.gm.campaign("id"), [self.gm.knight()["id"]]
        self.players = [self.gm.invite().member_id for _ in range(PLAYERS)]
        self.gm.do("lootGrant", characterId=self.ids[0], gold=900_000)
        self.gm.do("checkRoll", characterId=self.ids[0], attribute="STRENGTH")
        self.gm.do("equipmentBuy", characterId=self.ids[0], items=[{"item": "knife"}])

    def grow(self, characters: int, events: int) -> float:
        """Copy the real character, roll and purchase through the commit script. Gives the bytes of a character."""
        empty = self._settled_bytes()
        asyncio.run(self._commit_all(characters - 1, self._character_copies))
        peopled = self._settled_bytes()
        asyncio.run(self._commit_all(events, self._event_copies))
        self._settled_bytes()
        after = None
        while page := self.gm.campaign("characters", "nodes { id }", first=100, after=after)["nodes"]:
            after = page[-1]["id"]  # As on a server that has been up for a while, each has been seen.
        return (peopled - empty) / characters

    def requests(self, name: str, body: Callable[[str], object], proof: bytes) -> Contender:
        def run() -> None:
            with closing(HTTPConnection("127.0.0.1", self.api.port)) as connection:
                headers = self.gm.headers | {"Content-Type": "application/json"}
                for id in random.choices(self.ids, k=REQUESTS):
                    connection.request("POST", "/graphql", json.dumps(body(id)).encode(), headers)
                    if proof not in (answer := connection.getresponse().read()):
                        raise SystemExit(f"Not a real result: {answer!r}")

        return Contender(name, run, REQUESTS)

    async def _character_copies(self, store: Store) -> Callable[[], Commit]:
        snapshot = await store.load(self.campaign, [CharacterRecord.named(self.ids[0])])
        model = snapshot.get(CharacterRecord, self.ids[0])
        assert model

        def copy() -> Commit:
            self.ids.append(new_id())
            return Commit([replace(model, id=self.ids[-1])])

        return copy

    async def _event_copies(self, store: Store) -> Callable[[], Commit]:
        models = [entry.event for entry in await read_events(store, self.campaign, 2, backward=True)]

        def copy() -> Commit:
            who = {"member_id": random.choice(self.players), "character_ids": (random.choice(self.ids),)}
            return Commit(event=replace(random.choice(models), **who))

        return copy

    async def _commit_all(self, count: int, copies: Callable) -> None:
        store = Store(Settings(redis_url=self.redis.url, redis_timeout=60))
        copy = await copies(store)
        for start in range(0, count, 500):
            batch = range(min(500, count - start))
            await asyncio.gather(
                *(
                    store.transact(self.campaign, [], lambda _: copy(), Receipt(new_id(), seconds=1))
                    for _ in batch
                )
            )
        await store.close()

    def _settled_bytes(self) -> int:
        """Once the copies' receipts have expired, and any rewrite of the log has ended."""
        wait_until(lambda: len(self.admin.keys("*:receipt:*")) < 10, interval=0.5)
        wait_until(lambda: not self.admin.info("persistence")["aof_rewrite_in_progress"], timeout=300)
        return int(self.admin.info("memory")["used_memory"])


def resident_megabytes(pid: int) -> str:
    return f"{psutil.Process(pid).memory_info().rss / 1e6:.0f} MB"


def erasing(huge: Table) -> Iterator[bool]:
    """Another table plays on the same API process for as long as it takes. Its worst five seconds count."""
    table = fairness.Table(huge.api)
    table.play(0.2)
    alone, _ = table.play(fairness.SECONDS / 2)
    started, stretches = time.perf_counter(), []
    huge.gm.do("memberErase", memberId=huge.players[0])
    while huge.admin.exists("tirada:erasing"):
        stretches.append(table.play(fairness.SECONDS))
    yield fairness.within(
        "Erasing the maker of a fifth of them",
        time.perf_counter() - started,
        "s",
        ERASING_SECONDS,
    )
    beside, megabytes = map(max, zip(*stretches, strict=True))
    timings = Timing("beside it", (beside,)), Timing("alone", (alone,))
    yield slow_down("    another table's 99th percentile", *timings, at_most=fairness.AT_MOST)
    yield fairness.within("    the API process", megabytes, "MB", fairness.MOST_MEGABYTES)


def verdicts() -> Iterator[bool]:
    with ExitStack() as stack:
        new, huge = Table(stack), Table(stack)
        with Worker(new.redis.url) as worker:
            wait_until(lambda: new.admin.scard("rq:workers"))
            print(
                f"Memory: idle API {resident_megabytes(new.api.pid)}, idle worker {resident_megabytes(worker.pid)}"
            )
        new.grow(NEW_CHARACTERS, NEW_EVENTS)
        print(f"Memory in Redis, with indexes: a character {huge.grow(CHARACTERS, EVENTS):,.0f} bytes")
        work: dict[str, tuple[Callable[[str], object], bytes]] = {
            "A roll": (
                lambda id: graphql(CHECK_ROLL, {"characterId": id, "attribute": "STRENGTH"}),
                b'"total"',
            ),
            "A purchase": (
                lambda id: graphql(BUY, {"characterId": id, "items": [{"item": "knife"}]}),
                b'"gold"',
            ),
            "A page of history": (lambda _: {"query": PAGE}, b'"summary"'),
        }
        for title, (body, proof) in work.items():
            large, small = race(
                huge.requests("huge", body, proof), new.requests("new", body, proof), rounds=15
            )
            yield slow_down(
                f"{title}, with {CHARACTERS:,} characters and {EVENTS:,} events", large, small, at_most=1.2
            )
        yield from erasing(huge)


def main() -> int:
    return exit_code(verdicts())


if __name__ == "__main__":
    raise SystemExit(main())

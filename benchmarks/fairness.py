"""An ordinary table, beside a campaign and a stranger who do their worst: python -m benchmarks.fairness [CASE...]"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle
from multiprocessing import get_context
from statistics import quantiles

import psutil

from benchmarks.abuse import Abuse, Crowd, Deaf, Flood, commit_for, silent
from benchmarks.api import BUY, CHECK_ROLL, graphql
from benchmarks.measure import Timing, exit_code, slow_down
from tests.support import jobs
from tests.support.client import Client, new_campaign, scores
from tests.support.processes.servers import Api, RedisServer, Worker

SECONDS = 5
PAUSE = 0.015
"""Between the table's requests, which keeps it within the rate limit."""
AT_MOST, MOST_MEGABYTES, JOB_SECONDS = 30, 300, 5
LIGATURE = "\ufdfa"
"""One character, which is eighteen once normalised."""
ROLL = "mutation($e: String!) { diceRoll(input: {expression: $e}) { roll { total } } }"


class Table:
    """Rolls, buys, and reads a sheet and the history, in turn, on one connection."""

    def __init__(self, api: Api) -> None:
        self.gm, self._api = new_campaign(api), api
        id = self.gm.knight()["id"]
        self.gm.do("lootGrant", characterId=id, gold=900_000)
        self._requests = [
            (graphql(CHECK_ROLL, {"characterId": id, "attribute": "STRENGTH"}), b'"total"'),
            (graphql(BUY, {"characterId": id, "items": [{"item": "knife"}]}), b'"gold"'),
            ({"query": f'{{ character(id: "{id}") {{ sheet {{ gold load movement }} }} }}'}, b'"gold"'),
            ({"query": "{ campaign { events(last: 20) { nodes { summary } } } }"}, b'"summary"'),
        ]

    def play(self, seconds: float) -> tuple[float, float]:
        """The 99th percentile of its requests, and the most megabytes that the API held meanwhile."""
        taken, peak, process = [], 0, psutil.Process(self._api.pid)
        headers, end = self.gm.headers | {"Content-Type": "application/json"}, time.monotonic() + seconds
        with closing(HTTPConnection("127.0.0.1", self._api.port)) as http:
            for request, sign in cycle(self._requests):
                started = time.perf_counter()
                http.request("POST", "/graphql", json.dumps(request).encode(), headers)
                answer = http.getresponse().read()
                taken.append(time.perf_counter() - started)
                if sign not in answer:
                    raise SystemExit(f"The table was answered with {answer[:300]!r}")
                peak = max(peak, process.memory_info().rss)
                if time.monotonic() > end:
                    break
                time.sleep(PAUSE)
        return quantiles(taken, n=100, method="inclusive")[-1], peak / 1e6


def aliased(field: str, count: int) -> str:
    return " ".join(f"a{n}: {field}" for n in range(count))


def patiently(call: Callable[[int], object], times: int) -> None:
    """Within the rate limit."""
    for n in range(times):
        call(n)
        time.sleep(0.01)


def long_name(gm: Client, stranger: Client) -> list[Abuse]:
    file = json.loads(gm.call("characterExport", id=gm.knight()["id"]))
    body = json.dumps(file, ensure_ascii=False).replace("Brunilda", LIGATURE * 10**6).encode()
    return [Flood(gm, "/v1/characters/import", body, "LIMIT_EXCEEDED")]


def accents(gm: Client, stranger: Client) -> list[Abuse]:
    preview = "characterPreview(input: $i) { userErrors { code } }"
    query = f"query($i: CharacterPreviewInput!) {{ {aliased(preview, 200)} }}"
    draft = {
        "weapon": "a" + "\u0301\u0316" * 20_000,
        "characterClass": "HUNTER",
        "attributes": scores(7, 2, 4, 3, 2, 2),
    }
    return [Flood.of(caller, query, "LIMIT_EXCEEDED", i=draft) for caller in (gm, stranger)]


def misspelt(gm: Client, stranger: Client) -> list[Abuse]:
    define = 'a{0}: itemDefine(input: {{name: "Espada larga del rey número {0}", price: 1}}) {{ summary }}'
    patiently(
        lambda n: gm.graphql(f"mutation {{ {' '.join(map(define.format, range(20 * n, 20 * n + 20)))} }}"), 20
    )
    cart = {
        "characterId": gm.knight()["id"],
        "items": [{"item": f"Espda lagra del rey nmero {n}"} for n in range(100)],
    }
    quote = "equipmentQuote(input: $i) { quote { refusals { message } } }"
    return [
        Flood.of(gm, f"query($i: EquipmentBuyInput!) {{ {aliased(quote, 16)} }}", "The nearest is", i=cart),
        Flood.of(gm.invite("GM"), BUY, "The nearest is", input=cart),
    ]


def odds(gm: Client, stranger: Client) -> list[Abuse]:
    query = '{ diceOdds(expression: "1d1400+1d1350") { odds { mean outcomes { total fraction } } } }'
    return [Flood.of(caller, query, '"mean"') for caller in (gm, stranger)]


def large_events(gm: Client, stranger: Client) -> list[Abuse]:
    history = "{ campaign { events(last: 100) { nodes { result { roll { dice { face } } } } } } }"
    return [
        *(Flood.of(caller, ROLL, '"total"', e="10000d6") for caller in (gm, stranger)),
        Flood.of(gm.invite(), history, '"nodes"'),
    ]


def searches(gm: Client, stranger: Client) -> list[Abuse]:
    horde = {"name": LIGATURE * 190, "attributes": scores(3, 2, 2, 2, 1, 1), "count": 100}
    patiently(lambda _: gm.do("npcCreate", select="userErrors { message }", **horde), 20)
    search = "characters(search: $s, first: 1) { totalCount }"
    return [
        Flood.of(gm, f"query($s: String) {{ campaign {{ {aliased(search, 20)} }} }}", '"data"', s=LIGATURE)
    ]


def spellbook(gm: Client, stranger: Client) -> list[Abuse]:
    gm.do("spellDefine", name="Rayo")
    first, *rest = gm.http("GET", "/v1/export").text.splitlines()
    head = json.loads(first)
    (spell,) = head["campaign"]["spells"].values()
    head["campaign"]["spells"] |= {
        f"{n:024}": spell | {"id": f"{n:024}", "name": f"Rayo {n}", "description": "ñ" * 20_000}
        for n in range(499)
    }
    file = "\n".join([json.dumps(head, ensure_ascii=False), *rest]).encode()
    token = stranger.http("POST", "/v1/campaigns/import", content=file).raise_for_status().json()["token"]
    Client(gm.url, token).campaign("id")
    return [Flood.of(Client(gm.url, token), ROLL, '"total"', e="2d6")]


def subscriptions(gm: Client, stranger: Client) -> list[Abuse]:
    members: list[Client] = []
    patiently(lambda _: members.append(gm.invite("OBSERVER")), 300)
    return [Crowd(members), Flood.of(gm, ROLL, '"total"', e="2d6")]


def connections(gm: Client, stranger: Client) -> list[Abuse]:
    query = '{ diceOdds(expression: "200d20") { odds { outcomes { fraction } } } }'
    return [Deaf(gm, query), Deaf(stranger, query), silent]


def sheets(gm: Client, stranger: Client) -> list[Abuse]:
    patiently(lambda _: jobs.start(gm, "sheetsStart", blank=1000), 19)
    return [Flood.of(gm, "{ campaign { jobs { nodes { status } } } }", "RUNNING")]


CASES = (
    long_name,
    accents,
    misspelt,
    odds,
    large_events,
    searches,
    spellbook,
    subscriptions,
    connections,
    sheets,
)


def within(title: str, figure: float, unit: str, at_most: float) -> bool:
    print(f"{title}: {figure:,.1f} {unit}; at most {at_most}: {'met' if figure <= at_most else 'MISSED'}")
    return figure <= at_most


def verdicts(names: list[str]) -> Iterator[bool]:
    """Each case has servers of its own, with the default limits. Its abusers are in a process of their own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as abusers:
        abusers.submit(commit_for, 0, 0, []).result()
        for case in (case for case in CASES if case.__name__ in names or not names):
            with RedisServer() as redis, Api(redis.url, rate_limit=None) as api, Worker(redis.url):
                table = Table(api)
                jobs.run(table.gm, "bulkRollStart", expression="2d6", count=10)
                table.play(0.2)
                alone, _ = table.play(SECONDS / 2)
                abuse = abusers.submit(
                    commit_for, SECONDS, api.port, case(new_campaign(api), Client(api.url))
                )
                beside, megabytes = table.play(SECONDS)
                if not all(tally["landed"] for tally in abuse.result()):
                    raise SystemExit(f"Some of {case.__name__} had no effect: {abuse.result()}")
                timings = Timing("beside it", (beside,)), Timing("alone", (alone,))
                yield slow_down(f"{case.__name__}, the table's 99th percentile", *timings, at_most=AT_MOST)
                yield within("    the API process", megabytes, "MB", MOST_MEGABYTES)
                if case is sheets:
                    started = time.perf_counter()
                    jobs.run(table.gm, "bulkRollStart", expression="2d6", count=10)
                    yield within("    its job of 10 rolls", time.perf_counter() - started, "s", JOB_SECONDS)


if __name__ == "__main__":
    raise SystemExit(exit_code(verdicts(sys.argv[1:])))

"""Jobs on real workers, timed from submitting to done, beside the `d20` package and bare Typst.

    python -m benchmarks.jobs [--scale 0.02] [--rounds 3] [rolls] [workers] [sheets] [growth] [recovery] [memory]

The figures are for the full scale. A smaller one only shows that the benchmark runs.
"""

import argparse
import multiprocessing
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import d20
import psutil
import typst

from benchmarks.measure import Contender, compare, exit_code, race, slow_down, speed_up
from tests.support.client import Client, new_campaign
from tests.support.jobs import current
from tests.support.processes.servers import Api, RedisServer, Worker
from tests.support.rosters import TWO_D6, TWO_D6_RULES
from tests.support.waiting import wait_until
from tirada_rules.printing import Paper
from tirada_rules.text import Language
from tirada_rules.two_d6 import BY_THE_BOOK
from tirada_rules.two_d6.generation.generating import generate
from tirada_service.features.rosters.writing import csv_header
from tirada_service.games.two_d6.roster import csv_rows
from tirada_service.settings import Settings
from tirada_worker.sheets.cache import empty_cache
from tirada_worker.sheets.renderer import TEMPLATE, template_inputs
from tirada_worker.sheets.two_d6 import two_d6_printout

MOST_MEGABYTES = 300
MOST_SECONDS_LOST = 15
LIMITS = Settings.model_construct()
SEED = "benchmark"


@dataclass(frozen=True)
class Site:
    """A durable Redis, an API and some workers."""

    gm: Client
    workers: list[Worker]

    def start(self, operation: str, **given: object) -> str:
        return self.gm.do(operation, select="job { id } userErrors { message }", **given)["job"]["id"]

    def wait(self, id: str) -> str:
        with self.gm.subscribed("jobProgress", id=id, select="status error") as progress:
            *_, last = progress
        if last["status"] != "SUCCEEDED":
            raise SystemExit(f"A job did not succeed: {last}")
        return id

    def run(self, operation: str, **given: object) -> str:
        return self.wait(self.start(operation, **given))

    def contender(self, name: str, units: int, operation: str, **given: object) -> Contender:
        made: list[str] = []

        def delete() -> None:
            while made:
                self.gm.do("jobDelete", jobId=made.pop())

        return Contender(name, lambda: made.append(self.run(operation, **given)), units, prepare=delete)


@contextmanager
def site(workers: int) -> Iterator[Site]:
    with RedisServer() as redis, ExitStack() as stack:
        api, started = Api(redis.url), [Worker(redis.url) for _ in range(workers)]
        for process in (api, *started):
            stack.enter_context(process)
        for worker in started:
            worker.wait_for(lambda worker=worker: "has started" in worker.log)
        yield Site(new_campaign(api), started)


Size = Callable[[int], int]


def rolls(size: Size, rounds: int) -> Iterator[bool]:
    count, looped = size(100_000_000), size(20_000)
    with site(1) as one:
        for ours, theirs, must_reach in (("2d6+5", "2d6+5", 2_500), ("1d6!", "1d6e6", 500)):
            timings = race(
                one.contender("one worker", count, "bulkRollStart", expression=ours, count=count),
                Contender("d20", lambda text=theirs: [d20.roll(text).total for _ in range(looped)], looped),
                rounds=rounds,
            )
            yield speed_up(f"{count:,} rolls of {ours}", *timings, must_reach)


def workers(size: Size, rounds: int) -> Iterator[bool]:
    count = size(100_000_000)
    order = {"expression": "10d6kh5", "count": count}
    with site(1) as one, site(2) as two:
        timings = race(
            two.contender("two workers", count, "bulkRollStart", **order),
            one.contender("one worker", count, "bulkRollStart", **order),
            rounds=rounds,
            warm_up=0,
        )
        yield speed_up(f"{count:,} rolls of 10d6kh5", *timings, 1.5)


def sheets(size: Size, rounds: int) -> Iterator[bool]:
    count = size(500)
    characters = generate(count, SEED, shopping=True)
    inputs = template_inputs(
        [two_d6_printout(each, BY_THE_BOOK, Language.ES) for each in characters], Paper.A4
    )

    pools: list[ProcessPoolExecutor] = []

    def start_a_process() -> None:
        """With its imports done, as a worker's turn has them."""
        while pools:
            pools.pop().shutdown()
        pools.append(ProcessPoolExecutor(1, multiprocessing.get_context("spawn")))
        pools[0].submit(int).result()

    def forget() -> None:
        """Typst remembers what it has laid out, and a second run of the same sheets would be mostly recall."""
        empty_cache(typst.Fonts(include_system_fonts=False))

    with site(1) as one:
        one.run("characterBatchStart", count=count, seed=SEED, shopping=True, save=True)
        ours, fresh, warm = race(
            one.contender("one worker", count, "sheetsStart", language="ES"),
            Contender("bare Typst", lambda: pools[0].submit(_bare, inputs).result(), count, start_a_process),
            Contender("bare Typst", lambda: _bare(inputs), count, prepare=forget),
            rounds=rounds,
        )
    pools.pop().shutdown()
    yield slow_down(f"{count:,} sheets, each side in a new process", ours, fresh, 1.5)
    compare(f"{count:,} sheets, beside a process that has printed them before", ours, warm)


def _bare(inputs: dict[str, str]) -> None:
    typst.compile(TEMPLATE, sys_inputs=inputs, pdf_tags=False)


def growth(size: Size, rounds: int) -> Iterator[bool]:
    kinds = (
        ("rolls", "bulkRollStart", "count", 10_000_000, {"expression": "2d6+5"}),
        ("rolls with rows", "bulkRollStart", "count", 100_000, {"expression": "2d6+5"}),
        ("characters", "characterBatchStart", "count", 5_000, {"shopping": True}),
        ("sheets", "sheetsStart", "jobId", 200, {}),
    )
    with site(1) as one:
        for things, operation, field, full_size, given in kinds:
            pair = []
            for count in (10 * size(full_size), size(full_size)):
                amount = one.run("characterBatchStart", count=count) if field == "jobId" else count
                pair.append(one.contender(f"{count:,}", 1, operation, **given, **{field: amount}))
            yield slow_down(f"Ten times the {things}", *race(*pair, rounds=rounds, warm_up=0), 12)


def recovery(*_: object) -> Iterator[bool]:
    """A batch that saves has one chunk under way at a time, so it advances only when the lost one is done."""
    with site(1) as one:
        job = {"id": one.start("characterBatchStart", count=LIMITS.max_characters, save=True)}

        def done() -> int:
            return current(one.gm, job, "progress { done }")["progress"]["done"]

        wait_until(done)
        one.workers[0].kill()
        killed, before = time.perf_counter(), done()
        one.workers[0].start()
        wait_until(lambda: done() > before, interval=0.1)
        seconds = time.perf_counter() - killed
    verdict = "met" if seconds <= MOST_SECONDS_LOST else "MISSED"
    print(
        f"From kill -9 to progress on a new worker: {seconds:.1f} s; at most {MOST_SECONDS_LOST}: {verdict}"
    )
    yield seconds <= MOST_SECONDS_LOST


def memory(size: Size, _: int) -> Iterator[bool]:
    """The largest job of each kind that the default limits let in."""
    with site(1) as one:
        crowd = size(LIMITS.max_sheets)
        batch = one.run("characterBatchStart", count=crowd, shopping=True)
        gallery = one.run("characterBatchStart", count=size(1_800), shopping=True)
        made = generate(size(LIMITS.max_characters), SEED, shopping=True)
        roster = csv_header(TWO_D6, Language.ES) + csv_rows(made, Language.ES, TWO_D6_RULES)
        labelled = [{"label": "Ñ" * 200, "expression": "1d10000", "count": size(LIMITS.max_bulk_rows)}]
        most_dice = size(LIMITS.max_bulk_dice // LIMITS.max_dice)
        starts: dict[str, Callable[[], str]] = {
            "the most rolls": lambda: one.start(
                "bulkRollStart", expression="10d6", count=size(LIMITS.max_bulk_rolls)
            ),
            "the largest pool": lambda: one.start("bulkRollStart", expression="10000d6kh9", count=most_dice),
            "the most rows": lambda: one.start("bulkRollStart", rolls=labelled),
            "a batch": lambda: one.start(
                "characterBatchStart", count=size(LIMITS.max_batch_characters), shopping=True
            ),
            "a roster": lambda: (
                one.gm.http("POST", "/v1/rosters", content=roster).raise_for_status().json()["id"]
            ),
            "PDF sheets": lambda: one.start("sheetsStart", jobId=batch),
            "a ZIP of sheets": lambda: one.start("sheetsStart", jobId=batch, format="ZIP"),
            "PNG sheets": lambda: one.start("sheetsStart", jobId=gallery, format="PNG"),
        }
        for title, start in starts.items():
            with peak_of(one.workers[0]) as peak:
                id = one.wait(start())
            one.gm.do("jobDelete", jobId=id)
            met = peak[0] <= MOST_MEGABYTES * 10**6
            verdict = "met" if met else "MISSED"
            print(f"Peak memory for {title}: {peak[0] / 10**6:.0f} MB; at most {MOST_MEGABYTES}: {verdict}")
            yield met


@contextmanager
def peak_of(worker: Worker) -> Iterator[list[int]]:
    """The most that a worker and its turn hold between them: the turn's peak, and what only its parent has."""
    peak, done, parent = [0], threading.Event(), psutil.Process(worker.pid)

    def watch() -> None:
        while not done.wait(0.02):
            with suppress(psutil.Error, OSError, StopIteration):
                for turn in parent.children():
                    peak[0] = max(peak[0], _high_water(turn) + parent.memory_full_info().uss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
    if not peak[0]:
        raise SystemExit("The job ended before its memory could be measured. Use a larger scale.")


def _high_water(process: psutil.Process) -> int:
    """Linux keeps the peak, so none is missed between two looks."""
    if sys.platform != "linux":
        return process.memory_info().rss
    status = Path(f"/proc/{process.pid}/status").read_text(encoding="utf-8").splitlines()
    return 1024 * next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))


PARTS = {part.__name__: part for part in (rolls, workers, sheets, growth, recovery, memory)}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", help="All of them by default.")
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    sys.stdout.reconfigure(line_buffering=True)
    return exit_code(
        verdict
        for name in asked.parts or PARTS
        for verdict in PARTS[name](lambda full: max(1, round(full * asked.scale)), asked.rounds)
    )


if __name__ == "__main__":
    sys.exit(main())

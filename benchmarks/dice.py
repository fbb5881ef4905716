"""Rolling, against the `d20` package: python -m benchmarks.dice"""

import time
from collections.abc import Callable, Iterator

import d20

from benchmarks.measure import Contender, exit_code, race, speed_up
from tirada_rules import Roll, roll
from tirada_rules.dice import parse
from tirada_worker.bulk.counting import histogram, merged
from tirada_worker.bulk.rolling import BLOCK, roll_block

ROLLS = 5_000
BLOCKS = 100
# Our spelling, d20's, and how many times as fast the vectorised roller must be.
CASES = (("2d6+5", "2d6+5", 2_500), ("1d6!", "1d6e6", 500))


def one_by_one(name: str, roller: Callable[[str], d20.RollResult | Roll], text: str) -> Contender:
    def run() -> None:
        for _ in range(ROLLS):
            roller(text).total  # noqa: B018 (d20 adds up only when asked)

    return Contender(name, run, ROLLS)


def in_blocks(text: str) -> Contender:
    def run() -> None:
        expression = parse(text)
        merged(histogram(roll_block(expression, "benchmark", block, BLOCK)) for block in range(BLOCKS))

    return Contender("tirada", run, BLOCKS * BLOCK)


def verdicts() -> Iterator[bool]:
    for text, their_text, bulk_ratio in CASES:
        single, bulk, theirs = race(
            one_by_one("tirada", roll, text),
            in_blocks(text),
            one_by_one("d20", d20.roll, their_text),
            clock=time.process_time,
        )
        yield speed_up(f"roll({text!r}), secure dice", single, theirs, must_reach=3)
        yield speed_up(f"{text} in blocks, with its histogram", bulk, theirs, must_reach=bulk_ratio)


def main() -> int:
    return exit_code(verdicts())


if __name__ == "__main__":
    raise SystemExit(main())

"""Exact distributions in whole numbers, and the arithmetic on them. Each step is paid for before it runs.

A step of work is one multiplication and addition of small integers. Long integers cost more steps.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import comb
from typing import Any

from tirada_rules.dice.budget import Budget
from tirada_rules.dice.faults import division_by_zero, too_large
from tirada_rules.dice.tree import DIVISIONS, EXACT, OPERATIONS, NextOperand, overflows
from tirada_rules.refusals import ErrorCode, refused

Ways = dict[Any, int]
"""For each value that can come up, the number of ways in which it does. Inside a rounding, it may be a fraction."""

# Python refuses to print an integer of more than 4,300 digits. This leaves the games room to multiply.
_MOST_DIGITS = 3_600
_MOST_BITS = int(_MOST_DIGITS * 3.32)
_FRACTION_STEPS = 60
"""What it costs to work out a fraction and find it in a table."""


@dataclass(frozen=True, slots=True)
class Distribution:
    ways: Ways
    out_of: int
    """All the ways there are. Those of `ways` add up to less where explosions were not followed."""
    fractional: bool = False


def product_steps(bits: int, other_bits: int) -> int:
    """What it costs to multiply integers of these lengths and add the result to another."""
    return 2 + (bits + other_bits) // 250 + bits * other_bits // 50_000


def power_bits(base: int, exponent: int) -> int:
    """About the length of a power, without working it out. One too long to print is refused."""
    return printable((base**16).bit_length() * exponent // 16)


def printable(bits: int) -> int:
    if bits > _MOST_BITS:
        raise refused(
            ErrorCode.LIMIT_EXCEEDED,
            f"Las fracciones exactas de esta tirada pasarían de {_MOST_DIGITS} cifras. "
            "Usa menos dados, o simula la tirada en masa.",
            f"The exact fractions of this roll would run past {_MOST_DIGITS} digits. "
            "Use fewer dice, or simulate the roll in bulk.",
        )
    return bits


def combined(left: Distribution, step: NextOperand, right: Distribution, budget: Budget) -> Distribution:
    """One operation on two independent values. It is refused if any pair of them would be."""
    if step.operator in DIVISIONS and 0 in right.ways:
        raise division_by_zero(step.position)
    bits = left.out_of.bit_length(), right.out_of.bit_length()
    printable(sum(bits))
    pairs = len(left.ways) * len(right.ways)
    # Results that seldom coincide fill a large table, which is slower than adding to a small one.
    width = max(left.ways) - min(left.ways) + max(right.ways) - min(right.ways) + 1
    results = pairs if step.operator == "*" else min(pairs, width + len(left.ways))
    budget.spend_odds(pairs * product_steps(*bits) + 5 * results)
    fractional = step.operator == EXACT or left.fractional or right.fractional
    budget.spend_odds(pairs * _FRACTION_STEPS * fractional)
    operation = OPERATIONS[step.operator]
    ways: Ways = defaultdict(int)
    for b, b_ways in right.ways.items():
        for a, a_ways in left.ways.items():
            ways[operation(a, b)] += a_ways * b_ways
    if any(map(overflows, ways if fractional else (min(ways), max(ways)))):
        raise too_large(step.position)
    return Distribution(ways, left.out_of * right.out_of, fractional)


def mapped(
    of: Distribution, function: Callable[[Any], Any], budget: Budget, *, whole: bool = False
) -> Distribution:
    """A function of one value. `whole` says that it gives whole numbers, even of fractions."""
    budget.spend_odds(len(of.ways) * (_FRACTION_STEPS if of.fractional else 2))
    ways: Ways = defaultdict(int)
    for value, its_ways in of.ways.items():
        ways[function(value)] += its_ways
    return Distribution(ways, of.out_of, of.fractional and not whole)


def extreme(left: Distribution, right: Distribution, budget: Budget, *, highest: bool) -> Distribution:
    """The higher of two independent values, or the lower. It is at most a value where both of them are."""
    bits, fractional = (
        (left.out_of.bit_length(), right.out_of.bit_length()),
        left.fractional or right.fractional,
    )
    printable(sum(bits))
    sorting = 10 * _FRACTION_STEPS if fractional else 10
    budget.spend_odds((len(left.ways) + len(right.ways)) * (2 * product_steps(*bits) + sorting))
    ways: Ways = {}
    a = b = before = 0
    for value in sorted({*left.ways, *right.ways}, reverse=not highest):
        a, b = a + left.ways.get(value, 0), b + right.ways.get(value, 0)
        if a * b > before:
            ways[value], before = a * b - before, a * b
    return Distribution(ways, left.out_of * right.out_of, fractional)


def summed(die: Distribution, count: int, ceiling: int, out_of: int, budget: Budget) -> Ways:
    """The sums of `count` like dice up to `ceiling`, in ways out of `out_of`.

    Read a die as a polynomial f. Its power g = fⁿ satisfies f·g′ = n·f′·g, which gives each coefficient
    of g from the ones before it. Multiplying both sides by (1 − x)² cancels every run of equal faces, so
    a plain die needs three products whatever its sides.
    """
    low, high = min(die.ways), max(die.ways)
    budget.spend_odds(10 * (high - low))
    f = [die.ways.get(value, 0) for value in range(low, high + 1)]
    left = _differences(_differences(f))
    right = _differences(_differences([count * j * ways for j, ways in enumerate(f)]))
    factors = [(j, a, b) for j, (a, b) in enumerate(zip(left, right, strict=True)) if j and (a or b)]
    length = min(ceiling, high * count) - low * count + 1
    uses = sum([max(length - j, 0) for j, _, _ in factors]) + 3 * length
    budget.spend_odds(uses * (1 + product_steps(out_of.bit_length(), die.out_of.bit_length() + 30)))
    g = [f[0] ** count * out_of // die.out_of**count]
    for k in range(1, length):
        total = 0
        for j, a, b in factors:
            if j > k:
                break
            total += (b - a * (k - j)) * g[k - j]
        g.append(total // (k * f[0]))
    return {value: ways for value, ways in enumerate(g, low * count) if ways}


def _differences(coefficients: list[int]) -> list[int]:
    """A polynomial times (1 − x)."""
    return [b - a for a, b in zip([0, *coefficients], [*coefficients, 0], strict=True)]


def summed_places(
    scores: list[tuple[int, int]], count: int, kept: range, ceiling: int, budget: Budget
) -> Ways:
    """The sums up to `ceiling` of the dice at the places `kept`, once `count` like dice are put in order.

    `scores` has what each face is worth and its ways, in that order. Faces are dealt out one at a time,
    to any number of the dice that remain. Once the kept places are filled the other dice no longer
    matter, so dealing starts from the nearer end.
    """
    if count - kept.start < kept.stop:
        scores, kept = scores[::-1], range(count - kept.stop, count - kept.start)
    later = sum([ways for _, ways in scores])
    budget.spend_odds(_dealing_steps(scores, kept, ceiling, later.bit_length(), power_bits(later, count)))
    # By the number of places filled: the sums of the kept ones among them.
    dealt: list[Ways] = [defaultdict(int) for _ in range(kept.stop + 1)]
    dealt[0][0] = 1
    filled = [max(places - kept.start, 0) for places in range(kept.stop + 1)]
    for score, ways in scores:
        later -= ways
        for places in reversed(range(kept.stop)):
            if not (sums := dealt[places].items()):
                continue
            free = count - places
            # The ways to fill every kept place now: all there are, less those that fall short.
            enough = (ways + later) ** free - later**free
            for reached in range(places + 1, kept.stop + 1):
                if reached < kept.stop:
                    chosen = comb(free, reached - places) * ways ** (reached - places)
                    enough -= chosen * later ** (count - reached)
                else:
                    chosen = enough
                gain, into = score * (filled[reached] - filled[places]), dealt[reached]
                for total, total_ways in sums:
                    if (total := total + gain) <= ceiling:
                        into[total] += total_ways * chosen
    return {total: ways for total, ways in dealt[kept.stop].items() if ways}


def _dealing_steps(scores: list[tuple[int, int]], kept: range, ceiling: int, die_bits: int, bits: int) -> int:
    worths = [score for score, _ in scores]
    width = max(worths) - min(worths)
    steps = 0
    for places in range(kept.stop):
        # On average half of the faces have been dealt, so half of the sums have been reached.
        sums = min(max(places - kept.start, 0) * width // 2, abs(ceiling) + len(kept)) + 1
        each = product_steps(places * die_bits, bits - places * die_bits)
        steps += (kept.stop - places + 1) * (8 + product_steps(bits, bits // 2))
        steps += (kept.stop - places) * sums * max(each, 2)
    return steps * len(scores)

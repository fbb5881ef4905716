"""The exact odds of an expression: computed, never sampled."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, sqrt
from operator import neg
from types import MappingProxyType

from tirada_rules.dice.budget import Budget
from tirada_rules.dice.distribution import Distribution, combined, extreme, mapped
from tirada_rules.dice.pool_odds import pool_distribution
from tirada_rules.dice.reach import bounds, can_explode
from tirada_rules.dice.tree import (
    EXTREMES,
    ROUNDINGS,
    Chain,
    Expression,
    FunctionCall,
    Group,
    Negation,
    Node,
    Number,
    Pool,
    pools,
)

_TAIL = 10**10
"""An endless tail is cut where one roll in this many goes further."""


@dataclass(frozen=True, slots=True)
class Odds:
    """How likely each total of a roll is."""

    probabilities: Mapping[int, Fraction]
    """The probability of each total that can come up, by rising total."""
    remainder: Fraction
    """What `probabilities` leaves out: 0 unless dice explode, and then below 1e-9."""
    mean: float
    standard_deviation: float
    minimum: int | None
    """No total is lower. None where explosions leave no bound."""
    maximum: int | None
    """No total is higher. None where explosions leave no bound."""

    def at_least(self, total: int) -> Fraction:
        """The chance of reaching a total. It is 0 for one that lies deep within the remainder."""
        if self.minimum is not None and total <= self.minimum:
            return Fraction(1)
        reaching = [chance for value, chance in self.probabilities.items() if value >= total]
        # Over one denominator: adding fractions one by one would reduce every partial sum.
        common = lcm(*[chance.denominator for chance in reaching])
        listed = Fraction(sum([c.numerator * (common // c.denominator) for c in reaching]), common)
        remainder_is_above = self.minimum is not None and self.maximum is None
        return listed + self.remainder if reaching and remainder_is_above else listed


def odds_of(expression: Expression, budget: Budget | None = None) -> Odds:
    """Work out the odds. A roll that could divide by zero or overflow has none, and is refused."""
    budget = Budget() if budget is None else budget
    distribution = _distribution(expression.root, budget)
    out_of = distribution.out_of
    budget.spend_odds(len(distribution.ways) * (10 + out_of.bit_length() // 100))
    outcomes = sorted(distribution.ways.items())
    mean, deviation = _moments(outcomes)
    minimum: int | None = outcomes[0][0]
    maximum: int | None = outcomes[-1][0]
    if any(can_explode(pool) and not pool.success for pool in pools(expression.root)):
        minimum, maximum = bounds(expression)
    if minimum is None:
        outcomes = _without_tail(outcomes, out_of)
    if maximum is None:
        outcomes = _without_tail(outcomes[::-1], out_of)[::-1]
    budget.spend_odds(len(outcomes) * _fraction_steps(out_of.bit_length()))
    probabilities = MappingProxyType({total: Fraction(ways, out_of) for total, ways in outcomes})
    remainder = Fraction(out_of - sum([ways for _, ways in outcomes]), out_of)
    return Odds(probabilities, remainder, mean, deviation, minimum, maximum)


def _distribution(node: Node, budget: Budget) -> Distribution:
    match node:
        case Pool():
            return pool_distribution(node, budget)
        case Number(value):
            return Distribution({value: 1}, 1)
        case Group(inner):
            return _distribution(inner, budget)
        case Negation(inner):
            return mapped(_distribution(inner, budget), neg, budget)
        case FunctionCall(function, (first, *others)) if function in EXTREMES:
            distribution = _distribution(first, budget)
            for other in others:
                distribution = extreme(
                    distribution, _distribution(other, budget), budget, highest=function == "max"
                )
            return distribution
        case FunctionCall(function, arguments):
            inner_values = _distribution(arguments[0], budget)
            return mapped(
                inner_values, lambda value: node.applied([value]), budget, whole=function in ROUNDINGS
            )
        case Chain(first, steps):
            distribution = _distribution(first, budget)
            for step in steps:
                distribution = combined(distribution, step, _distribution(step.operand, budget), budget)
            return distribution


def _moments(outcomes: list[tuple[int, int]]) -> tuple[float, float]:
    """The mean and the standard deviation, in whole numbers until the last division."""
    mass = first = second = 0
    for total, ways in outcomes:
        mass += ways
        first += total * ways
        second += total * total * ways
    return first / mass, sqrt((second * mass - first * first) / (mass * mass))


def _without_tail(outcomes: list[tuple[int, int]], out_of: int) -> list[tuple[int, int]]:
    """Drop the first outcomes, as many as are negligible together."""
    spare, start = out_of // _TAIL, 0
    while (spare := spare - outcomes[start][1]) >= 0:
        start += 1
    return outcomes[start:]


def _fraction_steps(bits: int) -> int:
    """What it costs to reduce one fraction, print it and send it."""
    return 300 + bits // 12 + bits * bits // 20_000

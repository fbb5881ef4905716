"""Exact fractions by the thousand, for what lies inside `floor`, `ceil` and `round`."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tirada_rules.dice.faults import division_by_zero
from tirada_rules.dice.tree import DIVISIONS, EXACT, OPERATIONS, NextOperand

Ratios = tuple[NDArray[np.int64], NDArray[np.int64]]
"""Numerators, and positive denominators, in lowest terms. Each has 32 bits, so no product wraps around."""


def combined(left: Ratios, step: NextOperand, right: Ratios) -> Ratios:
    (a, b), (c, d) = left, right
    if step.operator in DIVISIONS and not c.all():
        raise division_by_zero(step.position)
    if step.operator == "*":
        top, bottom = a * c, b * d
    elif step.operator == EXACT:
        top, bottom = a * d * np.sign(c), b * np.abs(c)
    elif step.operator in DIVISIONS:
        top, bottom = (a * d) // (b * c), np.ones(1, dtype=np.int64)
    else:
        top, bottom = OPERATIONS[step.operator](a * d, c * b), b * d
    common = np.gcd(top, bottom)
    return top // common, bottom // common


def applied(function: str, arguments: Iterator[Ratios]) -> Ratios:
    """`abs`, `min` or `max`. The arguments come one at a time, so that a hundred take no more memory than two."""
    a, b = next(arguments)
    for c, d in arguments:
        stays = a * d >= c * b if function == "max" else a * d <= c * b
        a, b = np.where(stays, a, c), np.where(stays, b, d)
    return np.abs(a) if function == "abs" else a, b

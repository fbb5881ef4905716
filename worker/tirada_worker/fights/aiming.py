"""Choosing a target in many fights at once.

Each function takes the health of one side, with a row for each fighter and a column for each fight. For each fight it
gives the rank of one living fighter, or 0 where all are dead. Ranks count from the last row, which is 1.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tirada_service.games.two_d6.lineups import Targeting
from tirada_worker.bulk.keystream import Integers, Keystream

Marks = NDArray[np.bool_]

_LOTS = 2**13


def _first(health: Integers, _: Keystream) -> Integers:
    return _topmost(health > 0)


def _weakest(health: Integers, _: Keystream) -> Integers:
    less_one = (health - 1).view(f"u{health.itemsize}")  # The dead wrap around, to above all the living.
    return _topmost((less_one == less_one.min(axis=0)) & (health > 0))


def _random(health: Integers, dice: Keystream) -> Integers:
    counts = (health > 0).view(np.int8)
    for row in range(1, len(counts)):  # `cumsum` would go a column at a time.
        counts[row] += counts[row - 1]
    chosen = _below(counts[-1] | (counts[-1] == 0), dice).astype(np.int8)
    from_there_on: Integers = (counts > chosen).view(np.int8).sum(axis=0, dtype=np.int8)
    return from_there_on


AIM: dict[Targeting, Callable[[Integers, Keystream], Integers]] = {
    Targeting.FIRST: _first,
    Targeting.WEAKEST: _weakest,
    Targeting.RANDOM: _random,
}


@cache
def ranks_of(rows: int) -> Integers:
    """As a column."""
    return np.arange(rows, 0, -1, dtype=np.int8)[:, np.newaxis]


def _topmost(marks: Marks) -> Integers:
    """The rank of the first mark of each column. `argmax` would go a column at a time, dozens of times slower."""
    topmost: Integers = (marks.view(np.int8) * ranks_of(len(marks))).max(axis=0)
    return topmost


def _below(bounds: Integers, dice: Keystream) -> Integers:
    """A fair number from 0 up to each bound. The lots that would favour the low ones are drawn again."""
    whole, drawn = np.divmod(dice.faces(range(_LOTS), bounds.size), bounds)
    if (spare := np.flatnonzero((whole + 1) * bounds > _LOTS)).size:
        drawn[spare] = _below(bounds[spare], dice)
    return drawn

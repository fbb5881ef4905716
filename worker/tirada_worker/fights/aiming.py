"""Choosing a target in many fights at once.

Each function takes the health of one side, with a row for each fighter and a column for each fight. It marks
one living fighter in each column, or none where all are dead.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from tirada_service.games.two_d6.lineups import Targeting
from tirada_worker.bulk.keystream import Integers, Keystream

Marks = NDArray[np.bool_]

_LOTS = 2**13


def _first(health: Integers, _: Keystream) -> Marks:
    return _topmost(health > 0)


def _weakest(health: Integers, _: Keystream) -> Marks:
    less_one = (health - 1).view(f"u{health.itemsize}")  # The dead wrap around, to above all the living.
    return _topmost((less_one == less_one.min(axis=0)) & (health > 0))


def _random(health: Integers, dice: Keystream) -> Marks:
    living = health > 0
    counts = living.view(np.int8).copy()
    for row in range(1, len(counts)):  # `cumsum` would go a column at a time.
        counts[row] += counts[row - 1]
    chosen = _below(np.maximum(counts[-1], 1), dice).astype(np.int8)
    marks: Marks = living & (counts == chosen + 1)
    return marks


AIM: dict[Targeting, Callable[[Integers, Keystream], Marks]] = {
    Targeting.FIRST: _first,
    Targeting.WEAKEST: _weakest,
    Targeting.RANDOM: _random,
}


def _topmost(marks: Marks) -> Marks:
    """Only the first mark of each column. `argmax` would go a column at a time, dozens of times slower."""
    ranks = marks.view(np.int8) * np.arange(len(marks), 0, -1, dtype=np.int8)[:, np.newaxis]
    topmost: Marks = marks & (ranks == ranks.max(axis=0))
    return topmost


def _below(bounds: Integers, dice: Keystream) -> Integers:
    """A fair number from 0 up to each bound. The lots that would favour the low ones are drawn again."""
    whole, drawn = np.divmod(dice.faces(range(_LOTS), bounds.size), bounds)
    if (spare := np.flatnonzero((whole + 1) * bounds > _LOTS)).size:
        drawn[spare] = _below(bounds[spare], dice)
    return drawn

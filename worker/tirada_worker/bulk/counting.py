"""How often each total came up."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tirada_worker.bulk.keystream import Integers

_FEW_TOTALS = 24
"""With fewer, a pass over narrow integers for each is quicker than widening them all to index a table."""


@dataclass(frozen=True, slots=True, eq=False)
class Histogram:
    totals: NDArray[np.int64]
    """The totals that came up, rising."""
    counts: NDArray[np.int64]
    """How many times each one did."""

    def as_dict(self) -> dict[int, int]:
        return dict(zip(self.totals.tolist(), self.counts.tolist(), strict=True))


def histogram(totals: Integers) -> Histogram:
    """Count at least one total. Memory grows with their number, however far apart they lie."""
    low, high = int(totals.min()), int(totals.max())
    if high - low > 4 * totals.size:
        return Histogram(*np.unique(totals.astype(np.int64), return_counts=True))
    if high - low < _FEW_TOTALS:
        counts = np.array([np.count_nonzero(totals == total) for total in range(low, high + 1)])
    else:
        counts = np.bincount(np.subtract(totals, low, dtype=np.intp))
    seen = np.flatnonzero(counts)
    return Histogram(seen + low, counts[seen])


def merged(histograms: Iterable[Histogram]) -> Histogram:
    """One or more histograms added together."""
    parts = list(histograms)
    totals, places = np.unique(np.concatenate([part.totals for part in parts]), return_inverse=True)
    counts = np.zeros(totals.size, dtype=np.int64)
    np.add.at(counts, places, np.concatenate([part.counts for part in parts]))
    return Histogram(totals, counts)

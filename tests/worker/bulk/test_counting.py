from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tirada_worker.bulk.counting import histogram, merged
from tirada_worker.bulk.rolling import narrowest

totals = st.one_of(
    st.lists(st.integers(low, high), min_size=1, max_size=40)
    for low, high in [(0, 9), (-5, 5), (-127, 127), (10**9, 10**9 + 9), (-(2**31), 2**31)]
)


@given(st.lists(totals, min_size=1, max_size=4))
def test_histograms_count_each_total_in_rising_order_however_wide_the_range(blocks):
    parts = [histogram(np.array(block, dtype=narrowest(max(map(abs, block))))) for block in blocks]
    assert list(parts[0].as_dict().items()) == sorted(Counter(blocks[0]).items())
    everything = Counter(total for block in blocks for total in block)
    assert list(merged(parts).as_dict().items()) == sorted(everything.items())

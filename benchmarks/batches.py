"""How long 50,000 characters who shop take on one worker, beside 1.0: python -m benchmarks.batches [COUNT]"""

import sys
from collections.abc import Iterator

from benchmarks.jobs import SEED, Site, peak_of, site
from benchmarks.measure import exit_code, race, slow_down
from tests.support.processes.first_release import first_release


def verdicts(size: str = "50000") -> Iterator[bool]:
    order = {"count": int(size), "seed": SEED, "shopping": True}
    title = f"{order['count']:,} characters who shop"

    def peak(of: Site) -> int:
        with peak_of(of.workers[0]) as most:
            of.run("characterBatchStart", **order)
        return most[0]

    with first_release() as (_, python), site(1) as today, site(1, str(python)) as first:
        sites = {"this release": today, "1.0": first}
        contenders = (each.contender(name, 1, "characterBatchStart", **order) for name, each in sites.items())
        ours, earlier = race(*contenders, rounds=3, warm_up=0)
        yield slow_down(title, ours, earlier, 0.5)
        now, before = map(peak, sites.values())
        met = now <= before
        peaks = f"{now / 10**6:.0f} MB, 1.0 {before / 10**6:.0f} MB: {now / before:.2f} times"
        print(f"Peak memory: {peaks}; at most 1: {'met' if met else 'MISSED'}")
        yield met


if __name__ == "__main__":
    sys.exit(exit_code(verdicts(*sys.argv[1:])))

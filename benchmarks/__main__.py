"""Every benchmark, or those named: python -m benchmarks [NAME...]

The names are: dice odds jobs fights api accounts replicas encounters history scale feed fairness
One part of the jobs is named as in jobs:rolls.

It exits with 1 if a figure that must be reached was not. Run it on a machine that is doing nothing else.
"""

import subprocess
import sys

ALL = (
    "dice",
    "odds",
    "jobs",
    "fights",
    "api",
    "accounts",
    "replicas",
    "encounters",
    "history",
    "scale",
    "feed",
    "fairness",
)

if not {name.partition(":")[0] for name in sys.argv[1:]} <= set(ALL):
    sys.exit(__doc__)
statuses = []
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    command = [sys.executable, "-m", *f"benchmarks.{name}".split(":")]
    statuses.append(subprocess.run(command, check=False).returncode)
sys.exit(int(any(statuses)))

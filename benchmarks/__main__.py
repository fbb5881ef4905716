"""Every benchmark, or those named: python -m benchmarks [NAME...]

The names are: dice odds jobs fights api replicas encounters scale feed fairness

It exits with 1 if a figure that must be reached was not. Run it on a machine that is doing nothing else.
"""

import subprocess
import sys

ALL = ("dice", "odds", "jobs", "fights", "api", "replicas", "encounters", "scale", "feed", "fairness")

if not set(sys.argv[1:]) <= set(ALL):
    sys.exit(__doc__)
statuses = []
for name in sys.argv[1:] or ALL:
    print(f"\n== {name}", flush=True)
    statuses.append(subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode)
sys.exit(int(any(statuses)))

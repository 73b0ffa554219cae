"""Times pairings and verification on the GPU, as `pairwarp bench` does.

It prints a line of JSON for each size as it goes, so that a crash or a hang loses only the rest.
"""

import argparse
import json
import math
import sys

from pairwarp._cli.commands.bench.series import Series, sweep
from pairwarp._cli.commands.bench.workloads import SIGNATURE_CURVE, Place


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workloads", nargs="+", default=["pairing", "verify-min-pk"])
    parser.add_argument("--layouts", nargs="+", required=True)
    parser.add_argument("--sizes", nargs="+", type=int, required=True)
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=math.inf)
    arguments = parser.parse_args()

    every = [
        Series(workload, SIGNATURE_CURVE, Place("cuda", layout))
        for workload in arguments.workloads
        for layout in arguments.layouts
    ]
    failed = False
    for record in sweep(every, arguments.sizes, arguments.runs, arguments.seconds):
        print(json.dumps(record), flush=True)
        failed |= "error" in record
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

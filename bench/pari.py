"""Times the reduced Tate pairing of pairwarp.reference against PARI/GP's, in turn.

It needs `gp` (Debian's pari-gp). Times are CPU time, and each ratio is the median over pairs of
runs. The exit status is 1 if PARI/GP is the faster on some curve.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import time
from typing import Any

from pairwarp import reference

# elltatepairing leaves out the final exponentiation. To be fair to PARI/GP, the easy part goes
# through Frobenius maps that are prepared beforehand, as is the curve.
SET_UP = r"""
X = ffgen(Mod(1, {p}) * Polrev({F}, 'x), 'X);
E = ellinit([{a}, {b}], X);
P = {P} * X^0;
Q = [subst(Polrev(c, 'x), 'x, X) * X^0 | c <- {Q}];
easy = Vecrev((x^{k} - 1) / polcyclo({k}));
maps = vector(#easy, i, if (i > 1 && easy[i], fffrobenius(X, i - 1)));
hard = polcyclo({k}, {p}) / {r};
image(f, i) = if (i > 1, ffmap(maps[i], f), f);
part(f, s) = prod(i = 1, #easy, if (sign(easy[i]) == s, image(f, i)^abs(easy[i]), 1));
run() = my(t0 = getabstime(), f = elltatepairing(E, P, Q, {r}), t1 = getabstime()); \
  f = (part(f, 1) / part(f, -1))^hard; \
  print([t1 - t0, getabstime() - t0, Vecrev(f.pol, {k})]);
"""


class Gp:
    """One gp process, which waits while pairwarp runs."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        if process.stdin is None or process.stdout is None:
            raise ValueError("gp must be started with pipes")
        self._input, self._output = process.stdin, process.stdout

    def send(self, code: str) -> None:
        print(code, file=self._input, flush=True)

    def run(self) -> Any:
        """The milliseconds of the Miller loop and of the whole pairing, and its value."""
        self.send("run();")
        line = self._output.readline()
        if not line.startswith("["):
            sys.exit(f"gp failed: {line}")
        return json.loads(line)


def compare(gp: Gp, name: str, runs: int) -> list[float]:
    """Medians: our time, PARI/GP's, the share of that in elltatepairing, and the ratio."""
    curve = reference.curve(name)
    P, Q = curve.g1, curve.g2
    gp.send(SET_UP.format(**curve.parameters, P=P, Q=Q))
    samples = []
    for _ in range(runs + 1):
        start = time.process_time()
        value = curve.pairing(P, Q, "tate")
        ours = 1000 * (time.process_time() - start)
        loop, theirs, their_value = gp.run()
        if value != their_value:
            sys.exit(f"{name}: the two pairings differ")
        samples.append((ours, theirs, loop, theirs / ours))
    return [statistics.median(column) for column in zip(*samples[1:], strict=True)]


def main() -> int:
    names = [name for name in reference.curve_names() if name.startswith("E")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", default=names, help="default: E9 to E27")
    parser.add_argument("--runs", type=int, default=7, help="pairs of runs, after one to warm up")
    arguments = parser.parse_args()
    if not set(arguments.curves) <= set(names) or arguments.runs < 1:
        parser.error(f"the curves are {', '.join(names)}, and --runs is 1 or more")
    if shutil.which("gp") is None:
        parser.error("gp was not found: install PARI/GP (pari-gp on Debian and Ubuntu)")

    print("| curve | pairwarp, ms | PARI/GP, ms | of which `elltatepairing` | ratio |")
    print("| --- | --- | --- | --- | --- |")
    ratios = []
    with subprocess.Popen(
        ["gp", "-q", "-f", "-s", "256M", "-D", "nbthreads=1"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        for name in arguments.curves:
            ours, theirs, loop, ratio = compare(Gp(process), name, arguments.runs)
            print(f"| {name} | {ours:.0f} | {theirs:.0f} | {loop:.0f} | {ratio:.1f} |", flush=True)
            ratios.append(ratio)
    return 0 if min(ratios) > 1 else 1


if __name__ == "__main__":
    sys.exit(main())

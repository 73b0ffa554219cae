"""python -m bench.chains [registrations] [batcher] [blocks]. It needs blspy, to sign."""

import argparse

import pairwarp

from . import batcher, blocks, registrations


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all three")
    parser.add_argument("--device", default="cpu", help="a CPU path (default: the fastest)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--validators", type=int, default=10**6, help="at least 262,144")
    options = parser.parse_args()

    verifier = pairwarp.Verifier("ethereum", device=options.device, threads=1)
    parts = {
        "blocks": lambda: blocks.measure(verifier, options.validators),
        "registrations": lambda: registrations.measure(verifier, options.device, options.rounds),
        "batcher": lambda: batcher.measure(verifier, options.rounds),
    }
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part is called {unknown.pop()}")
    for name in options.parts or parts:
        print(f"\n{name}, in CPU time on one core")
        parts[name]()


if __name__ == "__main__":
    main()

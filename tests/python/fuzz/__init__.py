"""Fuzzers for our parsers and readers. Each has an oracle, so that it sees more than crashes.

`make test` gives each the same few inputs on every run. `make fuzz` gives each new ones, for
PAIRWARP_FUZZ_SECONDS. A finding belongs among the ordinary tests of its parser.
"""

import os
import time

from harness import needs

hypothesis = needs("hypothesis")
st = needs("hypothesis.strategies")

SECONDS = float(os.environ.get("PAIRWARP_FUZZ_SECONDS", 0))


def fuzzer(target):
    """Makes a test of `target(draw)`, which takes its input from Hypothesis's strategies."""

    @hypothesis.settings(
        max_examples=100 if SECONDS else 30,
        derandomize=not SECONDS,
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.data())
    def one_round(data):
        target(data.draw)

    def test():
        deadline = time.monotonic() + SECONDS
        one_round()
        while time.monotonic() < deadline:
            one_round()

    return test


def damaged(draw, data, tokens=(b"\0", b"\xff")):
    """`data` after a few cuts, insertions, repeats and flipped bits."""
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 32, len(data)]))
        match draw(st.sampled_from(["flip", "token", "token", "bytes", "repeat"])):
            case "flip" if start < len(data):
                data[start] ^= 1 << draw(st.integers(0, 7))
            case "token":
                data[start:end] = draw(st.sampled_from(tokens))
            case "bytes":
                data[start:end] = draw(st.binary(max_size=4))
            case _:
                data[start:end] *= 2
    return bytes(data)

"""Times a full GPU that does nothing but Montgomery products. Prints a line of JSON a curve."""

import argparse
import json
import random
import statistics
import time
from ctypes import c_uint32
from pathlib import Path

from .. import ROOT, fat_binary, module_name
from .driver import MAX_THREADS_PER_MULTIPROCESSOR, MULTIPROCESSOR_COUNT, Gpu

DISTINCT_INTEGERS = 61  # a prime, so that no lane always has the same one
LEAST_SECONDS = 0.1  # against which a launch's own cost is nothing
RUNS = 3


def modulus(curve: str) -> int:
    vectors = ROOT / "tests" / "vectors" / "curves" / "engine" / f"{curve}.json"
    return int(json.loads(vectors.read_text())["p"], 16)


def measure(gpu: Gpu, build: Path, curve: str) -> dict[str, object]:
    """The chains grow until a launch is long enough. Every result is compared with Python's."""
    p = modulus(curve)
    width = 4 * -(-p.bit_length() // 32)
    threads = gpu.attribute(MULTIPROCESSOR_COUNT) * gpu.attribute(MAX_THREADS_PER_MULTIPROCESSOR)
    generator = random.Random(0)
    integers = [generator.randrange(2, p) for _ in range(DISTINCT_INTEGERS)]

    def powers(exponent: int) -> bytes:
        period = b"".join(pow(x, exponent, p).to_bytes(width, "little") for x in integers)
        return (period * (threads // DISTINCT_INTEGERS + 1))[: threads * width]

    module = "field_products"
    chain = gpu.load(fat_binary(build, curve, module), f"{module_name(curve, module)}_chain")
    source, destination = gpu.upload(powers(1)), gpu.upload(powers(0))

    def seconds_for(products: int) -> float:
        start = time.perf_counter()
        gpu.run(chain, threads, destination, source, c_uint32(products))
        seconds = time.perf_counter() - start
        if gpu.download(destination, threads * width) != powers(1 + products):
            raise ArithmeticError(f"the GPU's products on {curve} are wrong")
        return seconds

    seconds_for(1)  # the first launch may load the kernel
    products = 4
    while seconds_for(products) < LEAST_SECONDS:
        products *= 4
    # Each chain has its own length, so that no run can pass on the results of the last.
    rates = [threads * length / seconds_for(length) for length in range(products, products + RUNS)]
    return {
        "curve": curve,
        "threads": threads,
        "products_a_thread": products,
        "products_a_second": statistics.median(rates),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("curves", nargs="+")
    arguments = parser.parse_args()
    gpu = Gpu()
    for curve in arguments.curves:
        print(json.dumps(measure(gpu, arguments.build, curve)), flush=True)


if __name__ == "__main__":
    main()

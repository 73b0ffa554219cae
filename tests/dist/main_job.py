"""What a new user does first. test_distributions.py runs this where only pairwarp is installed."""

import importlib.metadata
import json
import subprocess
import sys
from pathlib import Path

import pairwarp

assert Path(pairwarp.__file__).is_relative_to(sys.prefix)
assert pairwarp.__version__ == importlib.metadata.version("pairwarp")


def command(*arguments):
    program = Path(sys.executable).with_name("pairwarp")
    run = subprocess.run([program, *arguments, "--json"], stdout=subprocess.PIPE, text=True)
    return run.returncode, json.loads(run.stdout)


_, devices = command("devices")
gpus = {device["id"]: device for device in devices if not device["id"].startswith("cpu")}
assert not any(gpu["usable"] for gpu in gpus.values()), gpus
# A build that lacked the backend would give another reason.
assert "libcuda.so.1" in gpus["cuda"]["reason"], gpus
assert "libOpenCL.so.1" in gpus["opencl"]["reason"], gpus

_, sample = command("sample", "300", "--scheme=ethereum", "--bad=3", "-o", "sample.csv")
status, verdict = command("verify", "sample.csv", "--scheme=ethereum")
assert (status, verdict["rows"], verdict["valid"]) == (1, 300, 297), verdict
assert [row["row"] for row in verdict["invalid"]] == sample["bad"]

# With one thread, "auto" looks for a GPU at this size.
pubkeys, messages, signatures = pairwarp.testing.sample(1100, "min-sig-basic")
messages[7, 0] ^= 1
result = pairwarp.Verifier("min-sig-basic", threads=1).verify(pubkeys, messages, signatures)
assert result.invalid_indices.tolist() == [7]

engine = pairwarp.Engine("bls12-381")
values = engine.pairing(engine.g1_mul([2, 3, 5]), engine.g2_mul([3, 2, 1]))
assert values[0].tolist() == values[1].tolist() != values[2].tolist()

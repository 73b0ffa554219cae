"""The places where work can run, as test parameters."""

from dataclasses import dataclass
from functools import cache
from platform import machine

import pairwarp
import pytest

from . import cannot_test
from .curves import NAMES

LAYOUTS = ("thread", "shared", "tile", "warp")
MAIN_CURVES = ("bls12-381", "bn254")


@cache
def found():
    return {device.id: device for device in pairwarp.devices()}


def emulated():
    return "cuda:0" in found() and "emulat" in found()["cuda:0"].name.lower()


def needs_emulator():
    if not emulated():
        cannot_test("this needs the CUDA emulator on LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Backend:
    device: str
    layout: str = "auto"
    curves: tuple = NAMES  # those that it is tested on

    def __str__(self):
        return self.device if self.layout == "auto" else f"{self.device}-{self.layout}"

    @property
    def slow(self):
        return self.device.startswith("cuda") and emulated()

    @property
    def options(self):
        return {"device": self.device, "layout": self.layout}

    def why_unusable(self):
        device = found().get(self.device) or found().get(self.device.partition(":")[0])
        if device is None:
            return "it is not in this build or on this machine"
        return None if device.usable else device.reason

    def verifier(self, scheme, **options):
        return pairwarp.Verifier(scheme, **self.options, **options)

    def engine(self, curve, **options):
        return pairwarp.Engine(curve, **self.options, **options)

    def share(self, cases, most):
        """All of `cases`, or under the emulator an even spread of at most `most`."""
        return cases[:: -(-len(cases) // most)] if self.slow else cases


# Fastest first. Those of the other family of CPUs are left to `make other-cpus`.
PATHS = (
    ("arm64", "neon") if machine() in ("aarch64", "arm64") else ("ifma", "avx512", "avx2", "adx")
)
CPUS = [Backend(f"cpu:{path}") for path in (*PATHS, "portable")]
MODELLED = ("cpu:ifma", "cpu:avx512")  # the checked package runs these on any CPU
GPUS = [Backend("cuda:0", layout) for layout in LAYOUTS]
CUDA = Backend("cuda:0", "thread")

# PoCL takes half a minute to build each program, and there is one for each curve and layout.
OPENCL = Backend("opencl:0", "thread")
OPENCL_LAYOUTS = [
    Backend("opencl:0", "warp", MAIN_CURVES),
    Backend("opencl:0", "tile", ("bn254",)),
    Backend("opencl:0", "shared", ("bls12-381",)),
]

# Under `--dist loadgroup` one worker gets all of these tests, so each program is built once.
uses_opencl = pytest.mark.xdist_group("opencl")


def on(backends):
    cases = [
        pytest.param(backend, marks=[uses_opencl] if backend.device == OPENCL.device else [])
        for backend in backends
    ]
    return pytest.mark.parametrize("backend", cases, ids=str, indirect=True)


on_every_cpu = on(CPUS)
on_every_device = on([*CPUS, CUDA, OPENCL])  # for work with no pairing in it
on_every_backend = on([*CPUS, *GPUS, OPENCL, *OPENCL_LAYOUTS])
on_both_curves = pytest.mark.parametrize("name", MAIN_CURVES)

"""Sharing a process, or a GPU, with others: forked children, CUDA libraries and a display."""

import ctypes
import os
import signal
import sys

import pairwarp
import pytest
from harness import as_list
from harness.backends import CUDA, OPENCL, on
from harness.command import in_new_process, with_emulator
from harness.curves import load
from harness.signatures import ETHEREUM

BATCH = ETHEREUM.named("valid, 32", "negated")


def fork_after_use(device):
    on_cpu = pairwarp.Verifier("ethereum", device="cpu")
    on_gpu = pairwarp.Verifier("ethereum", device=device, layout="thread")
    BATCH.check(on_cpu)
    BATCH.check(on_gpu)

    if (child := os.fork()) == 0:
        signal.alarm(300)  # ends a child that hangs
        with pytest.raises(pairwarp.DeviceError, match="spawn"):
            BATCH.check(on_gpu)
        with pytest.raises(pairwarp.DeviceError, match="spawn"):
            pairwarp.Verifier("ethereum", device=device)
        BATCH.check(on_cpu)
        BATCH.check(pairwarp.Verifier("ethereum"))
        del on_cpu, on_gpu
        sys.exit(0)  # unlike os._exit, this runs every library's exit handlers

    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 0
    BATCH.check(on_gpu)


@on([CUDA, OPENCL])
def test_a_forked_child_has_the_cpu_and_is_told_to_spawn_for_the_gpu(backend):
    in_new_process(fork_after_use, backend.device)


class Driver:
    """The emulator, as another library in the process would call it."""

    def __init__(self):
        self.library = ctypes.CDLL("libcuda.so.1")
        self.library.pairwarp_emulator_count.restype = ctypes.c_int64
        self.call("cuInit", 0)

    def call(self, name, *arguments):
        assert getattr(self.library, name)(*arguments) == 0, name

    def get(self, name, *arguments):
        """Calls a function whose first parameter takes its result."""
        result = ctypes.c_void_p()
        self.call(name, ctypes.byref(result), *arguments)
        return result

    def current_context(self):
        return self.get("cuCtxGetCurrent").value

    def count(self, name, kernels=None):
        return self.library.pairwarp_emulator_count(name.encode(), kernels and kernels.encode())


def work_beside_another_library():
    driver, note = Driver(), b"the other library's data"
    for device in (None, 0, 1):  # the caller has no context, the one that we use, or another
        if device is not None:
            driver.call("cuCtxSetCurrent", driver.get("cuDevicePrimaryCtxRetain", device))
            memory = driver.get("cuMemAlloc_v2", ctypes.c_size_t(len(note)))
            driver.call("cuMemcpyHtoD_v2", memory, note, ctypes.c_size_t(len(note)))
        before = driver.current_context(), driver.count("context_references")

        engine = CUDA.engine("bn254")
        assert (driver.current_context(), driver.count("context_references") - 1) == before
        engine.g1_mul([1])
        assert driver.current_context() == before[0]
        del engine
        assert driver.count("context_references") - 1 == before[1]  # the process keeps it
        pairwarp.release_devices()
        assert (driver.current_context(), driver.count("context_references")) == before

        if device is not None:
            copy = ctypes.create_string_buffer(len(note))
            driver.call("cuMemcpyDtoH_v2", copy, memory, ctypes.c_size_t(len(note)))
            assert copy.raw == note


def test_the_callers_cuda_context_stays_current_and_keeps_its_memory():
    with_emulator(work_beside_another_library, devices="2")


def call_in_a_loop():
    driver = Driver()
    for is_first in (True, False, False):
        driver.library.pairwarp_emulator_reset_counters()
        assert pairwarp.evm.pairing_check(
            [bytes(192)], curve="bn254", device="cuda", layout="thread"
        )
        assert (driver.count("allocations") > 0) == is_first
        driver.library.pairwarp_emulator_set(b"fail_call", b"cuModuleLoadData")
    pairwarp.release_devices()
    assert driver.count("live_bytes") == driver.count("context_references") == 0


def test_calls_with_no_object_keep_their_gpu_until_it_is_released():
    with_emulator(call_in_a_loop)


def print_the_longest_miller_loop():
    curve = load("bn254")
    g1, g2 = curve.known_pairs("evm")
    rows = 600
    product = CUDA.engine("bn254").multi_pairing(g1[0], g2[:1] * rows, validate=False)
    assert as_list(product) == [curve.encode_gt(curve.gt_power(curve.default_values[0], rows))]
    print(Driver().count("longest_warp", "*miller_loop"))


def test_launches_are_shorter_under_a_watchdog():
    free, watched = (
        int(with_emulator(print_the_longest_miller_loop, multiprocessors="1", watchdog=setting))
        for setting in "01"
    )
    assert 0 < watched < 0.75 * free

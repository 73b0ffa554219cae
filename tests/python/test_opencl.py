"""What only OpenCL has: a cache of built programs, devices that are CPUs, and a loader."""

import os
import shutil
import sys
from pathlib import Path

import pairwarp
import pytest
from harness import as_list, cannot_test
from harness.backends import OPENCL, on
from harness.command import in_new_process, pairwarp_command
from harness.curves import load

on_opencl = on([OPENCL])
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="steers Linux's loaders")


def pair_on_opencl():
    curve = load("bn254")
    values = OPENCL.engine("bn254").pairing(*curve.known_pairs("evm"))
    assert as_list(values) == list(map(curve.encode_gt, curve.default_values))


def cached_after_a_run(cache_home):
    """Pairs in a new process. Returns the one cached file, and what changes if it is replaced."""
    in_new_process(pair_on_opencl, XDG_CACHE_HOME=str(cache_home))
    (file,) = (cache_home / "pairwarp").iterdir()
    return file, (file.stat().st_ino, file.stat().st_mtime_ns)


@on_opencl
def test_a_program_is_built_once_and_again_if_its_file_is_damaged(backend, tmp_path):
    file, version = cached_after_a_run(tmp_path)
    assert file.name.startswith("opencl-bn254-thread-")
    assert cached_after_a_run(tmp_path) == (file, version)

    whole = file.read_bytes()
    middle = len(whole) // 2
    one_bit_flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for damaged in (b"", whole[:middle], one_bit_flipped):
        file.write_bytes(damaged)
        _, version = cached_after_a_run(tmp_path)
        assert file.read_bytes() != damaged
    assert cached_after_a_run(tmp_path) == (file, version)


@on_opencl
def test_a_cache_that_cannot_be_written_stops_nothing(backend, tmp_path):
    (tmp_path / "pairwarp").write_text("in the way")
    in_new_process(pair_on_opencl, XDG_CACHE_HOME=str(tmp_path))
    assert (tmp_path / "pairwarp").read_text() == "in the way"


def verify_a_large_batch_anywhere():
    usable = [device.id for device in pairwarp.devices() if device.usable]
    assert [name for name in usable if not name.startswith("cpu")] == ["opencl:0"]
    column = [b""] * 2048  # twice the rows at which one IFMA thread looks for a GPU
    result = pairwarp.Verifier("ethereum", threads=1).verify(column, column, column)
    assert result.device.startswith("cpu:")


@on_linux
def test_auto_never_takes_an_opencl_device_that_is_a_cpu(tmp_path):
    pocl = Path("/etc/OpenCL/vendors/pocl.icd")
    if not pocl.exists():
        cannot_test("PoCL is not installed")
    shutil.copy(pocl, tmp_path)
    no_cuda = {"PAIRWARP_EMULATOR_DEVICES": "0", "CUDA_VISIBLE_DEVICES": ""}
    in_new_process(
        verify_a_large_batch_anywhere,
        OCL_ICD_VENDORS=str(tmp_path),
        PYTHONWARNINGS="error::RuntimeWarning",  # nor does it try PoCL, and then fall back
        **no_cuda,
    )


def opencl_line(**environment):
    run = pairwarp_command("devices", **environment)
    assert run.returncode == 0, run.stderr
    (line,) = (line for line in run.stdout.splitlines() if line.startswith("opencl"))
    assert "not usable" in line
    return line


@on_linux
@on_opencl
def test_with_no_platform_the_list_names_drivers_to_install(backend, tmp_path):
    line = opencl_line(OCL_ICD_VENDORS=str(tmp_path), OCL_ICD_FILENAMES="")
    assert "install" in line
    assert "intel-opencl-icd" in line


@on_linux
def test_with_no_loader_the_list_names_the_one_to_install(tmp_path):
    (tmp_path / "libOpenCL.so.1").touch()  # hides the real one, and cannot be loaded
    path = os.pathsep.join([str(tmp_path), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])])
    assert "install ocl-icd-libopencl1" in opencl_line(LD_LIBRARY_PATH=path)


@on_opencl
def test_opencl_with_no_number_and_no_layout_chooses_them(backend):
    engine = pairwarp.Engine("bn254", device="opencl")
    result = engine.pairing_check(*load("bn254").known_pairs("evm"))
    assert result.status.tolist() == [pairwarp.Status.MISMATCH]
    assert result.device.startswith("opencl:")
    with pytest.raises(pairwarp.DeviceError, match="the last device is opencl:"):
        pairwarp.Engine("bn254", device="opencl:99")

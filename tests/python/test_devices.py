"""Listing and choosing devices."""

import sys
import tempfile

import pairwarp
import pytest
from harness import as_list
from harness.backends import CPUS, Backend, on
from harness.command import python, with_emulator
from harness.curves import load
from harness.signatures import ETHEREUM
from pairwarp._cli import main


def test_the_list_says_why_a_device_cannot_be_used():
    devices = {device.id: device for device in pairwarp.devices()}
    assert devices["cpu:portable"].usable
    for device in devices.values():
        assert device.name
        assert device.usable == (not device.reason)
        if not device.usable:
            with pytest.raises(pairwarp.DeviceError) as raised:
                pairwarp.Verifier("ethereum", device=device.id)
            assert device.reason in str(raised.value)


def test_cpu_means_the_best_path_that_can_run():
    best = next(cpu.device for cpu in CPUS if cpu.why_unusable() is None)
    rows = pairwarp.testing.sample(7, "ethereum")
    assert pairwarp.Verifier("ethereum", device="cpu").verify(*rows).device == best
    assert pairwarp.Verifier("ethereum").verify(*rows).device == best  # This is a small batch.


@pytest.mark.parametrize("device", ["auto", "cpu"])
@pytest.mark.parametrize("count", [1, 6])
def test_a_few_rows_leave_the_vector_unit(device, count):
    usable = [cpu.device for cpu in CPUS if cpu.why_unusable() is None]
    scalar = next(path for path in usable if path in ("cpu:adx", "cpu:arm64", "cpu:portable"))
    rows = pairwarp.testing.sample(count, "ethereum")
    result = pairwarp.Verifier("ethereum", device=device).verify(*rows)
    assert result
    assert result.device == ("cpu:ifma" if count > 1 and "cpu:ifma" in usable else scalar)


@pytest.mark.parametrize(
    ("path", "feature"),
    [("ifma", "IFMA"), ("avx512", "AVX-512F"), ("avx2", "AVX2"), ("adx", "ADX"), ("neon", "NEON")],
)
def test_a_path_that_cannot_run_names_its_feature(path, feature):
    device = next(device for device in pairwarp.devices() if device.id == f"cpu:{path}")
    assert device.usable or feature in device.reason


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"device": "cuda:99"}, pairwarp.DeviceError, "cuda"),
        ({"device": "tpu"}, ValueError, "tpu"),
        ({"device": "cuda:one"}, ValueError, "cuda:one"),
        ({"device": []}, ValueError, "device"),
        ({"device": 0}, TypeError, "cuda:0"),
        ({"layout": "grid"}, ValueError, "grid"),
        ({"threads": 0}, ValueError, "threads"),
        ({"max_memory": -1}, ValueError, "max_memory"),
    ],
)
@pytest.mark.parametrize(
    ("kind", "name"), [(pairwarp.Verifier, "chia"), (pairwarp.Engine, "bn254")]
)
def test_a_bad_placement_is_refused(kind, name, options, error, message):
    with pytest.raises(error, match=message):
        kind(name, **options)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_importing_loads_no_driver_and_nothing_optional():
    run = python("-c", "import pairwarp; print(open('/proc/self/maps').read())")
    assert "pairwarp/_core" in run.stdout
    assert not [
        name for name in ("libcuda", "libOpenCL", "libgmp", "libarrow") if name in run.stdout
    ]


def share_work_between_two_gpus():
    where = {"device": ["cuda:0", "cuda:1"], "layout": "thread"}
    assert ETHEREUM.check(pairwarp.Verifier("ethereum", **where)).device == "cuda:0,cuda:1"

    curve, engine = load("bn254"), pairwarp.Engine("bn254", **where)
    g1, g2 = (column * 22 for column in curve.known_pairs("evm"))
    values = curve.default_values * 22
    assert as_list(engine.pairing(g1, g2)) == list(map(curve.encode_gt, values))
    # The second group lies on both GPUs.
    assert as_list(engine.multi_pairing(g1, g2, [0, 1, 66])) == [
        curve.encode_gt(value) for value in (values[0], curve.gt_product(values[1:]))
    ]


def test_two_emulated_gpus_share_a_call():
    with_emulator(share_work_between_two_gpus, devices="2")


def run_jobs_in_batches():
    calls, verify = [], pairwarp.Verifier.verify

    def noting(self, *columns, **options):
        result = verify(self, *columns, **options)
        if "auto" in self._place["device"]:  # not the command's search for hints
            calls.append((len(result), result.device.partition(":")[0]))
        return result

    pairwarp.Verifier.verify = noting
    first = pairwarp.Verifier("ethereum", threads=512).batch_rows()
    on_gpu = pairwarp.Verifier("ethereum", device="cuda").batch_rows()
    assert first > 2**16 > on_gpu

    for rows, expected in (
        (first + on_gpu + 2, [(first, "cuda"), (on_gpu, "cuda"), (2, "cuda")]),
        (2000, [(2000, "cpu")]),
    ):
        with tempfile.NamedTemporaryFile("w") as file:  # Malformed rows cost the emulator little.
            print("pubkey,message,signature", *["00,00,00"] * rows, sep="\n", file=file, flush=True)
            options = ["--scheme=ethereum", "--threads=512", "--layout=thread"]
            assert main(["verify", file.name, *options]) == 1
        assert calls == expected, calls
        calls.clear()

    records = ({} for _ in range(2**15 + 2))
    pairwarp.ethereum.verify_deposits(records, network="mainnet", threads=1, layout="thread")
    assert calls == [(2**15, "cuda"), (2, "cuda")]


def test_auto_chooses_once_for_a_file_or_an_iterator_and_sizes_its_batches():
    with_emulator(run_jobs_in_batches)


def meet_an_old_driver():
    with pytest.raises(pairwarp.DeviceError, match="13"):
        pairwarp.Verifier("ethereum", device="cuda")

    def stop(done, total):
        raise InterruptedError

    columns = [column * 100_000 for column in ETHEREUM.named("valid, 32").columns]
    with pytest.warns(RuntimeWarning, match="driver") as caught, pytest.raises(InterruptedError):
        pairwarp.Verifier("ethereum").verify(*columns, progress=stop)
    assert caught[0].filename == __file__


def test_an_old_driver_is_an_error_if_named_and_a_warning_if_not():
    with_emulator(meet_an_old_driver, driver_version="11080")


@on([Backend("cuda:0")])
def test_cuda_means_the_first_gpu_in_a_layout_of_its_choice(backend):
    batch = ETHEREUM.named("valid, 32", "negated")
    assert batch.check(pairwarp.Verifier("ethereum", device="cuda")).device == backend.device

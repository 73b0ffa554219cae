"""What every long call promises: progress, Ctrl-C, the GIL, and several threads at once."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pairwarp
import pytest
from harness import as_list
from harness.backends import on_every_device
from harness.curves import load
from harness.signatures import ETHEREUM

SLOWLY = {"device": "cpu:portable", "threads": 1}


class CancelledError(Exception):
    pass


def slow_rows(count):
    """Their messages differ, since equal rows would share their work."""
    (pubkey,), _, (signature,) = ETHEREUM.named("valid, 32").columns
    return pubkey, [b"%d" % row for row in range(count)], [signature] * count


def verify(rows, progress):
    return pairwarp.Verifier("ethereum", **SLOWLY).verify(*slow_rows(rows), progress=progress)


def pair(rows, progress):
    g1, g2 = load("bn254").known_pairs("evm")
    return pairwarp.Engine("bn254", **SLOWLY).pairing(g1[0], g2[:1] * rows, progress=progress)


def sample(rows, progress):
    return pairwarp.testing.sample(rows, "ethereum", progress=progress, **SLOWLY)


each_call = pytest.mark.parametrize("call", [verify, pair, sample])
MANY = 30_000  # Every test of this many rows stops early, unless it fails.


@each_call
def test_progress_rises_to_the_total_on_the_calling_thread(call):
    reports = []
    call(40, lambda *report: reports.append((*report, threading.get_ident())))
    assert reports == sorted(reports)
    assert reports[-1] == (40, 40, threading.get_ident())


@each_call
def test_ctrl_c_stops_a_call(call):
    interrupt(lambda progress: call(MANY, progress))


def test_ctrl_c_leaves_a_verifier_and_an_engine_sound():
    verifier = pairwarp.Verifier("ethereum", **SLOWLY)
    columns = slow_rows(MANY)
    interrupt(lambda progress: verifier.verify(*columns, progress=progress))
    ETHEREUM.check(verifier)

    curve, engine = load("bn254"), pairwarp.Engine("bn254", **SLOWLY)
    g1, g2 = curve.known_pairs("evm")
    interrupt(lambda progress: engine.pairing(g1[0], g2[:1] * MANY, progress=progress))
    assert as_list(engine.pairing(g1, g2)) == list(map(curve.encode_gt, curve.default_values))


def interrupt(call):
    """Presses Ctrl-C during call(progress), which must stop short of its MANY rows."""
    # A built-in method runs no bytecode, so only the library can notice the signal in time.
    totals = {}
    previous = signal.signal(signal.SIGALRM, lambda *_: interrupt_once_started(totals))
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(totals.__setitem__)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert max(totals) < MANY


def interrupt_once_started(totals):
    if totals:
        signal.setitimer(signal.ITIMER_REAL, 0)
        raise KeyboardInterrupt


@each_call
def test_other_threads_run_during_a_call(call):
    # With so long a switch interval, the other thread gets the GIL only if the call gives it up.
    started, answered = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: started.wait() and answered.set(), daemon=True)

    def progress(done, total):
        if answered.is_set():
            raise CancelledError
        started.set()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    other.start()
    try:
        with pytest.raises(CancelledError):
            call(MANY, progress)
    finally:
        sys.setswitchinterval(interval)


@on_every_device
def test_a_cancelled_call_leaves_the_verifier_sound(backend):
    def cancel(done, total):
        raise CancelledError

    verifier = backend.verifier("ethereum")
    with pytest.raises(CancelledError):
        verifier.verify(*ETHEREUM.named("valid").columns, progress=cancel)
    ETHEREUM.named("negated", "valid, after").check(verifier)


@on_every_device
def test_threads_share_a_verifier(backend):
    verifier = backend.verifier("ethereum")
    batches = [ETHEREUM.named("valid"), ETHEREUM.named("swapped", "valid, 1")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda batch: batch.check(verifier), batches * (1 if backend.slow else 4)))

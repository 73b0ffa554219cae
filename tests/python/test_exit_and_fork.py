"""A process may exit, fork or extend a key set while a call is under way."""

import faulthandler
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pairwarp
import pytest
from harness.arkworks import Signer
from harness.command import in_new_process
from harness.signatures import ETHEREUM

POP = Signer("min-pk-pop")
BATCH = ETHEREUM.named("valid, 32", "negated")
PATIENCE = 60  # seconds, after which a process that hangs is ended


def run(function, *arguments):
    """What the function prints in a process of its own, which must end with status 0."""
    return in_new_process(with_patience, function.__name__, *arguments).split()


def with_patience(name, *arguments):
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    globals()[name](*arguments)


def new_verifier():
    return pairwarp.Verifier("ethereum", device="cpu", threads=2)


def verify_many(verifier, progress):
    (pubkey,), _, (signature,) = ETHEREUM.named("valid, 32").columns
    messages = [b"%d" % row for row in range(100_000)]
    verifier.verify(pubkey, messages, [signature] * len(messages), progress=progress)


def in_a_child(check):
    """Whether `check` is true in a forked child."""
    if (child := os.fork()) == 0:
        signal.alarm(PATIENCE // 2)
        try:
            os._exit(0 if check() else 1)
        finally:
            os._exit(2)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 0


class SlowToGo:
    """Holds the interpreter in its shutdown, so that a daemon thread meets it there."""

    def __del__(self, sleep=time.sleep):
        sleep(0.2)


def exit_during(activity):
    verifier, started = new_verifier(), threading.Event()

    def busy_callback(*_):
        started.set()
        while True:
            time.sleep(0.001)

    def repeat(call):
        while True:
            call()
            started.set()

    curve = pairwarp.reference.curve("bn254") if activity == "the reference" else None
    work = {
        "a long call": lambda: verify_many(verifier, lambda *_: started.set()),
        "a callback": lambda: verify_many(verifier, busy_callback),
        "short calls": lambda: repeat(lambda: BATCH.check(verifier)),
        "constructors": lambda: repeat(lambda: (new_verifier(), pairwarp.Engine("bn254"))),
        "the reference": lambda: repeat(lambda: curve.pairing(curve.g1, curve.g2)),
    }
    threading.Thread(target=work[activity], daemon=True).start()
    sys.slow_to_go = SlowToGo()
    print(started.wait())


@pytest.mark.parametrize(
    "activity", ["a long call", "a callback", "short calls", "constructors", "the reference"]
)
def test_the_interpreter_exits_while_a_daemon_thread_is_in(activity):
    assert run(exit_during, activity) == ["True"]


def fork_beside_an_extend():
    verifier, inside, forked = new_verifier(), threading.Event(), threading.Event()
    keys = verifier.load_keys(POP.keys([1]))

    def extend_and_use():
        keys.extend(POP.keys([3]))
        return verifier.verify([1], b"m", [POP.sign((3, b"m"))], keys=keys)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(keys.extend, POP.keys([2]), progress=lambda *_: (inside.set(), forked.wait()))
        inside.wait()
        print(in_a_child(extend_and_use))
        forked.set()
    print(len(keys))


def test_a_child_extends_a_set_that_its_parent_was_extending():
    assert run(fork_beside_an_extend) == ["True", "2"]


def fork_beside_calls():
    verifier, finished = new_verifier(), threading.Event()
    keys, signatures = verifier.load_keys(POP.keys([1])), [POP.sign((1, b"m"))] * 2

    def extend_and_use():
        keys.extend([b""])
        return verifier.verify([0, 0], b"m", signatures, keys=keys).all_valid

    def repeat():
        while not finished.is_set():
            assert extend_and_use()

    with ThreadPoolExecutor(1) as pool:
        calls = pool.submit(repeat)
        print(all(in_a_child(extend_and_use) for _ in range(20)))
        finished.set()
        calls.result()


def test_a_child_may_be_forked_at_any_moment_of_another_threads_calls():
    assert run(fork_beside_calls) == ["True"]


def fork_in_a_callback():
    verifier, parent = new_verifier(), os.getpid()

    def fork(*_):
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            raise InterruptedError
        signal.alarm(PATIENCE // 2)

    with pytest.raises((InterruptedError, pairwarp.PairwarpError)) as caught:
        verify_many(verifier, fork)
    BATCH.check(verifier)
    if os.getpid() != parent:
        os._exit(0 if "forked child" in str(caught.value) else 1)


def test_a_call_raises_in_the_child_that_its_callback_forked():
    assert run(fork_in_a_callback) == ["0"]


def extend_in_a_callback(thread):
    verifier, waiting = new_verifier(), [[2]]
    keys = verifier.load_keys(POP.keys([1]))

    def extend(*_):
        if not waiting:
            return
        if thread == "the same":
            keys.extend(POP.keys(waiting.pop()))
        else:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(keys.extend, POP.keys(waiting.pop())).result()

    signatures = [POP.sign((secret, b"m")) for secret in (1, 2, 3, 4)]
    print(*verifier.verify([0, 1], b"m", signatures[:2], keys=keys, progress=extend).valid)
    waiting.append([3])
    print(len(keys.extend(POP.keys([4]), progress=extend)))
    print(len(keys), verifier.verify(range(4), b"m", signatures, keys=keys).all_valid)


@pytest.mark.parametrize("thread", ["the same", "another"])
def test_a_callback_may_extend_the_set_that_its_call_uses(thread):
    assert run(extend_in_a_callback, thread) == ["True", "False", "1", "4", "True"]

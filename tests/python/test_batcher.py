"""pairwarp.Batcher."""

import asyncio
import gc
import os
import queue
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from harness.chains import VALIDATORS, verdicts
from harness.command import in_new_process, with_emulator
from pairwarp import Batcher, DeviceError, Verifier

PATIENCE = 60  # seconds, after which a test has hung
NEVER = 10**6
ROWS = [(VALIDATORS.key(k), b"%d" % k, VALIDATORS.sign((k, b"%d" % k))) for k in range(1, 5)]
GOOD = KEY, MESSAGE, SIGNATURE = ROWS[0]
FORGED = KEY, b"other", SIGNATURE


class Gated(Verifier):
    """Notes the size of each batch, and holds it back until `gate` is set."""

    def __init__(self, *, is_open=True):
        super().__init__("ethereum", device="cpu")
        self.sizes, self.entered, self.gate = [], threading.Event(), threading.Event()
        if is_open:
            self.gate.set()

    def verify(self, pubkeys, *columns, **options):
        if pubkeys:
            self.sizes.append(len(pubkeys))
            self.entered.set()
            assert self.gate.wait(PATIENCE)
        return super().verify(pubkeys, *columns, **options)


def outcomes(futures):
    return [verdict for future in futures for verdict in verdicts(future.result(PATIENCE))]


def filled():
    """A Batcher with one row held in its verifier, and one that fills its queue."""
    verifier = Gated(is_open=False)
    batcher = Batcher(verifier, max_rows=1, max_queued=1)
    running = batcher.submit(*GOOD)
    assert verifier.entered.wait(PATIENCE)
    return verifier, batcher, [running, batcher.submit(*GOOD)]


def test_rows_share_a_batch_and_each_gets_its_own_verdict():
    verifier = Gated()
    rows = [GOOD, FORGED, (KEY[1:], MESSAGE, SIGNATURE), (KEY, None, SIGNATURE), ROWS[1]]
    with Batcher(verifier, max_rows=5, max_delay=NEVER) as batcher:
        found = outcomes([batcher.submit(*row) for row in rows])
    assert found == ["VALID", "MISMATCH", "BAD_LENGTH pubkey", "BAD_ENCODING message", "VALID"]
    assert verifier.sizes == [5]


def test_a_lone_row_does_not_wait_for_others():
    with Batcher(Gated()) as batcher:
        assert batcher.submit(*GOOD).result(PATIENCE)


def test_threads_get_their_own_verdicts_through_a_small_queue():
    verifier = Gated()
    rows = [FORGED if i % 7 == 0 else ROWS[i % 4] for i in range(100)]
    with Batcher(verifier, max_rows=4) as batcher, ThreadPoolExecutor(16) as threads:
        results = list(threads.map(lambda row: batcher.submit(*row).result(PATIENCE), rows))
    assert list(map(bool, results)) == [row is not FORGED for row in rows]
    assert max(verifier.sizes) <= 4


def test_tasks_get_their_own_verdicts_through_a_small_queue():
    rows = [FORGED if i % 7 == 0 else ROWS[i % 4] for i in range(100)]

    async def serve():
        with Batcher(Gated(), max_rows=8) as batcher:
            return await asyncio.gather(*(batcher.verify(*row) for row in rows))

    assert list(map(bool, asyncio.run(serve()))) == [row is not FORGED for row in rows]


def test_keys_are_named_by_index():
    verifier = Gated()
    keys = verifier.load_keys([row[0] for row in ROWS])
    with Batcher(verifier, keys=keys, max_delay=NEVER) as batcher:
        indices = [0, np.uint64(0), 1, 4, -1, 2**64, None]
        futures = [batcher.submit(index, MESSAGE, SIGNATURE) for index in indices]
        for index in KEY, False, 0.0:
            with pytest.raises(TypeError):
                batcher.submit(index, MESSAGE, SIGNATURE)
    unknown = ["UNKNOWN_KEY pubkey"] * 3
    assert outcomes(futures) == ["VALID", "VALID", "MISMATCH", *unknown, "BAD_ENCODING pubkey"]
    with pytest.raises(ValueError, match="min-pk-"):
        Batcher(Verifier("chia", device="cpu"), keys=keys)


def test_a_wrong_type_or_a_cancelled_row_harms_no_other():
    verifier = Gated()
    with Batcher(verifier, max_delay=NEVER) as batcher:
        futures = [batcher.submit(*GOOD) for _ in range(3)]
        with pytest.raises(TypeError, match="must be bytes, not str"):
            batcher.submit(KEY, "text", SIGNATURE)
        assert futures.pop(1).cancel()
    assert (outcomes(futures), verifier.sizes) == (["VALID"] * 2, [2])


def test_a_row_is_judged_as_it_was_when_submitted():
    message = bytearray(b"x")
    with Batcher(Gated(), max_delay=NEVER) as batcher:
        future = batcher.submit(KEY, message, SIGNATURE)
        message[:] = MESSAGE
    assert outcomes([future]) == ["MISMATCH"]


def test_a_full_queue_refuses_after_the_timeout():
    verifier, batcher, futures = filled()
    with batcher:
        with pytest.raises(queue.Full):
            batcher.submit(*GOOD, timeout=0.01)
        verifier.gate.set()
    assert outcomes(futures) == ["VALID"] * 2


def test_a_full_queue_does_not_block_the_loop_and_a_cancelled_task_harms_no_other():
    verifier, batcher, _ = filled()

    async def serve():
        tasks = [asyncio.create_task(batcher.verify(*row)) for row in (GOOD, GOOD, FORGED, GOOD)]
        await asyncio.sleep(0)
        assert not any(task.done() for task in tasks)
        tasks[0].cancel()
        tasks[1].cancel()
        verifier.gate.set()
        return await asyncio.wait_for(asyncio.gather(*tasks[2:]), PATIENCE)

    with batcher:
        assert list(map(bool, asyncio.run(serve()))) == [False, True]


def test_a_task_that_gives_up_waiting_for_room_leaves_nothing_behind():
    verifier, batcher, _ = filled()

    async def serve():
        for _ in range(100):
            task = asyncio.create_task(batcher.verify(KEY, bytes(2**20), SIGNATURE))
            await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task])

    with batcher:
        tracemalloc.start()
        asyncio.run(serve())
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        verifier.gate.set()
    assert (kept < 10 * 2**20, verifier.sizes) == (True, [1, 1])


def test_closing_turns_away_a_task_that_waits_for_room():
    verifier, batcher, _ = filled()

    async def serve():
        task = asyncio.create_task(batcher.verify(*GOOD))
        await asyncio.sleep(0)
        closing = asyncio.create_task(asyncio.to_thread(batcher.close))
        with pytest.raises(RuntimeError, match="closed"):
            await asyncio.wait_for(task, PATIENCE)
        verifier.gate.set()
        await closing

    asyncio.run(serve())


def test_closing_settles_queued_rows_and_turns_away_the_rest():
    verifier, batcher, futures = filled()
    with ThreadPoolExecutor(2) as threads:
        waiting, closing = threads.submit(batcher.submit, *GOOD), threads.submit(batcher.close)
        with pytest.raises(RuntimeError, match="closed"):
            waiting.result(PATIENCE)
        assert not closing.done()
        verifier.gate.set()
    assert [future.result(0).all_valid for future in futures] == [True, True]
    with pytest.raises(RuntimeError, match="closed"):
        asyncio.run(batcher.verify(*GOOD))


def test_a_callback_may_submit_and_close_without_waiting_for_itself():
    verifier, batcher, futures = filled()
    refusals = []

    def callback(_):
        try:
            batcher.submit(*GOOD)
        except queue.Full as refusal:
            refusals.append(refusal)
        batcher.close()

    futures[0].add_done_callback(callback)
    verifier.gate.set()
    assert (outcomes(futures), len(refusals)) == (["VALID"] * 2, 1)


def test_a_callback_that_exits_harms_no_other_caller():
    verifier, batcher, futures = filled()
    with batcher:
        futures[0].add_done_callback(sys.exit)
        verifier.gate.set()
    assert [future.result(0).all_valid for future in futures] == [True, True]


def test_an_error_reaches_each_caller_of_its_batch_and_no_later_one(monkeypatch):
    def fail(*_, **__):
        raise DeviceError("the card is gone")

    verifier = Gated()
    with Batcher(verifier, max_rows=2, max_delay=NEVER) as batcher:
        with monkeypatch.context() as patch:
            patch.setattr(verifier, "verify", fail)
            for future in [batcher.submit(*GOOD), batcher.submit(*FORGED)]:
                assert isinstance(future.exception(PATIENCE), DeviceError)
        later = batcher.submit(*GOOD)
    assert outcomes([later]) == ["VALID"]


def submit_to_a_failing_card():
    with Batcher(Verifier("ethereum", device="cuda", layout="thread"), max_delay=NEVER) as batcher:
        futures = [batcher.submit(*row) for row in ROWS]
    print(*(type(future.exception(0)).__name__ for future in futures))


def test_a_drivers_fault_reaches_each_caller():
    output = with_emulator(submit_to_a_failing_card, fail_call="cuLaunchKernel@1+")
    assert output.split() == ["DeviceError"] * len(ROWS)


def submit_in_a_child():
    batcher = Batcher(Gated())  # It is never closed, and the process still ends.
    if os.fork() == 0:
        try:
            batcher.submit(*GOOD)
        except RuntimeError as error:
            print(error, flush=True)
        os._exit(0)
    os.wait()
    print(*outcomes([batcher.submit(*GOOD)]))


def test_a_forked_child_is_told_that_nobody_would_answer():
    child, parent = in_new_process(submit_in_a_child).splitlines()
    assert ("does not survive a fork" in child, parent) == (True, "VALID")


@pytest.mark.parametrize(
    "options",
    [{"max_rows": 0}, {"max_rows": 2, "max_queued": 1}, {"max_delay": -1}, {"max_delay": np.nan}],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match="max_"):
        Batcher(Gated(), **options)

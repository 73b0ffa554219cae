"""What a command tells its caller besides its result: notes, progress and the exit status."""

import enum
import sys
import time


class Exit(enum.IntEnum):
    OK = 0
    SOME_INVALID = 1
    FAILED = 2
    INTERRUPTED = 130


def note(message: str) -> None:
    erase_progress()
    print(f"pairwarp: {message}", file=sys.stderr)


def erase_progress() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class ProgressLine:
    """A count of finished rows, redrawn in place if standard error is a terminal."""

    _INTERVAL = 0.1

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._drawn = -self._INTERVAL

    def show(self, rows: int) -> None:
        elapsed = time.monotonic() - self._start
        if elapsed - self._drawn >= self._INTERVAL and sys.stderr.isatty():
            self._drawn = elapsed
            print(f"\r{rows:,} rows, {elapsed:.1f} s\x1b[K", end="", file=sys.stderr, flush=True)

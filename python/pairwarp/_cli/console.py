"""What a command tells its caller besides its result: notes, progress and the exit status."""

import enum
import os
import sys
import time


class Exit(enum.IntEnum):
    OK = 0
    SOME_INVALID = 1
    FAILED = 2
    INTERRUPTED = 130


def require_output() -> None:
    """Python leaves None in place of a stream that was closed. Only notes can do without theirs."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    if sys.stdout is None:
        raise OSError("standard output is closed")


def flush_output() -> bool:
    """Whether all was written. The rest is dropped, or Python would try again and exit with 120."""
    is_written = True
    for stream in filter(None, [sys.stdout, sys.stderr]):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            is_written = False
    return is_written


def note(message: str) -> None:
    erase_progress()
    print(f"pairwarp: {message}", file=sys.stderr)


def erase_progress() -> None:
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)


class ProgressLine:
    """Rows done, with a bar where the end is known, redrawn if standard error is a terminal."""

    _INTERVAL = 0.1
    _BAR = 24

    def __init__(self) -> None:
        self._start = time.monotonic()
        self._drawn = -self._INTERVAL

    def show(self, rows: int, fraction: float | None = None) -> None:
        elapsed = time.monotonic() - self._start
        if elapsed - self._drawn < self._INTERVAL or not sys.stderr.isatty():
            return
        self._drawn = elapsed
        text = f"{rows:,} rows, {_clock(elapsed)}"
        if fraction is not None:
            bar = ("#" * int(self._BAR * fraction)).ljust(self._BAR, "-")
            left = f", {_clock(elapsed / fraction - elapsed)} left" if fraction > 0 else ""
            text = f"[{bar}] {fraction:4.0%}  {text}{left}"
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        print(f"\r{text[: columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))

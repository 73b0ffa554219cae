"""Writing a file, all or nothing."""

import contextlib
import fcntl
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO


@contextlib.contextmanager
def write_atomically(path: str) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well. "-" is standard output.

    What was opened for this process, as by `--report /dev/stdout >> log`, is written where it is.
    """
    descriptor = 1 if path == "-" else _open_descriptor(path)
    if descriptor in (1, 2):
        yield sys.stdout if descriptor == 1 else sys.stderr
        return
    if descriptor is not None:
        with open(descriptor, "w", encoding="utf-8", newline="", closefd=False) as file:
            yield file
        return
    if os.path.exists(path) and not os.path.isfile(path):  # A pipe or a device is never replaced.
        with open(path, "w", encoding="utf-8", newline="") as file:
            yield file
        return
    target = Path(path).resolve()
    draft = target.with_name(f".pairwarp-{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _open_descriptor(path: str) -> int | None:
    """The first through which this process can already write to that file or pipe."""
    if Path(path).is_char_device():  # Two uses of /dev/null have nothing to do with each other.
        return None
    for descriptor in sorted(map(int, os.listdir("/dev/fd"))):
        with contextlib.suppress(OSError):  # The listing's own is closed, and `path` may be new.
            is_writable = fcntl.fcntl(descriptor, fcntl.F_GETFL) & (os.O_WRONLY | os.O_RDWR)
            if is_writable and os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return descriptor
    return None

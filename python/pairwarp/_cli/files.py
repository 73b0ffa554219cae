"""Writing a file, all or nothing."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO


@contextlib.contextmanager
def write_atomically(path: str) -> Iterator[TextIO]:
    """A file that takes the place of `path` only if the block ends well. "-" is standard output."""
    if path == "-":
        yield sys.stdout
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

"""Programs with a deadline. Whatever touches the GPU is one, so that it may hang or crash."""

import contextlib
import json
import os
import signal
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import ROOT

KEPT_CHARACTERS = 6000


class StepError(Exception):
    """Why a step failed, and the end of its program's output."""

    def __init__(self, reason: str, output: str = "") -> None:
        super().__init__(reason)
        self.output = output[-KEPT_CHARACTERS:]


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None if it was stopped at the deadline
    stdout: str
    stderr: str

    def records(self) -> list[dict[str, Any]]:
        """The whole lines of JSON that it printed, even if it then failed."""
        lines = self.stdout.splitlines()
        return [json.loads(line) for line in lines if line.startswith("{") and line.endswith("}")]

    def require_success(self) -> "Outcome":
        if self.status == 0:
            return self
        reason = "it ran out of time" if self.status is None else f"exit status {self.status}"
        raise StepError(reason, self.stdout + self.stderr)


def run(command: Sequence[str | Path], deadline: float, variables: Mapping[str, str]) -> Outcome:
    """Runs in the project's root. At the deadline, of time.monotonic(), its children end too."""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
        start_new_session=True,
    ) as process:
        try:
            stdout, stderr = process.communicate(timeout=max(deadline - time.monotonic(), 0))
            return Outcome(process.returncode, stdout, stderr)
        except BaseException as error:
            stop(process)
            if not isinstance(error, subprocess.TimeoutExpired):
                raise
            return Outcome(None, *process.communicate())


def stop(process: subprocess.Popen[str]) -> None:
    """Asks first, because ninja's compilers have groups of their own, which only it can end."""
    for request in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, request)
            process.wait(timeout=2)

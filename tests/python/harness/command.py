"""Runs the package in a process of its own."""

import os
import subprocess
import sys

from .backends import needs_emulator


def python(*arguments, stdin=b"", **environment):
    run = subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        env=os.environ | environment,
    )
    run.stdout, run.stderr = run.stdout.decode(), run.stderr.decode()
    return run


def pairwarp_command(*arguments, **options):
    return python("-m", "pairwarp", *arguments, **options)


def in_new_process(function, *arguments, **environment):
    """Calls a function of a test module, with arguments that are literals. Returns its output."""
    module = function.__module__
    call = f"{module}.{function.__name__}(*{arguments!r})"
    run = python(
        "-c", f"import sys; sys.path = {sys.path!r}; import {module}; {call}", **environment
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def with_emulator(function, **settings):
    """The same, under an emulator with these settings."""
    needs_emulator()
    environment = {f"PAIRWARP_EMULATOR_{name.upper()}": value for name, value in settings.items()}
    return in_new_process(function, **environment)

"""Runs the package in a process of its own."""

import os
import subprocess
import sys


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

"""The `pairwarp` command."""

import argparse
import contextlib
import sys
import traceback
import warnings
from collections.abc import Sequence

from .. import PairwarpError, __version__
from .commands import (
    bench,
    blobs,
    blocks,
    bls_changes,
    deposits,
    devices,
    drand,
    groth16,
    possession,
    registrations,
    sample,
    verify,
)
from .console import Exit, flush_output, note, require_output

_COMMANDS = (
    verify,
    possession,
    deposits,
    registrations,
    bls_changes,
    blocks,
    drand,
    groth16,
    blobs,
    sample,
    bench,
    devices,
)


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns the exit status. A failure is never mistaken for a verdict."""
    status: int = Exit.FAILED
    with contextlib.suppress(OSError):  # Standard error cannot be written either.
        status = _run_and_explain(argv)
    return status if flush_output() else Exit.FAILED


def _run_and_explain(argv: Sequence[str] | None) -> int:
    try:
        require_output()
        status = _run(argv)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        note("interrupted")
        return Exit.INTERRUPTED
    except BrokenPipeError:
        pass  # The reader has gone, as `head` does.
    except OSError as error:
        note(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
    except MemoryError:
        note("error: out of memory")
    except (PairwarpError, ValueError) as error:
        note(f"error: {error}")
    except Exception:
        traceback.print_exc()
    return Exit.FAILED


def _run(argv: Sequence[str] | None) -> Exit:
    try:
        args = _parser().parse_args(argv)
    except SystemExit as stop:  # After --help, --version or a mistake.
        return Exit.FAILED if stop.code else Exit.OK
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: note(f"warning: {message}")
        status: Exit = args.run(args)
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pairwarp",
        description="Verifies large sets of BLS signatures on GPUs and CPU vector units.",
        epilog="Exit status: 0 all valid, 1 some invalid, 2 could not run or no rows.",
    )
    parser.add_argument("--version", action="version", version=f"pairwarp {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2].replace("_", "-")
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.configure(command)
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.set_defaults(run=module.run)
    return parser

"""Prints what the CUDA kernels cost, as compiled, counted and modelled, and checks their budgets.

The exit status is 1 if a budget is broken or a figure cannot be had. No GPU is used.
"""

import argparse
import configparser
import sys
from pathlib import Path

import pairwarp

from .. import ROOT
from . import budgets, tables
from .subjects import Figures, every_subject, figures_of

FAILURES = (ArithmeticError, LookupError, OSError, ValueError, pairwarp.PairwarpError)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.gpu.report", description=__doc__)
    parser.add_argument(
        "subjects",
        nargs="*",
        help='such as "pairing bn254 tile" (default: those that have a budget)',
    )
    parser.add_argument("--all", action="store_true", help="every kernel, curve and layout")
    parser.add_argument("--build-dir", type=Path, default=ROOT / "build")
    parser.add_argument("--budgets", type=Path, default=Path(__file__).with_name("budgets.ini"))
    arguments = parser.parse_args()
    try:
        limits = budgets.read(arguments.budgets)
    except (OSError, ValueError, configparser.Error) as error:
        parser.error(f"cannot read {arguments.budgets}: {error}")

    subjects = [*every_subject(), *limits] if arguments.all else arguments.subjects or list(limits)
    figures: Figures = {}
    faults = [] if subjects else [f"{arguments.budgets} holds no budgets"]
    for subject in dict.fromkeys(subjects):
        try:
            found = figures_of(arguments.build_dir, subject)
        except FAILURES as error:
            faults.append(f"{subject}: {error}")
        else:
            figures |= found
            faults += budgets.breaches(limits.get(subject, {}), found)

    print(*tables.markdown(figures), sep="\n")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

"""The things that have figures. A subject is named by a few words, as in budgets.ini."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from .. import CURVES, LAYOUTS
from . import compiled, counted

SCHEMES = ["min-pk-pop", "min-sig-pop"]

# Figures by their names, for each subject. A kernel's pattern is replaced by each name it matches.
Figures = dict[str, dict[str, int]]


def every_subject() -> list[str]:
    subjects = [
        *product(["kernel"], CURVES, LAYOUTS, ["*"]),
        *product(["product"], CURVES),
        *product(["pairing"], CURVES, LAYOUTS),
        *product(["signature"], SCHEMES, LAYOUTS),
        *product(["msm"], ["bls12-381", "bn254"]),
        ("cell", "thread"),
    ]
    return [" ".join(words) for words in subjects]


def figures_of(build: Path, subject: str) -> Figures:
    words: Sequence[str] = subject.split()
    match words:
        case ["kernel", curve, layout, pattern]:
            return {
                f"kernel {curve} {layout} {name}": compiled.resources(kernel)
                for name, kernel in compiled.compile_kernels(build, curve, layout, pattern).items()
            }
        case ["product", curve]:
            return {subject: compiled.montgomery_product(build, curve)}
        case ["pairing", curve, layout]:
            return {subject: counted.pairing(build, curve, layout)}
        case ["signature", scheme, layout]:
            return {subject: counted.signature(build, scheme, layout)}
        case ["msm", curve]:
            return {subject: counted.msm(build, curve)}
        case ["cell", layout]:
            return {subject: counted.cell(build, layout)}
    raise LookupError(
        "a subject is `kernel CURVE LAYOUT PATTERN`, `product CURVE`, `pairing CURVE LAYOUT`, "
        "`signature SCHEME LAYOUT`, `msm CURVE` or `cell LAYOUT`"
    )

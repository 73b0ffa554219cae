"""Figures from ptxas, run on the PTX in a fat binary, and from the SASS that it makes."""

import fnmatch
import importlib.util
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import fat_binary, module_name, nvcc

CARD = "sm_90"
INSTRUCTION_BYTES = 16


@dataclass(frozen=True)
class Compilation:
    log: str  # of ptxas -v
    sass: str


def run_tool(build: Path, name: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    """Runs a CUDA tool from beside the build's nvcc, NVIDIA's Python packages, or PATH."""
    packages = importlib.util.find_spec("nvidia")
    roots = (packages and packages.submodule_search_locations) or []
    folders = [str(nvcc(build).resolve().parent), *(f"{root}/cu13/bin" for root in roots)]
    tool = shutil.which(name, path=os.pathsep.join([*folders, *os.get_exec_path()]))
    if tool is None:
        raise FileNotFoundError(f"{name} was not found; `make report` installs it")
    run = subprocess.run([tool, *arguments], capture_output=True, text=True)
    if run.returncode != 0:
        raise ChildProcessError(f"{name} failed: {run.stderr.strip()}")
    return run


def compile_kernels(build: Path, curve: str, module: str, pattern: str) -> dict[str, Compilation]:
    """The module's kernels that match a shell pattern, with the options that the build gave."""
    image = fat_binary(build, curve, module)
    listing = run_tool(build, "cuobjdump", "--dump-ptx", image).stdout
    options = re.findall(r"^ptxasOptions =(.*)$", listing, re.MULTILINE)
    ptx = listing[listing.index("\n.version ") :].partition("\nFatbin ")[0]  # machine code follows
    prefix = module_name(curve, module) + "_"
    names = fnmatch.filter(re.findall(rf"\.entry {prefix}(\w+)", ptx), pattern)
    if not names:
        raise LookupError(f"{image.name} has no kernel named {pattern}")

    compilations = {}
    with tempfile.TemporaryDirectory() as folder:
        source, cubin = Path(folder, "module.ptx"), Path(folder, "kernel.cubin")
        source.write_text(ptx)
        flags = [*" ".join(options).split(), "--verbose", f"--gpu-name={CARD}"]
        for name in sorted(names):
            ptxas = run_tool(build, "ptxas", *flags, "--entry", prefix + name, source, "-o", cubin)
            sass = run_tool(build, "nvdisasm", "--print-code", cubin).stdout
            compilations[name] = Compilation(ptxas.stdout + ptxas.stderr, sass)
    return compilations


def opcodes(sass: str) -> list[str]:
    return re.findall(r"^\s+/\*[0-9a-f]+\*/\s+(?:@\S+\s+)?([A-Z][\w.]*)", sass, re.MULTILINE)


def count_starting(codes: Sequence[str], *starts: str) -> int:
    return sum(code.startswith(starts) for code in codes)


def numbers_in(log: str, pattern: str) -> list[int]:
    """There must be some: a log in an unknown form must not read as no spills."""
    numbers = [int(number) for number in re.findall(pattern, log)]
    if not numbers:
        raise LookupError(f"ptxas printed nothing like {pattern!r}")
    return numbers


def resources(kernel: Compilation) -> dict[str, int]:
    """A kernel's figures, with those of every function that it calls."""
    codes = opcodes(kernel.sass)
    return {
        "registers": max(numbers_in(kernel.log, r"Used (\d+) registers")),
        "stack_bytes": max(numbers_in(kernel.log, r"(\d+) bytes (?:stack frame|cumulative stack)")),
        "spill_bytes": sum(numbers_in(kernel.log, r"(\d+) bytes spill (?:stores|loads)")),
        "code_bytes": INSTRUCTION_BYTES * len(codes),
        "predicate_saves": count_starting(codes, "P2R"),
    }


def longest_loop(sass: str) -> list[str]:
    """The opcodes from a label to a later branch back to it."""
    loops = re.finditer(r"^(?=((\.L\w+):\n.*?BRA[^\n]*`\(\2\)))", sass, re.MULTILINE | re.DOTALL)
    return max((opcodes(loop[1]) for loop in loops), key=len)


def montgomery_product(build: Path, curve: str) -> dict[str, int]:
    """One turn of the loop in field_products.h, its counter and branch included."""
    loop = longest_loop(compile_kernels(build, curve, "field_products", "chain")["chain"].sass)
    wide_multiplies = count_starting(loop, "IMAD.WIDE", "IMAD.HI")
    if wide_multiplies == 0 or count_starting(loop, "CALL"):
        raise LookupError(f"the longest loop in {curve}'s field_products is not a whole product")
    return {"instructions": len(loop), "wide_multiplies": wide_multiplies}

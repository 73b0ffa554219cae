"""Builds for the first GPU, tests it, measures it, and writes one JSON report. Needs no network.

The exit status is 1 if any step failed. The report is written all the same.
"""

import argparse
import json
import os
import platform
import signal
import sys
import time
from collections.abc import Callable
from datetime import datetime, timezone
from pathlib import Path

from .. import CURVES, LAYOUTS, ROOT
from .process import StepError
from .steps import Section, Steps

# The steps, and the share of the time budget by which each must end. Time that one leaves unused
# goes to the next.
PLAN = {
    "device": 0.1,
    "build": 0.55,
    "first_pairing": 0.6,
    "vectors": 0.67,
    "ceiling": 0.7,
    "sanitizer": 0.78,
    "speed": 0.9,
    "profile": 0.93,
    "sweep": 1,
}
NEEDED_BY_THE_REST = ["device", "build"]
EMULATED = "EMULATED: no GPU ran this, and its times are those of an interpreter on a CPU."


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.gpu.check", description=__doc__)
    add = parser.add_argument
    add("--quick", action="store_true", help="builds, tests and measures bls12-381 alone")
    add("--output", type=Path, help="default: gpu-check.json in $OUT, or else in the build folder")
    add("--seconds", type=positive, default=460, help="the time budget (default: %(default)s)")
    add("--build-dir", type=Path, default=ROOT / "build" / "gpu-check")
    add("--no-build", action="store_true", help="use the build folder as it is")
    add("--curves", nargs="+", choices=CURVES, default=CURVES, help="bls12-381 must be one")
    add("--layouts", nargs="+", choices=[*LAYOUTS, "auto"], default=[*LAYOUTS, "auto"])
    add("--tests", default="test", metavar="EXPRESSION", help="narrows the vectors, as pytest -k")
    add("--sanitizer", metavar="PROGRAM", help="default: compute-sanitizer, if it is installed")
    add("--sizes", nargs="+", type=positive, default=[4**k for k in range(11)])
    add("--runs", type=positive, default=3, help="the fewest timed calls at each size")
    add("--skip", nargs="+", choices=list(PLAN)[2:], default=[], metavar="STEP")
    options = parser.parse_args()
    if options.quick:
        options.curves = ["bls12-381"]
        options.tests = f"({options.tests}) and (bls12-381 or test_verifier.py)"
    if "bls12-381" not in options.curves:
        parser.error("--curves must include bls12-381, on which the layouts are timed")
    if set(options.layouts) == {"auto"}:
        parser.error("--layouts must name a layout besides auto, which is only timed")
    if options.output is None:
        options.output = Path(os.environ.get("OUT") or options.build_dir, "gpu-check.json")
    return options


def save(report: Section, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(file.name + ".part")
    draft.write_text(json.dumps(report, indent=1) + "\n")
    draft.replace(file)


def attempt(step: Callable[[Section], None]) -> Section:
    """A step's part of the report. Whatever goes wrong in it, the check goes on."""
    section: Section = {"status": "passed"}
    start = time.monotonic()
    try:
        step(section)
    except StepError as error:
        section |= {"status": "failed", "reason": str(error), "output": error.output}
    except Exception as error:
        section |= {"status": "failed", "reason": f"{type(error).__name__}: {error}"}
    return section | {"seconds": round(time.monotonic() - start, 1)}


def skip(section: Section) -> None:
    section |= {"status": "skipped", "reason": "--skip names it"}


def summary(name: str, section: Section) -> str:
    lines = [f"{name}: {section['status']} in {section['seconds']} s"]
    lines += [section[key].rstrip() for key in ("reason", "output") if section.get(key)]
    for dropped in section.get("dropped", []):
        lines.append("dropped {workload} in {layout} at {items}: {dropped}".format(**dropped))
    return "\n".join(lines)


def main() -> int:
    options = parse_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that a step's programs end too
    start = time.monotonic()
    steps = Steps(options)
    sections: dict[str, Section] = {name: {"status": "not run"} for name in PLAN}
    report: Section = {
        "passed": False,
        "emulated": None,
        "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "arguments": sys.argv[1:],
        "host": {"system": platform.platform(), "cores": os.cpu_count(), "python": sys.version},
    }
    try:
        save(report | {"steps": sections}, options.output)
    except OSError as error:
        sys.exit(f"cannot write {options.output}: {error}")

    for name, share in PLAN.items():
        steps.deadline = start + share * options.seconds
        sections[name] = attempt(skip if name in options.skip else getattr(steps, name))
        print(summary(name, sections[name]), flush=True)
        report["emulated"] = steps.gpu.get("emulated")
        if report["emulated"]:
            report["warning"] = EMULATED
        report["passed"] = all(s["status"] in ("passed", "skipped") for s in sections.values())
        report["seconds"] = round(time.monotonic() - start, 1)
        save(report | {"steps": sections}, options.output)
        if name in NEEDED_BY_THE_REST and sections[name]["status"] == "failed":
            break

    if report["emulated"]:
        print(EMULATED)
    print(f"The check {'passed' if report['passed'] else 'FAILED'}. Its report: {options.output}")
    return 0 if report["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())

"""python -m generate CURVE FOLDER: writes everything that is derived from a curve."""

from __future__ import annotations

import argparse
from pathlib import Path

from .adx import adx_header
from .arm64 import arm64_header
from .constants import constants_header
from .cooperative.headers import schedule_headers
from .curve import Curve
from .formulas.textbook import KnownAnswer
from .host import host_entry
from .limbs import narrow_bits
from .ptx import ptx_header
from .slots.headers import compile_programs, lane_slots, programs_header


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curve", help="the name of a declaration in curves/")
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    try:
        curve = Curve(arguments.curve)
        texts = {f"{bits}/constants.h": constants_header(curve, bits) for bits in (32, 52, 64)}
        texts["narrow/constants.h"] = constants_header(curve, narrow_bits(curve))
        known = KnownAnswer.of(curve)
        files = {f"32/{name}": data for name, data in schedule_headers(curve, known).items()}
        constants, programs = compile_programs(curve)
        texts["32/slot_programs.h"] = programs_header(curve, constants, programs, known)
    except (OSError, ValueError) as error:
        parser.exit(1, f"{arguments.curve}: {error}\n")
    texts["32/limbs_ptx.h"] = ptx_header(curve)
    texts["64/limbs_adx.h"] = adx_header(curve)
    texts["64/limbs_arm64.h"] = arm64_header(curve)
    texts["curve.inc"] = host_entry(curve, lane_slots(programs))
    files |= {name: text.encode() for name, text in texts.items()}

    for name, data in files.items():
        path = arguments.folder / name
        # An unchanged file keeps its date, so that nothing is compiled again.
        if not path.exists() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)


if __name__ == "__main__":
    main()

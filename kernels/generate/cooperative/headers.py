"""The tables that cooperative/machine.h runs.

<layout>_schedules.h has them all. <layout>_lane_tables.bin repeats those that differ by lane, for a
target that cannot keep them in its program.
"""

from __future__ import annotations

from itertools import accumulate

from ..c_source import Header, split
from ..curve import Curve, require
from ..formulas import programs
from ..formulas.programs import Step
from ..formulas.textbook import KnownAnswer
from .checks import check_pairing, prove_bounds
from .machine import (
    LINE_INDEX,
    P_INDEX,
    Q_INDEX,
    QUOTIENT_BITS,
    TILE,
    WARP,
    Flag,
    Instruction,
    Register,
    Route,
    Schedules,
)
from .routines import later
from .scheduler import schedule

#: The steps that a kernel takes itself. All but the first name a place for a saved power.
_KERNEL_STEPS = ("INVERT_IN_FP", "SAVE", "TAKE_ACCUMULATOR", "TAKE_OPERAND")


def final_steps(curve: Curve) -> list[Step]:
    return programs.final_exponentiation(curve, programs.inverse_by_norms, lambda f: f**curve.u)


def schedule_headers(curve: Curve, known: KnownAnswer) -> dict[str, bytes]:
    """The contents of each file, by name. Raises ValueError for a wrong or unsafe schedule."""
    loop, steps = programs.miller_steps(curve), final_steps(curve)
    headers = {}
    for layout in (WARP, TILE):
        schedules = schedule(curve, layout)
        prove_bounds(curve, schedules)
        check_pairing(curve, schedules, loop, steps, known)
        header = Header(curve, 32)
        _machine(header, schedules)
        headers[f"{layout.name}_lane_tables.bin"] = _lane_tables(header, schedules)
        _programs(header, schedules, loop, steps)
        headers[f"{layout.name}_schedules.h"] = ("\n".join(header.lines) + "\n").encode()
    return headers


def _machine(header: Header, schedules: Schedules) -> None:
    curve, layout = header.curve, schedules.layout
    header.define(TEAM_LANES=layout.lanes, LANE_DEGREE=layout.degree, SLOTS=layout.slots)
    header.define(**{f"{r.name}_SLOT": layout.cell(r, 0).slot for r in Register})
    header.define(**{f"DO_{name}": int(flag) for name, flag in Flag.__members__.items() if flag})
    header.define(QUOTIENT_BITS=QUOTIENT_BITS, QUOTIENT_FACTOR=2 ** (curve.bits + 30) // curve.p)

    routines = _routines(schedules)
    code = [instruction for routine in routines for instruction in routine]
    header.table("u32", "ROUTINE_STARTS", [0, *accumulate(map(len, routines[:-1]))])
    header.table("u32", "INSTRUCTIONS", [i.flags << 16 | i.target << 8 | i.source for i in code])


def _routines(schedules: Schedules) -> list[list[Instruction]]:
    stop = Instruction(Flag.RETURN, (Route(),) * schedules.layout.lanes)
    return [[*routine, stop] for routine in schedules.routines.values()]


def _lane_tables(header: Header, schedules: Schedules) -> bytes:
    """Declares them, and returns them as a little-endian device stores them."""
    curve = header.curve
    code = [instruction for routine in _routines(schedules) for instruction in routine]
    routes = [_packed(route) for instruction in code for route in instruction.routes]
    limbs = [split(start, 32, header.limbs + 1) for start in schedules.starts]
    starts = ["{{" + ", ".join(map(hex, start)) + "}}" for start in limbs]
    header.lines += [
        f"LANE_TABLE(u32, ROUTES, {', '.join(map(str, routes))})",
        f"LANE_TABLE(fp_stored, STARTS, {', '.join(starts)})",
    ]
    header.define(STARTS_OFFSET=0, ROUTES_OFFSET=len(starts) * curve.stored_bytes)
    return b"".join(
        [start.to_bytes(curve.stored_bytes, "little") for start in schedules.starts]
        + [route.to_bytes(4, "little") for route in routes]
    )


def _programs(header: Header, schedules: Schedules, loop: list[str], steps: list[Step]) -> None:
    names = [*schedules.routines, *_KERNEL_STEPS]
    header.define(**{f"STEP_{name}": number for number, name in enumerate(names)})
    header.define(MILLER_LENGTH=len(loop))
    header.table("u8", "MILLER_STEPS", [f"STEP_{step}" for step in loop])
    if schedules.layout == WARP:
        header.define(P_INDEX=P_INDEX, Q_INDEX=Q_INDEX, LINE_INDEX=LINE_INDEX)
        header.table("u8", "LATER_MILLER_STEPS", [f"STEP_{later(step)}" for step in loop])
    header.define(FINAL_LENGTH=len(steps), SAVED_POWERS=1 + max(place for _, place in steps))
    header.table("u8", "FINAL_STEPS", [f"STEP_{action}" for action, _ in steps])
    header.table("u8", "FINAL_PLACES", [place for _, place in steps])


def _packed(route: Route) -> int:
    size, is_negative = abs(route.coefficient), route.coefficient < 0
    require(route.start < 1 << 9 and size < 1 << 16, "a route does not fit")
    return is_negative << 31 | size << 15 | route.start << 6 | route.keeps << 5 | route.origin

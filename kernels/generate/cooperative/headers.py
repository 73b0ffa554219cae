"""The tables that cooperative/machine.h runs.

<layout>_schedules.h has them all. <layout>_lane_tables.bin repeats those that differ by lane, for a
target that cannot keep them in its program.
"""

from __future__ import annotations

from itertools import accumulate

from ..c_source import Header
from ..curve import Curve, require
from .checks import KnownAnswer, check_pairing, prove_bounds
from .machine import (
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
from .programs import KERNEL_STEPS, Step, final_exponentiation, miller_steps
from .scheduler import schedule


def schedule_headers(curve: Curve) -> dict[str, bytes]:
    """The contents of each file, by name. Raises ValueError for a wrong or unsafe schedule."""
    loop, steps, known = miller_steps(curve), final_exponentiation(curve), KnownAnswer.of(curve)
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
    header.integer("MODULUS_COMPLEMENT", header.radix - curve.p)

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
    constants = [c * header.radix % curve.p for c in schedules.constants]
    header.lines += [
        f"LANE_TABLE(i32, ROUTES, {', '.join(map(str, routes))})",
        f"LANE_TABLE(fp_stored, LANE_CONSTANTS, {', '.join(map(header.stored, constants))})",
    ]
    header.define(LANE_CONSTANTS_OFFSET=0, ROUTES_OFFSET=len(constants) * curve.stored_bytes)
    return b"".join(
        [c.to_bytes(curve.stored_bytes, "little") for c in constants]
        + [route.to_bytes(4, "little", signed=True) for route in routes]
    )


def _programs(header: Header, schedules: Schedules, loop: list[str], steps: list[Step]) -> None:
    names = [*schedules.routines, *KERNEL_STEPS]
    header.define(**{f"STEP_{name}": number for number, name in enumerate(names)})
    header.define(Q_INDEX=Q_INDEX, P_INDEX=P_INDEX, MILLER_LENGTH=len(loop))
    header.table("u8", "MILLER_STEPS", [f"STEP_{step}" for step in loop])
    header.define(FINAL_LENGTH=len(steps), SAVED_POWERS=1 + max(place for _, place in steps))
    header.table("u8", "FINAL_STEPS", [f"STEP_{action}" for action, _ in steps])
    header.table("u8", "FINAL_PLACES", [place for _, place in steps])


def _packed(route: Route) -> int:
    require(route.origin < 1 << 8 and abs(route.coefficient) < 1 << 22, "a route does not fit")
    return route.coefficient << 9 | route.keeps << 8 | route.origin

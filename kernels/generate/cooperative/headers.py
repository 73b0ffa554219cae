"""warp_schedules.h and tile_schedules.h: the tables that cooperative/machine.h runs."""

from __future__ import annotations

from collections.abc import Iterable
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


def schedule_headers(curve: Curve) -> dict[str, str]:
    """The text of each header, by name. Raises ValueError for a wrong or unsafe schedule."""
    loop, steps, known = miller_steps(curve), final_exponentiation(curve), KnownAnswer.of(curve)
    headers = {}
    for layout in (WARP, TILE):
        schedules = schedule(curve, layout)
        prove_bounds(curve, schedules)
        check_pairing(curve, schedules, loop, steps, known)
        header = Header(curve, 32)
        _machine(header, schedules)
        _programs(header, schedules, loop, steps)
        headers[f"{layout.name}_schedules.h"] = "\n".join(header.lines) + "\n"
    return headers


def _machine(header: Header, schedules: Schedules) -> None:
    curve, layout = header.curve, schedules.layout
    header.define(TEAM_LANES=layout.lanes, LANE_DEGREE=layout.degree, SLOTS=layout.slots)
    header.define(**{f"{r.name}_SLOT": layout.cell(r, 0).slot for r in Register})
    header.define(**{f"DO_{name}": int(flag) for name, flag in Flag.__members__.items() if flag})
    header.define(QUOTIENT_BITS=QUOTIENT_BITS, QUOTIENT_FACTOR=2 ** (curve.bits + 30) // curve.p)
    header.integer("MODULUS_COMPLEMENT", header.radix - curve.p)

    stop = Instruction(Flag.RETURN, (Route(),) * layout.lanes)
    routines = [[*routine, stop] for routine in schedules.routines.values()]
    code = [instruction for routine in routines for instruction in routine]
    header.table("u32", "ROUTINE_STARTS", [0, *accumulate(map(len, routines[:-1]))])
    header.table("u32", "INSTRUCTIONS", [i.flags << 16 | i.target << 8 | i.source for i in code])
    _lane_table(header, "i32", "ROUTES", (_packed(route) for i in code for route in i.routes))
    constants = (header.stored(c * header.radix % curve.p) for c in schedules.constants)
    _lane_table(header, "fp_stored", "LANE_CONSTANTS", constants)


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


def _lane_table(header: Header, kind: str, name: str, values: Iterable[int | str]) -> None:
    header.lines.append(f"LANE_TABLE {kind} {name}[] = {{{', '.join(map(str, values))}}};")

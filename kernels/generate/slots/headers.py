"""slot_programs.h: the tables that slots/machine.h runs."""

from __future__ import annotations

from dataclasses import replace

from ..c_source import Header
from ..curve import Curve
from ..formulas.textbook import KnownAnswer
from . import groups, pairing
from .allocation import allocate
from .bundles import IN_FP2, IN_FRAME, packed
from .checks import check_pairing, check_routines, prove_bounds
from .compiler import draft
from .machine import EACH_FRAME, Opcode, Program, Region, Source


def _sources(curve: Curve) -> dict[str, Source]:
    sources = {
        "MILLER_LOOP": pairing.miller_loop(curve),
        "FINAL_EXPONENTIATION": pairing.final_exponentiation(curve),
    }
    if curve.g2.hash_suite:
        sources["TWISTED_MILLER_LOOP"] = pairing.twisted_miller_loop(curve)
    for group in (curve.g1, curve.g2):
        if group.hash_suite:
            sources[f"G{group.degree}_ROOT"] = groups.root(curve, group, group.hash_suite)
            sources[f"G{group.degree}_MAP"] = groups.map_to_curve(curve, group, group.hash_suite)
        if curve.has_batch_check:
            sources[f"G{group.degree}_MULTIPLES"] = groups.multiples(curve, group)
    return sources


def _compile(curve: Curve, constants: list[int], source: Source) -> Program:
    used = {routine for routine, _ in source.steps} or source.routines.keys()
    source = replace(source, routines={k: v for k, v in source.routines.items() if k in used})
    routines = {
        name: allocate(draft(curve, constants, assignment), assignment)
        for name, assignment in source.routines.items()
    }
    near = [
        i.operand + i.degree
        for code in routines.values()
        for i in code
        if i.opcode.names_a_slot and i.region == Region.NEAR
    ]
    return Program(source, routines, -(-max(near) // 2) * 2)


def compile_programs(curve: Curve) -> tuple[list[int], dict[str, Program]]:
    """The table of constants, and the programs by name."""
    constants: list[int] = []
    return constants, {k: _compile(curve, constants, v) for k, v in _sources(curve).items()}


def lane_slots(programs: dict[str, Program]) -> int:
    """The most that any program needs."""
    return max(program.slots for program in programs.values())


def programs_header(
    curve: Curve, constants: list[int], programs: dict[str, Program], known: KnownAnswer
) -> str:
    """Raises ValueError for a wrong or unsafe program."""
    for program in programs.values():
        prove_bounds(curve, constants, program)
        for zeros in (0, 0.8):
            check_routines(curve, constants, program, zeros)
    check_pairing(curve, constants, programs, known)

    header = Header(curve, 32)
    header.define(**{f"DO_{opcode.name}": 1 << opcode for opcode in Opcode})
    header.define(IN_FP2=IN_FP2, IN_FRAME=IN_FRAME, EACH_FRAME=EACH_FRAME % 256)
    header.define(LANE_SLOTS=lane_slots(programs))
    header.define(MOST_PAIRS=pairing.MOST_PAIRS, MOST_ADDENDS=groups.MOST_ADDENDS)
    header.table("fp_stored", "SLOT_CONSTANTS", [header.stored(c) for c in constants])
    words: list[str] = []
    steps: list[int] = []
    for name, program in programs.items():
        starts = {}
        for routine in program.routines:
            starts[routine] = len(words)
            words += [f"{{{flags:#x}, {rest:#x}}}" for flags, rest in packed(program, routine)]
        if not program.source.steps:
            header.define(**{f"{name}_{routine}": start for routine, start in starts.items()})
        first_step = len(steps)
        steps += [starts[routine] << 8 | frame % 256 for routine, frame in program.source.steps]
        fields = [first_step, len(steps), program.first_slot(Region.COMMON)]
        fields += [program.first_slot(Region.FRAME), program.source.frame_slots]
        header.lines.append(f"TABLE slot_program {name} = {{{', '.join(map(str, fields))}}};")
    header.table("bundle", "SLOT_BUNDLES", words)
    header.table("u32", "SLOT_STEPS", steps)
    return "\n".join(header.lines) + "\n"

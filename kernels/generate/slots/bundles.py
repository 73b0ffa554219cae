"""Packs instructions into the bundles that the machine decodes.

A bundle has a flag for each opcode, and four operands. One bundle in place of two or three
instructions spares the branches that would choose among them.
"""

from __future__ import annotations

from ..curve import require
from .machine import FIELDS, Instruction, Opcode, Program, Region

#: The flags after those of the opcodes. There is an IN_FRAME for each operand.
IN_FP2 = 1 << len(Opcode)
IN_FRAME = 2 * IN_FP2


def packed(program: Program, routine: str) -> list[tuple[int, int]]:
    """The flags and the operands of each bundle."""
    code = program.routines[routine]
    ending = Instruction(Opcode.RETURN, code[-1].degree)
    return [_words(program, bundle) for bundle in _bundles([*code, ending])]


def _bundles(code: list[Instruction]) -> list[list[Instruction]]:
    """The machine runs a bundle's instructions in the order of their opcodes. They have one degree,
    but for a factor, which has its own and stays with its product."""
    groups: list[list[Instruction]] = []
    for instruction in code:
        if Opcode.LOAD_FACTOR < instruction.opcode <= Opcode.SCALE:
            groups[-1].append(instruction)
        else:
            groups.append([instruction])
    bundles: list[list[Instruction]] = []
    for group in groups:
        last = bundles[-1] if bundles else []
        fields = [FIELDS[i.opcode] for i in last + group if i.opcode in FIELDS]
        products = sum(Opcode.MULTIPLY <= i.opcode <= Opcode.INVERT for i in last + group)
        follows = last and last[-1].opcode < group[0].opcode and last[-1].degree == group[-1].degree
        if follows and len(set(fields)) == len(fields) and products < 2:
            last += group
        else:
            bundles.append(group)
    return bundles


def _words(program: Program, bundle: list[Instruction]) -> tuple[int, int]:
    """Only a slot in a frame is relative."""
    flags, operands = IN_FP2 * (bundle[-1].degree - 1), 0
    for instruction in bundle:
        flags |= 1 << instruction.opcode
        if instruction.opcode in FIELDS:
            field, in_frame = FIELDS[instruction.opcode], instruction.region == Region.FRAME
            operand = instruction.operand + (
                0 if in_frame else program.first_slot(instruction.region)
            )
            require(operand < 256, "an operand does not fit")
            flags |= IN_FRAME * in_frame << field
            operands |= operand << 8 * field
    return flags, operands

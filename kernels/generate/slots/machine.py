"""The machine of slots/machine.h: its slots, instructions and programs."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from ..formulas.values import Value, given


class Opcode(IntEnum):
    """What an instruction does to the accumulator x. That is an Fp2, of which an instruction of
    degree one takes the first half. Unless it says otherwise, all is below p before and after."""

    LOAD = 0  # x = slot
    ADD = auto()  # x += slot
    ADD_UNREDUCED = auto()  # the same, but it leaves x below 2p
    SUBTRACT = auto()  # x -= slot

    XI = auto()  # x *= xi
    DOUBLE = auto()
    TRIPLE = auto()
    NEGATE = auto()
    CONJUGATE = auto()
    LOAD_IF_ZERO = auto()  # x = slot, if the last TEST met zero
    CONSTANT = auto()  # x = an entry of the table of constants
    LOW_BIT = auto()  # x = one or zero, by the lowest bit of its limbs
    TEST = auto()

    # A factor y is loaded, perhaps added to, and then used at once.
    LOAD_FACTOR = auto()  # y = slot
    ADD_TO_FACTOR = auto()  # y += slot, which leaves y below 2p
    SUBTRACT_FROM_FACTOR = auto()  # y -= slot
    MULTIPLY = auto()  # x *= y, where both may be unreduced if the limbs have room
    SCALE = auto()  # the same for x in Fp2 and y in Fp
    SQUARE = auto()  # in Fp, as many times as the operand says; in Fp2 once, for i^2 = -1
    INVERT = auto()  # in Fp; zero stays zero

    STORE = auto()  # slot = x
    RETURN = auto()

    @property
    def names_a_slot(self) -> bool:
        """With the one after it, if the degree is two."""
        return self in FIELDS and self not in (Opcode.CONSTANT, Opcode.SQUARE)


#: Which byte of a bundle holds an instruction's operand.
FIELDS = {
    Opcode.LOAD: 0,
    **dict.fromkeys([Opcode.ADD, Opcode.ADD_UNREDUCED, Opcode.SUBTRACT], 1),
    **dict.fromkeys([Opcode.LOAD_IF_ZERO, Opcode.CONSTANT], 1),
    **dict.fromkeys([Opcode.LOAD_FACTOR, Opcode.SQUARE], 2),
    **dict.fromkeys([Opcode.ADD_TO_FACTOR, Opcode.SUBTRACT_FROM_FACTOR, Opcode.STORE], 3),
}


class Region(Enum):
    """A lane's slots hold an Fp each. Those that come first are in the fastest memory."""

    #: First come the temporaries. A variable among them lasts only until a routine omits it.
    NEAR = auto()
    #: Then the program's own variables.
    COMMON = auto()
    #: Then frames, such as one for each pair of a Miller loop. A routine is run on one of them.
    FRAME = auto()


@dataclass(frozen=True)
class Home:
    """Where a variable lives. An Fp2 starts at an even slot."""

    region: Region
    slot: int
    degree: int

    def read(self) -> Value:
        return given(self, self.degree)


#: What a routine leaves in the variables.
Assignment = dict[Home, Value]


@dataclass(frozen=True)
class Instruction:
    opcode: Opcode
    degree: int = 1
    operand: int = 0  # a slot of the region, a constant's place, or a count
    region: Region = Region.NEAR


#: A routine, and the frame that it is run on.
Step = tuple[str, int]
EACH_FRAME = -1


@dataclass(frozen=True)
class Source:
    """A program, as it is written."""

    routines: dict[str, Assignment]
    steps: list[Step]
    common_slots: int
    frame_slots: int
    frames: int  # the most that it is run with


@dataclass(frozen=True)
class Program:
    source: Source
    routines: dict[str, list[Instruction]]
    near_slots: int

    def first_slot(self, region: Region, frame: int = 0) -> int:
        if region == Region.FRAME:
            return self.near_slots + self.source.common_slots + frame * self.source.frame_slots
        return self.near_slots if region == Region.COMMON else 0

    @property
    def slots(self) -> int:
        return self.first_slot(Region.FRAME, self.source.frames)

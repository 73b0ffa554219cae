"""The machine of cooperative/machine.h: its layouts and its instructions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, IntFlag

#: A sum may be this many bits longer than p when its quotient by p is estimated.
QUOTIENT_BITS = 20


class Register(IntEnum):
    """A register has room for an Fp12, spread over a team's lanes."""

    ACCUMULATOR = 0
    OPERAND = 1
    PRODUCTS = 2  # the only one whose values may pass p


@dataclass(frozen=True)
class Cell:
    """Where one Fp lives."""

    slot: int
    lane: int


@dataclass(frozen=True)
class Layout:
    name: str
    lanes: int
    #: The slots that make a register: a lane holds an Fp of it, or an Fp2.
    degree: int

    @property
    def slots(self) -> int:
        return len(Register) * self.degree

    def cell(self, register: Register, index: int) -> Cell:
        """The home of a register's `index`-th Fp."""
        lane, part = divmod(index, self.degree)
        return Cell(register * self.degree + part, lane)


WARP = Layout("warp", lanes=32, degree=1)
TILE = Layout("tile", lanes=6, degree=2)

#: After the twelve coefficients of f, the warp's accumulator holds one pair's points, and a line
#: that f has yet to be multiplied by.
P_INDEX, Q_INDEX, T_INDEX, LINE_INDEX = 12, 14, 18, 24


class Flag(IntFlag):
    """What an instruction does. Most fetch a term: sum += coefficient * a lane's source slot."""

    NONE = 0
    NEGATE = 1 << 0  # without it, no coefficient is negative
    SCALE = 1 << 1  # without it, only the sign of a coefficient counts
    LAST = 1 << 2  # of the sum's terms
    DIVIDE = 1 << 3  # brings the finished sum below 2p

    # Every term says what its sum is for.
    MULTIPLY = 1 << 4  # such sums come in twos, and wide += their product
    STORE = 1 << 5  # the target slot = sum mod p, for a sum below 2p, in the lanes that keep it

    # These fetch nothing.
    SHARE = 1 << 6  # shared = wide
    REDUCE = 1 << 7  # the target slot, in PRODUCTS, = wide / R; wide = shared; shared = 0
    RETURN = 1 << 8  # follows each routine in the tables


@dataclass(frozen=True)
class Route:
    """One lane's part in an instruction."""

    origin: int = 0  # a lane of the team
    coefficient: int = 0
    # These count only in a sum's first term, as does the instruction's target.
    start: int = 0  # the place in the table of what the sum starts from
    keeps: bool = False


@dataclass(frozen=True)
class Instruction:
    flags: Flag
    routes: tuple[Route, ...]
    source: int = 0
    target: int = 0


@dataclass(frozen=True)
class Schedules:
    """All the routines of one layout on one curve."""

    layout: Layout
    routines: dict[str, list[Instruction]]
    #: Each is a constant in Montgomery form, plus enough times p that its sum is not negative.
    starts: list[int]

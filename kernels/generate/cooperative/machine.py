"""The machine of cooperative/machine.h: its layouts and its instructions."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum, IntFlag

#: A sum may be this many bits longer than p when its quotient by p is estimated.
QUOTIENT_BITS = 20

#: The powers of w whose coefficients an Fp12 holds, in memory order.
MEMORY_ORDER = (0, 2, 4, 1, 3, 5)


class Register(IntEnum):
    """A register has room for an Fp12, spread over a team's lanes."""

    ACCUMULATOR = 0
    OPERAND = 1
    PRODUCTS = 2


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

#: Where the warp's accumulator holds Miller's points, after the twelve coefficients of f.
T_INDEX, Q_INDEX, P_INDEX = 12, 18, 22


class Flag(IntFlag):
    """What an instruction does. Most just fetch: sum += coefficient * a lane's source slot."""

    NONE = 0
    CONSTANT = 1 << 0  # fetches from the table of constants
    SCALE = 1 << 1  # without it, only the sign of a coefficient counts
    DIVIDE = 1 << 2  # brings the sum below 2p before it is used

    # The uses of a sum. Each starts a new one.
    HOLD = 1 << 3  # left = sum, for the very next use
    MULTIPLY = 1 << 4  # wide += left * sum
    STORE = 1 << 5  # the target slot = sum mod p, for a sum below 2p, in the lanes that keep it

    # These fetch nothing.
    SHARE = 1 << 6  # shared = wide
    REDUCE = 1 << 7  # sum = wide / R, to be stored in PRODUCTS; wide = shared; shared = 0
    RETURN = 1 << 8  # follows each routine in the tables


@dataclass(frozen=True)
class Route:
    """One lane's part in an instruction."""

    origin: int = 0  # a lane of the team, or a place in the table of constants
    coefficient: int = 0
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
    constants: list[int]

"""What a program must pass before it is written out. Each check raises ValueError.

They read the finished instructions, and take nothing on trust from the compiler.
"""

from __future__ import annotations

from random import Random

from ..algebra import Fp2, Point, multiply
from ..curve import Curve, require
from ..formulas.textbook import KnownAnswer
from ..formulas.values import Value, evaluate
from .machine import EACH_FRAME, Home, Instruction, Opcode, Program, Region

_ONLY_IN_FP = {Opcode.INVERT, Opcode.LOW_BIT}
_ONLY_IN_FP2 = {Opcode.XI, Opcode.CONJUGATE, Opcode.SCALE}
_ON_A_FACTOR = {Opcode.ADD_TO_FACTOR, Opcode.SUBTRACT_FROM_FACTOR, Opcode.MULTIPLY, Opcode.SCALE}


def prove_bounds(curve: Curve, constants: list[int], program: Program) -> None:
    """Proves that whatever values below p the slots hold, no routine overflows a product, leaves
    its slots or the table of constants, or stores anything but values below p."""
    require(all(0 <= c < curve.p for c in constants), "a constant is not below p")
    for name, code in program.routines.items():
        try:
            for instruction in code:
                _check_ranges(len(constants), program, _last_frame(program, name), instruction)
            _follow_magnitudes(curve, code)
        except ValueError as error:
            raise ValueError(f"slot routine {name}: {error}") from None


def _last_frame(program: Program, routine: str) -> int:
    """Of those that a routine is run on. One that is in no step is run by its kernel, on any."""
    frames = {frame for name, frame in program.source.steps if name == routine} or {EACH_FRAME}
    return max(program.source.frames - 1 if frame == EACH_FRAME else frame for frame in frames)


def _check_ranges(constants: int, program: Program, frame: int, instruction: Instruction) -> None:
    opcode, degree, operand = instruction.opcode, instruction.degree, instruction.operand
    degrees = [1] if opcode in _ONLY_IN_FP else [2] if opcode in _ONLY_IN_FP2 else [1, 2]
    require(degree in degrees and opcode != Opcode.RETURN, "the machine has no such instruction")
    if opcode == Opcode.CONSTANT:
        require(0 <= operand <= constants - degree, "no such constant")
    if opcode.names_a_slot:
        slot = program.first_slot(instruction.region, frame) + operand
        require(operand >= 0 and slot + degree <= program.slots, "no such slot")
        require(slot % degree == 0, "an Fp2 starts at an odd slot")


def _follow_magnitudes(curve: Curve, code: list[Instruction]) -> None:
    """Each half of x and y is below some multiple of p. Zero stands for a half that holds junk."""
    x = [0, 0]
    y: list[int] = []
    has_tested, previous = False, Opcode.RETURN
    for instruction in code:
        opcode, degree = instruction.opcode, instruction.degree
        require(bool(y) == (opcode in _ON_A_FACTOR), "a factor is not used at once")
        if opcode in (Opcode.LOAD, Opcode.CONSTANT):
            x = [1, degree - 1]
        elif opcode == Opcode.LOAD_FACTOR:
            y = [1] * degree
        elif opcode in (Opcode.ADD_TO_FACTOR, Opcode.SUBTRACT_FROM_FACTOR):
            require(
                previous == Opcode.LOAD_FACTOR and len(y) == degree, "a factor is no sum of two"
            )
            y = [2 if opcode == Opcode.ADD_TO_FACTOR else 1] * degree
        elif opcode in (Opcode.MULTIPLY, Opcode.SCALE):
            halves = degree if opcode == Opcode.MULTIPLY else 1
            require(min(x[:degree]) > 0 and len(y) == halves, "a factor is missing")
            # A product must be below pR. In Fp2 each half of it is the sum of two.
            largest = halves * max(x[:degree]) * max(y) * curve.p**2
            require(largest <= curve.p * curve.radix(32), "a product overflows")
            x, y = [1, degree - 1], []
        else:
            require(x[:degree] == [1] * degree, "an operand may not be below p")
            require(has_tested or opcode != Opcode.LOAD_IF_ZERO, "nothing has been tested")
            if opcode == Opcode.ADD_UNREDUCED:
                x[:degree] = [2] * degree
            if opcode in (Opcode.DOUBLE, Opcode.TRIPLE, Opcode.NEGATE):
                x = [1, degree - 1]  # they work on both halves, whatever their degree
            if opcode == Opcode.SQUARE:
                require(degree == 1 or curve.beta == -1, "squares in Fp2 need i^2 = -1")
        has_tested, previous = has_tested or opcode == Opcode.TEST, opcode
    require(not y, "a factor is not used at once")


def check_routines(curve: Curve, constants: list[int], program: Program, zeros: float = 0) -> None:
    """Runs each routine on noise, with a share of `zeros` for its special cases. Its variables must
    get what their formulas give, and no other may change."""
    for name, assignment in program.source.routines.items():
        lane = _Lane(curve, constants, program, zeros)
        expected = evaluate(curve, list(assignment.values()), lane.read_input)
        before = list(lane.slots)
        lane.run(name)
        for home, value in zip(assignment, expected, strict=True):
            require(lane.read(home) == value, f"slot routine {name} does not compute its formulas")
            before[lane.place(home)] = lane.slots[lane.place(home)]
        kept = slice(program.near_slots, None)
        require(lane.slots[kept] == before[kept], f"slot routine {name} spoils a variable")


def check_pairing(
    curve: Curve, constants: list[int], programs: dict[str, Program], known: KnownAnswer
) -> None:
    """Runs each Miller loop and then the final exponentiation, as the kernels do."""
    uncleared = multiply(pow(4 * curve.u**2 - 2 * curve.u - 1, -1, curve.r), known.q)
    for name, q in (("MILLER_LOOP", known.q), ("TWISTED_MILLER_LOOP", uncleared)):
        if name in programs and q:
            miller = _Lane(curve, constants, programs[name])
            miller.write(Region.FRAME, _coordinates(known.p, 1) + _coordinates(q, 2))
            final = _Lane(curve, constants, programs["FINAL_EXPONENTIATION"])
            final.write(Region.COMMON, miller.run_steps())
            require(final.run_steps() == known.value, f"{name} does not lead to the pairing")


def _coordinates(point: Point, degree: int) -> list[int]:
    return [part for value in point for part in (value.c0, value.c1)[:degree]]


class _Lane:
    """The machine, on field elements. Slots start with noise, so nothing can rely on them."""

    def __init__(
        self, curve: Curve, constants: list[int], program: Program, zeros: float = 0
    ) -> None:
        self._curve, self._program = curve, program
        self._radix = curve.radix(32)
        self._constants = [c * pow(self._radix, -1, curve.p) % curve.p for c in constants]
        noise = Random(0)
        self.slots = [
            noise.randrange(curve.p) * (noise.random() >= zeros) for _ in range(program.slots)
        ]

    def place(self, home: Home, frame: int = 0) -> slice:
        first = self._program.first_slot(home.region, frame) + home.slot
        return slice(first, first + home.degree)

    def read(self, home: Home) -> Fp2:
        return self._curve.one.of(*self.slots[self.place(home)])

    def read_input(self, value: Value) -> Fp2:
        if not isinstance(value.home, Home):
            raise ValueError("an input has no slot")
        return self.read(value.home)

    def write(self, region: Region, values: list[int]) -> None:
        self.slots[self.place(Home(region, 0, len(values)))] = values

    def run_steps(self) -> list[int]:
        """With one frame in use. Returns the Fp12 that starts the common variables."""
        for routine, frame in self._program.source.steps:
            self.run(routine, 0 if frame == EACH_FRAME else frame)
        return self.slots[self.place(Home(Region.COMMON, 0, 12))]

    def run(self, routine: str, frame: int = 0) -> None:
        x, y, was_zero = [0, 0], [0, 0], False
        starts = {region: self._program.first_slot(region, frame) for region in Region}
        for instruction in self._program.routines[routine]:
            opcode, degree = instruction.opcode, instruction.degree
            first = starts[instruction.region] + instruction.operand
            table = self._constants if opcode == Opcode.CONSTANT else self.slots
            operand = table[first : first + degree]
            if opcode == Opcode.STORE:
                self.slots[first : first + degree] = x[:degree]
            elif opcode in (Opcode.LOAD_FACTOR, Opcode.ADD_TO_FACTOR, Opcode.SUBTRACT_FROM_FACTOR):
                y[:degree] = self._result(instruction, y[:degree], y, operand)
            elif opcode == Opcode.TEST:
                was_zero = not any(x[:degree])
            elif opcode != Opcode.LOAD_IF_ZERO or was_zero:
                result = self._result(instruction, x[:degree], y, operand)
                x[:degree] = [half % self._curve.p for half in result]

    def _result(
        self, instruction: Instruction, x: list[int], y: list[int], operand: list[int]
    ) -> list[int]:
        p, opcode = self._curve.p, instruction.opcode
        if opcode in _SIGNS:
            own, other = _SIGNS[opcode]
            return [own * a + other * b for a, b in zip(x, operand, strict=True)]
        if opcode in _FACTORS:
            return [_FACTORS[opcode] * a for a in x]
        if opcode == Opcode.CONJUGATE:
            return [x[0], -x[1]]
        if opcode == Opcode.LOW_BIT:
            return [x[0] * self._radix % p % 2]
        if opcode == Opcode.INVERT:
            return [pow(x[0], p - 2, p)]
        if opcode == Opcode.SQUARE and len(x) == 1:
            return [pow(x[0], 2**instruction.operand, p)]
        if opcode == Opcode.SCALE or len(x) == 1:
            return [a * y[0] for a in x]
        xi = self._curve.xi
        b0, b1 = {Opcode.MULTIPLY: y, Opcode.SQUARE: x, Opcode.XI: [xi.c0, xi.c1]}[opcode]
        return [x[0] * b0 + self._curve.beta * x[1] * b1, x[0] * b1 + x[1] * b0]


#: The coefficients of a register and of the operand, in what an instruction leaves in the register.
_SIGNS = {
    Opcode.LOAD: (0, 1),
    Opcode.LOAD_IF_ZERO: (0, 1),
    Opcode.CONSTANT: (0, 1),
    Opcode.LOAD_FACTOR: (0, 1),
    Opcode.ADD_TO_FACTOR: (1, 1),
    Opcode.SUBTRACT_FROM_FACTOR: (1, -1),
    Opcode.ADD: (1, 1),
    Opcode.ADD_UNREDUCED: (1, 1),
    Opcode.SUBTRACT: (1, -1),
}
_FACTORS = {Opcode.NEGATE: -1, Opcode.DOUBLE: 2, Opcode.TRIPLE: 3}

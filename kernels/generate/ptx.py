"""limbs_ptx.h: the limb primitives that targets/fp_packed.h needs, as PTX carry chains.

ptxas fuses a mad.lo.cc and the madc.hi.cc after it into one wide multiply, if they add to an
aligned pair of registers. So a sum is kept in two parts: one takes the products that start at even
limbs, and the other those that start at odd ones (Emmart, Luitjens, Weems and Woolley, ARITH 2016).
"""

from __future__ import annotations

from collections.abc import Sequence

from .c_source import function, split
from .curve import Curve


class Assembly:
    """One asm statement. Each instruction writes a new register, and ptxas allocates them."""

    def __init__(self, outputs: Sequence[str]) -> None:
        self._outputs = list(outputs)
        self._inputs: list[str] = []
        self._code: list[str] = []
        self._registers = 0

    def read(self, *expressions: str) -> list[str]:
        first = len(self._outputs) + len(self._inputs)
        self._inputs += expressions
        return [f"%{first + i}" for i in range(len(expressions))]

    def emit(self, instruction: str, *operands: str) -> str:
        result = f"t{self._registers}"
        self._registers += 1
        self._code.append(f"{instruction} {result}, {', '.join(operands)};")
        return result

    def add(self, a: Sequence[str], b: Sequence[str], carry_in: bool = False) -> list[str]:
        """a + b, leaving its carry in the flag."""
        return [
            self.emit("addc.cc.u32" if i or carry_in else "add.cc.u32", x, y)
            for i, (x, y) in enumerate(zip(a, b, strict=True))
        ]

    def statement(self, results: Sequence[str]) -> str:
        # Outputs are written last, since one may share its register with an input.
        moves = [f"mov.u32 %{i}, {result};" for i, result in enumerate(results)]
        code = ["{", f".reg .u32 t<{self._registers}>;", *self._code, *moves, "}"]
        text = "\n        ".join(f'"{line}\\n\\t"' for line in code)
        outputs = ", ".join(f'"=r"({name})' for name in self._outputs)
        inputs = ", ".join(f'"r"({name})' for name in self._inputs)
        return f"asm({text}\n        : {outputs}\n        : {inputs});"


class SplitSum:
    """A sum of rows of products, as an even and an odd part. Rows must come lowest first."""

    def __init__(self, assembly: Assembly, start: Sequence[str] = ()) -> None:
        self._assembly = assembly
        self._parts: tuple[dict[int, str], dict[int, str]] = (dict(enumerate(start)), {})

    def add_row(self, position: int, limbs: Sequence[str], factor: str) -> None:
        """Adds limbs * factor, from limb `position` up."""
        self._chain(position + 1, limbs[1::2], factor)
        self._chain(position, limbs[::2], factor)

    def cancel(self, position: int, modulus: Sequence[str], montgomery_factor: str) -> None:
        """Adds the multiple of the modulus that clears limb `position`, the lowest one left."""
        own, other = self._parts[position % 2], self._parts[1 - position % 2]
        carry_in = position in other
        if carry_in:
            own[position] = self._assembly.emit("add.cc.u32", own[position], other.pop(position))
        if montgomery_factor == "0xffffffff":
            # ptxas would fold a product by -1 into the wide multiplies, and then split each in two.
            multiple = self._assembly.emit("sub.u32", "0", own[position])
        else:
            multiple = self._assembly.emit("mul.lo.u32", own[position], montgomery_factor)
        self._chain(position + 1, modulus[1::2], multiple, carry_in)
        self._chain(position, modulus[::2], multiple)

    def total(self, first: int, end: int) -> list[str]:
        """Limbs [first, end) of the sum, which must have nothing above them."""
        even, odd = ([part.get(i, "0") for i in range(first, end)] for part in self._parts)
        return self._assembly.add(even, odd)

    def _chain(self, position: int, limbs: Sequence[str], factor: str, carry: bool = False) -> None:
        if not limbs:
            return
        part = self._parts[position % 2]
        end = position + 2 * len(limbs)
        # A product, one limb and a carry fit two limbs: so a new top limb cannot overflow. Above
        # an old one there are only earlier carries, which cannot either.
        may_overflow = end - 1 in part
        for i in range(position, end):
            instruction = f"mad{'c' if carry else ''}.{'hi' if (i - position) % 2 else 'lo'}.cc.u32"
            limb = limbs[(i - position) // 2]
            part[i] = self._assembly.emit(instruction, limb, factor, part.get(i, "0"))
            carry = True
        if may_overflow:
            part[end] = self._assembly.emit("addc.u32", part.get(end, "0"), "0")


def array(name: str, count: int) -> list[str]:
    return [f"{name}[{i}]" for i in range(count)]


class Primitives:
    """The functions, with the contracts of limbs_portable.h and limbs_by_rows.h."""

    def __init__(self, curve: Curve) -> None:
        self.n = curve.limbs(32)
        self.modulus = [f"{limb:#x}" for limb in split(curve.p, 32, self.n)]
        self.montgomery_factor = f"{-pow(curve.p, -1, 2**32) % 2**32:#x}"

    def chain(self, operation: str) -> str:
        """limbs_add or limbs_sub. ptxas drops the flag's set-up and read-out where unused."""
        code = Assembly([*array("r", self.n), "carry"])
        a, b = code.read(*array("r", self.n)), code.read(*array("b", self.n))
        (carry,) = code.read("carry")
        if operation == "add":
            code.emit("add.cc.u32", carry, carry)
        else:
            code.emit("sub.cc.u32", "0", carry)
        limbs = [code.emit(f"{operation}c.cc.u32", x, y) for x, y in zip(a, b, strict=True)]
        carry = code.emit(f"{operation}c.u32", "0", "0")
        return function(
            f"limb limbs_{operation}(limb* r, const limb* b, limb carry)",
            code.statement([*limbs, carry]),
            "return 0 - carry;" if operation == "add" else "return carry;",
        )

    def move_if(self) -> str:
        moves = [f"r[{i}] = flag ? b[{i}] : r[{i}];" for i in range(self.n)]
        return function("void limbs_move_if(limb* r, const limb* b, limb flag)", *moves)

    def mul(self, adding: bool) -> str:
        code = Assembly(array("product", 2 * self.n))
        a, b = code.read(*array("a", self.n)), code.read(*array("b", self.n))
        product = SplitSum(code, code.read(*array("addend", self.n)) if adding else ())
        for i, factor in enumerate(b):
            product.add_row(i, a, factor)
        name, addend = ("limbs_mul_add", ", const limb* addend") if adding else ("limbs_mul", "")
        signature = f"void {name}(limb* product, const limb* a, const limb* b{addend})"
        return function(signature, code.statement(product.total(0, 2 * self.n)))

    def set_row(self) -> str:
        code = Assembly([*array("r", self.n), "top"])
        a, (factor,) = code.read(*array("a", self.n)), code.read("factor")
        row = SplitSum(code)
        row.add_row(0, a, factor)
        return function(
            "limb limbs_set_row(limb* r, const limb* a, limb factor)",
            "limb top;",
            code.statement(row.total(0, self.n + 1)),
            "return top;",
        )

    def sqr(self) -> str:
        """Twice the products above the diagonal, plus those on it."""
        code = Assembly(array("product", 2 * self.n))
        a = code.read(*array("a", self.n))
        triangle = SplitSum(code)
        for i, factor in enumerate(a):
            triangle.add_row(2 * i + 1, a[i + 1 :], factor)
        half = triangle.total(0, 2 * self.n)
        square = [
            code.emit(
                f"mad{'c' if i else ''}.{'hi' if i % 2 else 'lo'}.cc.u32",
                a[i // 2],
                a[i // 2],
                limb,
            )
            for i, limb in enumerate(code.add(half, half))
        ]
        return function("void limbs_sqr(limb* product, const limb* a)", code.statement(square))

    def reduce(self) -> str:
        code = Assembly(array("r", self.n))
        wide = code.read(*array("wide", 2 * self.n))
        low = SplitSum(code, wide[: self.n])
        for i in range(self.n):
            low.cancel(i, self.modulus, self.montgomery_factor)
        result = code.add(low.total(self.n, 2 * self.n), wide[self.n :])
        return function("void limbs_reduce(limb* r, const limb* wide)", code.statement(result))

    def mul_reduce(self) -> str:
        code = Assembly(array("r", self.n))
        a, b = code.read(*array("a", self.n)), code.read(*array("b", self.n))
        product = SplitSum(code)
        for i, factor in enumerate(b):
            product.add_row(i, a, factor)
            product.cancel(i, self.modulus, self.montgomery_factor)
        signature = "void limbs_mul_reduce(limb* r, const limb* a, const limb* b)"
        return function(signature, code.statement(product.total(self.n, 2 * self.n)))

    def sqr_reduce(self) -> str:
        return function(
            "void limbs_sqr_reduce(limb* r, const limb* a)",
            "limb square[2 * LIMBS];",
            "limbs_sqr(square, a);",
            "limbs_reduce(r, square);",
        )


def ptx_header(curve: Curve) -> str:
    make = Primitives(curve)
    functions = [make.chain("add"), make.chain("sub"), make.move_if()]
    functions += [make.mul(adding=False), make.mul(adding=True), make.set_row(), make.sqr()]
    functions += [make.reduce(), make.mul_reduce(), make.sqr_reduce()]
    return "\n".join([f"// {curve.name} in PTX. Generated.\n#pragma once\n", *functions])

"""limbs_arm64.h: the primitives of targets/limbs_portable.h, for aarch64.

Only the carry chains are assembly. The compiler makes each `mul` and `umulh` from C, and so is free
to schedule them and to keep their operands in registers.
"""

from __future__ import annotations

from collections.abc import Sequence

from .c_source import function
from .curve import Curve

#: g++ allows a statement 30 operands, and counts three for each limb.
_LONGEST_CHAIN = 9

_PRODUCTS = """\
INLINE limb low_product(limb a, limb b) {
    return a * b;
}

INLINE limb high_product(limb a, limb b) {
    return (limb)((unsigned __int128)a * b >> 64);
}
"""


def _chain(
    targets: Sequence[str], terms: Sequence[str], *, subtract: bool = False, carried: bool = False
) -> list[str]:
    """targets += terms, or -=. The variable `carry`, all ones or zero, goes in if `carried`, and
    gets what comes out. The compiler drops that step where nothing reads it."""
    first, later = ("subs", "sbcs") if subtract else ("adds", "adcs")
    count = min(len(targets), _LONGEST_CHAIN)
    code = ["cmp xzr, %[in]" if subtract else "cmn %[in], #1"] * carried
    code += [
        f"{later if i or carried else first} %{i}, %{i}, %x{count + 1 + i}" for i in range(count)
    ]
    outputs = [f'"+&r"({target})' for target in targets[:count]]
    outputs.append(f'"=@cc{"cc" if subtract else "cs"}"(flag)')
    inputs = [f'"rZ"({term})' for term in terms[:count]] + ['[in] "r"(carry)'] * carried
    text = " ".join(f'"{line}\\n\\t"' for line in code)
    statements = [f"__asm__({text} : {', '.join(outputs)} : {', '.join(inputs)});"]
    statements.append("carry = 0 - flag;")
    if count < len(targets):
        statements += _chain(targets[count:], terms[count:], subtract=subtract, carried=True)
    return statements


def _names(array: str, places: range) -> list[str]:
    return [f"{array}[{i}]" for i in places]


def _sum(name: str, limbs: int, *, subtract: bool) -> str:
    r, b = _names("r", range(limbs)), _names("b", range(limbs))
    return function(
        f"limb {name}(limb* r, const limb* b, limb carry)",
        "limb flag;",
        "if (__builtin_constant_p(carry) && carry == 0) {",
        *_chain(r, b, subtract=subtract),
        "} else {",
        *_chain(r, b, subtract=subtract, carried=True),
        "}",
        "return carry;",
    )


def _row(targets: list[str], top: str, limbs: list[str], factor: str, *, fresh: bool) -> list[str]:
    """(targets, top) = limbs * factor, plus what the targets held unless they are `fresh`."""
    lows, highs = ([f"{half}_product({a}, {factor})" for a in limbs] for half in ("low", "high"))
    if fresh:
        statements = [f"{target} = {low};" for target, low in zip(targets, lows, strict=True)]
        statements.append(f"{top} = 0;")
    else:
        statements = [*_chain(targets, lows), f"{top} = flag;"]
    return statements + _chain([*targets[1:], top], highs)


def _rows(limbs: int) -> list[str]:
    r, a = _names("r", range(limbs)), _names("a", range(limbs))
    return [
        function(
            f"limb limbs_{name}_row(limb* r, const limb* a, limb factor)",
            "[[maybe_unused]] limb flag, carry, top;",
            *_row(r, "top", a, "factor", fresh=name == "set"),
            "return top;",
        )
        for name in ("set", "add")
    ]


def _sqr(limbs: int) -> str:
    """Twice the products above the diagonal, plus those on it."""
    t, a = _names("t", range(2 * limbs)), _names("x", range(limbs))
    body = ["[[maybe_unused]] limb flag, carry;", "limb x[LIMBS], t[2 * LIMBS] = {0};"]
    body += [f"{limb} = a[{i}];" for i, limb in enumerate(a)]
    for i in range(limbs - 1):
        body += _row(t[2 * i + 1 : i + limbs], t[i + limbs], a[i + 1 :], a[i], fresh=i == 0)
    body += [f"{t[i]} = {t[i]} << 1 | {t[i - 1]} >> 63;" for i in reversed(range(1, 2 * limbs))]
    body += _chain(t, [f"{half}_product({x}, {x})" for x in a for half in ("low", "high")])
    body += [f"product[{i}] = {limb};" for i, limb in enumerate(t)]
    return function("void limbs_sqr(limb* product, const limb* a)", *body)


def arm64_header(curve: Curve) -> str:
    limbs = curve.limbs(64)
    return "\n".join(
        [
            f"// Carry chains of {limbs} limbs, for aarch64. Generated.\n#pragma once\n",
            "#define HAS_LIMBS_SQR\n",
            _PRODUCTS,
            _sum("limbs_add", limbs, subtract=False),
            _sum("limbs_sub", limbs, subtract=True),
            *_rows(limbs),
            _sqr(limbs),
        ]
    )

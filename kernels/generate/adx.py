"""limbs_adx.h: the primitives of targets/limbs_portable.h, in x86-64 assembly.

Each keeps its first operand in registers, and reads the second from memory.
"""

from __future__ import annotations

from .c_source import function
from .curve import Curve

_SCRATCH = ['[low] "=&r"(low)', '[high] "=&r"(high)']


def _statement(code: list[str], outputs: list[str], inputs: str) -> str:
    text = "\n        ".join(f'"{line}\\n\\t"' for line in code)
    return f'__asm__ volatile({text}\n        : {", ".join(outputs)} : {inputs} : "cc", "memory");'


def _registers(name: str, places: range) -> list[str]:
    return [f'"+&r"({name}[{i}])' for i in places]


def _chain(name: str, plain: str, carrying: str, limbs: int) -> str:
    rest = [f"{carrying} {8 * i}(%[b]), %{i}" for i in range(1, limbs)]
    rest.append("sbb %[carry], %[carry]")
    outputs = [*_registers("r", range(limbs)), '[carry] "+&r"(carry)']
    return function(
        f"limb {name}(limb* r, const limb* b, limb carry)",
        "if (__builtin_constant_p(carry) && carry == 0)",
        _statement([f"{plain} (%[b]), %0", *rest], outputs, '[b] "r"(b)'),
        "else",
        _statement(["neg %[carry]", f"{carrying} (%[b]), %0", *rest], outputs, '[b] "r"(b)'),
        "return carry;",
    )


def _row(target: str, places: range, source: str, factor: str) -> str:
    """target[places] += source * factor, with the limb that overflows in `high`.

    The low halves of the products ride the overflow flag, and the high halves the carry flag.
    """
    code = ["xor %k[low], %k[low]"]
    for i in range(len(places)):
        code += [f"mulx {8 * i}(%[a]), %[low], %[high]", f"adox %[low], %{i}"]
        if i + 1 < len(places):
            code.append(f"adcx %[high], %{i + 1}")
    code += ["mov $0, %k[low]", "adcx %[low], %[high]", "adox %[low], %[high]"]
    outputs = _registers(target, places) + _SCRATCH
    return _statement(code, outputs, f'[a] "r"({source}), "d"({factor})')


def _first_row(target: str, places: range, source: str, factor: str) -> str:
    """The same, for a target that holds nothing yet: one carry chain is enough."""
    code = ["mulx (%[a]), %0, " + ("%1" if len(places) > 1 else "%[high]")]
    for i in range(1, len(places)):
        upper = f"%{i + 1}" if i + 1 < len(places) else "%[high]"
        code += [
            f"mulx {8 * i}(%[a]), %[low], {upper}",
            f"{'adc' if i > 1 else 'add'} %[low], %{i}",
        ]
    code.append("adc $0, %[high]")
    outputs = [f'"=&r"({target}[{i}])' for i in places] + _SCRATCH
    return _statement(code, outputs, f'[a] "r"({source}), "d"({factor})')


def _rows(limbs: int) -> list[str]:
    return [
        function(
            f"limb limbs_{name}_row(limb* r, const limb* a, limb factor)",
            "limb low, high;",
            row("r", range(limbs), "a", "factor"),
            "return high;",
        )
        for name, row in (("set", _first_row), ("add", _row))
    ]


def _sqr(limbs: int) -> str:
    """Twice the products above the diagonal, plus those on it."""
    body = ["limb low, high, twice;", "limb t[2 * LIMBS];", "product[0] = 0;"]
    for i in range(limbs - 1):
        row = _row if i else _first_row
        body += [
            row("t", range(2 * i + 1, i + limbs), f"a + {i + 1}", f"a[{i}]"),
            f"t[{i + limbs}] = high;",
            *(f"product[{k}] = t[{k}];" for k in (2 * i + 1, 2 * i + 2)),
        ]
    body.append(f"product[{2 * limbs - 1}] = 0;")

    code = ["xor %k[low], %k[low]"]
    for i in range(limbs):
        code += [f"mov {8 * i}(%[a]), %%rdx", "mulx %%rdx, %[low], %[high]"]
        for place, half in ((2 * i, "low"), (2 * i + 1, "high")):
            code += [f"mov {8 * place}(%[product]), %[twice]", "adcx %[twice], %[twice]"]
            code += [f"adox %[twice], %[{half}]", f"mov %[{half}], {8 * place}(%[product])"]
    outputs = [*_SCRATCH, '[twice] "=&r"(twice)', '"=&d"(t[0])']
    body.append(_statement(code, outputs, '[a] "r"(a), [product] "r"(product)'))
    return function("void limbs_sqr(limb* product, const limb* a)", *body)


def adx_header(curve: Curve) -> str:
    limbs = curve.limbs(64)
    return "\n".join(
        [
            f"// Carry chains of {limbs} limbs, with mulx and adx. Generated.\n#pragma once\n",
            "#define HAS_LIMBS_SQR\n",
            _chain("limbs_add", "add", "adc", limbs),
            _chain("limbs_sub", "sub", "sbb", limbs),
            *_rows(limbs),
            _sqr(limbs),
        ]
    )

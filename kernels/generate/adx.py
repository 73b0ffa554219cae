"""limbs_adx.h: the carry chains of targets/limbs_portable.h, in x86-64 assembly.

Each keeps its first operand in registers, and reads the second from memory.
"""

from __future__ import annotations

from .curve import Curve


def _function(signature: str, limbs: int, code: list[str], operands: str, body: str = "{}") -> str:
    registers = ", ".join(f'"+&r"(r[{i}])' for i in range(limbs))
    text = "\n        ".join(f'"{line}\\n\\t"' for line in code)
    statement = f'__asm__({text}\n        : {registers}{operands} : "cc", "memory");'
    return f"INLINE {signature} {{\n    {body.format(statement)}\n}}\n"


def _chain(name: str, instruction: str, limbs: int) -> str:
    code = ["neg %[carry]"]
    code += [f"{instruction} {8 * i}(%[b]), %{i}" for i in range(limbs)]
    code += ["sbb %[carry], %[carry]"]
    return _function(
        f"limb {name}(limb* r, const limb* b, limb carry)",
        limbs,
        code,
        ', [carry] "+&r"(carry) : [b] "r"(b)',
        "{}\n    return carry;",
    )


def _move_if(limbs: int) -> str:
    code = ["test %[flag], %[flag]"] + [f"cmovnz {8 * i}(%[b]), %{i}" for i in range(limbs)]
    signature = "void limbs_move_if(limb* r, const limb* b, limb flag)"
    return _function(signature, limbs, code, ' : [b] "r"(b), [flag] "r"(flag)')


def _add_row(limbs: int) -> str:
    """The low halves of the products ride the overflow flag, and the high halves the carry flag."""
    code = ["xor %k[low], %k[low]"]
    for i in range(limbs):
        code += [f"mulx {8 * i}(%[a]), %[low], %[high]", f"adox %[low], %{i}"]
        if i + 1 < limbs:
            code.append(f"adcx %[high], %{i + 1}")
    code += ["mov $0, %k[low]", "adcx %[low], %[high]", "adox %[low], %[high]"]
    return _function(
        "limb limbs_add_row(limb* r, const limb* a, limb factor)",
        limbs,
        code,
        ', [low] "=&r"(low), [high] "=&r"(high) : [a] "r"(a), "d"(factor)',
        "limb low;\n    limb high;\n    {}\n    return high;",
    )


def adx_header(curve: Curve) -> str:
    limbs = curve.limbs(64)
    return "\n".join(
        [
            f"// Carry chains of {limbs} limbs, with mulx and adx. Generated.\n#pragma once\n",
            _chain("limbs_add", "adc", limbs),
            _chain("limbs_sub", "sbb", limbs),
            _move_if(limbs),
            _add_row(limbs),
        ]
    )

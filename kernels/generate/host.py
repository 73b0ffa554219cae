"""curve.inc: what the host needs to know of a curve, as an initialiser of its struct Curve."""

from __future__ import annotations

import hashlib

from .algebra import Point, multiply, negative
from .curve import Curve, Group
from .exponents import miller_lines
from .formulas.programs import miller_steps
from .lattice import lattice_entry
from .scalars import CELL_INDEX_BITS, CELL_VALUE_BITS, domain_point


def _bytes(data: bytes) -> str:
    return "{" + ", ".join(map(str, data)) + "}"


def _affine(curve: Curve, group: Group, *points: Point | None) -> str:
    values = [value for point in points for value in point or ()]
    parts = [part for value in values for part in (value.c0, value.c1)[: group.degree]]
    return _bytes(b"".join(part.to_bytes(curve.field_bytes, "big") for part in parts))


def _canaries(curve: Curve) -> list[list[Point | None]]:
    """P0, P1 and Q0, Q1 with e(P0, Q0) e(P1, Q1) = 1, and nothing else special about them. A wrong
    kernel may well be right on a generator, whose coordinates can be as small as 1."""
    a, b, c = (int.from_bytes(hashlib.sha256(bytes([i])).digest(), "big") for i in range(3))
    d = -a * b * pow(c, -1, curve.r)
    return [
        [multiply(k % curve.r, group.generator) for k in logarithms]
        for group, logarithms in [(curve.g1, (a, c)), (curve.g2, (b, d))]
    ]


def _kzg_setup(curve: Curve) -> str:
    powers, taus = curve.kzg_setup
    values = 2**CELL_VALUE_BITS
    shifts = [domain_point(curve, values * cell) for cell in range(2**CELL_INDEX_BITS)]
    parts = [_affine(curve, curve.g1, *map(negative, powers))]
    parts += [_affine(curve, curve.g2, tau) for tau in taus]
    numbers = (pow(h, values, curve.r).to_bytes(curve.scalar_bytes, "big") for h in shifts)
    return "{" + ", ".join([*parts, _bytes(b"".join(numbers))]) + "}"


def host_entry(curve: Curve, lane_slots: int) -> str:
    groups = (curve.g1, curve.g2)
    encodings = ", ".join(f'"{name}"' for name in curve.encodings)
    fields = {
        "name": f'"{curve.name}"',
        "identifier": f'"{curve.identifier}"',
        "field_bytes": curve.field_bytes,
        "stored_bytes": curve.stored_bytes,
        "slot_bytes": 16 * -(-curve.limbs(32) // 4),
        "lane_slots": lane_slots,
        "miller_steps": len(miller_steps(curve)),
        "miller_lines": miller_lines(curve),
        "modulus": _bytes(curve.p.to_bytes(curve.field_bytes, "big")),
        "order": _bytes(curve.r.to_bytes(curve.scalar_bytes, "big")),
        "encodings": f"{{{encodings}}}",
        "map": "Map::" + ("sswu" if curve.g1.hash_suite else "svdw" if curve.has_svdw else "none"),
        "uniform_bytes": curve.uniform_bytes,
        "has_batch_check": "true" if curve.has_batch_check else "false",
        "lattice": lattice_entry(curve),
    }
    points: dict[str, list[list[Point | None]]] = {
        "generators": [[group.generator] for group in groups],
        "negated_generators": [[negative(group.generator)] for group in groups],
        "non_members": [[curve.non_member(group)] for group in groups],
        "canaries": _canaries(curve),
    }
    for name, (first, second) in points.items():
        both = _affine(curve, curve.g1, *first), _affine(curve, curve.g2, *second)
        fields[name] = "{{" + ", ".join(both) + "}}"
    cofactor = 1 - curve.u if curve.is_bls12 else 1
    scaled = multiply(pow(-cofactor, -1, curve.r), curve.g2.generator)
    fields["negated_g2_over_cofactor"] = _affine(curve, curve.g2, scaled)
    fields["kzg"] = _kzg_setup(curve) if curve.kzg_setup else "{}"
    return "{\n" + "".join(f"    .{name} = {value},\n" for name, value in fields.items()) + "},\n"

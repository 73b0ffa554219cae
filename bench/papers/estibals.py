"""Estibals, "Compact hardware for computing the Tate pairing over 128-bit-security
supersingular curves" (Pairing 2010): tables 1 to 4, and the coprocessor of section 5."""

from collections import Counter
from dataclasses import astuple
from functools import partial

from pairwarp import reference

from . import coprocessor
from .costs import cpu_milliseconds
from .tables import Table, beside

TEST_CASE = "ss3-5x97"

# Pollard's rho, the function field sieve, Gaudry-Hess-Smart, static Diffie-Hellman.
TABLE_1 = {
    "ss2-1117": (531, 128, None, None),
    "ss2-3x367": (342, 128, 489, 275),
    "ss2-5x227": (359, 129, 363, 189),
    "ss2-7x163": (370, 129, 279, 142),
    "ss2-9x127": (236, 130, 225, 114),
    "ss2-11x103": (454, 129, 187, 94),
    "ss2-13x89": (515, 164, 130, 82),
    "ss2-15x73": (239, 136, 127, 68),
    "ss3-503": (342, 132, None, None),
    "ss3-5x97": (163, 130, 245, 128),
    "ss3-7x67": (300, 129, 182, 92),
    "ss3-11x53": (330, 140, 152, 77),
    "ss3-13x43": (376, 138, 125, 63),
}

# Products and additions.
TABLE_2 = {
    "schoolbook": (25, 24),
    "one_level_karatsuba": (21, 29),
    "karatsuba": (15, 39),
    "karatsuba_with_trick": (14, 43),
    "montgomery": (13, 54),
    "cenk_ozbudak": (12, 53),
}

# Products, additions and cubings, by the operation and the number of times for the Frobenius map.
TABLE_3 = {
    ("add", None): (0, 5, 0),
    ("mul", None): (12, 53, 0),
    ("frobenius", 5): (0, 0, 25),
    ("frobenius", 1): (0, 5, 5),
    ("frobenius", 2): (0, 6, 10),
    ("frobenius", 3): (0, 8, 15),
    ("frobenius", 4): (0, 7, 20),
    ("inv", None): (41, 129, 484),
}

TABLE_4 = {"fq": (3104, 13127, 4123), "fpm": (37289, 253314, 21099)}

OPERATIONS = {"mul": "products", "add": "additions", "frobenius": "cubings"}


def _curve(name: str) -> reference.SupersingularCurve:
    curve = reference.curve(name)
    assert isinstance(curve, reference.SupersingularCurve)
    return curve


def _field_operation(operation: str, times: int | None = None, **choices: str) -> Counter[str]:
    curve = _curve(TEST_CASE)
    x, y = curve.g1
    with reference.count_operations() as counted:
        curve._native.field_operation(operation, [x, y if times is None else times], choices)
    return counted


def _cells(counted: Counter[str], field: str, printed: tuple[int, ...]) -> list[str]:
    return [
        beside(counted[f"{field}.{operation}"], theirs)
        for operation, theirs in zip(OPERATIONS, printed, strict=False)
    ]


def counts() -> list[Table]:
    curve = _curve(TEST_CASE)
    with reference.count_operations() as pairing:
        curve.pairing(curve.g1, curve.g2, "eta_t")
    columns = list(OPERATIONS.values())
    return [
        Table(
            "Estibals, table 1: the cost of each attack, in bits",
            ["curve", "Pollard's rho", "sieve", "Gaudry-Hess-Smart", "static Diffie-Hellman"],
            [
                [name, *map(beside, astuple(_curve(name).attack_costs_2010), printed)]
                for name, printed in TABLE_1.items()
            ],
        ),
        Table(
            "Estibals, table 2: one product in F_q, by operations in F_{3^97}",
            ["`multiplication`", *columns[:2]],
            [
                [method, *_cells(_field_operation("mul", multiplication=method), "fpm", printed)]
                for method, printed in TABLE_2.items()
            ],
        ),
        Table(
            "Estibals, table 3: arithmetic in F_q, by operations in F_{3^97}",
            ["operation", *columns],
            [
                [
                    operation if times is None else f"power 3^{times}",
                    *_cells(_field_operation(operation, times), "fpm", printed),
                ]
                for (operation, times), printed in TABLE_3.items()
            ],
        ),
        Table(
            "Estibals, table 4: one eta_T pairing",
            ["field", *columns, "inversions"],
            [
                ["F_q", *_cells(pairing, "fq", TABLE_4["fq"]), beside(pairing["fq.inv"], 1)],
                ["F_{3^97}", *_cells(pairing, "fpm", TABLE_4["fpm"]), None],
            ],
        ),
        coprocessor.table(curve),
    ]


def timings() -> list[Table]:
    rows = []
    for name in TABLE_1:
        curve = _curve(name)
        pairing = partial(curve.pairing, curve.g1, curve.g1_mul(2), "eta_t")
        rows.append([name, cpu_milliseconds(pairing, runs=21 if name == TEST_CASE else 3)])
    title = "Estibals: one eta_T pairing with the checks of its points, in CPU milliseconds"
    return [Table(title, ["curve", "ms"], rows)]

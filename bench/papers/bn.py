"""The operation counts of two papers on BN curves.

Aranha, Barreto, Longa and Ricardini, "The realm of the pairings" (SAC 2013): table 1, section 4.5.
Azarderakhsh et al., "Fast software implementations of bilinear pairings" (IEEE TDSC, 2017):
section 3.3, tables 4 and 5, section 5.2.
"""

from collections import Counter
from functools import cache, partial

from pairwarp import reference

from .costs import cpu_milliseconds, products
from .tables import Table, beside

# A cost is in the papers' units: unreduced products and squares, reductions, additions and
# inversions in Fp2, then the products in Fp that belong to none of those.
Cost = tuple[int, int, int, int, int, int]
UNITS = ["M", "S", "R", "A", "I", "m"]

# By the step and the coordinates.
ARANHA: dict[tuple[str, str], Cost] = {
    ("doubling", "homogeneous"): (3, 6, 8, 19, 0, 4),
    ("addition", "homogeneous"): (11, 2, 11, 10, 0, 4),
    ("sparse_mul", "homogeneous"): (13, 0, 6, 48, 0, 0),
    ("sparser_mul", "homogeneous"): (6, 0, 5, 22, 0, 0),
    ("doubling", "affine"): (3, 2, 5, 7, 1, 4),
    ("addition", "affine"): (3, 1, 4, 6, 1, 4),
    ("sparse_mul", "affine"): (10, 0, 6, 31, 0, 0),
    ("sparser_mul", "affine"): (5, 0, 3, 13, 0, 0),
    ("fp12_mul", ""): (18, 0, 6, 110, 0, 0),
    ("fp12_sqr", ""): (3, 12, 6, 93, 0, 0),
    ("fp12_inv", ""): (23, 11, 16, 129, 1, 0),
    ("frobenius", ""): (5, 0, 5, 3, 0, 0),
    ("frobenius_2", ""): (0, 0, 0, 2, 0, 10),
    ("cyclotomic_sqr", ""): (0, 9, 6, 46, 0, 0),
    ("compressed_sqr", ""): (0, 6, 4, 31, 0, 0),
    ("decompress_two", ""): (9, 6, 15, 22, 1, 0),
    ("power_by_u", ""): (45, 378, 275, 2164, 1, 0),
    ("miller_loop", "homogeneous"): (1337, 1152, 1388, 10462, 0, 282),
    ("miller_loop", "affine"): (1089, 890, 1132, 8530, 70, 283),
    ("final_exponentiation", ""): (384, 1172, 941, 8085, 4, 20),
}
ARANHA_PRODUCTS = 10_113

# By the step, the coordinates and the formulas; table 2 gives no reductions.
AZARDERAKHSH_STEPS: dict[tuple[str, str, str], tuple[int, int, int | None, int, int, int]] = {
    ("first_doubling", "homogeneous", "azarderakhsh"): (3, 4, 7, 14, 0, 4),
    ("doubling", "homogeneous", "azarderakhsh"): (3, 6, 8, 21, 0, 4),
    ("doubling", "homogeneous", "azarderakhsh_arm"): (2, 7, 8, 25, 0, 4),
    ("doubling", "jacobian", "azarderakhsh"): (6, 4, None, 13, 0, 4),
    ("addition", "jacobian", "azarderakhsh"): (10, 3, None, 6, 0, 4),
    ("doubling", "affine", "azarderakhsh"): (3, 2, 5, 7, 1, 2),
    ("addition", "affine", "azarderakhsh"): (3, 1, 4, 6, 1, 2),
    ("sparse_mul", "affine", "azarderakhsh"): (10, 0, 6, 47, 0, 6),
    ("fp12_sqr", "", "azarderakhsh"): (12, 0, 6, 73, 0, 0),
    ("fp12_inv", "", "azarderakhsh"): (25, 9, 16, 121, 1, 0),
}

# The Miller loop, homogeneous on x86-64 and on ARM, then affine; the final exponentiation.
AZARDERAKHSH_PARTS = [
    ("miller_loop", "homogeneous", "azarderakhsh"),
    ("miller_loop", "homogeneous", "azarderakhsh_arm"),
    ("miller_loop", "affine", "azarderakhsh"),
    ("final_exponentiation", "", "azarderakhsh"),
]
AZARDERAKHSH_TOTALS: dict[str, list[Cost]] = {
    "bn254n": [
        (1904, 394, 1371, 9306, 0, 284),
        (1841, 457, 1371, 9516, 0, 284),
        (1658, 134, 942, 8398, 70, 540),
        (386, 1164, 949, 7978, 4, 30),
    ],
    "bn446-beta2": [
        (3262, 682, 2345, 18268, 0, 472),
        (3151, 793, 2345, 18601, 0, 472),
        (2872, 230, 1610, 15790, 118, 920),
        (386, 2034, 1525, 13359, 4, 30),
    ],
    "bn638-beta2": [
        (4708, 980, 3557, 26556, 0, 676),
        (4548, 1140, 3557, 27206, 0, 676),
        (4143, 330, 2324, 22830, 169, 1340),
        (436, 2880, 2149, 18513, 4, 30),
    ],
}

TOWERS = ["bn254n", "bn446", "bn446-beta2", "bn638", "bn638-beta2"]
COORDINATES = ["homogeneous", "jacobian", "affine"]


@cache
def _steps(name: str, **choices: str | bool) -> dict[str, Counter[str]]:
    """Unless told otherwise, with the final exponentiation that both papers take."""
    curve = reference.curve(name)
    assert isinstance(curve, reference.BnCurve)
    return curve.step_costs(**{"final_exponentiation": "fuentes_castaneda", **choices})


def _cost(name: str, step: str, coordinates: str, formulas: str) -> Cost:
    steps = _steps(name, coordinates=coordinates or "homogeneous", formulas=formulas)
    counted = steps[step]
    outside = counted.copy()  # of the products, squares and inversions in Fp2
    for operation in ("mul", "sqr", "inv"):
        for key, each in steps[f"fp2_{operation}"].items():
            outside[key] -= each * counted[f"fp2.{operation}"]
    return (
        counted["fp2.mul"],
        counted["fp2.sqr"],
        counted["fp2.reduce"],
        outside["fp.add"] // 2,
        counted["fp2.inv"],
        products(outside),
    )


def _label(step: str, coordinates: str, formulas: str = "") -> str:
    return ", ".join(filter(None, [step, coordinates, "ARM" if formulas.endswith("arm") else ""]))


def _aranha() -> list[Table]:
    steps = [
        [_label(*key), *map(beside, _cost("bn254n", *key, "aranha"), printed)]
        for key, printed in ARANHA.items()
    ]
    theirs = _steps("bn254n")
    by_method = {
        "fuentes_castaneda, as in the paper": products(theirs["pairing"]),
        "fuentes_castaneda, then the exact root": products(
            theirs["pairing"] + theirs["exact_root"]
        ),
        "scott (the default), which is exact": products(
            _steps("bn254n", final_exponentiation="scott")["pairing"]
        ),
    }
    return [
        Table(
            "Aranha et al., section 4.5: products in Fp of the projective pairing on bn254n",
            ["`final_exponentiation`", "products", f"against {ARANHA_PRODUCTS:,}"],
            [[name, n, f"{n / ARANHA_PRODUCTS - 1:+.1%}"] for name, n in by_method.items()],
        ),
        Table("Aranha et al., table 1 and section 4.4: bn254n", ["step", *UNITS], steps),
    ]


def _azarderakhsh() -> list[Table]:
    steps = [
        [_label(*key), *map(beside, _cost("bn254n", *key), printed)]
        for key, printed in AZARDERAKHSH_STEPS.items()
    ]
    totals = [
        [name, _label(*key), *map(beside, _cost(name, *key), printed)]
        for name, costs in AZARDERAKHSH_TOTALS.items()
        for key, printed in zip(AZARDERAKHSH_PARTS, costs, strict=True)
    ]
    lazy, eager = (
        _steps("bn254n", formulas="azarderakhsh", lazy_reduction=flag) for flag in (True, False)
    )
    savings = []
    for step, printed in {"fp2_inv": 1, "fp12_inv": 36, "pairing": None}.items():
        fewer, more = lazy[step]["fp.reduce"], eager[step]["fp.reduce"]
        savings.append([step, more, fewer, beside(more - fewer, printed)])
    return [
        Table("Azarderakhsh et al., tables 2 and 3: bn254n", ["step", *UNITS], steps),
        Table(
            "Azarderakhsh et al., tables 4 and 5 and section 5.2", ["curve", "part", *UNITS], totals
        ),
        Table(
            "Azarderakhsh et al., section 3.3: reductions in Fp on bn254n",
            ["step", "at once", "lazy", "saved"],
            savings,
        ),
    ]


def counts() -> list[Table]:
    towers = []
    for name in TOWERS:
        pairings = [
            _steps(name, coordinates=coordinates, formulas="azarderakhsh")["pairing"]
            for coordinates in COORDINATES
        ]
        cells = [f"{products(each):,} + {each['fp.inv']} inv" for each in pairings]
        towers.append([name, *cells, pairings[0]["fp.add"]])
    title = "Azarderakhsh et al., sections 3.2 and 6.3: a pairing's products and inversions in Fp"
    header = ["curve", *COORDINATES, "additions, homogeneous"]
    return [*_aranha(), *_azarderakhsh(), Table(title, header, towers)]


def timings() -> list[Table]:
    rows = []
    for name in TOWERS:
        curve = reference.curve(name)
        pairing = partial(curve.pairing, curve.g1, curve.g2, "optimal_ate")
        rows.append(
            [name, *(cpu_milliseconds(partial(pairing, coordinates=c)) for c in COORDINATES)]
        )
    title = "BN: one optimal ate pairing with the checks of its points, in CPU milliseconds"
    return [Table(title, ["curve", *COORDINATES], rows)]

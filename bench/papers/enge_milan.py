"""Tables 5 to 7 of Enge and Milan, "Implementing cryptographic pairings at standard security
levels"."""

from collections.abc import Callable
from functools import partial
from typing import cast

from pairwarp import reference

from .costs import cpu_milliseconds, products
from .tables import Table

KINDS = {
    "e_T": "tate",
    "e_A'": "twisted_ate",
    "e_O'": "optimal_twisted_ate",
    "e_A": "ate",
    "e_O": "optimal_ate",
    "e_W": "weil",
}
# The rows of Table 5. Boxall's variant is left out where k is even and the denominators go anyway.
LOOPS = [("binary", "miller"), ("naf", "miller"), ("binary", "boxall"), ("naf", "boxall")]
METHODS = ["naive", "hard_part", "avanzi_mihailescu", "nogami", "scott"]

# The paper's milliseconds, on a 2.5 GHz Core 2 Duo.
TABLE_5: dict[str, list[tuple[int | None, ...]]] = {
    "E9": [
        (31, 64, 15, 50, 14, 100),
        (29, 59, 15, 45, 14, 97),
        (21, 46, 11, 46, 12, 85),
        (20, 42, 11, 42, 12, 80),
    ],
    "E11": [
        (43, None, None, 110, 20, 230),
        (39, None, None, 100, 20, 200),
        (31, None, None, 100, 20, 200),
        (28, None, None, 96, 19, 180),
    ],
    "E12_1": [(14, 13, 7, 18, 9, 70), (14, 13, 7, 18, 9, 67)],
    "E12_2": [(93, 91, 53, 110, 54, 420), (91, 91, 52, 110, 54, 410)],
    "E15": [
        (130, 520, 73, 270, 44, 460),
        (130, 480, 71, 240, 41, 440),
        (90, 360, 53, 240, 41, 370),
        (88, 330, 50, 220, 37, 360),
    ],
    "E16": [(64, 170, 35, 150, 230, 360), (62, 160, 34, 140, 220, 340)],
    "E17": [
        (160, None, None, 54, 54, 930),
        (140, None, None, 50, 50, 820),
        (110, None, None, 51, 51, 830),
        (100, None, None, 47, 47, 740),
    ],
    "E18": [(78, 160, 39, 160, 35, 400), (75, 150, 36, 150, 35, 380)],
    "E19": [
        (130, None, None, 350, 40, 760),
        (120, None, None, 320, 35, 680),
        (93, None, None, 340, 40, 670),
        (88, None, None, 300, 34, 610),
    ],
    "E12_3": [(410, 400, 240, 450, 220, 1800), (400, 400, 240, 450, 230, 1700)],
    "E24": [(190, 88, 88, 55, 55, 960), (180, 85, 85, 56, 56, 900)],
    "E25": [
        (450, None, None, 1400, 120, 2700),
        (410, None, None, 1300, 130, 2400),
        (310, None, None, 1400, 130, 2400),
        (300, None, None, 1200, 120, 2200),
    ],
    "E26": [(210, None, None, 660, 99, 1600), (190, None, None, 610, 90, 1400)],
    "E27": [
        (370, 1900, 190, 570, 54, 1300),
        (350, 1800, 180, 510, 53, 1300),
        (260, 1300, 130, 530, 52, 1100),
        (250, 1200, 130, 450, 47, 1100),
    ],
}
TABLE_6 = {
    "E9": (56, 36, 15, 15, 8),
    "E11": (80, 78, 28, 24, 21),
    "E12_1": (58, 17, 8, 8, 4),
    "E12_2": (380, 100, 41, 37, 26),
    "E15": (490, 250, 85, 110, 50),
    "E16": (420, 200, 66, 80, 44),
    "E17": (580, 550, 180, 200, 110),
    "E18": (680, 210, 78, 83, 49),
    "E19": (460, 460, 150, 110, 83),
    "E12_3": (1800, 470, 170, 170, 120),
    "E24": (2000, 640, 150, 200, 97),
    "E25": (2600, 2100, 700, 470, 320),
    "E26": (2300, 1000, 240, 270, 170),
    "E27": (2100, 1400, 290, 310, 130),
}
TABLE_7 = {
    "E9": ("e_O'", 11, 8, 19),
    "E11": ("e_O", 19, 21, 40),
    "E12_1": ("e_O'", 7, 4, 11),
    "E12_2": ("e_O'", 52, 26, 78),
    "E15": ("e_O", 37, 50, 87),
    "E16": ("e_O'", 34, 44, 78),
    "E17": ("e_O", 47, 110, 157),
    "E18": ("e_O", 35, 49, 84),
    "E19": ("e_O", 34, 83, 120),
    "E12_3": ("e_O", 220, 120, 340),
    "E24": ("e_O", 55, 97, 150),
    "E25": ("e_O", 120, 320, 440),
    "E26": ("e_O", 90, 170, 260),
    "E27": ("e_O", 47, 130, 180),
}


def _curve(name: str) -> reference.OrdinaryCurve:
    return cast(reference.OrdinaryCurve, reference.curve(name))


def _loop(name: str, symbol: str, **choices: str) -> Callable[[], object]:
    curve = _curve(name)
    return partial(curve.miller_loop, curve.g1, curve.g2, KINDS[symbol], validate=False, **choices)


def _final(name: str, method: str) -> Callable[[], object]:
    curve = _curve(name)
    return partial(curve.final_exponentiation, curve.miller_loop(curve.g1, curve.g2), method)


def _work(call: Callable[[], object]) -> tuple[int, int]:
    """Products and inversions in Fp."""
    with reference.count_operations() as counts:
        call()
    return products(counts), counts["fp.inv"]


def _beside(milliseconds: float, theirs: int | None) -> str:
    return f"{milliseconds:.{1 if milliseconds < 9.95 else 0}f} [{theirs}]"


def counts() -> list[Table]:
    rows = []
    for name, (symbol, *_) in TABLE_7.items():
        finals = [_work(_final(name, method))[0] for method in METHODS[2:]]
        rows.append([name, symbol, *_work(_loop(name, symbol)), *finals])
    header = ["curve", "pairing", "loop", "its inversions", *METHODS[2:]]
    return [Table("Enge and Milan, the pairings of Table 7: products in Fp", header, rows)]


def timings() -> list[Table]:
    loop_rows: list[list[object]] = []
    final_rows: list[list[object]] = []
    best_rows: list[list[object]] = []
    for name, printed_rows in TABLE_5.items():
        loops = []
        for (expansion, variant), printed in zip(LOOPS, printed_rows, strict=False):
            row: list[object] = [name, f"{expansion}, {variant}"]
            for symbol, theirs in zip(KINDS, printed, strict=True):
                if theirs is None:
                    row.append(None)
                    continue
                ours = cpu_milliseconds(
                    _loop(name, symbol, expansion=expansion, variant=variant), 3
                )
                loops.append((ours, symbol))
                row.append(_beside(ours, theirs))
            loop_rows.append(row)

        finals = [cpu_milliseconds(_final(name, method), 3) for method in METHODS]
        final_rows.append([name, *map(_beside, finals, TABLE_6[name])])

        (loop, symbol), final = min(loops), min(finals)
        their_symbol, *their_times = TABLE_7[name]
        times = map(_beside, [loop, final, loop + final], their_times)
        best_rows.append([name, f"{symbol} [{their_symbol}]", *times])
    return [
        Table("Enge and Milan, Table 5: Miller loops, ms", ["curve", "loop", *KINDS], loop_rows),
        Table(
            "Enge and Milan, Table 6: final exponentiations, ms", ["curve", *METHODS], final_rows
        ),
        Table(
            "Enge and Milan, Table 7: the fastest pairing, ms",
            ["curve", "pairing", "unreduced", "final exponentiation", "reduced"],
            best_rows,
        ),
    ]

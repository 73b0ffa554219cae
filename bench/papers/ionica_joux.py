"""Table 2 of Ionica and Joux, "Pairing computation on elliptic curves with efficiently computable
endomorphism and small embedding degree"."""

from collections.abc import Callable, Iterator
from functools import partial

from pairwarp import reference

from .costs import cpu_milliseconds, products
from .tables import Table, beside

# The paper's products in Fq for a 160-bit r, by k.
TABLE_2 = {2: {"tate": 3040, "a_phi": 2400}, 4: {"tate": 5120, "a_phi": 4880}}


def _loops() -> Iterator[tuple[int, str, Callable[[], object]]]:
    """Unreduced pairings on curves with the endomorphism sqrt(-2) and an eigenvalue of few bits."""
    for k, printed in TABLE_2.items():
        curve = reference.cocks_pinch(k, endomorphism=(0, 2), r_bits=160)
        for kind in printed:
            yield k, kind, partial(curve.miller_loop, curve.g1, curve.g2, kind, validate=False)


def counts() -> list[Table]:
    rows = []
    for k, kind, loop in _loops():
        with reference.count_operations() as work:
            loop()
        in_fq = beside(products(work), TABLE_2[k][kind])
        rows.append([k, kind, in_fq, work["fp.inv"], work[f"fp{k}.mul"], work[f"fp{k}.sqr"]])
    header = ["k", "pairing", "products in Fq", "inversions in Fq", "M in Fq^k", "S in Fq^k"]
    return [Table("Ionica and Joux, Table 2: unreduced pairings, r of 160 bits", header, rows)]


def timings() -> list[Table]:
    rows = [[k, kind, round(1000 * cpu_milliseconds(loop, 51))] for k, kind, loop in _loops()]
    return [Table("Ionica and Joux: the same pairings, timed", ["k", "pairing", "us"], rows)]

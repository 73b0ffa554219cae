"""Puts a routine's jobs in rounds, and spreads each round over the lanes."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from ..curve import require
from .forms import Form, Job, Result, combine
from .machine import Layout

#: In Fp.
Product = tuple[Form, Form]


@dataclass(frozen=True)
class Share:
    """One lane's work: a sum of products for each slot, to each of which `shared` is added."""

    job: Job
    sums: list[list[Product]]
    #: For each sum, the halves of the job's result that it is a term of.
    halves: list[tuple[int, ...]]
    shared: list[Product]


def results(forms: Iterable[Form]) -> list[Result]:
    return list({atom: None for form in forms for atom in form if isinstance(atom, Result)})


def rounds(outputs: Iterable[Form]) -> list[list[Job]]:
    """The jobs, each in the round just before the first that needs it."""
    distance: dict[Job, int] = {}
    forms, depth = list(outputs), 0
    while jobs := [result.job for result in results(forms)]:
        distance |= dict.fromkeys(jobs, depth)
        forms = [form for job in dict.fromkeys(jobs) for form in job.operands()]
        depth += 1
    return [[job for job in distance if distance[job] == k] for k in reversed(range(depth))]


def spread(jobs: list[Job], layout: Layout, beta: int) -> list[Share]:
    """A share for each lane that has one, such that the busiest has the fewest products."""
    if layout.degree == 2:
        require(len(jobs) <= layout.lanes, "a round has more sums than the layout has lanes")
        ways = [(job, *_karatsuba(job, beta)) for job in jobs]
        return [Share(job, [c0, c1], [(0,), (1,)], shared) for job, shared, c0, c1 in ways]

    require(2 * len(jobs) <= layout.lanes, "a round has more sums than the layout has lanes")
    for most in count(1):
        # Schoolbook products have fewer terms to fetch, so they are given up only for room.
        choices = [_choices(job, beta, most) for job in jobs]
        for shares in ([way for way, _ in choices], [min(ways, key=len) for ways in choices]):
            if sum(map(len, shares)) <= layout.lanes:
                return [share for way in shares for share in way]
    raise AssertionError


def _choices(job: Job, beta: int, most: int) -> tuple[list[Share], list[Share]]:
    """The job by either method, in lanes that have at most so many products."""

    def shares(sums: Iterable[list[Product]], halves: list[tuple[int, ...]]) -> list[Share]:
        return [
            Share(job, [products[k::pieces]], [owners], [])
            for products, owners in zip(sums, halves, strict=True)
            for pieces in [-(-len(products) // most)]
            for k in range(pieces)
        ]

    schoolbook = shares(_schoolbook(job, beta), [(0,), (1,)])
    return schoolbook, shares(_karatsuba(job, beta), [(0, 1), (0,), (1,)])


def _schoolbook(job: Job, beta: int) -> tuple[list[Product], list[Product]]:
    real: list[Product] = []
    imaginary: list[Product] = []
    for (a0, a1), (b0, b1) in job.terms:
        real += [(a0, b0), (combine((beta, a1)), b1)]
        k = next((c // b0[atom] for atom, c in a0.items() if atom in b0), 0)
        is_square = (a0, a1) == (combine((k, b0)), combine((k, b1)))  # or k times one
        imaginary += [(combine((2, a0)), b1)] if is_square else [(a0, b1), (a1, b0)]
    return _nonzero(real), _nonzero(imaginary)


def _karatsuba(job: Job, beta: int) -> tuple[list[Product], list[Product], list[Product]]:
    """Three products in place of four: both halves start from (a0 + a1) b0."""
    return (
        _nonzero((combine((1, a0), (1, a1)), b0) for (a0, a1), (b0, _) in job.terms),
        _nonzero((a1, combine((beta, b1), (-1, b0))) for (_, a1), (b0, b1) in job.terms),
        _nonzero((a0, combine((1, b1), (-1, b0))) for (a0, _), (b0, b1) in job.terms),
    )


def _nonzero(products: Iterable[Product]) -> list[Product]:
    return [(a, b) for a, b in products if a and b]

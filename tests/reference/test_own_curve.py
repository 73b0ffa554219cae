"""A user's own curve: what is left out is found, and what is wrong is refused."""

from fractions import Fraction

import pytest
from known_answers import assert_bilinear, combinations, load, names
from pairwarp import reference


def bare(name):
    return {key: load("enge-milan", name)[key] for key in "prtab"}


def family(known):
    p, r = (
        [Fraction(c, known[key]["den"]) for c in known[key]["num"]] for key in ("p_poly", "r_poly")
    )
    return reference.Family(known["x0"], p, r)


def loop_bits(vector):
    return sum(abs(entry).bit_length() for entry in vector)


@pytest.mark.parametrize("name", names("enge-milan"))
def test_lattice_reduction_does_as_well_as_table_11(name):
    known = load("enge-milan", name)
    found = reference.ordinary_curve(**bare(name)).parameters
    p, r, stride = known["p"], known["r"], known["k"] // known["twist_degree"]
    for key, base in [("optimal_ate_vector", p), ("optimal_twisted_vector", p**stride)]:
        assert (found[key] is None) == (known[key] is None)
        if known[key] is not None:
            assert sum(entry * pow(base, i, r) for i, entry in enumerate(found[key])) % r == 0
            assert 0 < loop_bits(found[key]) <= loop_bits(known[key])


@pytest.mark.parametrize("name", ["E9", "E11", "E12_1"])
def test_curve_from_five_numbers(name):
    curve = reference.ordinary_curve(**bare(name))
    for kind in curve.kinds:
        assert_bilinear(curve, kind)


def test_curve_with_a_field_and_a_family():
    known = load("enge-milan", "E16")
    curve = reference.ordinary_curve(**bare("E16"), F=known["F"], family=family(known), name="mine")
    assert curve.name == "mine"
    assert curve.pairing(known["P"], known["Q"], final_exponentiation="scott") == known["tate"]


def test_supersingular_curve_has_no_ate_pairing():
    curve = reference.ordinary_curve(p=631, r=79, t=0, a=1, b=0)
    assert_bilinear(curve, "tate")
    assert_bilinear(curve, "weil")
    with pytest.raises(ValueError, match="degenerate on this curve"):
        curve.pairing(curve.g1, curve.g2, "ate")


def test_scott_needs_a_family():
    curve = reference.ordinary_curve(**bare("E9"))
    with pytest.raises(ValueError, match="polynomial family"):
        curve.pairing(None, None, final_exponentiation="scott")


E9 = load("enge-milan", "E9")
BN = load("enge-milan", "E12_1")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"p": E9["p"] + 2}, "p must be a prime"),
        ({"p": -E9["p"]}, "p must be a prime"),
        ({"p": 2**9000 + 1}, "at most 8192 bits"),
        ({"r": 0}, "r must be an odd prime"),
        ({"r": BN["r"]}, "r does not divide"),
        ({"t": E9["p"]}, "Hasse"),
        ({"b": 0}, "singular"),
        ({"b": 1}, "does not have p \\+ 1 - t points"),
        ({"F": [3, 0, 1]}, "embedding degree 9"),
        ({"F": [-1, *[0] * 8, 1]}, "not irreducible"),
        ({"g1": [1, 1]}, "P is not on the curve"),
        ({"optimal_ate_vector": [1, 2]}, "does not sum to a multiple of r"),
        ({"optimal_ate_vector": [1, 0, 0, 1, 0, 0, 1]}, "degenerate"),  # Phi_9
        ({"optimal_twisted_vector": [E9["r"]]}, "two entries"),
        ({"family": family(BN)}, "p\\(x\\) is not p"),
        ({"family": reference.Family(E9["p"], [0, 1], [1, 1])}, "not a multiple of r"),
        ({"family": reference.Family(0, [E9["p"], 1], [E9["r"], 1])}, "does not divide Phi_k"),
        ({"family": reference.Family(0, [], [])}, "degree of 1 or more"),
        ({"endomorphism": (1, 1)}, "go together"),
        ({"endomorphism": (1, 1), "eigenvalue": 5}, "not a root"),
    ],
)
def test_wrong_description(change, reason):
    with pytest.raises(ValueError, match=reason):
        reference.ordinary_curve(**bare("E9") | change)


def test_curve_that_is_not_pairing_friendly():
    p = 2**256 - 2**32 - 977  # secp256k1
    r = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
    with pytest.raises(ValueError, match="embedding degree must be from 2 to 64"):
        reference.ordinary_curve(p=p, r=r, t=p + 1 - r, a=0, b=7)


def test_endomorphism_that_the_curve_lacks():
    # lambda is a root of X^2 + 2 modulo r, but the curve has complex multiplication by sqrt(-23).
    numbers = reference.cocks_pinch(2, 23, r=4427970851).parameters
    with pytest.raises(ValueError, match="no endomorphism"):
        reference.ordinary_curve(
            **{key: numbers[key] for key in "prtab"}, endomorphism=(0, 2), eigenvalue=66543
        )


def tiny_curves(p):
    """Curves over Fp with their orders, by counting, and a prime of small embedding degree."""
    for a, b in [(0, b) for b in range(1, 7)] + [(a, b) for a in range(1, 5) for b in range(3)]:
        symbols = (pow(x**3 + a * x + b, p // 2, p) for x in range(p))
        t = -sum(s if s < 2 else -1 for s in symbols)
        for r in [3, 5, 7, 11, 13, 17, 19, 37]:
            k = next((k for k in range(1, 13) if pow(p, k, r) == 1), 1)
            if (4 * a**3 + 27 * b * b) % p and (p + 1 - t) % r == 0 and k > 1:
                yield {"p": p, "r": r, "t": t, "a": a, "b": b}


@pytest.mark.parametrize("p", [5, 7, 13, 31, 97, 223, 241, 313])
def test_tiny_curves_where_loops_pass_through_infinity(p):
    checked = 0
    for numbers in tiny_curves(p):
        if torsion_is_plain(**numbers):
            curve = reference.ordinary_curve(**numbers)
            for kind in curve.kinds:
                assert_bilinear(curve, kind)
                menu = combinations(curve.choices(kind))
                assert len({tuple(curve.pairing(curve.g1, curve.g2, kind, **c)) for c in menu}) == 1
            checked += 1
        else:
            with pytest.raises(ValueError, match="degenerate"):
                reference.ordinary_curve(**numbers)
    assert checked


def torsion_is_plain(p, r, t, **_):
    """Whether r^3 does not divide the order over Fp^k."""
    k, traces = 1, (2, t)
    while pow(p, k, r) != 1:
        k, traces = k + 1, (traces[1], t * traces[1] - p * traces[0])
    return (p**k + 1 - traces[1]) % r**3 != 0

"""The curves of Estibals, against PARI/GP and against polynomial arithmetic in NumPy."""

import random

import numpy as np
import pytest
from known_answers import assert_bilinear, combinations, load, names
from pairwarp import reference

NAMES = names("estibals")
KINDS = ["eta_t", "tate"]

# Small curves: both characteristics, both signs of the trace, and n = 1 and 5.
SPREAD = ["ss3-5x7", "ss3-97", "ss2-239"]


def spread(*more):
    quick = [*SPREAD, *more]
    return [name if name in quick else pytest.param(name, marks=pytest.mark.slow) for name in NAMES]


@pytest.mark.parametrize("name", NAMES)
def test_parameters(name):
    expected = load("estibals", name)
    parameters = reference.curve(name).parameters
    assert parameters.pop("r") == expected["l"]
    assert parameters == {key: expected[key] for key in parameters}


@pytest.mark.parametrize("name", NAMES)
def test_known_answers(name):
    curve = reference.curve(name)
    first, second = load("estibals", name)["known_answers"]
    for answer in (first, second):
        for kind in KINDS:
            assert curve.pairing(answer["P"], answer["Q"], kind) == answer[kind]
    assert curve.g1_mul(second["a"], first["P"]) == second["P"]
    assert curve.g2_mul(second["b"], first["Q"]) == second["Q"]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", spread("ss3-5x97"))
def test_every_choice_gives_the_same_value(name, kind):
    curve = reference.curve(name)
    answer = load("estibals", name)["known_answers"][1]
    for choices in combinations(curve.choices(kind)):
        assert curve.pairing(answer["P"], answer["Q"], kind, **choices) == answer[kind], choices


@pytest.mark.parametrize("name", spread("ss3-5x97", "ss2-9x127"))
def test_bilinear_on_the_generators(name):
    for kind in KINDS:
        assert_bilinear(reference.curve(name), kind)


@pytest.mark.parametrize("name", SPREAD)
def test_the_values_are_related_and_symmetric(name):
    curve, data = reference.curve(name), load("estibals", name)
    answer = data["known_answers"][1]
    tate = answer["tate"]
    assert curve.pairing(answer["Q"], answer["P"]) == tate
    assert curve.gt_pow(tate, data["eta_t_exponent"]) == answer["eta_t"]
    assert curve.gt_mul(tate, curve.gt_pow(tate, -1)) == curve.gt_pow(tate, 0)


@pytest.mark.parametrize("name", SPREAD)
def test_infinity_and_small_multiples(name):
    curve = reference.curve(name)
    value = curve.pairing(curve.g1, curve.g2)
    one = curve.gt_pow(value, 0)
    assert curve.g1_mul(curve.r) is None
    assert curve.g1_mul(5, None) is None
    assert curve.pairing(None, curve.g2) == curve.pairing(curve.g1, None, "eta_t") == one
    for scalar in range(-3, 30):
        assert curve.pairing(curve.g1_mul(scalar), curve.g2) == curve.gt_pow(value, scalar)


def remainder(rows, modulus, p):
    """Reduces along the first axis, by a monic polynomial of [exponent, coefficient] pairs."""
    *tail, (degree, _) = modulus
    for top in range(len(rows) - 1, degree - 1, -1):
        for exponent, coefficient in tail:
            rows[top - degree + exponent] -= coefficient * (rows[top] % p)
    return rows[:degree] % p


def product(data, a, b):
    """A product in F_q by the book."""
    p, m, n = data["p"], data["m"], data["n"]
    a, b = ([[c // p**i % p for i in range(m)] for c in element] for element in (a, b))
    full = np.zeros((2 * n - 1, 2 * m - 1), dtype=np.int64)
    for i, j in np.ndindex(n, n):
        full[i + j] += np.convolve(a[i], b[j])
    rows = remainder(remainder(full, data["ext_poly"] or [[1, 1]], p).T, data["base_poly"], p).T
    return [sum(int(digit) * p**i for i, digit in enumerate(row)) for row in rows]


@pytest.mark.parametrize("name", NAMES)
def test_field_arithmetic(name):
    data, curve = load("estibals", name), reference.curve(name)
    p, m, n = data["p"], data["m"], data["n"]
    run = curve._native.field_operation
    generator = random.Random(name)
    edges = [0, 1, p ** (m - 1), p**m - 1, (p**m - 1) // (p - 1)]
    dense = [generator.randrange(p**m) for _ in range(n)]
    for a in (dense, [p**m - 1] * n, [*generator.choices(edges, k=n - 1), p ** (m - 1)]):
        square, mixed = product(data, a, a), product(data, a, dense)
        for method in curve.choices()["multiplication"]:
            assert run("mul", [a, a], {"multiplication": method}) == square, method
            assert run("mul", [a, dense], {"multiplication": method}) == mixed, method
        assert run("frobenius", [a, 1], {}) == (square if p == 2 else product(data, square, a))
        assert product(data, a, run("inv", [a], {})) == [1] + [0] * (n - 1)


def test_the_formula_for_degree_5_takes_12_products():
    curve = reference.curve("ss3-5x97")
    with reference.count_operations() as counts:
        curve._native.field_operation("mul", curve.g1, {})
    assert counts == {"fq.mul": 1, "fpm.mul": 12, "fpm.add": 53}


def test_attack_costs_match_the_papers_test_case():
    costs = reference.curve("ss3-5x97").attack_costs_2010
    assert costs.pollard_rho == pytest.approx(163, abs=1)
    assert costs.function_field_sieve == pytest.approx(130, abs=1)
    assert costs.gaudry_hess_smart == pytest.approx(245, abs=1)
    assert costs.static_diffie_hellman == pytest.approx(128, abs=1)
    assert reference.curve("ss2-1117").attack_costs_2010.gaudry_hess_smart is None


@pytest.mark.parametrize("name", NAMES)
def test_every_curve_says_that_it_is_broken(name):
    security = reference.curve(name).security
    assert security.bits == 0
    assert "Broken" in security.statement


@pytest.mark.parametrize(
    ("name", "point"),
    [("ss3-97", [[0], [1]]), ("ss2-13x89", [[0] * 13, [0] * 13])],  # defined over F_p
)
def test_a_point_outside_the_subgroup_is_refused(name, point):
    curve = reference.curve(name)
    with pytest.raises(ValueError, match="P is on the curve, but not in its subgroup"):
        curve.pairing(point, curve.g2)
    with pytest.raises(ValueError, match="Q is on the curve, but not in its subgroup"):
        curve.pairing(None, point, "eta_t")
    with pytest.raises(ValueError, match="not in its subgroup"):
        curve.g1_mul(2, point)


@pytest.mark.parametrize(
    ("point", "message"),
    [
        ([[0] * 5, [1] * 5], "P is not on the curve"),
        ([[0] * 5], "P must be a list of length 2"),
        ([0, 1], "P's x must be a list of length 5"),
        ([[0] * 5, [0] * 4], "P's y must be a list of length 5"),
        ([[3**7, 0, 0, 0, 0], [0] * 5], "an entry of P's x is not reduced"),
        ([[0] * 5, [-1, 0, 0, 0, 0]], "an entry of P's y is not reduced"),
    ],
)
def test_a_malformed_point_is_refused(point, message):
    curve = reference.curve("ss3-5x7")
    with pytest.raises(ValueError, match=message):
        curve.pairing(point, curve.g2)


def test_what_a_curve_lacks_is_refused():
    curve = reference.curve("ss2-5x227")
    with pytest.raises(ValueError, match=r"no pairing 'optimal_ate'.*tate, eta_t"):
        curve.pairing(None, None, "optimal_ate")
    with pytest.raises(ValueError, match="needs p = 3 and n = 5"):
        curve.pairing(None, None, multiplication="cenk_ozbudak")
    with pytest.raises(ValueError, match="zero has no inverse"):
        curve.gt_pow([[0] * 5] * 4, -1)
    with pytest.raises(ValueError, match="must be a list of length 4"):
        curve.gt_mul([[0] * 5] * 6, [[0] * 5] * 4)

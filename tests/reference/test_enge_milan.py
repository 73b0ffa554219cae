"""The 14 curves of Enge and Milan, against PARI/GP."""

import pytest
from known_answers import combinations, load, names
from pairwarp import reference

KINDS = ["tate", "tate_swapped", "weil", "ate", "twisted_ate", "optimal_ate", "optimal_twisted_ate"]
NAMES = names("enge-milan")
METHODS = ["scott", "avanzi_mihailescu", "nogami", "hard_part", "naive"]


def spread(*fast):
    return [name if name in fast else pytest.param(name, marks=pytest.mark.slow) for name in NAMES]


def case(name):
    return reference.curve(name), load("enge-milan", name)


def test_there_are_fourteen():
    assert len(NAMES) == 14
    assert set(NAMES) <= set(reference.curve_names())


@pytest.mark.parametrize("name", NAMES)
def test_parameters(name):
    curve, known = case(name)
    shared = curve.parameters.keys() & known.keys()
    assert shared >= {"p", "r", "t", "k", "h", "a", "b", "F", "x0", "twist_degree", "r_cofactor"}
    assert {key: curve.parameters[key] for key in shared} == {key: known[key] for key in shared}
    assert curve.kinds == [kind for kind in KINDS if known[kind] is not None]


@pytest.mark.parametrize("name", NAMES)
def test_known_answers(name):
    curve, known = case(name)
    for kind in curve.kinds:
        assert curve.pairing(known["P"], known["Q"], kind) == known[kind], kind
    assert known["weil"] == known["weil_pari"]


@pytest.mark.parametrize("name", NAMES)
def test_miller_function_is_exact_in_every_variant(name):
    curve, known = case(name)
    for choices in combinations({"expansion": ["binary", "naf"], "variant": ["miller", "boxall"]}):
        value = curve.miller_function(known["r"], known["P"], known["Q"], **choices)
        assert value == known["miller_r_P_at_Q"], choices


@pytest.mark.parametrize("name", spread("E9", "E11", "E12_1", "E16", "E17", "E18", "E24"))
def test_every_final_exponentiation(name):
    curve, known = case(name)
    assert curve.choices("tate")["final_exponentiation"] == METHODS
    for method in METHODS:
        assert curve.final_exponentiation(known["miller_r_P_at_Q"], method) == known["tate"], method


@pytest.mark.parametrize("name", spread("E9", "E11", "E12_1", "E16"))
def test_every_loop_gives_the_same_value(name):
    curve, known = case(name)
    for kind in curve.kinds:
        menu = curve.choices(kind)
        menu.pop("final_exponentiation", None)
        for choices in combinations(menu):
            value = curve.pairing(known["P"], known["Q"], kind, **choices)
            assert value == known[kind], (kind, choices)


def test_every_combination_on_one_curve():
    curve, known = case("E12_1")
    for choices in combinations(curve.choices("optimal_ate")):
        value = curve.pairing(known["P"], known["Q"], "optimal_ate", **choices)
        assert value == known["optimal_ate"], choices


@pytest.mark.parametrize("name", spread("E9", "E12_1"))
def test_pairing_in_two_parts(name):
    curve, known = case(name)
    unreduced = curve.miller_loop(known["P"], known["Q"], "optimal_ate")
    assert curve.final_exponentiation(unreduced) == known["optimal_ate"]


@pytest.mark.parametrize("variant", ["miller", "boxall"])
def test_miller_functions_of_small_and_negative_multiples(variant):
    # f_{mn,P} = f_{m,P}^n f_{n,[m]P}, and f_{0,P} = f_{1,P} = 1.
    curve, known = case("E9")
    P, Q = known["P"], known["Q"]

    def f(n, point):
        return curve.miller_function(n, point, Q, variant=variant)

    assert f(0, P) == f(1, P) == [1] + [0] * 8
    assert curve.gt_pow(f(-1, P), -1) == [(Q[0][0] - P[0]) % known["p"], *Q[0][1:]]
    for m, n in [(2, 3), (7, -5), (-3, -11), (known["r"], 3), (known["r"] + 1, -2)]:
        parts = curve.gt_mul(curve.gt_pow(f(m, P), n), f(n, curve.g1_mul(m, P)))
        assert f(m * n, P) == parts, (m, n)


def test_scale_of_scott_et_al():
    # Table 12, where r(x) has its printed denominator for E18 and E27.
    printed = {"E9": 1, "E11": 3, "E12_1": 1, "E15": 3, "E16": 857500, "E17": 4, "E19": 3}
    printed |= {"E18": 3, "E24": 3, "E25": 3, "E26": 3, "E27": 1}
    assert {name: reference.curve(name).parameters["scott_scale"] for name in printed} == printed

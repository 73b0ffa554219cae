"""The BN and BLS12 curves in their towers, against PARI/GP."""

import pytest
from known_answers import assert_bilinear, load, names
from pairwarp import reference

pytestmark = pytest.mark.parametrize("name", names("engine"))


def test_parameters(name):
    curve, known = reference.curve(name), load("engine", name)
    for key in ["u", "p", "r", "t", "k", "b", "beta", "xi", "twist_b", "h1", "h2"]:
        assert curve.parameters[key] == known[key], key
    assert [curve.g1, curve.g2] == [known["g1"], known["g2"]]


def test_known_answers(name):
    curve, known = reference.curve(name), load("engine", name)
    for answer in known["known_answers"]:
        assert curve.g1_mul(answer["a"]) == answer["P"]
        assert curve.g2_mul(answer["b"]) == answer["Q"]
        assert curve.pairing(answer["P"], answer["Q"], "optimal_ate") == answer["e"]


def test_optimal_ate_is_a_power_of_tate(name):
    curve, known = reference.curve(name), load("engine", name)
    tate = curve.pairing(curve.g1, curve.g2, "tate_swapped")
    assert curve.gt_pow(tate, known["tate_exponent"]) == known["known_answers"][0]["e"]


def test_general_loop_and_exponentiations(name):
    curve, answer = reference.curve(name), load("engine", name)["known_answers"][1]
    unreduced = curve.miller_loop(answer["P"], answer["Q"], "optimal_ate")
    for method in curve.choices("tate")["final_exponentiation"]:
        assert curve.final_exponentiation(unreduced, method) == answer["e"], method


def test_twisted_pairing_is_bilinear(name):
    assert_bilinear(reference.curve(name), "optimal_twisted_ate")

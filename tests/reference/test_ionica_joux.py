"""The endomorphism pairing of Ionica and Joux, and curves by the method of Cocks and Pinch."""

import math

import pytest
from known_answers import assert_bilinear, combinations, load
from pairwarp import reference


def assert_sound(curve, k, discriminant):
    """The embedding degree and the CM equation hold, and every pairing is bilinear."""
    p, r, t = (curve.parameters[key] for key in "prt")
    assert [i for i in range(1, k + 1) if pow(p, i, r) == 1] == [k]
    assert (p + 1 - t) % r == 0
    assert discriminant * math.isqrt((4 * p - t * t) // discriminant) ** 2 == 4 * p - t * t
    for kind in curve.kinds:
        assert_bilinear(curve, kind)


def assert_a_phi_is_a_power_of_tate(curve):
    power = curve.parameters["char_b"] * curve.parameters["c"]
    expected = curve.gt_pow(curve.pairing(curve.g1, curve.g2, "tate"), power)
    for choices in combinations(curve.choices("a_phi")):
        assert curve.pairing(curve.g1, curve.g2, "a_phi", **choices) == expected, choices


@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize("kind", ["tate", "a_phi"])
def test_known_answers_with_every_choice(number, kind):
    curve = reference.curve(f"ionica-joux-{number}")
    known = load("ionica-joux", f"example{number}")
    assert curve.parameters["c"] == known["c"]
    for answer in known["known_answers"]:
        assert [curve.g1_mul(answer["a"]), curve.g2_mul(answer["b"])] == [answer["P"], answer["Q"]]
        for choices in combinations(curve.choices(kind)):
            assert curve.pairing(answer["P"], answer["Q"], kind, **choices) == answer[kind], choices


@pytest.mark.parametrize(
    ("k", "D"),
    # Class numbers 1, 1, 1, 1, 2 (as -20), 3, 7, 1 (not maximal), 8 and 25.
    [(2, 3), (4, 4), (6, 3), (3, 7), (5, 5), (8, -23), (7, 71), (12, 27), (9, 420), (2, 479)],
)
def test_curve_from_a_discriminant(k, D):
    curve = reference.cocks_pinch(k, D, r_bits=64)
    assert curve.r.bit_length() == 64
    assert_sound(curve, k, abs(D))


@pytest.mark.parametrize("seed", range(20))
def test_smallest_curves(seed):
    k, D = 2 + seed % 7, [3, 4, 7, 8, 15][seed % 5]
    assert_sound(reference.cocks_pinch(k, D, r_bits=16, seed=seed), k, D)


@pytest.mark.parametrize(
    ("k", "a", "b", "discriminant"),
    [
        (2, 1, 1, 3),  # automorphisms
        (4, 0, 1, 4),
        (2, 0, 2, 8),  # one point of order 2 in the kernel
        (4, 0, 2, 8),
        (3, 1, 2, 7),  # lambda^2 + lambda + 2 is always even
        (2, 2, 4, 3),  # all three points of order 2
        (4, -1, 3, 11),  # kernels whose points need not be over Fp
        (6, 0, 5, 20),
        (5, 1, 6, 23),
        (2, 0, 36, 4),  # six times an automorphism
        (2, -3, 101, 395),
    ],
)
def test_curve_from_an_endomorphism(k, a, b, discriminant):
    curve = reference.cocks_pinch(k, endomorphism=(a, b), r_bits=64)
    eigenvalue = curve.parameters["lambda"]
    assert eigenvalue**2 + a * eigenvalue + b == curve.parameters["c"] * curve.r
    assert curve.r.bit_length() == 64
    assert_sound(curve, k, discriminant)
    assert_a_phi_is_a_power_of_tate(curve)


@pytest.mark.parametrize("eigenvalue", [66543, -66543])
def test_curve_from_the_papers_eigenvalue(eigenvalue):
    curve = reference.cocks_pinch(2, endomorphism=(0, 2), eigenvalue=eigenvalue)
    assert curve.r == 4427970851
    assert_a_phi_is_a_power_of_tate(curve)


def test_sizes_and_seeds():
    assert reference.cocks_pinch(2, 3, r=2**61 - 1).r == 2**61 - 1
    assert reference.cocks_pinch(2, 7, r_bits=160, p_bits=480).parameters["p"].bit_length() == 480
    first, again, other = (reference.cocks_pinch(4, 7, r_bits=64, seed=s) for s in (1, 1, 2))
    assert first.parameters == again.parameters
    assert first.r != other.r


def test_curve_of_the_default_size():
    curve = reference.cocks_pinch(6, 11, seed=2024)
    assert curve.r.bit_length() == 256
    assert_sound(curve, 6, 11)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"k": 1, "D": 3}, "k must be from 2"),
        ({"k": 2**80, "D": 3}, "k must be from 2"),
        ({"k": 2}, "either D or an endomorphism"),
        ({"k": 2, "D": 3, "endomorphism": (1, 1)}, "either D or an endomorphism"),
        ({"k": 2, "D": 0}, "D must not be 0"),
        ({"k": 2, "D": 10**30}, "at most 10000"),
        ({"k": 2, "D": 3, "r_bits": 3}, "r_bits must be from"),
        ({"k": 2, "D": 3, "p_bits": -1}, "p_bits must be from"),
        ({"k": 2, "D": 3, "r": 2**61 + 1}, "r is not prime"),
        ({"k": 2, "D": 3, "r": 7}, "r must have from"),
        ({"k": 4, "D": 3, "r": 2**61 - 1}, "k does not divide r - 1"),
        ({"k": 2, "D": 4, "r": 2**61 - 1}, "-D is not a square modulo r"),
        ({"k": 2, "D": 3, "eigenvalue": 5}, "an eigenvalue with an endomorphism"),
        ({"k": 2, "endomorphism": (3, 2)}, "real roots"),
        ({"k": 2, "endomorphism": (0, 10**6)}, "degree b must be at most"),
        ({"k": 2, "endomorphism": (0, 2, 1)}, "list of length 2"),
        ({"k": 2, "endomorphism": (0, 1), "eigenvalue": 2**32}, "not a small multiple of a prime"),
        ({"k": 4, "endomorphism": (0, 2), "eigenvalue": 66543}, "k does not divide r - 1"),
    ],
)
def test_no_solution(arguments, reason):
    with pytest.raises(ValueError, match=reason):
        reference.cocks_pinch(**arguments)

"""Points at infinity, and bad input."""

import pytest
from known_answers import load
from pairwarp import reference

NAMES = ["E9", "E12_1", "bls12-381", "ionica-joux-3"]


def add(P, Q, curve):
    """P + Q on a curve without a tower, for P over Fp and Q over Fp^k."""
    p, k = curve.parameters["p"], curve.parameters["k"]

    def minus(a, b):
        return [(x - y) % p for x, y in zip(a, b, strict=True)]

    x1, y1 = ([c] + [0] * (k - 1) for c in P)
    slope = curve.gt_mul(minus(Q[1], y1), curve.gt_pow(minus(Q[0], x1), -1))
    x = minus(minus(curve.gt_mul(slope, slope), x1), Q[0])
    return [x, minus(curve.gt_mul(slope, minus(x1, x)), y1)]


@pytest.mark.parametrize("name", NAMES)
def test_infinity(name):
    curve = reference.curve(name)
    one = curve.gt_pow(curve.pairing(curve.g1, curve.g2), 0)
    for kind in curve.kinds:
        assert curve.pairing(None, curve.g2, kind) == curve.pairing(curve.g1, None, kind) == one
    assert curve.g1_mul(curve.r) is None
    assert curve.g2_mul(-curve.r) is None
    assert curve.g1_mul(5, None) is None
    assert curve.g2_mul(5, None) is None
    with pytest.raises(ValueError, match="no value at infinity"):
        curve.miller_function(3, curve.g1, None)


@pytest.mark.parametrize("name", NAMES)
def test_points_off_the_curve(name):
    curve = reference.curve(name)
    with pytest.raises(ValueError, match="P is not on the curve"):
        curve.pairing(curve.g1[::-1], curve.g2)
    with pytest.raises(ValueError, match="Q is not on the curve"):
        curve.pairing(None, curve.g2[::-1])
    with pytest.raises(ValueError, match="Q is not on the curve"):
        curve.miller_loop(curve.g1, curve.g2[::-1], validate=False)


@pytest.mark.parametrize(
    ("name", "P"), [("bls12-381", [0, 2]), ("E24", [0, 1]), ("E16", [0, 0]), ("E11", [0, 2])]
)
def test_point_of_small_order_is_not_in_g1(name, P):
    curve = reference.curve(name)
    with pytest.raises(ValueError, match="not in G1"):
        curve.pairing(P, curve.g2)
    with pytest.raises(ValueError, match="not in G1"):
        curve.g1_mul(2, P)


@pytest.mark.parametrize(
    ("name", "small"),
    [
        ("E11", [0, 2]),
        ("E16", [0, 0]),
        ("E17", [0, 0]),
        ("E24", [0, 1]),
        ("E27", [0, 3]),
        ("ionica-joux-2", [0, 1]),
        ("ionica-joux-3", [0, 0]),
    ],
)
def test_points_outside_g2(name, small):
    curve = reference.curve(name)
    k = curve.parameters["k"]
    g1, embedded = ([[c] + [0] * (k - 1) for c in point] for point in (curve.g1, small))
    for Q in [g1, embedded, add(curve.g1, curve.g2, curve), add(small, curve.g2, curve)]:
        with pytest.raises(ValueError, match="not in G2"):
            curve.pairing(curve.g1, Q)


def test_point_of_the_twist_outside_g2():
    curve = reference.curve("bn254n")
    Q = [[0, curve.parameters["p"] - 1], [1, 0]]  # (-i, 1), before its cofactor is cleared
    with pytest.raises(ValueError, match="not in G2"):
        curve.pairing(curve.g1, Q, "optimal_ate")
    with pytest.raises(ValueError, match="not in G2"):
        curve.g2_mul(2, Q)
    assert len(curve.miller_loop(curve.g1, Q, validate=False)) == 6


def test_wrong_shapes():
    curve, known = reference.curve("E9"), load("enge-milan", "E9")
    (x, y), Q = known["P"], known["Q"]
    endless = []
    endless.append(endless)
    for arguments, reason in [
        ((Q, [x, y]), "x of P must be an integer"),
        (([x, y], [x, y]), "x of Q must be a list of length 9"),
        (([x, y, 1], Q), "P must be a list of length 2"),
        (([x + known["p"], y], Q), "x of P is not reduced"),
        (([x, -y], Q), "y of P is not reduced"),
        (([x, y], [Q[0], [*Q[1][:8], known["p"]]]), "coefficient of y of Q is not reduced"),
        ((endless, Q), "nested too deeply"),
    ]:
        with pytest.raises(ValueError, match=reason):
            curve.pairing(*arguments)
    with pytest.raises(TypeError, match="int\\(text, 0\\)"):
        curve.pairing([hex(x), hex(y)], Q)
    with pytest.raises(TypeError, match="float"):
        curve.g1_mul(2.0)
    with pytest.raises(TypeError, match="kind must be a str"):
        curve.pairing([x, y], Q, None)
    assert curve.pairing((x, y), tuple(map(tuple, Q))) == known["tate"]


def test_zero():
    curve = reference.curve("E9")
    with pytest.raises(ValueError, match="zero"):
        curve.final_exponentiation([0] * 9)
    with pytest.raises(ValueError, match="zero"):
        curve.gt_pow([0] * 9, -1)


@pytest.mark.parametrize(
    ("name", "kind", "choices", "reason"),
    [
        ("E11", "twisted_ate", {}, "needs a twist"),
        ("E26", "optimal_twisted_ate", {}, "twist of degree 3, 4 or 6"),
        ("E9", "eta_t", {}, "supersingular"),
        ("bn254", "a_phi", {}, "endomorphism"),
        ("E9", "Tate", {}, "it has tate, "),
        ("E9", "tate", {"eliminate_denominators": True}, "even embedding degree"),
        ("E9", "tate", {"expansion": "wnaf"}, "it can be naf, binary"),
        ("E9", "tate", {"speed": "high"}, "no choice 'speed'"),
        ("E9", "weil", {"final_exponentiation": "naive"}, "no choice 'final_exponentiation'"),
    ],
)
def test_what_a_curve_lacks(name, kind, choices, reason):
    curve = reference.curve(name)
    with pytest.raises(ValueError, match=reason):
        curve.pairing(curve.g1, curve.g2, kind, **choices)


def test_unknown_curve():
    with pytest.raises(ValueError, match=r"no curve is named 'E10'.*E9"):
        reference.curve("E10")

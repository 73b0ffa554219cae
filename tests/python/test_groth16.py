"""Groth16, on keys and proofs that are made from a known trapdoor."""

import json
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from harness import assert_rows, needs
from harness.backends import on_both_curves, on_every_backend
from harness.curves import load
from harness.proofs import Circuit, for_a_contract, for_gnark, spell
from pairwarp import InvalidPointError, Status, groth16

POINTS = {"pi_a": 1, "pi_b": 2, "pi_c": 1}


def verify(key, proofs, inputs, **options):
    return groth16.verify(key, proofs, inputs, **{"device": "cpu"} | options)


def shifted(point, axis, amount):
    """A spelled point, with a number added to the first coefficient of one coordinate."""
    point = json.loads(json.dumps(point))
    holder, place = (point[axis], 0) if isinstance(point[axis], list) else (point, axis)
    holder[place] = str(int(holder[place]) + amount)
    return point


@cache
def mixed_rows(name):
    """A key, and rows of (proof, inputs, status, the start of the reason)."""
    circuit, curve = Circuit(name, 2), load(name)
    (good, other), (inputs, other_inputs) = circuit.rows(2)
    x, y = map(int, inputs)
    holds, fails = (Status.VALID, "valid"), (Status.MISMATCH, "the pairing")
    rows = [
        (good, inputs, *holds),
        (other, inputs, *fails),
        (good, other_inputs, *fails),
        (good, [y, x], *fails),
        (other, other_inputs, *holds),
        (circuit.prove([x, y], error=1), inputs, *fails),
        (circuit.prove([x, y], error=-1), inputs, *fails),
        (circuit.prove([0, 0]), [0, 0], *holds),
        (circuit.prove([x, 0]), [x], Status.BAD_LENGTH, "public_inputs: 1 given"),
        (good, [x, y, 0], Status.BAD_LENGTH, "public_inputs: 3 given"),
        (circuit.prove([-1, 1]), [curve.r - 1, 1], *holds),
        (circuit.prove([0, y]), [curve.r, y], Status.BAD_ENCODING, "public_inputs: input 0"),
        (good, [x, y + curve.r], Status.BAD_ENCODING, "public_inputs: input 1"),
        (circuit.prove([x, y], a=0), inputs, *holds),
        (circuit.prove([x, y], b=0), inputs, *holds),
        ({field: spell(group, None) for field, group in POINTS.items()}, inputs, *fails),
    ]
    # Inputs whose sum is at infinity, and inputs whose two multiples are equal.
    first, second, third = circuit.ic
    for total in (-first - x * second, x * second):
        special = [x, total * pow(third, -1, curve.r) % curve.r]
        rows.append((circuit.prove(special), special, *holds))
    for field, group in POINTS.items():
        faults = [
            (shifted(good[field], 0, curve.p), Status.BAD_ENCODING),
            (shifted(good[field], 1, 1), Status.NOT_ON_CURVE),
            *((spell(group, p), Status.NOT_IN_SUBGROUP) for p in curve.outside_subgroup(group)[:3]),
        ]
        rows += [(good | {field: p}, inputs, status, f"proof.{field}") for p, status in faults]
    return circuit.key, rows


def check_rows(key, rows, **options):
    proofs, inputs, statuses, reasons = zip(*rows, strict=True)
    result = verify(key, proofs, inputs, **options)
    assert_rows(result, statuses, reasons)
    return result


@on_every_backend
@on_both_curves
def test_each_row_gets_its_own_verdict(backend, name):
    key, rows = mixed_rows(name)
    assert check_rows(key, rows, **backend.options).device == backend.device


@on_both_curves
def test_a_long_batch_tests_its_points_on_their_sums(name):
    key, rows = mixed_rows(name)
    valid = [row for row in rows if row[2] == Status.VALID] * 40
    check_rows(key, valid, threads=1)
    check_rows(key, valid + rows, threads=1)


def test_py_ecc_accepts_what_the_trapdoor_proves():
    bn = needs("py_ecc.optimized_bn128")
    key, [(proof, inputs, *_), *_] = mixed_rows("bn254")

    def point(spelled):
        return tuple(
            bn.FQ(int(c)) if isinstance(c, str) else bn.FQ2([*map(int, c)]) for c in spelled
        )

    total = bn.Z1
    for base, x in zip(key["IC"], [1, *inputs], strict=True):
        total = bn.add(total, bn.multiply(point(base), int(x)))
    product = bn.FQ12.one()
    for g2, g1 in [
        (proof["pi_b"], bn.neg(point(proof["pi_a"]))),
        (key["vk_beta_2"], point(key["vk_alpha_1"])),
        (key["vk_gamma_2"], total),
        (key["vk_delta_2"], point(proof["pi_c"])),
    ]:
        product *= bn.pairing(point(g2), g1, final_exponentiate=False)
    assert bn.final_exponentiate(product) == bn.FQ12.one()


@on_both_curves
@pytest.mark.parametrize("options", [{"security_bits": 128}, {"max_memory": 200_000}], ids=str)
def test_options_change_no_verdict(name, options):
    check_rows(*mixed_rows(name), **options)


@on_both_curves
@pytest.mark.parametrize("spoiled", ["swapped", "cancelling"])
def test_two_bad_rows_cannot_hide_each_other(name, spoiled):
    key, rows = mixed_rows(name)
    pair = rows[1:3] if spoiled == "swapped" else rows[5:7]
    check_rows(key, [rows[0]] * 40 + pair + [rows[4]] * 40, threads=1)


@on_both_curves
@pytest.mark.parametrize("count", [0, 1, 81])
def test_every_input_counts(name, count):
    circuit = Circuit(name, count)
    [proof], [inputs] = circuit.rows(1)
    changed = [[*inputs[:j], int(inputs[j]) ^ 1, *inputs[j + 1 :]] for j in range(count)]
    result = verify(circuit.key, [proof] * (count + 2), [inputs, *changed, [*inputs, 0]])
    assert result.status.tolist() == [Status.VALID, *[Status.MISMATCH] * count, Status.BAD_LENGTH]


@on_both_curves
def test_many_different_inputs(name):
    # One proof serves all inputs with the same sum. So many of them are summed from a table.
    circuit = Circuit(name, 2)
    _, first, second = circuit.ic
    xs = [0, 1, 16, circuit.r - 1, *(circuit.inputs()[0] for _ in range(300))]
    inputs = [[x, -x * first * pow(second, -1, circuit.r) % circuit.r] for x in xs]
    for row in range(64):
        inputs[100 + row][0] ^= 1 << 4 * row
    progress = []
    result = verify(
        circuit.key,
        [circuit.prove([0, 0])] * len(xs),
        inputs,
        threads=1,
        progress=lambda *counts: progress.append(counts),
    )
    assert result.invalid_indices.tolist() == list(range(100, 164))
    assert progress[-1] == (len(xs), len(xs))


def test_numbers_may_be_text_or_integers():
    circuit = Circuit("bn254", 1)
    proof = circuit.prove([33])
    short = {field: point[:2] for field, point in proof.items()}
    integers = json.loads(
        json.dumps(proof), object_hook=lambda p: p | {"pi_a": [*map(int, p["pi_a"])]}
    )
    inputs = [["33"], [33], ["0x21"], ("033",), np.array([33])]
    assert verify(circuit.key, [proof, short, integers, proof, proof], inputs)


@pytest.mark.parametrize(
    "inputs",
    [None, "1", 1, {"0": "1"}]
    + [[one] for one in (True, 1.0, "1.0", "+1", " 1", "1\n", "0_1", "\u0661", "", None, ["1"])]
    + [[1 - load("bn254").r], [1 + 2**256], ["9" * 5000]],
    ids=lambda value: ascii(value)[:20],
)
def test_inputs_that_are_not_canonical(inputs):
    circuit = Circuit("bn254", 1)
    result = verify(circuit.key, [circuit.prove([1])] * 2, [inputs, [1]])
    assert result.status.tolist() == [Status.BAD_ENCODING, Status.VALID]
    assert result.reason(0).startswith("public_inputs: ")


def test_malformed_proofs_get_their_first_fault():
    key, [(good, inputs, *_), *_] = mixed_rows("bn254")
    x, y, _ = good["pi_a"]
    off_curve = {"pi_a": shifted(good["pi_a"], 1, 1)}
    malformed = [[x, y, "2"], [x, y, "0"], [x], [x, y, "1", "1"], [x, 2**256], [x, f"-{y}"], x]
    rows = [
        (None, inputs, Status.BAD_ENCODING, "proof.pi_a: missing"),
        (good | {"pi_c": None}, [], Status.BAD_ENCODING, "proof.pi_c: missing"),
        (good | {"pi_b": good["pi_a"]}, inputs, Status.BAD_ENCODING, "proof.pi_b: a coordinate"),
        (good | {"pi_a": good["pi_b"]}, inputs, Status.BAD_ENCODING, "proof.pi_a: a coordinate"),
        (off_curve, [], Status.NOT_ON_CURVE, "proof.pi_a"),
        (good | {"pi_a": [0, 0, 1]}, inputs, Status.NOT_ON_CURVE, "proof.pi_a"),
        (good | {"pi_b": [[0, 0], [0, 0]]}, inputs, Status.NOT_ON_CURVE, "proof.pi_b"),
        *((good | {"pi_a": a}, inputs, Status.BAD_ENCODING, "proof.pi_a") for a in malformed),
    ]
    check_rows(key, rows)
    check_rows(key, [*rows, (good, inputs, Status.VALID, "valid")])


def test_a_bundle_holds_its_own_inputs():
    circuit = Circuit("bn254", 1)
    proof, names = circuit.prove([5]), ["publicSignals", "pub_signals", "public_inputs", "inputs"]
    bundle = {"proof": proof, "publicSignals": ["5"]}
    rows = [
        *(({"proof": proof, name: ["5"]}, Status.VALID, "valid") for name in names),
        (bundle | {"inputs": ["0x5"], "public": None}, Status.VALID, "valid"),
        (bundle | {"publicSignals": ["6"]}, Status.MISMATCH, "the pairing"),
        (bundle | {"publicSignals": []}, Status.BAD_LENGTH, "public_inputs: 0 given"),
        (bundle | {"publicSignals": "5"}, Status.BAD_ENCODING, "public_inputs: not a list"),
        (bundle | {"PublicSignals": ["6"]}, Status.INCONSISTENT, "publicSignals: differs"),
        (bundle | {"inputs": {"x": "6"}}, Status.INCONSISTENT, "publicSignals: differs"),
        (bundle | {"Proof": circuit.prove([6])}, Status.INCONSISTENT, "proof: differs"),
        (bundle | proof, Status.BAD_ENCODING, "public_inputs: missing"),
        ({"proof": proof}, Status.BAD_ENCODING, "public_inputs: missing"),
        (proof, Status.BAD_ENCODING, "public_inputs: missing"),
        (None, Status.BAD_ENCODING, "proof.pi_a: missing"),
    ]
    bundles, statuses, reasons = zip(*rows, strict=True)
    assert_rows(groth16.verify(circuit.key, bundles, device="cpu"), statuses, reasons)
    assert verify(circuit.key, [bundle] * 2, [[5], [6]]).valid.tolist() == [True, False]


@on_both_curves
def test_a_contracts_order_of_coordinates_is_named(name):
    key, [(good, inputs, *_), *_] = mixed_rows(name)
    swapped = for_a_contract(good["pi_b"])
    points = [shifted(good["pi_b"], 1, 1), swapped[:2], good["pi_b"], swapped]
    result = verify(key, [good | {"pi_b": point} for point in points], [inputs] * 4)
    off_curve = [Status.NOT_ON_CURVE] * 2
    assert result.status.tolist() == [*off_curve, Status.VALID, Status.BAD_ENCODING]
    assert ["Solidity" in result.reason(i) for i in range(4)] == [False, True, False, True]

    with pytest.raises(InvalidPointError, match=r"vk_gamma_2: not on the curve; .*Solidity"):
        verify(key | {"vk_gamma_2": for_a_contract(key["vk_gamma_2"])[:2]}, [], [])
    with pytest.raises(InvalidPointError, match=r"not on the curve$"):
        verify(key | {"vk_gamma_2": shifted(key["vk_gamma_2"], 1, 1)}, [], [])


def test_another_provers_format_is_named():
    key, [(good, inputs, *_), *_] = mixed_rows("bn254")
    proofs = {
        "gnark": for_gnark(good),
        "ZoKrates": {"proof": dict(zip("abc", good.values(), strict=True)), "inputs": inputs},
        "plonk": {"A": good["pi_a"], "protocol": "plonk"},
    }
    result = verify(key, proofs.values(), [inputs] * 3)
    assert set(result.status) == {Status.BAD_ENCODING}
    assert all(name in result.reason(i) for i, name in enumerate(proofs))
    with pytest.raises(ValueError, match=r"ZoKrates.*only snarkjs"):
        verify({"alpha": key["vk_alpha_1"], "gamma_abc": key["IC"]}, [], [])


def test_vk_alphabeta_12_is_not_trusted():
    # With e(alpha, beta) stated as one, a proof for alpha = 0 would pass.
    circuit = Circuit("bn254", 1)
    one = [[["1", "0"], ["0", "0"], ["0", "0"]], [["0", "0"]] * 3]
    key, honest = circuit.key | {"vk_alphabeta_12": one}, circuit.prove([5])
    circuit.alpha = 0
    result = verify(key, [honest, circuit.prove([5])], [[5], [5]])
    assert result.status.tolist() == [Status.VALID, Status.MISMATCH]


@on_both_curves
@pytest.mark.parametrize("field", ["vk_alpha_1", "vk_beta_2", "vk_gamma_2", "vk_delta_2", "IC"])
def test_a_bad_point_in_the_key_raises(name, field):
    key, group = Circuit(name, 1).key, 2 if field.endswith("2") else 1
    point = key["IC"][1] if field == "IC" else key[field]
    faults = {"bad encoding": shifted(point, 0, load(name).p), "curve": shifted(point, 1, 1)}
    if load(name).cofactor[group] > 1:
        faults["subgroup"] = spell(group, next(load(name).curve_points(group)))
    if field != "IC":
        faults["infinity"] = spell(group, None)
    for reason, bad in faults.items():
        with pytest.raises(InvalidPointError, match=f"{field}.*{reason}"):
            verify(key | {field: [key["IC"][0], bad] if field == "IC" else bad}, [], [])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"protocol": "plonk"}, "protocol is 'plonk'"),
        ({"curve": "bls12377"}, "curve is 'bls12377'"),
        ({"curve": "bls12381"}, "not on the curve"),
        ({"nPublic": 2}, "nPublic is 2, but IC is for 1"),
        ({"IC": []}, "IC is not a list"),
        ({"vk_beta_2": ["1", "2", "1"]}, "vk_beta_2: a coordinate"),
    ],
)
def test_a_malformed_key_raises(change, message):
    with pytest.raises(ValueError, match=message):
        verify(Circuit("bn254", 1).key | change, [], [])


def assert_unsound(circuit, cause, proof, inputs):
    """The key is refused, and would have let this proof through."""
    with pytest.raises(ValueError, match=f"{cause}.*allow_unsound_key"):
        verify(circuit.key, [proof], [inputs])
    assert verify(circuit.key, [proof], [inputs], allow_unsound_key=True)


@on_both_curves
@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(("first", "second"), list(combinations(["beta", "gamma", "delta"], 2)))
def test_a_key_whose_points_in_g2_are_related_is_refused(name, first, second, sign):
    circuit = Circuit(name, 1)
    setattr(circuit, second, sign * getattr(circuit, first))
    # A forgery that needs no trapdoor: each of its points is a sum of the key's own.
    alpha, total = circuit.alpha, circuit.ic[0] + 5 * circuit.ic[1]
    a, b, c = {
        ("beta", "gamma"): (alpha + sign * total, circuit.beta, 0),
        ("beta", "delta"): (total, circuit.gamma, -sign * alpha),
        ("gamma", "delta"): (alpha, circuit.beta, -sign * total),
    }[first, second]
    forged = {"pi_a": circuit.point(1, a), "pi_b": circuit.point(2, b), "pi_c": circuit.point(1, c)}
    assert_unsound(circuit, "forge", forged, [5])


@on_both_curves
def test_a_key_that_ignores_an_input_is_refused(name):
    circuit = Circuit(name, 2)
    circuit.ic[2] = 0
    assert_unsound(circuit, "input", circuit.prove([5, 6]), [5, 7])


@pytest.mark.parametrize("sign", [1, -1])
def test_a_key_that_confuses_two_inputs_is_refused(sign):
    circuit = Circuit("bn254", 2)
    circuit.ic[2] = sign * circuit.ic[1]
    assert_unsound(circuit, "input", circuit.prove([5, 6]), [4, 6 + sign])


def test_an_unsound_key_is_refused_with_no_rows_too():
    circuit = Circuit("bn254", 1)
    circuit.delta = circuit.gamma
    with pytest.raises(ValueError, match="forge"):
        verify(circuit.key, [], [])
    with pytest.raises(TypeError, match="True or False"):
        verify(circuit.key, [], [], allow_unsound_key="no")


def test_misuse():
    key, [(proof, inputs, *_), *_] = mixed_rows("bn254")
    assert (len(verify(key, [], [])), bool(verify(key, [], []))) == (0, False)
    with pytest.raises(TypeError, match="put a single one in a list"):
        verify(key, proof, [inputs])
    with pytest.raises(TypeError, match=r"json\.load"):
        verify(json.dumps(key), [proof], [inputs])
    with pytest.raises(ValueError, match="proofs has 1 rows and public_inputs has 2"):
        verify(key, [proof], inputs)
    with pytest.raises(ValueError, match="security_bits"):
        verify(key, [proof], [inputs], security_bits=32)
    with pytest.raises(ValueError, match="max_memory is too small"):
        verify(key, [proof], [inputs], max_memory=1000)

"""What crosses between processes."""

import pickle

import pairwarp
import pytest
from harness import OWN_VECTORS
from harness.signatures import PROOFS, SIGNATURES, tag


def copy(value):
    return pickle.loads(pickle.dumps(value))


def test_a_verifier_keeps_its_tags_and_its_device():
    dst = bytearray(tag("verify", "min-pk-basic"))
    verifier = copy(pairwarp.Verifier("ethereum", dst=dst, device="cpu:portable"))
    assert verifier.scheme == "min-pk-pop"
    assert SIGNATURES["min-pk-basic"].named("valid, 8").check(verifier).device == "cpu:portable"
    with pytest.raises(ValueError, match="max_memory"):
        copy(pairwarp.Verifier("chia", max_memory=10)).verify([b""], [b""], [b""])


def test_an_engine_keeps_its_curve_and_encoding():
    engine = pairwarp.Engine("bn254", encoding="affine", device=["cpu"])
    assert (copy(engine).g2_mul([5]) == engine.g2_mul([5])).all()
    assert (copy(engine).curve, copy(engine).encoding) == ("bn254", "affine")


def test_a_result_keeps_its_reasons():
    result = SIGNATURES["min-pk-pop"].check(pairwarp.Verifier("ethereum"))
    other = copy(result)
    assert (other.status.tolist(), other.device) == (result.status.tolist(), result.device)
    assert list(map(other.reason, range(len(result)))) == list(
        map(result.reason, range(len(result)))
    )


def test_errors_keep_their_text_and_indices():
    with pytest.raises(pairwarp.InvalidPointError) as caught:
        pairwarp.Engine("bn254").g1_mul([1, 1], [bytes(64), b""])
    error = copy(caught.value)
    assert isinstance(error, pairwarp.PairwarpError)
    assert isinstance(error, ValueError)
    assert (str(error), error.indices.tolist()) == (str(caught.value), [1])
    for kind in pairwarp.PairwarpError, pairwarp.DeviceError:
        assert repr(copy(kind("why"))) == repr(kind("why"))


def test_a_key_set_is_checked_again():
    batch = PROOFS["min-pk-pop"]
    pubkeys, proofs = batch.columns
    keys = pairwarp.Verifier("ethereum").load_keys(pubkeys[:5], proofs[:5])
    keys.extend([*pubkeys[5:], None], [*proofs[5:], proofs[0]])
    assert copy(keys).result.status.tolist() == [*batch.statuses, pairwarp.Status.BAD_ENCODING]
    with pytest.raises(ValueError, match="proofs"):
        copy(keys).extend(pubkeys[:1])

    assert keys.result.valid[0]
    negated = bytes([pubkeys[0][0] ^ 0x20]) + pubkeys[0][1:]
    altered = pickle.loads(pickle.dumps(keys).replace(pubkeys[0], negated))
    assert altered.result.status[0] == pairwarp.Status.MISMATCH


def test_a_pickle_of_the_first_release_opens_whole():
    old = pickle.loads((OWN_VECTORS / "released" / "4fdbdab.pickle").read_bytes())
    verifier, engine, keys, result = (old[k] for k in ("verifier", "engine", "keys", "result"))
    assert (verifier.scheme, engine.curve, engine.encoding) == ("min-pk-pop", "bls12-381", "evm")
    assert engine.g1_mul([0]).tobytes() == bytes(128)

    # It holds eight signed rows, their keys and then a short one, and that release's verdicts.
    assert (len(keys), keys.result.invalid_indices.tolist()) == (9, [8])
    again = verifier.verify(range(8), old["messages"], old["signatures"], keys=keys)
    assert again.status.tolist() == result.status.tolist() == [1, 1, 1, 2, 1, 1, 4, 1]
    assert (result.invalid_indices.tolist(), bool(result)) == ([3, 6], False)
    assert (result.device, result.reason(6)) == ("cpu:ifma", "signature: bad encoding")
    assert keys.extend([PROOFS["min-pk-pop"].columns[0][0]]).all_valid
    assert len(copy(keys)) == 10

    assert old["records_result"].reason(0) == "pubkey: missing"
    error = old["error"]
    assert (type(error), error.indices.tolist()) == (pairwarp.InvalidPointError, [0])
    assert str(error) == "row 0: g1: not on the curve"

"""What crosses between processes."""

import pickle

import pairwarp
import pytest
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

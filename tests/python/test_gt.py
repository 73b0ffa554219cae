"""GT values in other libraries' layouts. test_peers.py compares with arkworks itself."""

import hashlib

import pairwarp
import pytest

# SHA-256 of the pairing of the generators, from gnark-crypto 0.22.0 (Pair, then Bytes) and from
# blst 0.3.17 (Fp12MillerLoop, FinalExp, then ToBendian).
DIGESTS = {
    ("gnark", "bls12-381"): "300e47c99502f3af33ad2080847d528cabd90365a90ab98bc174565c27928591",
    ("gnark", "bn254"): "f6c2cfea2b4087b48fcbf3b2cf6406ae4b3ad54b9503f08539cd397c894e2c5d",
    ("gnark", "bls12-377"): "34d3cfdd14515a349c581628b226e970036d394383f7483d1b7935135011e7d5",
    ("blst", "bls12-381"): "4bb3f049849e856bd6879346f3978c28b031a407701c01ebb19d74a35c645520",
}


@pytest.mark.parametrize(("library", "curve"), DIGESTS)
def test_the_bytes_are_those_of_the_library(library, curve):
    engine = pairwarp.Engine(curve, device="cpu")
    values = engine.pairing(engine.g1_mul([2, 1]), engine.g2_mul([1, 1]))
    converted = pairwarp.gt.convert(values, curve, library)
    assert converted.shape == values.shape
    assert hashlib.sha256(converted[1]).hexdigest() == DIGESTS[library, curve]


def test_no_values():
    assert pairwarp.gt.convert([], "bn254", "gnark").shape == (0, 384)


@pytest.mark.parametrize(
    ("values", "curve", "to", "message"),
    [
        ([bytes(384)], "bn254", "mcl", "arkworks"),
        ([bytes(384)], "bn255", "gnark", "bn255"),
        ([bytes(576), bytes(384)], "bls12-381", "blst", "row 1 does not have 576 bytes"),
    ],
)
def test_misuse_is_explained(values, curve, to, message):
    with pytest.raises(ValueError, match=message):
        pairwarp.gt.convert(values, curve, to)

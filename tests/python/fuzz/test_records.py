"""The parsers of JSON values: deposits, beacons, chain info, and snarkjs's proofs and keys."""

import contextlib

from harness.chains import Chain, deposit
from harness.proofs import Circuit
from pairwarp import drand, ethereum, groth16

from . import damaged, fuzzer, st

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(st.text(max_size=3), values),
    max_leaves=4,
)
TOKENS = (b"0x", b" ", b"-", b"_", b".0", b"0", b"\n", "\u0661".encode(), b"9" * 5000, b"\xff")
MODULI = [2**64, 2**256, Circuit("bn254", 0).r]

DEPOSITS = [deposit(1), deposit(2)]
CHAIN = Chain()
BEACONS = CHAIN.history(3)
CIRCUIT = Circuit("bn254", 2)
KEY, (PROOFS, INPUTS) = CIRCUIT.key, CIRCUIT.rows(2)


def altered(draw, value):
    """A copy of a JSON value in which one part is removed, replaced or misspelled."""
    if isinstance(value, dict | list) and draw(st.integers(0, 9)) < 9:
        copy = value.copy()
        key = draw(st.sampled_from(list(value if isinstance(value, dict) else range(len(value)))))
        if draw(st.integers(0, 9)) < 9:
            copy[key] = altered(draw, value[key])
        else:
            del copy[key]
        return copy
    match draw(st.sampled_from(["text", "wrap", "other"])):
        case "text":
            return damaged(draw, str(value).encode(), TOKENS).decode(errors="surrogateescape")
        case "wrap" if str(value).isdigit():
            return type(value)(int(value) + draw(st.sampled_from(MODULI)))
    return draw(JSON)


def means(value, original):
    """Whether any reading of `value`, however lenient, gives `original`."""
    if isinstance(original, list):
        return isinstance(value, list) and all(map(means, value, original))
    text = "".join(str(value).lower().split())
    with contextlib.suppress(ValueError):
        if str(original).isdigit():
            number = int(text, 16) if text.startswith("0x") else int(text.removesuffix(".0"))
            return number == int(original)
    return text.removeprefix("0x") == original


def assert_judged(result, record, original, required, optional=()):
    """The middle row of three is valid only if it says what it did, and it spoils no other."""
    assert (len(result), result.valid[0], result.valid[2]) == (3, True, True)
    assert result.reason(1).isprintable()
    if result.valid[1]:
        stated = [name for name in optional if record.get(name) is not None]
        assert all(means(record[name], original[name]) for name in [*required, *stated])


@fuzzer
def test_deposits(draw):
    record = altered(draw, DEPOSITS[0])
    result = ethereum.verify_deposits(
        [DEPOSITS[0], record, DEPOSITS[1]], network="mainnet", device="cpu"
    )
    signed = ["pubkey", "withdrawal_credentials", "amount", "signature"]
    roots = ["deposit_message_root", "deposit_data_root"]
    assert_judged(result, record, DEPOSITS[0], signed, roots)


@fuzzer
def test_beacons(draw):
    record = altered(draw, BEACONS[1])
    result = drand.verify_beacons(CHAIN.info, [BEACONS[0], record, BEACONS[2]], device="cpu")
    signed = ["round", "previous_signature", "signature"]
    assert_judged(result, record, BEACONS[1], signed, ["randomness"])


@fuzzer
def test_chain_info(draw):
    info = altered(draw, CHAIN.info)
    with contextlib.suppress(ValueError):
        if drand.verify_beacons(info, BEACONS, device="cpu"):
            assert means(info["public_key"], CHAIN.info["public_key"])


@fuzzer
def test_groth16_proofs(draw):
    original = PROOFS[0] | {"inputs": INPUTS[0]}
    record = altered(draw, original)
    inputs = record.get("inputs") if isinstance(record, dict) else record
    result = groth16.verify(
        KEY, [PROOFS[0], record, PROOFS[1]], [INPUTS[0], inputs, INPUTS[1]], device="cpu"
    )
    assert_judged(result, record, original, list(original))
    assert not result.valid[1] or len(inputs) == len(INPUTS[0])


@fuzzer
def test_groth16_keys(draw):
    key = altered(draw, KEY)
    refusal = ValueError if isinstance(key, dict) else TypeError
    with contextlib.suppress(refusal):
        if groth16.verify(key, PROOFS, INPUTS, device="cpu"):
            points = [name for name in KEY if name.startswith(("vk_", "IC"))]
            assert all(means(key[name], KEY[name]) for name in points)

"""constants.h: a curve's constants, in the limbs and the Montgomery form of one target."""

from __future__ import annotations

from math import isqrt

from .c_source import Header, split
from .curve import Curve, Group, require
from .exponents import compressed_length, miller_lines, signed_digits, window_digits
from .limbs import limb_constants
from .root_chain import root_chain, root_of_minus
from .scalars import scalar_constants
from .svdw import svdw_constants

GCD_DIGIT_BITS = 30


def constants_header(curve: Curve, limb_bits: int) -> str:
    header = Header(curve, limb_bits)
    _field(header, curve)
    limb_constants(header)
    _inversion(header, curve)
    _pairing(header, curve)
    for group in (curve.g1, curve.g2):
        _group(header, group)
    header.define(HAS_ZCASH_ENCODING="zcash" in curve.encodings)
    header.define(HAS_SSWU=curve.g1.hash_suite is not None, HAS_SVDW=curve.has_svdw)
    if curve.has_svdw:
        svdw_constants(header)
    if "zcash" in curve.encodings or curve.g1.hash_suite or curve.has_svdw:
        _square_roots(header, curve)
    header.define(HAS_BATCH_CHECK=curve.has_batch_check, HAS_KZG=bool(curve.kzg_setup))
    if curve.has_batch_check:
        _batch_check(header, curve)
    if curve.has_batch_check or curve.g1.hash_suite:
        _sha256(header)
    return "\n".join(header.lines) + "\n"


def _field(header: Header, curve: Curve) -> None:
    p, bits = curve.p, header.limb_bits
    limb_bytes = 4 if bits <= 32 else 8
    stored_limbs = curve.stored_bytes // limb_bytes
    words = -(-curve.bits // 32)
    header.define(
        LIMB_BITS=bits,
        LIMBS=header.limbs,
        FIELD_BITS=curve.bits,
        FIELD_BYTES=curve.field_bytes,
        FIELD_WORDS=words,
        SCALAR_BYTES=curve.scalar_bytes,
        MONTGOMERY_FACTOR=f"{-pow(p, -1, 2**bits) % 2**bits:#x}U",
        RADIX_OVER_MODULUS=(1 << bits * header.limbs) // p,
        MODULUS_RECIPROCAL=2 ** (curve.bits + 20) // p,
    )
    header.lines += [
        f"typedef u{8 * limb_bytes} limb;",
        f"typedef struct ALIGNED(16) {{ limb limbs[{stored_limbs}]; }} fp_stored;",
    ]
    header.table("u32", "MODULUS_WORDS", [f"{x:#x}U" for x in split(p, 32, words)])
    header.integer("MODULUS", p)
    header.integer("INTEGER_ONE", 1)
    header.integer("MONTGOMERY_R_SQUARED", header.radix**2 % p)
    header.integer("MONTGOMERY_R_CUBED", header.radix**3 % p)
    header.element("FIELD_ZERO", 0)
    header.element("FIELD_ONE", 1)


def _inversion(header: Header, curve: Curve) -> None:
    digits = -(-(curve.bits + 2) // GCD_DIGIT_BITS)
    steps = (49 * curve.bits + 57) // 17  # Bernstein and Yang, theorem 11.2
    header.define(
        GCD_DIGITS=digits,
        GCD_ROUNDS=-(-steps // GCD_DIGIT_BITS),
        GCD_MODULUS_INVERSE=f"{pow(curve.p, -1, 2**GCD_DIGIT_BITS)}U",
    )
    header.table("u32", "GCD_MODULUS", split(curve.p, GCD_DIGIT_BITS, digits))


def _pairing(header: Header, curve: Curve) -> None:
    compressed = compressed_length(curve)
    header.define(
        FAMILY_IS_BLS12=curve.is_bls12,
        CURVE_B=curve.b,
        MINUS_BETA=-curve.beta,
        XI_REAL=curve.xi.c0,
        TWIST_IS_M=curve.twist_is_m,
        MILLER_LINES=miller_lines(curve),
        U_IS_NEGATIVE=curve.u < 0,
        U_COMPRESSED_LENGTH=compressed,
        U_COMPRESSED_TERMS=sum(map(abs, signed_digits(abs(curve.u))[:compressed])),
    )
    header.digits("U", signed_digits(abs(curve.u)))
    header.digits("U_WINDOW", window_digits(abs(curve.u)))
    header.digits("LOOP", signed_digits(abs(curve.loop)))
    header.digits("FACTOR_INVERSE", window_digits(pow(curve.fixed_factor, -1, curve.r)))
    header.elements("PSI_X", 2, curve.psi[0])
    header.elements("PSI_Y", 2, curve.psi[1])
    bases = [curve.xi ** ((curve.p**power - 1) // 6) for power in (1, 2, 3)]
    header.elements("FROBENIUS", 2, *(base**k for base in bases for k in (0, 2, 4, 1, 3, 5)))


def _group(header: Header, group: Group) -> None:
    tables = {"B": [group.b], "THREE_B": [group.b * 3], "CUBE_ROOT": [group.cube_root]}
    if suite := group.hash_suite:
        header.define(**{f"G{group.degree}_ISOGENY_KERNEL_DEGREE": len(suite.kernel) - 1})
        tables |= {"MAP_Z": [suite.z], "MAP_A": [suite.a], "MAP_B": [suite.b]}
        tables |= {"MAP_THREE_B": [suite.b * 3], "GENERATOR": list(group.generator)}
        tables |= {"27_B_SQUARED": [group.b**2 * 27], "81_B_CUBED": [group.b**3 * 81]}
        tables |= {"ISOGENY_X": suite.x, "ISOGENY_Y": suite.y, "ISOGENY_KERNEL": suite.kernel}
    for name, values in tables.items():
        header.elements(f"G{group.degree}_{name}", group.degree, *values)


def _square_roots(header: Header, curve: Curve) -> None:
    p = curve.p
    in_fp = curve.g1.hash_suite.z.c0 if curve.g1.hash_suite else -1  # two non-squares
    in_fp2 = curve.g2.hash_suite.z if curve.g2.hash_suite else curve.xi
    steps, slots = root_chain(curve)
    header.define(ROOT_SLOTS=slots, ROOT_CHAIN_STEPS=len(steps))
    header.table("u8", "ROOT_CHAIN", [number for step in steps for number in step])
    header.element("FIELD_HALF", (p + 1) // 2)
    require(curve.uniform_bytes % 16 == 0, "two elements must take whole digests")
    header.define(UNIFORM_WORDS=curve.uniform_bytes // 4)
    header.element("UNIFORM_HALF_RADIX", 2 ** (4 * curve.uniform_bytes))
    header.elements("G2_NON_SQUARE", 2, in_fp2)
    header.elements("G1_ROOT_OF_MINUS_Z", 1, root_of_minus(curve, in_fp))
    header.elements("G2_ROOT_OF_MINUS_NORM_Z", 1, root_of_minus(curve, in_fp2.norm()))


def _batch_check(header: Header, curve: Curve) -> None:
    orders = curve.p + 1 - curve.trace, curve.twist_order
    require(all(order % 2 for order in orders), "sums of untested points need odd orders")

    scalar_constants(header)
    _randomizer_digits(header)


def _randomizer_digits(header: Header) -> None:
    """For each property of a digit of group/randomizer.h, the set of residues that have it."""
    digits: dict[int, dict[str, bool]] = {}
    for base, (x, y) in enumerate([(0, 0), (1, 0), (2, 0), (1, -1)]):
        for turns in range(3):
            for a, b in ((x, y), (-x, -y)):
                properties = {
                    "OF_ONE": base == 1,
                    "OF_TWO": base == 2,
                    "OF_THETA": base == 3,
                    "TIMES_LAMBDA": turns == 1,
                    "TIMES_LAMBDA_SQUARED": turns == 2,
                    "NEGATED": (a, b) != (x, y),
                    "WITH_NEGATIVE_A": a < 0,
                    "WITH_NEGATIVE_B": b < 0,
                }
                digits.setdefault(a % 4 + 4 * (b % 4), properties)
            x, y = -y, x - y  # times lambda
    for name in digits[0]:
        header.define(**{f"DIGITS_{name}": sum(digits[i][name] << i for i in range(16))})


def _sha256(header: Header) -> None:
    """FIPS 180-4, sections 4.2.2 and 5.3.3: the fractional parts of roots of the first primes."""

    def cube_root(n: int) -> int:
        root = 0
        for bit in reversed(range(n.bit_length() // 3 + 1)):
            if (root | 1 << bit) ** 3 <= n:
                root |= 1 << bit
        return root

    primes = [n for n in range(2, 312) if all(n % d for d in range(2, n))]
    state = [isqrt(n << 64) for n in primes[:8]]
    rounds = [cube_root(n << 96) for n in primes]
    header.table("u32", "SHA256_INITIAL_STATE", [f"{x % 2**32:#x}U" for x in state])
    header.table("u32", "SHA256_ROUND_CONSTANTS", [f"{x % 2**32:#x}U" for x in rounds])

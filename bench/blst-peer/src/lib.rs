//! blst on one thread, behind a C interface that bench/against_blst.py times.

use blst::{blst_fp12, blst_p1_affine, blst_p2_affine, blst_scalar, BLST_ERROR};
use std::slice;

const MESSAGE_BYTES: usize = 32;
const SCALAR_BYTES: usize = 8;

unsafe fn rows<'a>(data: *const u8, count: usize, width: usize) -> slice::Chunks<'a, u8> {
    slice::from_raw_parts(data, count * width).chunks(width)
}

fn scalar(bytes: &[u8]) -> blst_scalar {
    let mut scalar = blst_scalar::default();
    scalar.b[..bytes.len()].copy_from_slice(bytes);
    scalar
}

macro_rules! batch_verifier {
    ($name:ident, $variant:ident, $key_bytes:expr, $signature_bytes:expr, $tag:expr) => {
        /// Whether all rows verify, from compressed bytes, with key and signature checks.
        ///
        /// # Safety
        /// Each pointer must lead to `count` rows of its kind.
        #[no_mangle]
        pub unsafe extern "C" fn $name(
            count: usize,
            keys: *const u8,
            messages: *const u8,
            signatures: *const u8,
            scalars: *const u8,
        ) -> bool {
            use blst::$variant::{PublicKey, Signature};
            let keys: Result<Vec<_>, _> = rows(keys, count, $key_bytes)
                .map(PublicKey::uncompress)
                .collect();
            let signatures: Result<Vec<_>, _> = rows(signatures, count, $signature_bytes)
                .map(Signature::uncompress)
                .collect();
            let (Ok(keys), Ok(signatures)) = (keys, signatures) else {
                return false;
            };
            let messages: Vec<_> = rows(messages, count, MESSAGE_BYTES).collect();
            let scalars: Vec<_> = rows(scalars, count, SCALAR_BYTES).map(scalar).collect();
            Signature::verify_multiple_aggregate_signatures(
                &messages,
                $tag,
                &keys.iter().collect::<Vec<_>>(),
                true,
                &signatures.iter().collect::<Vec<_>>(),
                true,
                &scalars,
                8 * SCALAR_BYTES,
            ) == BLST_ERROR::BLST_SUCCESS
        }
    };
}

batch_verifier!(
    verify_min_pk,
    min_pk,
    48,
    96,
    b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
);
batch_verifier!(
    verify_min_sig,
    min_sig,
    96,
    48,
    b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"
);

/// Each row's Miller loop, and its final exponentiation if `finish` is set, from uncompressed
/// points with no subgroup checks. Returns whether every point was on its curve.
///
/// # Safety
/// `g1`, `g2` and `values` must lead to `count` rows of 96, 192 and 576 bytes.
#[no_mangle]
pub unsafe extern "C" fn pairings(
    count: usize,
    g1: *const u8,
    g2: *const u8,
    finish: bool,
    values: *mut u8,
) -> bool {
    let pairs = rows(g1, count, 96).zip(rows(g2, count, 192));
    let values = slice::from_raw_parts_mut(values, count * 576).chunks_mut(576);
    for ((g1, g2), value) in pairs.zip(values) {
        let (mut p, mut q) = (blst_p1_affine::default(), blst_p2_affine::default());
        if blst::blst_p1_deserialize(&mut p, g1.as_ptr()) != BLST_ERROR::BLST_SUCCESS
            || blst::blst_p2_deserialize(&mut q, g2.as_ptr()) != BLST_ERROR::BLST_SUCCESS
        {
            return false;
        }
        let f = blst_fp12::miller_loop(&q, &p);
        value.copy_from_slice(&if finish { f.final_exp() } else { f }.to_bendian());
    }
    true
}

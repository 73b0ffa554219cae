//! BLS12-381 signatures and pairings, by blst.

use crate::{rows, timed, FAILED};
use blst::BLST_ERROR::{self, BLST_SUCCESS};
use blst::{blst_fp12, blst_p1_affine, blst_p2_affine, blst_scalar, MultiPoint, Pairing};
use std::slice;

const MESSAGE_BYTES: usize = 32;
const SCALAR_BYTES: usize = 8;
const SCALAR_BITS: usize = 8 * SCALAR_BYTES;
const MIN_PK_TAG: &[u8] = b"BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_";
const MIN_SIG_TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_";

/// How a batch is verified. Every way checks the subgroups, and that no key is at infinity.
#[repr(C)]
#[allow(dead_code)] // the caller makes the values
pub enum Method {
    /// verify_multiple_aggregate_signatures.
    Batch,
    /// The same equation, with the signatures summed by Pippenger's algorithm.
    Pippenger,
    /// Signature::verify on each row.
    Single,
}

fn scalar(bytes: &[u8]) -> blst_scalar {
    let mut scalar = blst_scalar::default();
    scalar.b[..bytes.len()].copy_from_slice(bytes);
    scalar
}

fn succeeded(outcome: BLST_ERROR) -> Option<()> {
    (outcome == BLST_SUCCESS).then_some(())
}

// The crate's two variants share no trait, so only a macro can serve both.
macro_rules! verifier {
    ($name:ident, $variant:ident, $key:ty, $signature:ty, $widths:expr, $tag:expr) => {
        /// Verifies rows from their compressed bytes. It is a failure if any is invalid.
        ///
        /// # Safety
        /// Each pointer must lead to `count` rows of its kind.
        #[no_mangle]
        pub unsafe extern "C" fn $name(
            method: Method,
            count: usize,
            keys: *const u8,
            messages: *const u8,
            signatures: *const u8,
            scalars: *const u8,
        ) -> f64 {
            use blst::$variant::{PublicKey, Signature};
            let (key_bytes, signature_bytes) = $widths;
            let messages: Vec<_> = rows(messages, count, MESSAGE_BYTES).collect();
            let random = slice::from_raw_parts(scalars, count * SCALAR_BYTES);
            let scalars: Vec<_> = random.chunks(SCALAR_BYTES).map(scalar).collect();

            let batch = |keys: &[PublicKey], signatures: &[Signature]| {
                succeeded(Signature::verify_multiple_aggregate_signatures(
                    &messages,
                    $tag,
                    &keys.iter().collect::<Vec<_>>(),
                    true,
                    &signatures.iter().collect::<Vec<_>>(),
                    true,
                    &scalars,
                    SCALAR_BITS,
                ))
            };
            let pippenger = |keys: &[PublicKey], signatures: &[Signature]| {
                signatures.validate().ok()?;
                let mut pairing = Pairing::new(true, $tag);
                for ((key, message), r) in keys.iter().zip(&messages).zip(&scalars) {
                    let key = <$key>::from(*key);
                    let (no_signature, bits) = (&(), SCALAR_BITS);
                    succeeded(pairing.mul_n_aggregate(
                        &key,
                        true,
                        no_signature,
                        false,
                        &r.b,
                        bits,
                        message,
                        &[],
                    ))?;
                }
                pairing.commit();
                let sum = signatures.mult(random, SCALAR_BITS).to_signature();
                let mut paired_sum = blst_fp12::default();
                Pairing::aggregated(&mut paired_sum, &<$signature>::from(sum));
                pairing.finalverify(Some(&paired_sum)).then_some(())
            };
            let single = |keys: &[PublicKey], signatures: &[Signature]| {
                (0..count).try_for_each(|i| {
                    succeeded(signatures[i].verify(true, messages[i], $tag, &[], &keys[i], true))
                })
            };

            let (verdict, seconds) = timed(|| {
                let keys: Vec<_> = rows(keys, count, key_bytes)
                    .map(|bytes| PublicKey::uncompress(bytes).ok())
                    .collect::<Option<_>>()?;
                let signatures: Vec<_> = rows(signatures, count, signature_bytes)
                    .map(|bytes| Signature::uncompress(bytes).ok())
                    .collect::<Option<_>>()?;
                match method {
                    Method::Batch => batch(&keys, &signatures),
                    Method::Pippenger => pippenger(&keys, &signatures),
                    Method::Single => single(&keys, &signatures),
                }
            });
            verdict.map_or(FAILED, |()| seconds)
        }
    };
}

type G1 = blst_p1_affine;
type G2 = blst_p2_affine;

verifier!(verify_min_pk, min_pk, G1, G2, (48, 96), MIN_PK_TAG);
verifier!(verify_min_sig, min_sig, G2, G1, (96, 48), MIN_SIG_TAG);

/// Times each row's Miller loop, and its final exponentiation if `finish` is set, on points that
/// were decoded beforehand. `product` receives the product of all the pairings.
///
/// # Safety
/// `g1` and `g2` must lead to `count` uncompressed points, and `product` to 576 bytes.
#[no_mangle]
pub unsafe extern "C" fn pair_by_blst(
    finish: bool,
    count: usize,
    g1: *const u8,
    g2: *const u8,
    product: *mut [u8; 576],
) -> f64 {
    let decode = |(g1, g2): (&[u8], &[u8])| {
        let (mut p, mut q) = (G1::default(), G2::default());
        succeeded(blst::blst_p1_deserialize(&mut p, g1.as_ptr()))?;
        succeeded(blst::blst_p2_deserialize(&mut q, g2.as_ptr()))?;
        Some((p, q))
    };
    let encoded = rows(g1, count, 96).zip(rows(g2, count, 192));
    let Some(pairs) = encoded.map(decode).collect::<Option<Vec<_>>>() else {
        return FAILED;
    };

    let mut values = vec![blst_fp12::default(); count];
    let ((), seconds) = timed(|| {
        for ((p, q), value) in pairs.iter().zip(&mut values) {
            let f = blst_fp12::miller_loop(q, p);
            *value = if finish { f.final_exp() } else { f };
        }
    });
    let all = values.into_iter().fold(blst_fp12::default(), |a, b| a * b);
    *product = if finish { all } else { all.final_exp() }.to_bendian();
    seconds
}

/// Times Pippenger's algorithm in G1, on points that were decoded beforehand. `sum` receives the
/// result, uncompressed.
///
/// # Safety
/// `scalars` must lead to `count` little-endian numbers of 32 bytes and at most `bits` bits, and
/// `points` to as many uncompressed points.
#[no_mangle]
pub unsafe extern "C" fn msm_by_blst(
    bits: u32,
    count: usize,
    scalars: *const u8,
    points: *const u8,
    sum: *mut [u8; 96],
) -> f64 {
    let decode = |bytes: &[u8]| {
        let mut point = G1::default();
        succeeded(blst::blst_p1_deserialize(&mut point, bytes.as_ptr())).map(|()| point)
    };
    let Some(points) = rows(points, count, 96).map(decode).collect::<Option<Vec<_>>>() else {
        return FAILED;
    };
    let scalars = slice::from_raw_parts(scalars, 32 * count);
    let (total, seconds) = timed(|| points.mult(scalars, bits as usize));
    blst::blst_p1_serialize(sum.cast(), &total);
    seconds
}

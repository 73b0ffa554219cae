//! Pairings on the two BN curves of 254 bits, by mcl.

use crate::{rows, timed, FAILED};
use mcl_rust::{CurveType, G1, G2, GT};

const FIELD_BYTES: usize = 32;

/// mcl's text for an affine point, from big-endian coordinates.
fn as_text(point: &[u8]) -> String {
    let hex = |bytes: &[u8]| -> String { bytes.iter().map(|b| format!("{b:02x}")).collect() };
    let coordinates: Vec<_> = point.chunks(FIELD_BYTES).map(hex).collect();
    format!("1 {}", coordinates.join(" "))
}

/// Times each row's pairing, on points that were decoded beforehand. The curve is Ethereum's, or
/// else that of Nogami and others. `product` receives the product of all the pairings.
///
/// # Safety
/// `g1` and `g2` must lead to `count` affine points, and `product` to 384 bytes. mcl has one curve
/// at a time, so only one thread may call this.
#[no_mangle]
pub unsafe extern "C" fn pair_by_mcl(
    ethereum: bool,
    count: usize,
    g1: *const u8,
    g2: *const u8,
    product: *mut [u8; 12 * FIELD_BYTES],
) -> f64 {
    let curve = match ethereum {
        true => CurveType::SNARK,
        false => CurveType::BN254,
    };
    if !mcl_rust::init(curve) {
        return FAILED;
    }
    let decode = |(p, q)| G1::from_str(&as_text(p), 16).zip(G2::from_str(&as_text(q), 16));
    let encoded = rows(g1, count, 2 * FIELD_BYTES).zip(rows(g2, count, 4 * FIELD_BYTES));
    let Some(pairs) = encoded.map(decode).collect::<Option<Vec<_>>>() else {
        return FAILED;
    };

    let mut values = vec![GT::from_int(1); count];
    let ((), seconds) = timed(|| {
        for ((p, q), value) in pairs.iter().zip(&mut values) {
            mcl_rust::pairing(value, p, q);
        }
    });
    let all = values.iter().fold(GT::from_int(1), |a, b| &a * b);
    (*product).copy_from_slice(&all.serialize());
    seconds
}

//! Cases of sums and pairing checks. A key of min-pk is a multiple of G1's generator, and one of
//! min-sig is a multiple of G2's.

use crate::case::{numbers, print, scalar, verdicts, Column};
use crate::signatures::{negated, Variant};
use blst::{blst_fp12, min_pk, min_sig};

const CURVE: &str = "bls12-381";

type G1 = min_pk::SecretKey;
type G2 = min_sig::SecretKey;

pub fn print_cases() {
    sums::<G1>("g1");
    sums::<G2>("g2");
    pairing_checks();
}

fn sums<V: Variant>(group: &str) {
    let sizes = numbers([3, 1].into_iter());
    let points: Column = [2, 3, 5, 7].map(V::pubkey).into();
    let expected = points.chunks(3).map(V::sum_of_pubkeys).collect();
    print(&format!("{group}_sum"), CURVE, &expected, &[&sizes, &points]);

    let scalars: Column = [11, 0, 1 << 40, 13].map(scalar).into();
    let expected = [11 * 2 + (5 << 40), 13 * 7].map(V::pubkey).into();
    print(&format!("{group}_msm"), CURVE, &expected, &[&sizes, &scalars, &points]);
}

fn pairing_checks() {
    let g1 = vec![G1::pubkey(6), negated(&G1::pubkey(10)), G1::pubkey(6), G1::pubkey(10)];
    let g2: Column = [5, 3, 5, 3].map(G2::pubkey).into();
    let miller_loop = |pair: usize| {
        let p = min_pk::PublicKey::uncompress(&g1[pair]).unwrap();
        let q = min_sig::PublicKey::uncompress(&g2[pair]).unwrap();
        blst_fp12::miller_loop(&q.into(), &p.into())
    };
    let product = |first| (miller_loop(first) * miller_loop(first + 1)).final_exp();
    let expected = verdicts([0, 2].into_iter().map(|first| product(first) == blst_fp12::default()));
    print("pairing_check", CURVE, &expected, &[&numbers([2, 2].into_iter()), &g1, &g2]);
}

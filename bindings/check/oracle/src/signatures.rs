//! Cases of signatures: honest rows, and rows with each kind of fault.

use crate::case::{numbers, print, scalar, sizes, verdicts, Bytes, Column};
use blst::{min_pk, min_sig, BLST_ERROR::BLST_SUCCESS};

/// One of blst's two variants, on bytes. A verdict is `None` if a point cannot be decoded.
pub trait Variant {
    const SCHEME: &str;
    const DST: &[u8];
    const POP_DST: &[u8];

    fn pubkey(secret: u64) -> Bytes;
    fn sign(secret: u64, message: &[u8], dst: &[u8]) -> Bytes;
    fn sum_of_pubkeys(pubkeys: &[Bytes]) -> Bytes;
    fn sum_of_signatures(signatures: &[Bytes]) -> Bytes;
    fn verify(pubkey: &[u8], message: &[u8], signature: &[u8], dst: &[u8]) -> Option<bool>;
    fn aggregate_verify(pubkeys: &[Bytes], messages: &[Bytes], signature: &[u8]) -> Option<bool>;
    fn fast_aggregate_verify(pubkeys: &[Bytes], message: &[u8], signature: &[u8]) -> Option<bool>;
}

fn slices(rows: &[Bytes]) -> Vec<&[u8]> {
    rows.iter().map(Vec::as_slice).collect()
}

macro_rules! variant {
    ($blst:ident, $scheme:literal, $group:literal) => {
        impl Variant for $blst::SecretKey {
            const SCHEME: &str = $scheme;
            const DST: &[u8] =
                concat!("BLS_SIG_BLS12381", $group, "_XMD:SHA-256_SSWU_RO_POP_").as_bytes();
            const POP_DST: &[u8] =
                concat!("BLS_POP_BLS12381", $group, "_XMD:SHA-256_SSWU_RO_POP_").as_bytes();

            fn pubkey(secret: u64) -> Bytes {
                Self::from_bytes(&scalar(secret)).unwrap().sk_to_pk().compress().into()
            }

            fn sign(secret: u64, message: &[u8], dst: &[u8]) -> Bytes {
                Self::from_bytes(&scalar(secret)).unwrap().sign(message, dst, &[]).compress().into()
            }

            fn sum_of_pubkeys(pubkeys: &[Bytes]) -> Bytes {
                let sum = $blst::AggregatePublicKey::aggregate_serialized(&slices(pubkeys), true);
                sum.unwrap().to_public_key().compress().into()
            }

            fn sum_of_signatures(signatures: &[Bytes]) -> Bytes {
                let sum =
                    $blst::AggregateSignature::aggregate_serialized(&slices(signatures), true);
                sum.unwrap().to_signature().compress().into()
            }

            fn verify(pubkey: &[u8], message: &[u8], signature: &[u8], dst: &[u8]) -> Option<bool> {
                let pubkey = $blst::PublicKey::uncompress(pubkey).ok()?;
                let signature = $blst::Signature::uncompress(signature).ok()?;
                Some(signature.verify(true, message, dst, &[], &pubkey, true) == BLST_SUCCESS)
            }

            fn aggregate_verify(keys: &[Bytes], texts: &[Bytes], signature: &[u8]) -> Option<bool> {
                let keys = keys.iter().map(|key| $blst::PublicKey::key_validate(key).ok());
                let keys: Vec<_> = keys.collect::<Option<_>>()?;
                let keys: Vec<_> = keys.iter().collect();
                let signed = $blst::Signature::uncompress(signature).ok()?;
                let found = signed.aggregate_verify(true, &slices(texts), Self::DST, &keys, true);
                Some(found == BLST_SUCCESS)
            }

            fn fast_aggregate_verify(
                keys: &[Bytes],
                text: &[u8],
                signature: &[u8],
            ) -> Option<bool> {
                let keys = keys.iter().map(|key| $blst::PublicKey::key_validate(key).ok());
                let keys: Vec<_> = keys.collect::<Option<_>>()?;
                let keys: Vec<_> = keys.iter().collect();
                let signed = $blst::Signature::uncompress(signature).ok()?;
                Some(signed.fast_aggregate_verify(true, text, Self::DST, &keys) == BLST_SUCCESS)
            }
        }
    };
}

variant!(min_pk, "min-pk-pop", "G2");
variant!(min_sig, "min-sig-pop", "G1");

/// A key, a message of 32 bytes and a signature.
pub fn signed_row<V: Variant>(secret: u64) -> [Bytes; 3] {
    [V::pubkey(secret), scalar(secret), V::sign(secret, &scalar(secret), V::DST)]
}

pub fn print_cases<V: Variant>() {
    single_signatures::<V>();
    proofs_of_possession::<V>();
    aggregates_of_messages::<V>();
    aggregates_of_keys::<V>();
    sums::<V>();
}

fn make_infinity(point: &mut Bytes) {
    point.fill(0);
    point[0] = 0xc0;
}

/// Flips the sign flag.
pub fn negated(point: &[u8]) -> Bytes {
    [&[point[0] ^ 0x20], &point[1..]].concat()
}

/// Prints a case whose keys are `columns[at]`, and again with those keys in a set, in reverse.
fn print_both<V: Variant>(call: &str, expected: &Column, columns: &[&Column], at: usize) {
    print(call, V::SCHEME, expected, columns);
    let set: Column = columns[at].iter().rev().cloned().collect();
    let indices = numbers((0..set.len()).rev());
    let indexed = [&columns[..at], &[&indices], &columns[at + 1..], &[&set]].concat();
    print(&format!("{call}_indexed"), V::SCHEME, expected, &indexed);
}

fn single_signatures<V: Variant>() {
    let mut pubkeys: Column = (1..=40).map(V::pubkey).collect();
    let mut messages: Column = (0..40).map(|row| vec![row; 7 * usize::from(row)]).collect();
    let signers = (1..).zip(&messages);
    let mut signatures: Column = signers.map(|(key, text)| V::sign(key, text, V::DST)).collect();

    messages[2].push(0);
    signatures.swap(4, 5); // their sum is still right
    make_infinity(&mut pubkeys[7]);
    make_infinity(&mut signatures[7]); // the equation holds
    pubkeys[9].pop();
    signatures[10].clear();
    signatures[12][0] &= 0x7f;
    signatures[13] = negated(&signatures[13]);
    for row in 20..26 {
        // Half of all x are off the curve, and the rest are outside the subgroup.
        pubkeys[row][20] ^= 1;
        signatures[row + 6][20] ^= 1;
    }

    let expected = verdicts((0..pubkeys.len()).map(|row| {
        V::verify(&pubkeys[row], &messages[row], &signatures[row], V::DST) == Some(true)
    }));
    print_both::<V>("verify", &expected, &[&pubkeys, &messages, &signatures], 0);
}

fn proofs_of_possession<V: Variant>() {
    let pubkeys: Column = (1..=4).map(V::pubkey).collect();
    let prove = |(secret, pubkey): (u64, &Bytes)| V::sign(secret, pubkey, V::POP_DST);
    let mut proofs: Column = (1..).zip(&pubkeys).map(prove).collect();
    proofs[1] = V::sign(2, &pubkeys[1], V::DST);

    let rows = pubkeys.iter().zip(&proofs);
    let expected =
        verdicts(rows.map(|(key, proof)| V::verify(key, key, proof, V::POP_DST) == Some(true)));
    print("pop_verify", V::SCHEME, &expected, &[&pubkeys, &proofs]);
    print("key_set_statuses", V::SCHEME, &expected, &[&pubkeys, &proofs]);
}

/// For each of six rows, what `make` gives for each of its signers. Row i has i + 1.
fn lists(make: impl Fn(u64, u64) -> Bytes) -> Vec<Column> {
    (0..6).map(|row| (1..=row + 1).map(|signer| make(row, 10 * row + signer)).collect()).collect()
}

fn sum_each<V: Variant>(signatures: &[Column]) -> Column {
    signatures.iter().map(|list| V::sum_of_signatures(list)).collect()
}

fn aggregates_of_messages<V: Variant>() {
    let mut pubkeys = lists(|_, secret| V::pubkey(secret));
    let mut messages = lists(|_, secret| scalar(secret));
    let signatures = sum_each::<V>(&lists(|_, secret| V::sign(secret, &scalar(secret), V::DST)));
    messages[2].swap(0, 1);
    make_infinity(&mut pubkeys[4][3]);

    let expected = verdicts((0..signatures.len()).map(|row| {
        V::aggregate_verify(&pubkeys[row], &messages[row], &signatures[row]) == Some(true)
    }));
    let columns = [&sizes(&pubkeys), &pubkeys.concat(), &messages.concat(), &signatures];
    print_both::<V>("aggregate_verify", &expected, &columns, 1);
}

fn aggregates_of_keys<V: Variant>() {
    let mut pubkeys = lists(|_, secret| V::pubkey(secret));
    let messages: Column = (0..6).map(scalar).collect();
    let mut signatures = sum_each::<V>(&lists(|row, secret| V::sign(secret, &scalar(row), V::DST)));
    pubkeys[0].clear();
    make_infinity(&mut signatures[0]);
    pubkeys[1][1] = negated(&pubkeys[1][0]); // the keys cancel, and the equation holds
    make_infinity(&mut signatures[1]);
    pubkeys[3].pop();

    let expected = verdicts((0..signatures.len()).map(|row| {
        V::fast_aggregate_verify(&pubkeys[row], &messages[row], &signatures[row]) == Some(true)
    }));
    let columns = [&sizes(&pubkeys), &pubkeys.concat(), &messages, &signatures];
    print_both::<V>("fast_aggregate_verify", &expected, &columns, 1);
}

fn sums<V: Variant>() {
    let pubkeys = lists(|_, secret| V::pubkey(secret));
    let expected = pubkeys.iter().map(|list| V::sum_of_pubkeys(list)).collect();
    print_both::<V>("aggregate_pubkeys", &expected, &[&sizes(&pubkeys), &pubkeys.concat()], 1);

    let signatures = lists(|row, secret| V::sign(secret, &scalar(row), V::DST));
    let columns = [&sizes(&signatures), &signatures.concat()];
    print("aggregate_signatures", V::SCHEME, &sum_each::<V>(&signatures), &columns);

    // Row i shares the secret 1000 + i by a polynomial of degree i.
    let sign = |row, id: u64| {
        V::sign(1000 + row + u64::from(row > 0) * id.pow(row as u32), b"shared", V::DST)
    };
    let (shares, ids) = (lists(sign), lists(|_, id| scalar(id)));
    let expected = (0..6).map(|row| sign(row, 0)).collect();
    print("recover", V::SCHEME, &expected, &[&sizes(&shares), &shares.concat(), &ids.concat()]);
}

//! Nothing that safe code can do crashes the process or reads as valid.

mod support;

use pairwarp::{Engine, Error, Group, Options, ProofVerifier, Result, Status, Suite, Verifier};
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{mpsc, Arc};
use support::Column;

const NONE: &[&[u8]] = &[];

fn ethereum() -> Verifier {
    Verifier::new("ethereum").unwrap()
}

/// The keys, messages and signatures of two valid rows.
fn valid_rows() -> [Column; 3] {
    let case = support::cases().find(|case| case.call == "verify" && case.subject == "min-pk-pop");
    let case = case.unwrap();
    assert_eq!(case.expected[..2], [[1], [1]]);
    [0, 1, 2].map(|i| case.columns[i][..2].to_vec())
}

fn is_misuse<T>(result: Result<T>) -> bool {
    matches!(result, Err(Error::Argument(_)))
}

#[test]
fn nothing_is_not_all_valid() {
    let (verifier, proofs) = (ethereum(), ProofVerifier::new().unwrap());
    let engine = Engine::new("bls12-381").unwrap();
    let no_lists: &[Column] = &[];
    for verdicts in [
        verifier.verify(NONE, NONE, NONE),
        verifier.aggregate_verify(no_lists, no_lists, NONE),
        verifier.fast_aggregate_verify(no_lists, NONE, NONE),
        verifier.load_keys(None, NONE).unwrap().verdicts(),
        proofs.kzg_blobs(NONE, NONE, NONE),
        proofs.kzg_cells(NONE, &[], NONE, NONE),
        engine.pairing_check(no_lists, no_lists),
    ] {
        assert!(!verdicts.unwrap().all_valid());
    }
    assert!(is_misuse(engine.pairing_check(&[NONE], &[NONE])));
    assert!(is_misuse(verifier.aggregate_signatures(&[NONE])));
    assert!(is_misuse(proofs.kzg(Some(&[]), NONE, NONE, NONE, NONE)));
}

#[test]
fn lengths_that_disagree_are_errors() {
    let (verifier, [k, m, s]) = (ethereum(), valid_rows());
    assert!(is_misuse(verifier.verify(&k[..1], &m, &s)));
    assert!(is_misuse(verifier.verify(&k, &m, &s[..1])));
    assert!(is_misuse(verifier.fast_aggregate_verify(&[&k], &m, &s)));
    assert!(is_misuse(verifier.load_proven_keys(None, &k, NONE)));
    // Regrouped like the keys, these messages would be valid.
    assert!(is_misuse(verifier.aggregate_verify(&[&k[..1], &k[1..]], &[&m[..], &[]], &s)));
}

#[test]
fn more_rows_than_memory_is_an_error() {
    let endless = &[[0u8; 0]; usize::MAX];
    assert_eq!(ethereum().verify(endless, endless, endless), Err(Error::OutOfMemory));
    assert_eq!(ethereum().aggregate_pubkeys(&[endless]), Err(Error::OutOfMemory));

    let row = vec![0u8; 1 << 22];
    let shared = vec![&row[..]; 1 << 11];
    assert_eq!(ethereum().verify(&shared, &shared, &shared), Err(Error::OutOfMemory));
}

#[test]
fn settings_reach_the_library_whole() {
    let [k, m, s] = valid_rows();
    let make = |suite, options| Verifier::with_options("filecoin", &suite, &options);
    let tagged = |dst| make(Suite { dst: Some(dst), ..Suite::default() }, Options::default());
    let all_valid =
        |verifier: Result<Verifier>| verifier.unwrap().verify(&k, &m, &s).unwrap().all_valid();
    assert!(all_valid(tagged("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_")));
    assert!(!all_valid(tagged("another")));
    assert!(is_misuse(tagged("BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_\0more")));
    assert!(is_misuse(make(Suite { security_bits: 1, ..Suite::default() }, Options::default())));
    let absent = Options { device: Some("cuda:99"), ..Options::default() };
    assert!(matches!(make(Suite::default(), absent), Err(Error::Device(_))));
}

#[test]
fn a_key_set_grows_and_outlives_its_verifier() {
    let [k, m, s] = valid_rows();
    let first = ethereum().load_keys(None, &k[..1]).unwrap();
    let keys = ethereum().load_keys(Some(&first), &k[1..]).unwrap();
    drop(first);
    let verdicts = |indices: [u64; 2]| ethereum().verify_indexed(&keys, &indices, &m, &s).unwrap();
    assert!(verdicts([0, 1]).all_valid());
    assert_eq!(verdicts([2, u64::MAX]).statuses(), [Status::UnknownKey; 2]);
    assert!(is_misuse(Verifier::new("chia").unwrap().verify_indexed(&keys, &[0, 1], &m, &s)));
}

#[test]
fn bad_points_name_their_lists() {
    let [k, ..] = valid_rows();
    let lists = [k.clone(), vec![], vec![vec![1], vec![2]], k];
    let rows = |sums| match sums {
        Err(Error::InvalidPoints { rows, message }) if message.contains("wrong length") => rows,
        other => panic!("{other:?}"),
    };
    assert_eq!(rows(Engine::new("bls12-381").unwrap().sum(Group::G1, &lists)), [2]);
    assert_eq!(rows(ethereum().aggregate_pubkeys(&lists[2..])), [0]);
}

#[test]
fn threads_share_a_verifier() {
    let (verifier, [k, m, s]) = (ethereum(), valid_rows());
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert!(verifier.verify(&k, &m, &s).unwrap().all_valid()));
        }
    });
}

#[test]
fn a_callback_hears_of_progress_and_may_call_the_library() {
    let (verifier, rows) = (ethereum(), Arc::new(valid_rows()));
    let (sender, heard) = mpsc::channel();
    let (inner, shared) = (verifier.clone(), rows.clone());
    let watched = verifier.with_progress(move |done, total| {
        assert!(inner.verify(&shared[0], &shared[1], &shared[2]).unwrap().all_valid());
        sender.send((done, total)).unwrap();
        Continue(())
    });
    drop(verifier);
    assert!(watched.unwrap().verify(&rows[0], &rows[1], &rows[2]).unwrap().all_valid());
    assert_eq!(heard.iter().last(), Some((2, 2)));
}

#[test]
fn a_callback_cancels_or_panics() {
    let (verifier, [k, m, s]) = (ethereum(), valid_rows());
    let cancelling = verifier.with_progress(|_, _| Break(())).unwrap();
    assert_eq!(cancelling.verify(&k, &m, &s), Err(Error::Cancelled));
    let engine = Engine::new("bls12-381").unwrap().with_progress(|_, _| Break(())).unwrap();
    assert_eq!(engine.sum(Group::G1, &[&k]), Err(Error::Cancelled));
    let proofs = ProofVerifier::new().unwrap().with_progress(|_, _| Break(())).unwrap();
    assert_eq!(proofs.evm_pairing_check("bn254", &[[0; 192]]), Err(Error::Cancelled));

    let panicking = verifier.with_progress(|_, _| panic::panic_any(7)).unwrap();
    let caught = panic::catch_unwind(AssertUnwindSafe(|| panicking.verify(&k, &m, &s)));
    assert_eq!(caught.unwrap_err().downcast_ref(), Some(&7));
    assert!(verifier.verify(&k, &m, &s).unwrap().all_valid());
}

//! Every call gives the answers of blst and of the public vectors.

mod support;

use pairwarp::{Engine, Groth16Key, Group, ProofVerifier, Result, Status, Verdicts, Verifier};
use support::{Case, Column};

fn numbers(column: &Column) -> Vec<u64> {
    column.iter().map(|row| u64::from_be_bytes(row[..].try_into().unwrap())).collect()
}

fn split<T: Clone>(sizes: &Column, items: &[T]) -> Vec<Vec<T>> {
    let mut rest = items.iter().cloned();
    numbers(sizes).into_iter().map(|size| rest.by_ref().take(size as usize).collect()).collect()
}

fn judge(Case { call, subject, columns: c, .. }: &Case) -> Result<Verdicts> {
    let (verifier, proofs) = (|| Verifier::new(subject), ProofVerifier::new);
    let keys = || verifier()?.load_keys(None, c.last().unwrap());
    let lists = |i: usize| split(&c[0], &c[i]);
    let indices = || split(&c[0], &numbers(&c[1]));
    match call.as_str() {
        "verify" => verifier()?.verify(&c[0], &c[1], &c[2]),
        "pop_verify" => verifier()?.pop_verify(&c[0], &c[1]),
        "aggregate_verify" => verifier()?.aggregate_verify(&lists(1), &lists(2), &c[3]),
        "fast_aggregate_verify" => verifier()?.fast_aggregate_verify(&lists(1), &c[2], &c[3]),
        "key_set_statuses" => verifier()?.load_proven_keys(None, &c[0], &c[1])?.verdicts(),
        "verify_indexed" => verifier()?.verify_indexed(&keys()?, &numbers(&c[0]), &c[1], &c[2]),
        "aggregate_verify_indexed" => {
            verifier()?.aggregate_verify_indexed(&keys()?, &indices(), &lists(2), &c[3])
        }
        "fast_aggregate_verify_indexed" => {
            verifier()?.fast_aggregate_verify_indexed(&keys()?, &indices(), &c[2], &c[3])
        }
        "groth16_verify" => {
            let points: Vec<_> = c[0].iter().map(Vec::as_slice).collect();
            let [alpha, beta, gamma, delta, ref ic @ ..] = points[..] else { panic!("no key") };
            let key =
                Groth16Key { curve: subject, alpha, beta, gamma, delta, ic, allow_unsound: false };
            let unsound = Groth16Key { delta: gamma, ..key };
            let check = |key| proofs()?.groth16(&key, &c[1], &c[2], &c[3], &c[4]);
            assert!(check(unsound).is_err());
            assert!(check(Groth16Key { allow_unsound: true, ..unsound }).is_ok());
            check(key)
        }
        "kzg_verify" => proofs()?.kzg(None, &c[0], &c[1], &c[2], &c[3]),
        "kzg_verify_with_setup" => proofs()?.kzg(Some(&c[0][0]), &c[1], &c[2], &c[3], &c[4]),
        "kzg_verify_blobs" => proofs()?.kzg_blobs(&c[0], &c[1], &c[2]),
        "kzg_verify_cells" => proofs()?.kzg_cells(&c[0], &numbers(&c[1]), &c[2], &c[3]),
        "evm_pairing_check" => proofs()?.evm_pairing_check(subject, &c[0]),
        "pairing_check" => Engine::new(subject)?.pairing_check(&lists(1), &lists(2)),
        _ => panic!("an unknown call: {call}"),
    }
}

fn answer(case @ Case { call, subject, columns: c, .. }: &Case) -> Result<Column> {
    let (verifier, engine) = (|| Verifier::new(subject), || Engine::new(subject));
    let lists = |i: usize| split(&c[0], &c[i]);
    match call.as_str() {
        "aggregate_signatures" => verifier()?.aggregate_signatures(&lists(1)),
        "aggregate_pubkeys" => verifier()?.aggregate_pubkeys(&lists(1)),
        "aggregate_pubkeys_indexed" => {
            let keys = verifier()?.load_keys(None, &c[2])?;
            verifier()?.aggregate_pubkeys_indexed(&keys, &split(&c[0], &numbers(&c[1])))
        }
        "recover" => verifier()?.recover(&lists(1), &lists(2)),
        "g1_sum" => engine()?.sum(Group::G1, &lists(1)),
        "g2_sum" => engine()?.sum(Group::G2, &lists(1)),
        "g1_msm" => engine()?.msm(Group::G1, &lists(1), &lists(2)),
        "g2_msm" => engine()?.msm(Group::G2, &lists(1), &lists(2)),
        _ => {
            let flag = |&status| vec![u8::from(status == Status::Valid)];
            Ok(judge(case)?.statuses().iter().map(flag).collect())
        }
    }
}

#[test]
fn every_case_has_the_expected_answer() {
    let cases: Vec<_> = support::cases().collect();
    assert!(!cases.is_empty());
    for case in cases {
        assert_eq!(answer(&case).as_ref(), Ok(&case.expected), "{} {}", case.call, case.subject);
    }
}

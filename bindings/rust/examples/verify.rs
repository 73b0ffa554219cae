//! Checks one signature against the message that was signed, and against another.

use pairwarp::{Status, Verifier};

const PUBKEY: &str = "b9d6386fe0ab1c990ac3d7318dfdc80e089601e36ab4af52a22a813a9cd98d1c\
                      885460e7b6138ae0e8f17cb1cbd50b56";
const SIGNATURE: &str = "b191a225a1bb9136f8772b3eea373476b8fe999a52336efdf49c475d81c45c93\
                         7d31086c790f76d30750389e2c4179b211dc8594ba24aa2a5d8549c246678d08\
                         1ff17ed4eae8a590f24cd9a5d30f88d728559205a59a83e7059757c78e2e7a8e";

fn unhex(hex: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    (0..hex.len()).step_by(2).map(byte).collect()
}

fn main() -> pairwarp::Result<()> {
    let (pubkey, signature) = (unhex(PUBKEY), unhex(SIGNATURE));
    let verifier = Verifier::new("ethereum")?;
    let verdicts = verifier.verify(&[&pubkey; 2], &["last", "first"], &[&signature; 2])?;
    for (row, &status) in verdicts.statuses().iter().enumerate() {
        println!("row {row}: {}", if status == Status::Valid { "valid" } else { "invalid" });
    }
    Ok(())
}

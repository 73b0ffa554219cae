//! `oracle cases` prints cases with blst's answers, in the format of ../README.md.
//! `oracle batch` writes valid rows for the benchmarks: a key, a message and a signature each.

mod case;
mod groups;
mod signatures;

use blst::{min_pk, min_sig};
use std::io::{self, Write};

const BATCH_ROWS: u64 = 256;

fn main() -> io::Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("cases") => {
            signatures::print_cases::<min_pk::SecretKey>();
            signatures::print_cases::<min_sig::SecretKey>();
            groups::print_cases();
            Ok(())
        }
        Some("batch") => (1..=BATCH_ROWS).try_for_each(|secret| {
            io::stdout().write_all(&signatures::signed_row::<min_pk::SecretKey>(secret).concat())
        }),
        _ => Err(io::Error::other("usage: oracle cases|batch")),
    }
}

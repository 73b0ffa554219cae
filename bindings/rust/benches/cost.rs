//! Times one batch through the crate, in turn with the bare C call on buffers that are ready.

#[allow(dead_code)]
#[path = "../src/ffi.rs"]
mod ffi;

use pairwarp::{Options, Suite, Verifier};
use std::ffi::c_long;
use std::ptr::{null, null_mut};

const ROUNDS: usize = 41;

extern "C" {
    /// The CPU time of all the process's threads, in microseconds.
    fn clock() -> c_long;
}

fn cpu_time(succeeds: impl FnOnce() -> bool) -> f64 {
    // SAFETY: clock() has no preconditions.
    let now = || unsafe { clock() };
    let start = now();
    assert!(succeeds());
    (now() - start) as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() {
    let path = std::env::var("PAIRWARP_BATCH").expect("run this with make bindings-cost");
    let batch = std::fs::read(path).unwrap();
    let columns = [0..48, 48..80, 80..176]
        .map(|part| batch.chunks(176).map(|row| &row[part.clone()]).collect::<Vec<_>>());
    let rows = columns[0].len();

    let options = Options { device: Some("cpu"), threads: 1, ..Options::default() };
    let verifier = Verifier::with_options("ethereum", &Suite::default(), &options).unwrap();
    let through_crate =
        || verifier.verify(&columns[0], &columns[1], &columns[2]).unwrap().all_valid();

    let flat = columns.each_ref().map(|column| column.concat());
    let [pubkeys, messages, signatures] = flat.each_ref().map(|bytes| ffi::Column {
        data: bytes.as_ptr(),
        size: bytes.len(),
        rows,
        offsets: null(),
    });
    let mut statuses = vec![0; rows];
    let statuses = ffi::Output { data: statuses.as_mut_ptr(), size: rows };
    let options =
        ffi::Options { device: c"cpu".as_ptr(), layout: null(), threads: 1, max_memory: 0 };
    let (mut bare, scheme) = (null_mut(), c"ethereum".as_ptr());
    // SAFETY: each pointer is NULL where that is allowed, or outlives the call.
    let made = unsafe {
        ffi::pairwarp_verifier_new_with_flags(&mut bare, scheme, null(), &options, 0, null_mut())
    };
    assert_eq!(made, ffi::OK);
    // SAFETY: as above.
    let through_c = || unsafe {
        ffi::pairwarp_verify(bare, pubkeys, messages, signatures, statuses, null_mut()) == ffi::OK
    };

    let times: Vec<_> =
        (0..ROUNDS).map(|_| (cpu_time(through_c), cpu_time(through_crate))).collect();
    let row_time = median(times.iter().map(|(c, _)| c / rows as f64).collect());
    let ratio = median(times.iter().map(|(c, rust)| rust / c).collect());

    // The library refuses columns of different lengths at once, which leaves the crate's own work.
    let refused = || verifier.verify(&columns[0], &columns[1][1..], &columns[2]).is_err();
    let packing = cpu_time(|| (0..1000).all(|_| refused())) / rows as f64;
    println!(
        "Rust: {ratio:.3} times the C call, which takes {row_time:.0} us for each of {rows} rows"
    );
    println!("      packing takes {packing:.0} ns a row");
}

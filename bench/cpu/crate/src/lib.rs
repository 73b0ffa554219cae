//! blst and mcl on one thread, behind a C interface for bench/cpu/peers.py.
//!
//! Each exported function keeps its own clock, so that neither the call from Python nor the check
//! of a result is charged to the peer. It returns the seconds, or FAILED.

mod blst_peer;
mod mcl_peer;

use std::slice;
use std::time::Instant;

const FAILED: f64 = -1.0;

/// # Safety
/// `data` must lead to `count` rows of `width` bytes.
unsafe fn rows<'a>(data: *const u8, count: usize, width: usize) -> slice::Chunks<'a, u8> {
    slice::from_raw_parts(data, count * width).chunks(width)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let value = work();
    (value, start.elapsed().as_secs_f64())
}

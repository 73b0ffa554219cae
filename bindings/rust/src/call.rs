//! Calls into the library: their outputs, and their outcomes as `Result`s.

use crate::{ffi, progress, Error, Result, Status, Verdicts};
use std::ffi::CStr;

/// Runs `function`. Unless that is an error, returns the message that it left.
pub fn run(function: impl FnOnce(*mut ffi::Error) -> ffi::Outcome) -> Result<String> {
    let mut error = ffi::Error { message: [0; 256] };
    let outcome = function(&mut error);
    progress::resume_panic();
    let message = CStr::from_bytes_until_nul(&error.message).unwrap_or_default();
    let message = message.to_string_lossy().into_owned();
    match outcome {
        ffi::OK | ffi::NOT_ALL_VALID => Ok(message),
        ffi::ERROR_ARGUMENT => Err(Error::Argument(message)),
        ffi::ERROR_DEVICE => Err(Error::Device(message)),
        ffi::ERROR_MEMORY => Err(Error::OutOfMemory),
        ffi::ERROR_CANCELLED => Err(Error::Cancelled),
        _ => Err(Error::Internal(message)),
    }
}

fn zeros(size: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size)?;
    bytes.resize(size, 0);
    Ok(bytes)
}

fn output(bytes: &mut [u8]) -> ffi::Output {
    ffi::Output { data: bytes.as_mut_ptr(), size: bytes.len() }
}

/// Runs a check that writes `rows` statuses.
pub fn verdicts(
    rows: usize,
    function: impl FnOnce(ffi::Output, *mut ffi::Error) -> ffi::Outcome,
) -> Result<Verdicts> {
    let mut statuses = zeros(rows)?;
    run(|error| function(output(&mut statuses), error))?;
    let statuses: Result<_> = statuses.into_iter().map(Status::from_byte).collect();
    statuses.map(Verdicts)
}

/// Runs a function that writes `count` points of `width` bytes, and `rows` statuses.
/// `list_of` tells the list that a status belongs to.
pub fn points(
    (count, width): (usize, usize),
    rows: usize,
    list_of: impl Fn(usize) -> usize,
    function: impl FnOnce(ffi::Output, ffi::Output, *mut ffi::Error) -> ffi::Outcome,
) -> Result<Vec<Vec<u8>>> {
    let mut points = zeros(count.saturating_mul(width))?;
    let mut statuses = zeros(rows)?;
    let message = run(|error| function(output(&mut points), output(&mut statuses), error))?;
    let bad = (0..rows).filter(|&row| statuses[row] != ffi::STATUS_VALID);
    let mut rows: Vec<_> = bad.map(list_of).collect();
    rows.dedup();
    if !rows.is_empty() {
        return Err(Error::InvalidPoints { rows, message });
    }
    Ok(points.chunks_exact(width).map(<[u8]>::to_vec).collect())
}

/// Runs a function that writes a point of `width` bytes and a status for each of `count` lists.
pub fn point_per_list(
    count: usize,
    width: usize,
    function: impl FnOnce(ffi::Output, ffi::Output, *mut ffi::Error) -> ffi::Outcome,
) -> Result<Vec<Vec<u8>>> {
    points((count, width), count, |list| list, function)
}

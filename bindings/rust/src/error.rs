//! Why a call gave no result.

use std::collections::TryReserveError;
use std::ffi::NulError;
use std::fmt;

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call gave no result. After an error, nothing is known about any row's validity.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A misuse, such as an unknown scheme or slices of different lengths.
    Argument(String),
    /// Bad points, in a call that returns points and not verdicts.
    InvalidPoints {
        /// The lists that have a bad point, in ascending order.
        rows: Vec<usize>,
        /// The fault of the first bad point.
        message: String,
    },
    /// A device cannot run, or failed while running.
    Device(String),
    /// The host's memory ran out.
    OutOfMemory,
    /// A [`Progress`](crate::Progress) callback ended the call.
    Cancelled,
    /// A fault of the library.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Argument(message)
            | Self::InvalidPoints { message, .. }
            | Self::Device(message)
            | Self::Internal(message) => message,
            Self::OutOfMemory => "out of memory",
            Self::Cancelled => "cancelled",
        })
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl From<NulError> for Error {
    fn from(_: NulError) -> Self {
        Self::Argument("a name or a tag has a NUL byte".into())
    }
}

//! A status for each row.

use crate::{Error, Result};

/// A row's first fault, in argument order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// No fault.
    Valid = 1,
    /// Well formed, but the equation fails.
    Mismatch,
    /// A value has the wrong length.
    BadLength,
    /// Bad flag bits, or a number that is not below its modulus.
    BadEncoding,
    /// A point is not on the curve.
    NotOnCurve,
    /// A point is outside the subgroup.
    NotInSubgroup,
    /// A public key, or a sum of keys, is the point at infinity.
    Infinity,
    /// A list is empty.
    Empty,
    /// A message is repeated, in a scheme that forbids it.
    DuplicateMessage,
    /// An index is outside the key set.
    UnknownKey,
    /// The row's parts do not agree.
    Inconsistent,
    /// The signature holds, but its record would be refused.
    Unusable,
}

impl Status {
    pub(crate) fn from_byte(byte: u8) -> Result<Self> {
        Ok(match byte {
            1 => Self::Valid,
            2 => Self::Mismatch,
            3 => Self::BadLength,
            4 => Self::BadEncoding,
            5 => Self::NotOnCurve,
            6 => Self::NotInSubgroup,
            7 => Self::Infinity,
            8 => Self::Empty,
            9 => Self::DuplicateMessage,
            10 => Self::UnknownKey,
            11 => Self::Inconsistent,
            12 => Self::Unusable,
            _ => return Err(Error::Internal(format!("an unknown status: {byte}"))),
        })
    }
}

/// A status for each row of a check. That a check returned `Ok` says nothing of its rows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "the rows may be invalid: ask `all_valid`"]
pub struct Verdicts(pub(crate) Vec<Status>);

impl Verdicts {
    /// Whether there are rows, and all are valid.
    #[must_use]
    pub fn all_valid(&self) -> bool {
        !self.0.is_empty() && self.failures().next().is_none()
    }

    /// Each row's status.
    #[must_use]
    pub fn statuses(&self) -> &[Status] {
        &self.0
    }

    /// The rows that are not valid, with their statuses.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Status)> + '_ {
        let rows = self.0.iter().copied().enumerate();
        rows.filter(|&(_, status)| status != Status::Valid)
    }
}

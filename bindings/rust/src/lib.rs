//! Batch verification of BLS signatures and proofs, on GPUs and CPU vector units.
//!
//! A check takes slices with an item for each row, and returns [`Verdicts`] with a [`Status`] for
//! each row. A bad row is a status. An [`Error`] means that no row was judged.
//!
//! ```no_run
//! # let (pubkeys, messages, signatures) = ([[0u8; 48]], [[0u8; 32]], [[0u8; 96]]);
//! let verifier = pairwarp::Verifier::new("ethereum")?;
//! let verdicts = verifier.verify(&pubkeys, &messages, &signatures)?;
//! for (row, status) in verdicts.failures() {
//!     println!("row {row}: {status:?}");
//! }
//! # Ok::<(), pairwarp::Error>(())
//! ```
//!
//! Handles are `Send` and `Sync`, and their clones share one object of the library.

mod call;
mod columns;
mod engine;
mod error;
mod ffi;
mod handle;
mod key_set;
mod options;
mod progress;
mod proofs;
mod verdicts;
mod verifier;

pub use engine::{Engine, Group};
pub use error::{Error, Result};
pub use key_set::KeySet;
pub use options::{Options, Suite};
pub use progress::Progress;
pub use proofs::{Groth16Key, ProofVerifier};
pub use verdicts::{Status, Verdicts};
pub use verifier::Verifier;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

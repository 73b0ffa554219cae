//! BLS signatures.

use crate::columns::{flatten, flatten_like, Column};
use crate::handle::Handle;
use crate::options::Text;
use crate::{call, ffi, Options, Progress, Result, Suite, Verdicts};
use std::ffi::CString;
use std::sync::Arc;

/// Checks and aggregates BLS signatures. Points are compressed on BLS12-381, and in EIP-197's
/// encoding on BN254. Every one is checked for membership in its subgroup.
#[derive(Clone, Debug)]
pub struct Verifier(pub(crate) Arc<Handle<ffi::Verifier>>);

impl Verifier {
    /// `scheme` is `"min-pk-basic"`, `"min-pk-aug"`, `"min-pk-pop"`, the same with `"min-sig"`,
    /// `"bn254-keccak"`, `"bn254-increment"`, or an alias such as `"ethereum"`.
    pub fn new(scheme: &str) -> Result<Self> {
        Self::with_options(scheme, &Suite::default(), &Options::default())
    }

    /// The same, with changes to the scheme and a choice of devices.
    pub fn with_options(scheme: &str, suite: &Suite, options: &Options) -> Result<Self> {
        let scheme = CString::new(scheme)?;
        let (dst, pop_dst) = (Text::new(suite.dst)?, Text::new(suite.pop_dst)?);
        let flags = if suite.allow_uncompressed { ffi::ALLOW_UNCOMPRESSED } else { 0 };
        let suite = ffi::Suite {
            dst: dst.raw(),
            pop_dst: pop_dst.raw(),
            security_bits: suite.security_bits,
        };
        // SAFETY: the strings outlive the call.
        let handle = options.with_raw(|options| unsafe {
            Handle::new(ffi::pairwarp_verifier_free, |made, error| {
                ffi::pairwarp_verifier_new_with_flags(
                    made,
                    scheme.as_ptr(),
                    &suite,
                    options,
                    flags,
                    error,
                )
            })
        })?;
        Ok(Self(Arc::new(handle)))
    }

    /// A verifier like this one, whose calls report to `callback`. It is cheap to make.
    pub fn with_progress(&self, callback: impl Progress) -> Result<Self> {
        // SAFETY: the function is this type's.
        let handle =
            unsafe { self.0.with_progress(ffi::pairwarp_verifier_with_progress, callback) }?;
        Ok(Self(Arc::new(handle)))
    }

    /// Checks one signature a row, by one key on one message.
    pub fn verify(
        &self,
        pubkeys: &[impl AsRef<[u8]>],
        messages: &[impl AsRef<[u8]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let pubkeys = Column::of(pubkeys)?;
        let (messages, signatures) = (Column::of(messages)?, Column::of(signatures)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_verify(
                self.0.raw(),
                pubkeys.raw(),
                messages.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// Checks proofs of possession. Only in the "pop" schemes.
    pub fn pop_verify(
        &self,
        pubkeys: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (pubkeys, proofs) = (Column::of(pubkeys)?, Column::of(proofs)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(proofs.rows(), |statuses, error| unsafe {
            ffi::pairwarp_pop_verify(self.0.raw(), pubkeys.raw(), proofs.raw(), statuses, error)
        })
    }

    /// Checks one signature a row, on a message for each of the row's keys. It is an error if a
    /// row has more keys than messages, or fewer.
    pub fn aggregate_verify<K: AsRef<[u8]>, M: AsRef<[u8]>>(
        &self,
        pubkeys: &[impl AsRef<[K]>],
        messages: &[impl AsRef<[M]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (pubkeys, groups) = flatten(pubkeys)?;
        let (messages, signatures) = (flatten_like(&groups, messages)?, Column::of(signatures)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_aggregate_verify(
                self.0.raw(),
                pubkeys.raw(),
                messages.raw(),
                groups.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// Checks one signature a row, by all the row's keys on one message. Only in the "pop"
    /// schemes and "bn254-increment", and sound only if each key's proof has been checked.
    pub fn fast_aggregate_verify<K: AsRef<[u8]>>(
        &self,
        pubkeys: &[impl AsRef<[K]>],
        messages: &[impl AsRef<[u8]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (pubkeys, groups) = flatten(pubkeys)?;
        let (messages, signatures) = (Column::of(messages)?, Column::of(signatures)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_fast_aggregate_verify(
                self.0.raw(),
                pubkeys.raw(),
                groups.raw(),
                messages.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// The sum of each list of signatures. An empty list is an error.
    pub fn aggregate_signatures<S: AsRef<[u8]>>(
        &self,
        signatures: &[impl AsRef<[S]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (signatures, groups) = flatten(signatures)?;
        // SAFETY: the handle and the buffers outlive the call.
        call::point_per_list(
            groups.count(),
            self.signature_size(),
            |sums, statuses, error| unsafe {
                ffi::pairwarp_aggregate_signatures(
                    self.0.raw(),
                    signatures.raw(),
                    groups.raw(),
                    sums,
                    statuses,
                    error,
                )
            },
        )
    }

    /// The sum of each list of keys. An empty list is an error. Only in the schemes that have
    /// [`fast_aggregate_verify`](Self::fast_aggregate_verify).
    pub fn aggregate_pubkeys<K: AsRef<[u8]>>(
        &self,
        pubkeys: &[impl AsRef<[K]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (pubkeys, groups) = flatten(pubkeys)?;
        // SAFETY: the handle and the buffers outlive the call.
        call::point_per_list(groups.count(), self.pubkey_size(), |sums, statuses, error| unsafe {
            ffi::pairwarp_aggregate_pubkeys(
                self.0.raw(),
                pubkeys.raw(),
                groups.raw(),
                sums,
                statuses,
                error,
            )
        })
    }

    /// A threshold signature from each list of up to 4,096 shares. Each share has an id of 32
    /// big-endian bytes. Those of a list must differ, and lie in [1, r).
    pub fn recover<S: AsRef<[u8]>, I: AsRef<[u8]>>(
        &self,
        shares: &[impl AsRef<[S]>],
        ids: &[impl AsRef<[I]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (shares, groups) = flatten(shares)?;
        let ids = flatten_like(&groups, ids)?;
        // SAFETY: the handle and the buffers outlive the call.
        call::point_per_list(
            groups.count(),
            self.signature_size(),
            |signatures, statuses, error| unsafe {
                ffi::pairwarp_recover(
                    self.0.raw(),
                    shares.raw(),
                    ids.raw(),
                    groups.raw(),
                    signatures,
                    statuses,
                    error,
                )
            },
        )
    }

    /// The bytes in a key.
    pub fn pubkey_size(&self) -> usize {
        // SAFETY: the handle is alive.
        unsafe { ffi::pairwarp_pubkey_size(self.0.raw()) }
    }

    /// The bytes in a signature.
    pub fn signature_size(&self) -> usize {
        // SAFETY: the handle is alive.
        unsafe { ffi::pairwarp_signature_size(self.0.raw()) }
    }
}

//! Keys that are checked once, and the calls that name them by index.

use crate::columns::{flatten_indices, flatten_like, raw_indices, Column};
use crate::handle::Handle;
use crate::{call, ffi, Result, Verdicts, Verifier};
use std::ptr;
use std::sync::Arc;

/// Public keys that were checked once, and that stay on the devices which use them. A set never
/// changes, and serves any [`Verifier`] of the scheme that loaded it.
#[derive(Clone, Debug)]
pub struct KeySet(Arc<Handle<ffi::KeySet>>);

impl KeySet {
    /// The number of keys, good and bad.
    pub fn len(&self) -> usize {
        // SAFETY: the handle is alive.
        unsafe { ffi::pairwarp_key_set_size(self.0.raw()) }
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each key's status. A row that names a bad key gets that key's status.
    pub fn verdicts(&self) -> Result<Verdicts> {
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(self.len(), |statuses, error| unsafe {
            ffi::pairwarp_key_set_statuses(self.0.raw(), 0, statuses, error)
        })
    }
}

impl Verifier {
    /// A set of the keys of `earlier`, if any, and then `pubkeys`. A bad key keeps its place.
    pub fn load_keys(
        &self,
        earlier: Option<&KeySet>,
        pubkeys: &[impl AsRef<[u8]>],
    ) -> Result<KeySet> {
        self.load(earlier, &Column::of(pubkeys)?, None)
    }

    /// The same, but a new key is good only if its proof of possession is. The keys of `earlier`
    /// are not checked again. A set that began with proofs can be extended only with proofs.
    pub fn load_proven_keys(
        &self,
        earlier: Option<&KeySet>,
        pubkeys: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<KeySet> {
        self.load(earlier, &Column::of(pubkeys)?, Some(&Column::of(proofs)?))
    }

    fn load(
        &self,
        earlier: Option<&KeySet>,
        pubkeys: &Column,
        proofs: Option<&Column>,
    ) -> Result<KeySet> {
        let earlier = earlier.map_or(ptr::null(), |keys| keys.0.raw());
        let proofs = proofs.map(Column::raw);
        let proofs = proofs.as_ref().map_or(ptr::null(), ptr::from_ref);
        // SAFETY: the handles and the buffers outlive the call.
        let handle = unsafe {
            Handle::new(ffi::pairwarp_key_set_free, |made, error| {
                ffi::pairwarp_key_set_new(made, self.0.raw(), earlier, pubkeys.raw(), proofs, error)
            })
        }?;
        Ok(KeySet(Arc::new(handle)))
    }

    /// [`verify`](Self::verify), with indices into `keys` in the place of the keys' bytes.
    pub fn verify_indexed(
        &self,
        keys: &KeySet,
        indices: &[u64],
        messages: &[impl AsRef<[u8]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (messages, signatures) = (Column::of(messages)?, Column::of(signatures)?);
        // SAFETY: the handles and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_verify_indexed(
                self.0.raw(),
                keys.0.raw(),
                raw_indices(indices),
                messages.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// The same for [`aggregate_verify`](Self::aggregate_verify).
    pub fn aggregate_verify_indexed<M: AsRef<[u8]>>(
        &self,
        keys: &KeySet,
        indices: &[impl AsRef<[u64]>],
        messages: &[impl AsRef<[M]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (indices, groups) = flatten_indices(indices)?;
        let (messages, signatures) = (flatten_like(&groups, messages)?, Column::of(signatures)?);
        // SAFETY: the handles and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_aggregate_verify_indexed(
                self.0.raw(),
                keys.0.raw(),
                raw_indices(&indices),
                messages.raw(),
                groups.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// The same for [`fast_aggregate_verify`](Self::fast_aggregate_verify).
    pub fn fast_aggregate_verify_indexed(
        &self,
        keys: &KeySet,
        indices: &[impl AsRef<[u64]>],
        messages: &[impl AsRef<[u8]>],
        signatures: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (indices, groups) = flatten_indices(indices)?;
        let (messages, signatures) = (Column::of(messages)?, Column::of(signatures)?);
        // SAFETY: the handles and the buffers outlive the call.
        call::verdicts(signatures.rows(), |statuses, error| unsafe {
            ffi::pairwarp_fast_aggregate_verify_indexed(
                self.0.raw(),
                keys.0.raw(),
                raw_indices(&indices),
                groups.raw(),
                messages.raw(),
                signatures.raw(),
                statuses,
                error,
            )
        })
    }

    /// The same for [`aggregate_pubkeys`](Self::aggregate_pubkeys).
    pub fn aggregate_pubkeys_indexed(
        &self,
        keys: &KeySet,
        indices: &[impl AsRef<[u64]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (indices, groups) = flatten_indices(indices)?;
        // SAFETY: the handles and the buffers outlive the call.
        call::point_per_list(groups.count(), self.pubkey_size(), |sums, statuses, error| unsafe {
            ffi::pairwarp_aggregate_pubkeys_indexed(
                self.0.raw(),
                keys.0.raw(),
                raw_indices(&indices),
                groups.raw(),
                sums,
                statuses,
                error,
            )
        })
    }
}

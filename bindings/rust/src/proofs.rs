//! Groth16 and KZG proofs, and the EVM's pairing precompiles.

use crate::columns::{raw_bytes, raw_indices, Column};
use crate::handle::Handle;
use crate::{call, ffi, Options, Progress, Result, Verdicts};
use std::ffi::CString;
use std::sync::Arc;

/// A Groth16 verification key. Its points, and those of proofs, are x and then y, big-endian,
/// with c0 before c1.
#[derive(Clone, Copy, Debug)]
pub struct Groth16Key<'a> {
    /// `"bn254"` or `"bls12-381"`.
    pub curve: &'a str,
    /// In G1.
    pub alpha: &'a [u8],
    /// In G2.
    pub beta: &'a [u8],
    /// In G2.
    pub gamma: &'a [u8],
    /// In G2.
    pub delta: &'a [u8],
    /// In G1: the constant term, and then a point for each public input.
    pub ic: &'a [&'a [u8]],
    /// Use the key even if its points show that proofs can be forged, or that an input is ignored.
    pub allow_unsound: bool,
}

/// Checks proofs. Scalars are big-endian, 32 bytes long, and below r.
#[derive(Clone, Debug)]
pub struct ProofVerifier(Arc<Handle<ffi::ProofVerifier>>);

impl ProofVerifier {
    /// A verifier with the default settings.
    pub fn new() -> Result<Self> {
        Self::with_options(0, &Options::default())
    }

    /// `security_bits` is as in [`Suite`](crate::Suite).
    pub fn with_options(security_bits: u32, options: &Options) -> Result<Self> {
        // SAFETY: the options outlive the call.
        let handle = options.with_raw(|options| unsafe {
            Handle::new(ffi::pairwarp_proof_verifier_free, |made, error| {
                ffi::pairwarp_proof_verifier_new(made, security_bits, options, error)
            })
        })?;
        Ok(Self(Arc::new(handle)))
    }

    /// A verifier like this one, whose calls report to `callback`. It is cheap to make.
    pub fn with_progress(&self, callback: impl Progress) -> Result<Self> {
        // SAFETY: the function is this type's.
        let handle =
            unsafe { self.0.with_progress(ffi::pairwarp_proof_verifier_with_progress, callback) }?;
        Ok(Self(Arc::new(handle)))
    }

    /// Checks Groth16 proofs. A row of `inputs` is a proof's public inputs, back to back. A key
    /// that is unsound, or has a bad point, is an error.
    pub fn groth16(
        &self,
        key: &Groth16Key,
        a: &[impl AsRef<[u8]>],
        b: &[impl AsRef<[u8]>],
        c: &[impl AsRef<[u8]>],
        inputs: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (curve, ic) = (CString::new(key.curve)?, Column::of(key.ic)?);
        let flags = if key.allow_unsound { ffi::ALLOW_UNSOUND_KEY } else { 0 };
        let key = ffi::Groth16Key {
            curve: curve.as_ptr(),
            alpha: raw_bytes(key.alpha),
            beta: raw_bytes(key.beta),
            gamma: raw_bytes(key.gamma),
            delta: raw_bytes(key.delta),
            ic: ic.raw(),
        };
        let (a, b, c) = (Column::of(a)?, Column::of(b)?, Column::of(c)?);
        let inputs = Column::of(inputs)?;
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(a.rows(), |statuses, error| unsafe {
            ffi::pairwarp_groth16_verify(
                self.0.raw(),
                key,
                a.raw(),
                b.raw(),
                c.raw(),
                inputs.raw(),
                flags,
                statuses,
                error,
            )
        })
    }

    /// Checks KZG openings on BLS12-381, with compressed points. The setup is `tau_g2`, or else
    /// Ethereum's.
    pub fn kzg(
        &self,
        tau_g2: Option<&[u8]>,
        commitments: &[impl AsRef<[u8]>],
        zs: &[impl AsRef<[u8]>],
        ys: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (commitments, proofs) = (Column::of(commitments)?, Column::of(proofs)?);
        let (zs, ys) = (Column::of(zs)?, Column::of(ys)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(proofs.rows(), |statuses, error| unsafe {
            match tau_g2 {
                None => ffi::pairwarp_kzg_verify(
                    self.0.raw(),
                    commitments.raw(),
                    zs.raw(),
                    ys.raw(),
                    proofs.raw(),
                    statuses,
                    error,
                ),
                Some(tau_g2) => ffi::pairwarp_kzg_verify_with_setup(
                    self.0.raw(),
                    raw_bytes(tau_g2),
                    commitments.raw(),
                    zs.raw(),
                    ys.raw(),
                    proofs.raw(),
                    statuses,
                    error,
                ),
            }
        })
    }

    /// Checks EIP-4844's blobs, of 4,096 scalars each.
    pub fn kzg_blobs(
        &self,
        blobs: &[impl AsRef<[u8]>],
        commitments: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let blobs = Column::of(blobs)?;
        let (commitments, proofs) = (Column::of(commitments)?, Column::of(proofs)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(proofs.rows(), |statuses, error| unsafe {
            ffi::pairwarp_kzg_verify_blobs(
                self.0.raw(),
                blobs.raw(),
                commitments.raw(),
                proofs.raw(),
                statuses,
                error,
            )
        })
    }

    /// Checks EIP-7594's cells, of 64 scalars each.
    pub fn kzg_cells(
        &self,
        commitments: &[impl AsRef<[u8]>],
        cell_indices: &[u64],
        cells: &[impl AsRef<[u8]>],
        proofs: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let cells = Column::of(cells)?;
        let (commitments, proofs) = (Column::of(commitments)?, Column::of(proofs)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(proofs.rows(), |statuses, error| unsafe {
            ffi::pairwarp_kzg_verify_cells(
                self.0.raw(),
                commitments.raw(),
                raw_indices(cell_indices),
                cells.raw(),
                proofs.raw(),
                statuses,
                error,
            )
        })
    }

    /// EIP-197 on `"bn254"`, and EIP-2537 on `"bls12-381"`. `Valid` is the answer "true",
    /// `Mismatch` is "false", and any other status is a call that fails. EIP-197 defines the
    /// answer to a row of no bytes as "true".
    pub fn evm_pairing_check(
        &self,
        curve: &str,
        calldata: &[impl AsRef<[u8]>],
    ) -> Result<Verdicts> {
        let (curve, calldata) = (CString::new(curve)?, Column::of(calldata)?);
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(calldata.rows(), |statuses, error| unsafe {
            ffi::pairwarp_evm_pairing_check(
                self.0.raw(),
                curve.as_ptr(),
                calldata.raw(),
                statuses,
                error,
            )
        })
    }
}

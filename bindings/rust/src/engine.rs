//! Pairing checks, sums and multi-scalar multiplications.

use crate::columns::{flatten, flatten_like};
use crate::handle::Handle;
use crate::options::Text;
use crate::{call, ffi, Error, Options, Progress, Result, Verdicts};
use std::ffi::CString;
use std::sync::Arc;

/// One of the two groups of points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Over the base field.
    G1,
    /// Over its quadratic extension.
    G2,
}

/// Pairing checks and sums on one curve. Every point is checked for membership in its subgroup.
/// Nothing is constant-time: use no secret scalar.
#[derive(Clone, Debug)]
pub struct Engine(Arc<Handle<ffi::Engine>>);

impl Engine {
    /// An engine for a curve such as `"bls12-381"` or `"bn254"`, in its default encoding.
    pub fn new(curve: &str) -> Result<Self> {
        Self::with_options(curve, None, &Options::default())
    }

    /// `encoding` is `"zcash"`, `"evm"` or `"affine"`.
    pub fn with_options(curve: &str, encoding: Option<&str>, options: &Options) -> Result<Self> {
        let (curve, encoding) = (CString::new(curve)?, Text::new(encoding)?);
        // SAFETY: the strings outlive the call.
        let handle = options.with_raw(|options| unsafe {
            Handle::new(ffi::pairwarp_engine_free, |made, error| {
                ffi::pairwarp_engine_new(made, curve.as_ptr(), encoding.raw(), options, error)
            })
        })?;
        Ok(Self(Arc::new(handle)))
    }

    /// An engine like this one, whose calls report to `callback`. It is cheap to make.
    pub fn with_progress(&self, callback: impl Progress) -> Result<Self> {
        // SAFETY: the function is this type's.
        let handle = unsafe { self.0.with_progress(ffi::pairwarp_engine_with_progress, callback) }?;
        Ok(Self(Arc::new(handle)))
    }

    /// Checks that each row's product of pairings is one. A row of no pairs is an error.
    pub fn pairing_check<P: AsRef<[u8]>, Q: AsRef<[u8]>>(
        &self,
        g1: &[impl AsRef<[P]>],
        g2: &[impl AsRef<[Q]>],
    ) -> Result<Verdicts> {
        let (g1, groups) = flatten(g1)?;
        let g2 = flatten_like(&groups, g2)?;
        if groups.has_empty_run() {
            return Err(Error::Argument("a row has no pairs".into()));
        }
        // SAFETY: the handle and the buffers outlive the call.
        call::verdicts(groups.count(), |statuses, error| unsafe {
            ffi::pairwarp_pairing_check(
                self.0.raw(),
                g1.raw(),
                g2.raw(),
                groups.raw(),
                statuses,
                error,
            )
        })
    }

    /// The sum of each list of points. That of an empty list is infinity.
    pub fn sum<P: AsRef<[u8]>>(
        &self,
        group: Group,
        points: &[impl AsRef<[P]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (points, groups) = flatten(points)?;
        let sum = match group {
            Group::G1 => ffi::pairwarp_g1_sum,
            Group::G2 => ffi::pairwarp_g2_sum,
        };
        let shape = (groups.count(), self.point_size(group));
        let list_of = |point| groups.run_of(point);
        // SAFETY: the handle and the buffers outlive the call.
        call::points(shape, points.rows(), list_of, |sums, statuses, error| unsafe {
            sum(self.0.raw(), points.raw(), groups.raw(), 0, sums, statuses, error)
        })
    }

    /// The same for multiples of the points. Scalars are big-endian, and as wide as the order r.
    pub fn msm<S: AsRef<[u8]>, P: AsRef<[u8]>>(
        &self,
        group: Group,
        scalars: &[impl AsRef<[S]>],
        points: &[impl AsRef<[P]>],
    ) -> Result<Vec<Vec<u8>>> {
        let (points, groups) = flatten(points)?;
        let scalars = flatten_like(&groups, scalars)?;
        let msm = match group {
            Group::G1 => ffi::pairwarp_g1_msm,
            Group::G2 => ffi::pairwarp_g2_msm,
        };
        let shape = (groups.count(), self.point_size(group));
        let list_of = |point| groups.run_of(point);
        // SAFETY: the handle and the buffers outlive the call.
        call::points(shape, points.rows(), list_of, |sums, statuses, error| unsafe {
            msm(self.0.raw(), scalars.raw(), points.raw(), groups.raw(), 0, sums, statuses, error)
        })
    }

    /// The bytes in a point, as the engine writes it.
    pub fn point_size(&self, group: Group) -> usize {
        let size = match group {
            Group::G1 => ffi::pairwarp_g1_size,
            Group::G2 => ffi::pairwarp_g2_size,
        };
        // SAFETY: the handle is alive.
        unsafe { size(self.0.raw()) }
    }
}

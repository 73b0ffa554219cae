//! Ownership of the library's objects.

use crate::{call, ffi, progress, Progress, Result};
use std::sync::Arc;
use std::{fmt, ptr};

pub type Free<T> = unsafe extern "C" fn(*mut T);
pub type Derive<T> =
    unsafe extern "C" fn(*mut *mut T, *const T, ffi::Progress, *mut ffi::Error) -> ffi::Outcome;

/// An object of the library, and the callback that it points to, if any.
pub struct Handle<T> {
    object: *mut T,
    free: Free<T>,
    callback: Option<Arc<dyn Progress>>,
}

// SAFETY: the library's objects may be used by several threads at once, and freed by any.
unsafe impl<T> Send for Handle<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Handle<T> {}

impl<T> Handle<T> {
    /// # Safety
    ///
    /// `make` is a constructor of the library, and `free` is the destructor of what it makes.
    pub unsafe fn new(
        free: Free<T>,
        make: impl FnOnce(*mut *mut T, *mut ffi::Error) -> ffi::Outcome,
    ) -> Result<Self> {
        let mut object = ptr::null_mut();
        call::run(|error| make(&mut object, error))?;
        Ok(Self { object, free, callback: None })
    }

    /// # Safety
    ///
    /// `derive` is the library's `with_progress` function for `T`.
    pub unsafe fn with_progress(&self, derive: Derive<T>, callback: impl Progress) -> Result<Self> {
        let callback = Arc::new(callback);
        let raw = progress::raw(&*callback);
        // SAFETY: the new handle keeps the callback until its object is freed.
        let mut derived =
            unsafe { Self::new(self.free, |made, error| derive(made, self.object, raw, error)) }?;
        derived.callback = Some(callback);
        Ok(derived)
    }

    pub fn raw(&self) -> *const T {
        self.object
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        // SAFETY: the object is ours, and no call can still borrow it.
        unsafe { (self.free)(self.object) }
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.object.fmt(f)
    }
}

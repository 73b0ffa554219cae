//! Progress callbacks, and how their panics go round the library and not through it.

use crate::ffi;
use std::any::Any;
use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};

/// A callback that is told `(done, total)` on the calling thread: as work completes, and about
/// every 50 ms even if none has. `Break` ends the call with [`Error::Cancelled`]. A panic ends it
/// too, and goes on in the caller once the library has returned.
///
/// [`Error::Cancelled`]: crate::Error::Cancelled
pub trait Progress: Fn(usize, usize) -> ControlFlow<()> + Send + Sync + 'static {}

impl<F: Fn(usize, usize) -> ControlFlow<()> + Send + Sync + 'static> Progress for F {}

thread_local! {
    /// A callback's panic, until the call that it cancelled returns.
    static PANIC: Cell<Option<Box<dyn Any + Send>>> = const { Cell::new(None) };
}

/// `callback` must stay where it is for as long as the library can call the result.
pub fn raw<F: Progress>(callback: &F) -> ffi::Progress {
    ffi::Progress { report: report::<F>, context: std::ptr::from_ref(callback).cast_mut().cast() }
}

unsafe extern "C" fn report<F: Progress>(context: *mut c_void, done: usize, total: usize) -> c_int {
    // SAFETY: `raw` made the context of an `F`, which the handle in use keeps alive.
    let callback = unsafe { &*context.cast::<F>() };
    match panic::catch_unwind(AssertUnwindSafe(|| callback(done, total))) {
        Ok(flow) => flow.is_break().into(),
        Err(payload) => {
            // While a thread's locals are destroyed, the cancellation is all that can be told.
            let _ = PANIC.try_with(|slot| slot.set(Some(payload)));
            1
        }
    }
}

/// Goes on with the panic of this thread's last callback, if it had one.
pub fn resume_panic() {
    if let Ok(Some(payload)) = PANIC.try_with(Cell::take) {
        panic::resume_unwind(payload);
    }
}

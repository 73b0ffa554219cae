//! The settings of a handle.

use crate::{ffi, Result};
use std::ffi::{c_char, CString};
use std::ptr;

/// Where work runs. `None` and zero mean the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// `"auto"`, `"cpu"`, `"cpu:adx"`, `"cuda"`, `"cuda:0,cuda:1"`, `"opencl"`, and so on.
    pub device: Option<&'a str>,
    /// `"auto"`, `"warp"`, `"tile"`, `"shared"` or `"thread"`.
    pub layout: Option<&'a str>,
    /// CPU threads.
    pub threads: u32,
    /// A cap on a call's working memory on each device, in bytes.
    pub max_memory: usize,
}

/// Changes to a signature scheme. `None`, zero and `false` mean none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Suite<'a> {
    /// The domain separation tag for messages.
    pub dst: Option<&'a str>,
    /// The one for proofs of possession. The two must differ.
    pub pop_dst: Option<&'a str>,
    /// The random bits in each row's scalar: 64 or 128.
    pub security_bits: u32,
    /// Takes keys and signatures in Zcash's uncompressed form too.
    pub allow_uncompressed: bool,
}

/// A C string, or NULL.
pub struct Text(Option<CString>);

impl Text {
    pub fn new(text: Option<&str>) -> Result<Self> {
        Ok(Self(text.map(CString::new).transpose()?))
    }

    pub fn raw(&self) -> *const c_char {
        self.0.as_ref().map_or(ptr::null(), |text| text.as_ptr())
    }
}

impl Options<'_> {
    pub(crate) fn with_raw<T>(&self, body: impl FnOnce(&ffi::Options) -> Result<T>) -> Result<T> {
        let (device, layout) = (Text::new(self.device)?, Text::new(self.layout)?);
        body(&ffi::Options {
            device: device.raw(),
            layout: layout.raw(),
            threads: self.threads,
            max_memory: self.max_memory,
        })
    }
}

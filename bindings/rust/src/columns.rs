//! Slices of rows, packed into the flat buffers that the library reads.
//!
//! A slice of zero-sized items can be longer than any memory, and so can rows that share theirs. So
//! a buffer has a limit. An `AsRef` may answer differently each time, so only the answer that is
//! copied counts.

use crate::{ffi, Error, Result};

const MOST_BYTES: usize = 4 << 30;

/// Makes room for `more` items.
fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<()> {
    if more > MOST_BYTES / std::mem::size_of::<T>() - buffer.len() {
        return Err(Error::OutOfMemory);
    }
    Ok(buffer.try_reserve(more)?)
}

pub fn raw_bytes(bytes: &[u8]) -> ffi::Bytes {
    ffi::Bytes { data: bytes.as_ptr(), size: bytes.len() }
}

pub fn raw_indices(indices: &[u64]) -> ffi::Indices {
    ffi::Indices { data: indices.as_ptr(), count: indices.len() }
}

/// Where each of some consecutive runs starts, and where the last one ends.
#[derive(PartialEq)]
pub struct Offsets(Vec<u64>);

impl Offsets {
    fn new() -> Self {
        Self(vec![0])
    }

    /// Has `append` add each of `runs`, and tell the total length so far.
    fn extend<T>(&mut self, runs: &[T], mut append: impl FnMut(&T) -> Result<usize>) -> Result<()> {
        reserve(&mut self.0, runs.len())?;
        for run in runs {
            self.0.push(append(run)? as u64);
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.len() - 1
    }

    pub fn has_empty_run(&self) -> bool {
        self.0.windows(2).any(|ends| ends[0] == ends[1])
    }

    /// The run that holds `item`.
    pub fn run_of(&self, item: usize) -> usize {
        self.0.partition_point(|&start| start <= item as u64) - 1
    }

    pub fn raw(&self) -> ffi::Groups {
        ffi::Groups { offsets: self.0.as_ptr(), count: self.count() }
    }
}

fn append<T: Copy>(buffer: &mut Vec<T>, items: &[T]) -> Result<usize> {
    reserve(buffer, items.len())?;
    buffer.extend_from_slice(items);
    Ok(buffer.len())
}

/// Byte strings, back to back.
pub struct Column {
    bytes: Vec<u8>,
    offsets: Offsets,
}

impl Column {
    fn new() -> Self {
        Self { bytes: Vec::new(), offsets: Offsets::new() }
    }

    pub fn of(rows: &[impl AsRef<[u8]>]) -> Result<Self> {
        let mut column = Self::new();
        column.extend(rows)?;
        Ok(column)
    }

    /// Returns the number of rows so far.
    fn extend(&mut self, rows: &[impl AsRef<[u8]>]) -> Result<usize> {
        reserve(&mut self.offsets.0, rows.len())?;
        let size = rows.iter().fold(0, |size, row| row.as_ref().len().saturating_add(size));
        reserve(&mut self.bytes, size)?; // so that too much is refused before any is copied
        self.offsets.extend(rows, |row| append(&mut self.bytes, row.as_ref()))?;
        Ok(self.rows())
    }

    pub fn rows(&self) -> usize {
        self.offsets.count()
    }

    pub fn raw(&self) -> ffi::Column {
        ffi::Column {
            data: self.bytes.as_ptr(),
            size: self.bytes.len(),
            rows: self.rows(),
            offsets: self.offsets.0.as_ptr(),
        }
    }
}

/// The rows of all `lists`, and the groups that they form.
pub fn flatten<T: AsRef<[u8]>>(lists: &[impl AsRef<[T]>]) -> Result<(Column, Offsets)> {
    let (mut column, mut groups) = (Column::new(), Offsets::new());
    groups.extend(lists, |list| column.extend(list.as_ref()))?;
    Ok((column, groups))
}

/// The same for lists of indices.
pub fn flatten_indices(lists: &[impl AsRef<[u64]>]) -> Result<(Vec<u64>, Offsets)> {
    let (mut indices, mut groups) = (Vec::new(), Offsets::new());
    groups.extend(lists, |list| append(&mut indices, list.as_ref()))?;
    Ok((indices, groups))
}

/// The rows of `lists`, which must form the same `groups` as the lists that they go with.
pub fn flatten_like<T: AsRef<[u8]>>(groups: &Offsets, lists: &[impl AsRef<[T]>]) -> Result<Column> {
    let (column, own_groups) = flatten(lists)?;
    if own_groups != *groups {
        return Err(Error::Argument("lists that go together differ in length".into()));
    }
    Ok(column)
}

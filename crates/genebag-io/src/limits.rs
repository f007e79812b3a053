//! The sizes past which a file is refused. docs/reference/files.md lists them for users.

use std::sync::OnceLock;

use genebag_cohort::{check_limits, past_limit};
use genebag_core::{FreeMemory, zeros_in_huge_pages};

use crate::error::Fault;
use crate::orientation::Orientation;

pub(crate) const LINES: u64 = 20_000_000;
pub(crate) const LINE_BYTES: usize = 128 << 20;
/// Of a sample sheet, a list, or what stands above a matrix.
pub(crate) const SMALL_TABLE_BYTES: usize = 512 << 20;
/// Of a pipe or device that is read whole. A file has an end, so it needs no limit.
pub(crate) const STREAM_BYTES: u64 = 256 << 20;

/// Refuses packed data that swell as no measurements do. Expression tables pack 2 to 30 times.
pub(crate) fn check_unpacked(packed: u64, unpacked: u64) -> Result<(), Fault> {
    const ALWAYS_ALLOWED: u64 = 64 << 20;
    const RATIO: u64 = 200;
    if unpacked > ALWAYS_ALLOWED && unpacked / RATIO > packed {
        return Err(Fault::TooLarge(format!(
            "it unpacks to more than {RATIO} times its size, which is the limit; if it does hold \
             real data, give it without compression"
        )));
    }
    Ok(())
}

pub(crate) fn too_many(limit: impl std::fmt::Display, what: &str) -> Fault {
    Fault::TooLarge(past_limit(limit, what))
}

pub(crate) fn out_of_memory() -> Fault {
    Fault::TooLarge("there is not enough memory for it; use fewer samples or genes".into())
}

/// An empty vector with room for exactly `count` items.
pub(crate) fn with_room<T>(count: usize) -> Result<Vec<T>, Fault> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| out_of_memory())?;
    Ok(items)
}

/// The system gives the pages only as they are written, so a size that proves false costs no time.
pub(crate) fn zeros(count: usize) -> Result<Vec<f64>, Fault> {
    Memory::default().check((count as u64).saturating_mul(8))?;
    // Asking for zeros has no form that can fail, so the room is tried first.
    with_room::<f64>(count)?;
    Ok(zeros_in_huge_pages(count))
}

/// Roughly what an id or an annotation takes while it is read, with its place in the indices.
pub(crate) const TEXT_BYTES: u64 = 128;

/// The memory that was free when reading began to need much of it.
#[derive(Default)]
pub(crate) struct Memory(OnceLock<u64>);

impl Memory {
    pub(crate) fn free(&self) -> u64 {
        *self.0.get_or_init(|| FreeMemory::now().bytes().unwrap_or(u64::MAX))
    }

    /// A small allocation that fails ends the process, so the refusal has to come before it.
    pub(crate) fn check(&self, needed: u64) -> Result<(), Fault> {
        if needed > 8 << 20 && needed > self.free() {
            return Err(Fault::TooLarge(format!(
                "reading it takes more than the {} MB of memory that are free; use fewer samples \
                 or genes",
                self.free() / 1_000_000
            )));
        }
        Ok(())
    }
}

/// Watches a matrix grow.
#[derive(Default)]
pub(crate) struct Budget {
    memory: Memory,
    texts_in_a_row: usize,
}

impl Budget {
    /// For rows that also hold this many cells of text.
    pub(crate) fn with_texts(texts_in_a_row: usize) -> Self {
        Self { texts_in_a_row, ..Self::default() }
    }

    pub(crate) fn check(
        &self,
        rows: usize,
        columns: usize,
        orientation: Orientation,
    ) -> Result<(), Fault> {
        let (samples, genes) = orientation.samples_and_genes(rows, columns);
        check_limits(samples, genes).map_err(Fault::TooLarge)?;
        let values = samples as u64 * genes as u64;
        // The values are held twice while they are put in order.
        let texts = rows as u64 * self.texts_in_a_row as u64 + columns as u64;
        self.memory.check(2 * 8 * values + TEXT_BYTES * texts)
    }
}

//! The one copy that is made of another program's matrix.

use std::ops::Range;

use genebag_cohort::{Error, check_limits};
use genebag_core::Need;
use rayon::prelude::*;

use crate::error::Fault;
use crate::grid::Grid;
use crate::limits::zeros;

/// Numbers in rows and columns, which arrive a block at a time.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct Values {
    /// Line after line. A line is a row or, with `is_by_column`, a column.
    numbers: Vec<f64>,
    shape: (usize, usize),
    is_by_column: bool,
}

impl Values {
    /// Zeros in so many rows and columns. If the lines are the samples, these numbers become the
    /// cohort's matrix as they lie.
    ///
    /// # Errors
    /// If they do not fit in memory.
    pub fn zeros(shape: (usize, usize), is_by_column: bool) -> Result<Self, Error> {
        let (rows, columns) = shape;
        let numbers = zeros(rows.saturating_mul(columns)).map_err(|_| {
            Error::Setting(format!(
                "{rows} by {columns} values take {} with their zeros written out, which is more \
                 memory than is free; use fewer samples or genes",
                Need::bytes(8.0 * rows as f64 * columns as f64)
            ))
        })?;
        Ok(Self { numbers, shape, is_by_column })
    }

    /// As [`Self::zeros`], for the size that a file states.
    pub(crate) fn for_file(shape: (usize, usize), is_by_column: bool) -> Result<Self, Fault> {
        check_limits(shape.0.min(shape.1), shape.0.max(shape.1)).map_err(Fault::TooLarge)?;
        Self::zeros(shape, is_by_column).map_err(|error| Fault::TooLarge(error.to_string()))
    }

    /// Takes numbers that lie column after column, and are as many as the shape says.
    #[cfg(feature = "binary")]
    pub(crate) fn of_columns(shape: (usize, usize), mut numbers: Vec<f64>) -> Self {
        numbers.par_chunks_mut(1 << 16).for_each(make_nan_plain);
        Self { numbers, shape, is_by_column: true }
    }

    /// Has all threads write the lines, `together` at a time. `write` gets their range, and their
    /// zeros. Of several faults, the first is given.
    pub(crate) fn fill<E: Send>(
        &mut self,
        together: usize,
        write: impl Fn(Range<usize>, &mut [f64]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let length = self.lines_and_length().1.max(1);
        let blocks = self.numbers.par_chunks_mut(together.max(1).saturating_mul(length));
        let fault = blocks.enumerate().find_map_first(|(block, numbers)| {
            let first = block * together.max(1);
            let fault = write(first..first + numbers.len() / length, numbers).err();
            if fault.is_none() {
                make_nan_plain(numbers);
            }
            fault
        });
        fault.map_or(Ok(()), Err)
    }

    /// Writes `numbers` into one line, from `place` on.
    ///
    /// # Panics
    /// If they reach past its end.
    pub fn put(&mut self, line: usize, place: usize, numbers: impl ExactSizeIterator<Item = f64>) {
        let (_, length) = self.lines_and_length();
        let line = &mut self.numbers[line * length..][..length];
        for (slot, number) in line[place..][..numbers.len()].iter_mut().zip(numbers) {
            *slot = with_plain_nan(number);
        }
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        self.shape
    }

    pub(crate) fn into_grid(self) -> Grid {
        let (lines, length) = self.lines_and_length();
        let starts = (0..lines).map(|line| (0, line * length)).collect();
        let grid = Grid::new(vec![self.numbers], starts, length);
        if self.is_by_column { grid.turned() } else { grid }
    }

    fn lines_and_length(&self) -> (usize, usize) {
        let (rows, columns) = self.shape;
        if self.is_by_column { (columns, rows) } else { (rows, columns) }
    }
}

fn make_nan_plain(numbers: &mut [f64]) {
    // Most blocks have none, and looking takes half as long as writing.
    if numbers.iter().fold(false, |any, number| any | number.is_nan()) {
        numbers.iter_mut().for_each(|number| *number = with_plain_nan(*number));
    }
}

/// R's `NA` is a NaN with bits of its own, which would change the data's hash.
fn with_plain_nan(number: f64) -> f64 {
    if number.is_nan() { f64::NAN } else { number }
}

//! The one copy that is made of another program's matrix.

use genebag_cohort::Error;
use genebag_core::Need;

use crate::grid::Grid;
use crate::limits::{Memory, with_room};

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
        let count = rows.saturating_mul(columns);
        let room = Memory::default().check((count as u64).saturating_mul(8));
        let mut numbers = room.and_then(|()| with_room(count)).map_err(|_| {
            Error::Setting(format!(
                "{rows} by {columns} values take {} with their zeros written out, which is more \
                 memory than is free; use fewer samples or genes",
                Need::bytes(8.0 * rows as f64 * columns as f64)
            ))
        })?;
        numbers.resize(count, 0.0);
        Ok(Self { numbers, shape, is_by_column })
    }

    /// Writes `numbers` into one line, from `place` on.
    ///
    /// # Panics
    /// If they reach past its end.
    pub fn put(&mut self, line: usize, place: usize, numbers: impl ExactSizeIterator<Item = f64>) {
        let (_, length) = self.lines_and_length();
        let line = &mut self.numbers[line * length..][..length];
        for (slot, number) in line[place..][..numbers.len()].iter_mut().zip(numbers) {
            // R's `NA` is a NaN with bits of its own, which would change the data's hash.
            *slot = if number.is_nan() { f64::NAN } else { number };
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

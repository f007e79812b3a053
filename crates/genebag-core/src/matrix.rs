use std::ops::{Index, IndexMut};

use crate::Error;

/// A dense matrix, stored row by row.
///
/// Expression values have a row for each sample and a column for each gene. NaN marks a missing
/// value. Indexing with `matrix[(row, column)]` panics out of range, as it does for a slice.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    values: Vec<f64>,
}

impl Matrix {
    /// Takes `values` as consecutive rows.
    ///
    /// # Errors
    /// If there are not `rows × columns` values.
    pub fn new(rows: usize, columns: usize, values: impl Into<Vec<f64>>) -> Result<Self, Error> {
        let values = values.into();
        Error::check_size("values", rows.saturating_mul(columns), values.len())?;
        Ok(Self { rows, columns, values })
    }

    /// Copies a list of rows.
    ///
    /// # Errors
    /// If the rows differ in length.
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, |row| row.as_ref().len());
        let mut values = Vec::new();
        for row in rows {
            Error::check_size("values in each row", columns, row.as_ref().len())?;
            values.extend_from_slice(row.as_ref());
        }
        Self::new(rows.len(), columns, values)
    }

    /// Calls `value(row, column)` for each entry, row by row.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut value: impl FnMut(usize, usize) -> f64,
    ) -> Self {
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value(row, column)));
        }
        Self { rows, columns, values }
    }

    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, values: vec![0.0; rows * columns] }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One row. Panics out of range.
    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// One row, to change. Panics out of range.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// The rows in order.
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = &[f64]> + Clone {
        (0..self.rows).map(|row| self.row(row))
    }

    /// All values, row by row.
    #[inline]
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// All values, row by row, to change.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [f64] {
        &mut self.values
    }

    /// Gives up the values, row by row.
    pub fn into_vec(self) -> Vec<f64> {
        self.values
    }

    /// A copy with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self[(column, row)])
    }

    /// Each row is zeroed just before it is filled, so that it is still in the cache.
    pub(crate) fn from_row_fn(
        rows: usize,
        columns: usize,
        mut fill: impl FnMut(usize, &mut [f64]),
    ) -> Self {
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            values.resize((row + 1) * columns, 0.0);
            fill(row, &mut values[row * columns..]);
        }
        Self { rows, columns, values }
    }
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    #[inline]
    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.row(row)[column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    #[inline]
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.row_mut(row)[column]
    }
}

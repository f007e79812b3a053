use genebag_core::Matrix;
use rayon::prelude::*;

use crate::error::Fault;
use crate::limits::with_room;
use crate::orientation::Orientation;

/// Values as a file lays them out. Rows and columns are dropped by bookkeeping, so that the values
/// are copied once, when they become a matrix.
pub(crate) struct Grid {
    /// Each holds whole rows of `width` values.
    slabs: Vec<Vec<f64>>,
    width: usize,
    /// Each row's slab, and where it starts there.
    rows: Vec<(usize, usize)>,
    columns: Vec<usize>,
}

impl Grid {
    pub(crate) fn new(slabs: Vec<Vec<f64>>, rows: Vec<(usize, usize)>, width: usize) -> Self {
        Self { slabs, width, rows, columns: (0..width).collect() }
    }

    pub(crate) fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn column_count(&self) -> usize {
        self.columns.len()
    }

    fn row(&self, row: usize) -> &[f64] {
        let (slab, start) = self.rows[row];
        &self.slabs[slab][start..][..self.width]
    }

    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = f64> {
        (0..self.rows.len()).map(move |row| self.row(row)[self.columns[column]])
    }

    /// A gene's value in each sample.
    pub(crate) fn gene(&self, gene: usize, orientation: Orientation) -> impl Iterator<Item = f64> {
        let (samples, _) = orientation.samples_and_genes(self.rows.len(), self.columns.len());
        (0..samples).map(move |sample| {
            let (row, column) = orientation.samples_and_genes(sample, gene);
            self.row(row)[self.columns[column]]
        })
    }

    pub(crate) fn keep_rows(&mut self, keep: &[bool]) {
        retain(&mut self.rows, keep);
    }

    pub(crate) fn keep_columns(&mut self, keep: &[bool]) {
        retain(&mut self.columns, keep);
    }

    /// The matrix of samples by genes.
    pub(crate) fn into_matrix(self, orientation: Orientation) -> Result<Matrix, Fault> {
        let (samples, genes) = orientation.samples_and_genes(self.rows.len(), self.columns.len());
        let values = match orientation {
            _ if samples == 0 || genes == 0 => Vec::new(),
            Orientation::SamplesInColumns => self.transposed()?,
            Orientation::SamplesInRows => self.gathered()?,
        };
        Matrix::new(samples, genes, values).map_err(|error| Fault::new(error.to_string()))
    }

    fn gathered(&self) -> Result<Vec<f64>, Fault> {
        let mut values = zeros(self.rows.len() * self.columns.len())?;
        values.par_chunks_mut(self.columns.len()).enumerate().for_each(|(row, out)| {
            let row = self.row(row);
            for (value, &column) in out.iter_mut().zip(&self.columns) {
                *value = row[column];
            }
        });
        Ok(values)
    }

    /// Works tile by tile, so that each cache line is fetched once.
    fn transposed(&self) -> Result<Vec<f64>, Fault> {
        const TILE: usize = 64;
        let height = self.rows.len();
        let band = self.columns.len().div_ceil(2 * rayon::current_num_threads()).clamp(8, TILE);
        let rows: Vec<&[f64]> = (0..height).map(|row| self.row(row)).collect();
        let mut values = zeros(height * self.columns.len())?;
        let bands = values.par_chunks_mut(band * height).zip(self.columns.par_chunks(band));
        bands.for_each(|(out, columns)| {
            for (tile, rows) in rows.chunks(TILE).enumerate() {
                for (out, &column) in out.chunks_exact_mut(height).zip(columns) {
                    for (value, row) in out[tile * TILE..].iter_mut().zip(rows) {
                        *value = row[column];
                    }
                }
            }
        });
        Ok(values)
    }
}

/// Written by all threads, because the first touch of memory costs as much as parsing.
fn zeros(count: usize) -> Result<Vec<f64>, Fault> {
    let mut values = with_room(count)?;
    values.par_extend(rayon::iter::repeat_n(0.0, count));
    Ok(values)
}

/// Keeps the items whose flag is set.
pub(crate) fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

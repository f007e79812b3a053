use genebag_core::Matrix;
use rayon::prelude::*;

use crate::error::Fault;
use crate::limits::zeros;
use crate::orientation::Orientation;

/// Values as a file lays them out. Rows and columns are dropped by bookkeeping, so that the values
/// are copied at most once, when they become a matrix.
pub(crate) struct Grid {
    /// Each holds whole lines of `width` values.
    slabs: Vec<Vec<f64>>,
    width: usize,
    /// Each line's slab, and where it starts there.
    lines: Vec<(usize, usize)>,
    /// The places within a line that are kept.
    places: Vec<usize>,
    /// Whether a line is a column, as in R, and not a row.
    is_turned: bool,
}

impl Grid {
    pub(crate) fn new(slabs: Vec<Vec<f64>>, rows: Vec<(usize, usize)>, width: usize) -> Self {
        Self { slabs, width, lines: rows, places: (0..width).collect(), is_turned: false }
    }

    /// The same values, with the rows as columns.
    pub(crate) fn turned(self) -> Self {
        Self { is_turned: !self.is_turned, ..self }
    }

    pub(crate) fn row_count(&self) -> usize {
        self.turn(self.lines.len(), self.places.len()).0
    }

    pub(crate) fn column_count(&self) -> usize {
        self.turn(self.lines.len(), self.places.len()).1
    }

    /// From a line and a place to a row and a column, or back.
    fn turn(&self, first: usize, second: usize) -> (usize, usize) {
        if self.is_turned { (second, first) } else { (first, second) }
    }

    fn line(&self, line: usize) -> &[f64] {
        let (slab, start) = self.lines[line];
        &self.slabs[slab][start..][..self.width]
    }

    fn value(&self, row: usize, column: usize) -> f64 {
        let (line, place) = self.turn(row, column);
        self.line(line)[self.places[place]]
    }

    pub(crate) fn column(&self, column: usize) -> impl Iterator<Item = f64> {
        (0..self.row_count()).map(move |row| self.value(row, column))
    }

    /// A gene's value in each sample.
    pub(crate) fn gene(&self, gene: usize, orientation: Orientation) -> impl Iterator<Item = f64> {
        let (samples, _) = orientation.samples_and_genes(self.row_count(), self.column_count());
        (0..samples).map(move |sample| {
            let (row, column) = orientation.samples_and_genes(sample, gene);
            self.value(row, column)
        })
    }

    /// A sample's value of each gene.
    pub(crate) fn sample(
        &self,
        sample: usize,
        orientation: Orientation,
    ) -> impl Iterator<Item = f64> {
        self.gene(sample, orientation.other())
    }

    /// Its row, its column and its value.
    pub(crate) fn first_infinite(&self) -> Option<(usize, usize, f64)> {
        (0..self.lines.len()).into_par_iter().find_map_first(|line| {
            let values = self.line(line);
            // Unlike the search below, this has no branch, and so runs on vectors.
            values.iter().fold(false, |any, value| any | value.is_infinite()).then_some(())?;
            let place = self.places.iter().position(|&place| values[place].is_infinite())?;
            let (row, column) = self.turn(line, place);
            Some((row, column, self.value(row, column)))
        })
    }

    pub(crate) fn keep_rows(&mut self, keep: &[bool]) {
        if self.is_turned { retain(&mut self.places, keep) } else { retain(&mut self.lines, keep) }
    }

    pub(crate) fn keep_columns(&mut self, keep: &[bool]) {
        if self.is_turned { retain(&mut self.lines, keep) } else { retain(&mut self.places, keep) }
    }

    /// The matrix of samples by genes.
    pub(crate) fn into_matrix(self, orientation: Orientation) -> Result<Matrix, Fault> {
        let (samples, genes) = orientation.samples_and_genes(self.row_count(), self.column_count());
        let lines_are_samples = (orientation == Orientation::SamplesInRows) != self.is_turned;
        let values = if samples == 0 || genes == 0 {
            Vec::new()
        } else if !lines_are_samples {
            self.transposed()?
        } else if self.slabs.len() == 1 && self.lines.is_sorted_by(|a, b| a.1 + self.width <= b.1) {
            self.closed_up()
        } else {
            self.gathered()?
        };
        Matrix::new(samples, genes, values).map_err(|error| Fault::new(error.to_string()))
    }

    /// Moves what is kept to the front of the one slab, and so needs no copy.
    fn closed_up(mut self) -> Vec<f64> {
        let mut values = self.slabs.swap_remove(0);
        let count = self.lines.len() * self.places.len();
        if count < values.len() {
            let starts = self.lines.iter().map(|&(_, start)| start);
            let origins = starts.flat_map(|start| self.places.iter().map(move |at| start + at));
            for (target, origin) in origins.enumerate() {
                values[target] = values[origin];
            }
            values.truncate(count);
        }
        values.shrink_to_fit();
        values
    }

    fn gathered(&self) -> Result<Vec<f64>, Fault> {
        let mut values = zeros(self.lines.len() * self.places.len())?;
        values.par_chunks_mut(self.places.len()).enumerate().for_each(|(line, out)| {
            let line = self.line(line);
            for (value, &place) in out.iter_mut().zip(&self.places) {
                *value = line[place];
            }
        });
        Ok(values)
    }

    /// Works tile by tile, so that each cache line is fetched once.
    fn transposed(&self) -> Result<Vec<f64>, Fault> {
        const TILE: usize = 64;
        let height = self.lines.len();
        let band = self.places.len().div_ceil(2 * rayon::current_num_threads()).clamp(8, TILE);
        let rows: Vec<&[f64]> = (0..height).map(|row| self.line(row)).collect();
        let mut values = zeros(height * self.places.len())?;
        let bands = values.par_chunks_mut(band * height).zip(self.places.par_chunks(band));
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

/// Keeps the items whose flag is set.
pub(crate) fn retain<T>(items: &mut Vec<T>, keep: &[bool]) {
    let mut keep = keep.iter();
    items.retain(|_| keep.next() == Some(&true));
}

use crate::Orientation;
use crate::error::Fault;
use crate::grid::Grid;
use crate::limits::{Budget, out_of_memory};
use crate::slab::zeros;

/// Samples whose zeros are left out. They stay so until the whole matrix is known to fit.
#[derive(Default)]
pub(super) struct SparseRows {
    /// Each row's genes and values. The genes are empty if they are simply the first ones.
    rows: Vec<(Vec<u32>, Vec<f64>)>,
    width: usize,
    budget: Budget,
}

impl SparseRows {
    pub(super) fn width(&self) -> usize {
        self.width
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Makes each row at least this wide.
    pub(super) fn widen(&mut self, width: usize) -> Result<(), Fault> {
        self.width = self.width.max(width);
        self.budget.check(self.rows.len() + 1, self.width, Orientation::SamplesInRows)
    }

    /// Adds a row of genes, counted from 0 and in rising order, with their values.
    pub(super) fn push(&mut self, entries: &[(usize, f64)]) -> Result<(), Fault> {
        let extent = entries.last().map_or(0, |(gene, _)| gene.saturating_add(1));
        self.widen(extent)?;
        let (mut genes, mut values) = (Vec::new(), Vec::new());
        if extent > entries.len() {
            genes.try_reserve_exact(entries.len()).map_err(|_| out_of_memory())?;
            genes.extend(entries.iter().map(|&(gene, _)| gene as u32));
        }
        values.try_reserve_exact(entries.len()).map_err(|_| out_of_memory())?;
        values.extend(entries.iter().map(|&(_, value)| value));
        self.rows.push((genes, values));
        Ok(())
    }

    pub(super) fn into_grid(self) -> Result<Grid, Fault> {
        let (count, width) = (self.rows.len(), self.width);
        if count == 0 || width == 0 {
            return Err(Fault::new("the file holds no values"));
        }
        let mut slab = zeros(count * width)?;
        for (out, (genes, values)) in slab.chunks_exact_mut(width).zip(self.rows) {
            if genes.is_empty() {
                out[..values.len()].copy_from_slice(&values);
            }
            for (gene, value) in genes.into_iter().zip(values) {
                out[gene as usize] = value;
            }
        }
        Ok(Grid::new(vec![slab], (0..count).map(|row| (0, row * width)).collect(), width))
    }
}

/// Puts the entries of a line in order, and refuses an index that is given twice.
pub(super) fn sort_entries<T>(entries: &mut [(usize, T)], line: u64) -> Result<(), Fault> {
    entries.sort_by_key(|entry| entry.0);
    match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Fault::at(line, format!("index {} occurs twice in this row", pair[0].0))),
        None => Ok(()),
    }
}

use crate::error::Fault;
use crate::grid::Grid;
use crate::limits::{Budget, out_of_memory};
use crate::orientation::Orientation;

/// Samples whose zeros are left out. They stay so until the whole matrix is known to fit.
///
/// All rows share one vector, because the memory of many small ones is not given back.
#[derive(Default)]
pub(super) struct SparseRows {
    values: Vec<f64>,
    /// The genes of the values, for the rows that have gaps.
    genes: Vec<u32>,
    /// Each row's number of values, and whether it has gaps.
    rows: Vec<(usize, bool)>,
    width: usize,
    budget: Budget,
}

impl SparseRows {
    pub(super) fn width(&self) -> usize {
        self.width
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
        let has_gaps = extent > entries.len();
        if has_gaps {
            self.genes.try_reserve(entries.len()).map_err(|_| out_of_memory())?;
            self.genes.extend(entries.iter().map(|&(gene, _)| gene as u32));
        }
        self.values.try_reserve(entries.len()).map_err(|_| out_of_memory())?;
        self.values.extend(entries.iter().map(|&(_, value)| value));
        self.rows.push((entries.len(), has_gaps));
        Ok(())
    }

    pub(super) fn into_grid(self) -> Result<Grid, Fault> {
        let Self { mut values, mut genes, rows, width, .. } = self;
        if rows.is_empty() || width == 0 {
            return Err(Fault::new("the file holds no values"));
        }
        let (mut end, size) = (values.len(), rows.len() * width);
        values.try_reserve_exact(size - end).map_err(|_| out_of_memory())?;
        values.resize(size, 0.0);
        values.shrink_to_fit();
        // No value moves towards the front, so from the back none lands on one that has yet to move.
        for (row, &(count, has_gaps)) in rows.iter().enumerate().rev() {
            end -= count;
            let listed = genes.len() - if has_gaps { count } else { 0 };
            for entry in (0..count).rev() {
                let gene = if has_gaps { genes[listed + entry] as usize } else { entry };
                values[row * width + gene] = std::mem::take(&mut values[end + entry]);
            }
            genes.truncate(listed);
        }
        Ok(Grid::new(vec![values], (0..rows.len()).map(|row| (0, row * width)).collect(), width))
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

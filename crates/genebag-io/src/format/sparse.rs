use crate::Orientation;
use crate::error::Fault;
use crate::grid::Grid;
use crate::limits::{Budget, out_of_memory, with_room};

/// Samples whose zeros are left out. They stay so until the whole matrix is known to fit.
#[derive(Default)]
pub(super) struct SparseRows {
    rows: Vec<Row>,
    width: usize,
    budget: Budget,
}

/// Whichever form is smaller.
enum Row {
    /// The values of the first genes.
    Dense(Vec<f64>),
    Sparse(Vec<(usize, f64)>),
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
        self.rows.push(if 2 * entries.len() >= extent {
            Row::Dense(spread(entries, extent)?)
        } else {
            let mut own = with_room(entries.len())?;
            own.extend_from_slice(entries);
            Row::Sparse(own)
        });
        Ok(())
    }

    pub(super) fn into_grid(self) -> Result<Grid, Fault> {
        let (count, width) = (self.rows.len(), self.width);
        if count == 0 || width == 0 {
            return Err(Fault::new("the file holds no values"));
        }
        let filled = self.rows.into_iter().map(|row| match row {
            Row::Sparse(entries) => spread(&entries, width),
            Row::Dense(mut values) => {
                values.try_reserve_exact(width - values.len()).map_err(|_| out_of_memory())?;
                values.resize(width, 0.0);
                Ok(values)
            }
        });
        let slabs = filled.collect::<Result<_, _>>()?;
        Ok(Grid::new(slabs, (0..count).map(|row| (row, 0)).collect(), width))
    }
}

fn spread(entries: &[(usize, f64)], width: usize) -> Result<Vec<f64>, Fault> {
    let mut values = with_room(width)?;
    values.resize(width, 0.0);
    for &(gene, value) in entries {
        values[gene] = value;
    }
    Ok(values)
}

/// Puts the entries of a line in order, and refuses an index that is given twice.
pub(super) fn sort_entries<T>(entries: &mut [(usize, T)], line: u64) -> Result<(), Fault> {
    entries.sort_by_key(|entry| entry.0);
    match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(pair) => Err(Fault::at(line, format!("index {} occurs twice in this row", pair[0].0))),
        None => Ok(()),
    }
}

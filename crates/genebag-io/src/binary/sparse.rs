//! Sparse matrices that list their entries line by line, as those of SciPy and R's Matrix do.

use std::ops::Range;

use crate::error::Fault;

/// Where each line's entries start, and where the last one's end.
pub(super) struct Starts(Vec<usize>);

impl Starts {
    pub(super) fn new(starts: &[f64], lines: usize, entries: usize) -> Result<Self, Fault> {
        let are_right = starts.len() == lines + 1
            && starts[0] == 0.0
            && starts.is_sorted()
            && starts[lines] <= entries as f64;
        if !are_right {
            return Err(damaged("its lines do not fit its entries"));
        }
        Ok(Self(starts.iter().map(|&start| start as usize).collect()))
    }

    pub(super) fn entries_of(&self, lines: &Range<usize>) -> Range<usize> {
        self.0[lines.start]..self.0[lines.end]
    }

    /// Adds the entries of these lines, each a place and a value, to the lines' `zeros`.
    pub(super) fn write_out(
        &self,
        lines: Range<usize>,
        mut entries: impl Iterator<Item = (f64, f64)>,
        zeros: &mut [f64],
    ) -> Result<(), Fault> {
        for (numbers, line) in zeros.chunks_mut(zeros.len() / lines.len()).zip(lines) {
            // A page that is read before it is written has to be fetched twice, and one that is
            // never written would later count as free memory.
            numbers.fill(0.0);
            for (place, value) in entries.by_ref().take(self.entries_of(&(line..line + 1)).len()) {
                let slot = numbers.get_mut(place as usize).filter(|_| place >= 0.0);
                *slot.ok_or_else(|| damaged("an entry lies outside it"))? += value;
            }
        }
        Ok(())
    }
}

pub(super) fn damaged(cause: &str) -> Fault {
    Fault::new(format!("the sparse matrix is damaged: {cause}; save it again"))
}

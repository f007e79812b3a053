//! Whole samples, one at a time.

use genebag_core::Samples;

/// Lends a sample's values where they lie in memory, and copies them otherwise.
pub(crate) struct RowReader<'a> {
    stored: Option<Vec<&'a [f64]>>,
    samples: &'a dyn Samples,
}

impl<'a> RowReader<'a> {
    pub(crate) fn new(samples: &'a dyn Samples) -> Self {
        let stored = samples.lazy_rows().filter(|lazy| lazy.is_plain()).map(|lazy| lazy.rows);
        Self { stored, samples }
    }

    pub(crate) fn value(&self, sample: usize, gene: usize) -> f64 {
        if let Some(rows) = &self.stored {
            return rows[sample][gene];
        }
        let mut value = [0.0];
        self.samples.read(sample, gene, &mut value);
        value[0]
    }

    pub(crate) fn row<'b>(&'b self, sample: usize, copy: &'b mut Vec<f64>) -> &'b [f64] {
        if let Some(rows) = &self.stored {
            return rows[sample];
        }
        copy.resize(self.samples.gene_count(), 0.0);
        self.samples.read(sample, 0, copy);
        copy
    }
}

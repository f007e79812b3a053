use genebag_core::{Error as Shape, Samples};

use crate::{Error, add_scaled};

/// Each gene's mean, which is exact for a constant gene. With no samples the means are 0.
pub fn gene_means(samples: &dyn Samples) -> Vec<f64> {
    let count = samples.sample_count();
    let mut means = vec![0.0; samples.gene_count()];
    let mut row = means.clone();
    for sample in 0..count {
        samples.read(sample, 0, &mut row);
        let share = 1.0 / (sample + 1) as f64;
        for (mean, value) in means.iter_mut().zip(&row) {
            *mean += share * (value - *mean);
        }
    }
    means
}

/// A view of samples with one value subtracted from each gene.
#[derive(Clone, Copy)]
pub struct Centred<'a> {
    samples: &'a dyn Samples,
    centre: &'a [f64],
}

impl<'a> Centred<'a> {
    /// Views `samples` minus `centre`.
    ///
    /// # Errors
    /// If the centre has not one value for each gene.
    pub fn new(samples: &'a dyn Samples, centre: &'a [f64]) -> Result<Self, Error> {
        Shape::check_size("genes", centre.len(), samples.gene_count())?;
        Ok(Self { samples, centre })
    }
}

impl Samples for Centred<'_> {
    fn sample_count(&self) -> usize {
        self.samples.sample_count()
    }

    fn gene_count(&self) -> usize {
        self.centre.len()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.samples.read(sample, first_gene, out);
        add_scaled(out, -1.0, &self.centre[first_gene..]);
    }
}

impl std::fmt::Debug for Centred<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Centred").field(&self.centre).finish()
    }
}

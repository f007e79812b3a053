//! The one pass over all genes: the sums of each class's ranks.

use genebag_core::{Samples, vectorised};

/// The ranks of some samples, summed for each gene of a block. Ranks are whole numbers, so the sums
/// are exact, and sets of samples can be added and taken away.
#[derive(Clone)]
pub(crate) struct RankSums {
    pub(crate) samples: f64,
    pub(crate) sums: Vec<f64>,
    pub(crate) squares: Vec<f64>,
    /// How many of the samples have no value.
    pub(crate) missing: Vec<f64>,
}

impl RankSums {
    pub(crate) fn zeros(width: usize) -> Self {
        let zeros = || vec![0.0; width];
        Self { samples: 0.0, sums: zeros(), squares: zeros(), missing: zeros() }
    }

    /// One for each class, on `width` genes from `first_gene` on.
    pub(crate) fn by_class(
        ranks: &dyn Samples,
        members: &[Vec<usize>],
        first_gene: usize,
        width: usize,
    ) -> Vec<Self> {
        let mut rows = vec![0.0; 4 * width];
        let mut classes = vec![Self::zeros(width); members.len()];
        for (class, samples) in classes.iter_mut().zip(members) {
            // Four samples at a time save loading and storing the sums for each.
            let (batches, rest) = samples.as_chunks::<4>();
            for batch in batches {
                for (&sample, row) in batch.iter().zip(rows.chunks_exact_mut(width)) {
                    ranks.read(sample, first_gene, row);
                }
                class.add_rows::<4>(&rows);
            }
            for &sample in rest {
                ranks.read(sample, first_gene, &mut rows[..width]);
                class.add_rows::<1>(&rows);
            }
        }
        classes
    }

    fn add_rows<const N: usize>(&mut self, rows: &[f64]) {
        self.samples += N as f64;
        let Self { sums, squares, missing, .. } = self;
        vectorised(
            #[inline(always)]
            move || {
                let width = sums.len();
                let rows: [&[f64]; N] = std::array::from_fn(|row| &rows[row * width..][..width]);
                let (sums, squares) = (&mut sums[..width], &mut squares[..width]);
                let missing = &mut missing[..width];
                for gene in 0..width {
                    let (mut sum, mut square, mut absent) = (0.0, 0.0, 0.0);
                    for row in rows {
                        let is_missing = row[gene].is_nan();
                        let rank = if is_missing { 0.0 } else { row[gene] };
                        sum += rank;
                        square += rank * rank;
                        absent += if is_missing { 1.0 } else { 0.0 };
                    }
                    sums[gene] += sum;
                    squares[gene] += square;
                    missing[gene] += absent;
                }
            },
        );
    }

    /// Adds the samples of `other` with a `sign` of 1, and takes them away with −1.
    pub(crate) fn add(&mut self, other: &Self, sign: f64) {
        self.samples += sign * other.samples;
        for gene in 0..self.sums.len() {
            self.sums[gene] += sign * other.sums[gene];
            self.squares[gene] += sign * other.squares[gene];
            self.missing[gene] += sign * other.missing[gene];
        }
    }
}

//! The one pass over all genes: the sums of each class's ranks.

use genebag_core::{Samples, vectorised};

/// Genes that are summed side by side, in a vector register.
const LANES: usize = 8;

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
        let or_zero = |rank: f64| if rank.is_nan() { 0.0 } else { rank };
        add_terms::<N>(&mut self.sums, rows, or_zero);
        add_terms::<N>(&mut self.squares, rows, |rank| or_zero(rank * rank));
        add_terms::<N>(&mut self.missing, rows, |rank| if rank.is_nan() { 1.0 } else { 0.0 });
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

/// Adds to each gene's sum a `term` of its rank in each of `N` rows.
fn add_terms<const N: usize>(sums: &mut [f64], rows: &[f64], term: impl Fn(f64) -> f64) {
    vectorised(
        #[inline(always)]
        move || {
            let width = sums.len();
            let rows: [&[f64]; N] = std::array::from_fn(|row| &rows[row * width..][..width]);
            let (chunks, rest) = sums.as_chunks_mut::<LANES>();
            for (at, chunk) in chunks.iter_mut().enumerate() {
                let mut lanes = *chunk;
                for row in rows {
                    let ranks = row.as_chunks::<LANES>().0[at];
                    for lane in 0..LANES {
                        lanes[lane] += term(ranks[lane]);
                    }
                }
                *chunk = lanes;
            }
            for (sum, gene) in rest.iter_mut().zip(chunks.len() * LANES..) {
                rows.iter().for_each(|row| *sum += term(row[gene]));
            }
        },
    );
}

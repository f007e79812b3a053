use genebag_core::{Samples, vectorised};
use rayon::prelude::*;

/// Genes that are read at a time. A block's rows and sums fit in the first-level cache.
const BLOCK: usize = 512;
/// Samples that are added at a time, which saves loading and storing the sums for each.
const ROWS: usize = 4;
/// Fewer values are not worth handing to another thread.
const TASK_VALUES: usize = 1 << 18;
/// Differences up to this share of the values themselves are taken for rounding noise.
const NOISE: f64 = 16.0 * f64::EPSILON;

/// `length`, or 0 if it is no more than the rounding noise in values as large as `magnitude`.
#[inline]
pub(crate) fn beyond_noise(length: f64, magnitude: f64) -> f64 {
    if length.abs() > NOISE * magnitude { length } else { 0.0 }
}

/// What the filters need to know of some samples, for each gene of a block.
#[derive(Clone, Default)]
pub(crate) struct Moments {
    pub(crate) count: f64,
    pub(crate) means: Vec<f64>,
    /// Sums of squared deviations from the means.
    pub(crate) squares: Vec<f64>,
}

impl Moments {
    /// Takes in the samples of `other`. Equal means stay exactly what they are.
    pub(crate) fn merge(&mut self, other: &Self) {
        if self.count == 0.0 {
            return self.clone_from(other);
        }
        let share = other.count / (self.count + other.count);
        let own = self.means.iter_mut().zip(&mut self.squares);
        for ((mean, squares), (other_mean, other_squares)) in
            own.zip(other.means.iter().zip(&other.squares))
        {
            let step = other_mean - *mean;
            *mean += step * share;
            *squares += other_squares + step * step * share * self.count;
        }
        self.count += other.count;
    }

    /// Sums deviations from the first sample. That is stable in one pass, and leaves a constant
    /// gene with a spread of exactly 0.
    fn measure(
        &mut self,
        x: &dyn Samples,
        samples: &[usize],
        first_gene: usize,
        space: &mut [f64],
    ) {
        let width = space.len() / (ROWS + 1);
        let (origins, rows) = space.split_at_mut(width);
        x.read(samples[0], first_gene, origins);
        for sums in [&mut self.means, &mut self.squares] {
            sums.clear();
            sums.resize(width, 0.0);
        }
        let (sums, squares) = (&mut self.means[..width], &mut self.squares[..width]);
        let (batches, rest) = samples[1..].as_chunks::<ROWS>();
        for batch in batches {
            for (&sample, row) in batch.iter().zip(rows.chunks_exact_mut(width)) {
                x.read(sample, first_gene, row);
            }
            accumulate::<ROWS>(rows, origins, sums, squares);
        }
        for &sample in rest {
            x.read(sample, first_gene, &mut rows[..width]);
            accumulate::<1>(rows, origins, sums, squares);
        }
        self.count = samples.len() as f64;
        let each = self.count.recip();
        for ((sum, squares), origin) in sums.iter_mut().zip(squares).zip(origins) {
            let offset = *sum * each;
            // The first sample's own deviation is part of the result, so this cannot cancel to
            // below 0.
            *squares -= *sum * offset;
            *sum = *origin + offset;
        }
    }

    fn first_not_finite(&self) -> Option<usize> {
        // The margin keeps what is computed from the moments finite too.
        let usable = |(mean, squares): (&f64, &f64)| (mean.abs() < 1e140) & (squares.abs() < 1e280);
        let genes = || self.means.iter().zip(&self.squares);
        if genes().fold(true, |all, gene| all & usable(gene)) {
            return None;
        }
        genes().position(|gene| !usable(gene))
    }
}

fn accumulate<const N: usize>(
    rows: &[f64],
    origins: &[f64],
    sums: &mut [f64],
    squares: &mut [f64],
) {
    vectorised(
        #[inline(always)]
        move || {
            let width = origins.len();
            let rows: [&[f64]; N] = std::array::from_fn(|row| &rows[row * width..][..width]);
            let (sums, squares) = (&mut sums[..width], &mut squares[..width]);
            for gene in 0..width {
                let (mut sum, mut square) = (sums[gene], squares[gene]);
                for row in rows {
                    let deviation = row[gene] - origins[gene];
                    sum += deviation;
                    square += deviation * deviation;
                }
                (sums[gene], squares[gene]) = (sum, square);
            }
        },
    );
}

/// A gene that has no moments, because a value is missing, infinite or too large.
pub(crate) struct NotFinite {
    pub(crate) gene: usize,
}

/// Samples sorted into their classes.
pub(crate) struct Classes<'a> {
    x: &'a dyn Samples,
    members: Vec<Vec<usize>>,
}

impl<'a> Classes<'a> {
    /// `members` lists the samples of each class, of which none may be empty.
    pub(crate) fn new(x: &'a dyn Samples, members: Vec<Vec<usize>>) -> Self {
        Self { x, members }
    }

    pub(crate) fn gene_count(&self) -> usize {
        self.x.gene_count()
    }

    /// The classes in the order of their first samples, which renumbering them leaves alone.
    pub(crate) fn in_order(&self) -> Vec<usize> {
        let mut classes: Vec<usize> = (0..self.members.len()).collect();
        classes.sort_unstable_by_key(|&class| self.members[class][0]);
        classes
    }

    /// What `work` makes of each class's moments, for one block of genes after another.
    pub(crate) fn map_blocks<T: Send>(
        &self,
        work: impl Fn(&[Moments]) -> T + Sync,
    ) -> Result<Vec<T>, NotFinite> {
        let blocks = (0..self.gene_count().div_ceil(BLOCK)).into_par_iter();
        let scratch =
            || (vec![0.0; (ROWS + 1) * BLOCK], vec![Moments::default(); self.members.len()]);
        let blocks = blocks.with_min_len(TASK_VALUES / BLOCK / self.x.sample_count());
        let results = blocks.map_init(scratch, |(space, moments), block| {
            let first_gene = block * BLOCK;
            let space = &mut space[..(ROWS + 1) * BLOCK.min(self.gene_count() - first_gene)];
            for (moments, samples) in moments.iter_mut().zip(&self.members) {
                moments.measure(self.x, samples, first_gene, space);
                if let Some(gene) = moments.first_not_finite() {
                    return Err(NotFinite { gene: first_gene + gene });
                }
            }
            Ok(work(moments))
        });
        // In order, so that the error is the first gene's on any number of threads.
        results.collect::<Vec<_>>().into_iter().collect()
    }
}

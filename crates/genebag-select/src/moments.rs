use genebag_core::{BlockReader, Deviations, Samples, vectorised};
use rayon::prelude::*;

/// Genes that are read at a time. Shorter pieces of a row come more slowly from memory.
const BLOCK: usize = 2048;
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

    /// From the deviations of so many samples.
    fn new(deviations: Deviations, count: usize) -> Self {
        let Deviations { origins, mut sums, mut squares } = deviations;
        let each = (count as f64).recip();
        for ((sum, squares), origin) in sums.iter_mut().zip(&mut squares).zip(origins) {
            let offset = *sum * each;
            // The first sample's own deviation is part of the result, so this cannot cancel to
            // below 0.
            *squares -= *sum * offset;
            *sum = origin + offset;
        }
        Self { count: count as f64, means: sums, squares }
    }

    fn first_not_finite(&self) -> Option<usize> {
        // The margin keeps what is computed from the moments finite too.
        let usable = |(mean, squares): (&f64, &f64)| (mean.abs() < 1e140) & (squares.abs() < 1e280);
        let genes = || self.means.iter().zip(&self.squares);
        let all_usable = vectorised(
            #[inline(always)]
            || genes().fold(true, |all, gene| all & usable(gene)),
        );
        if all_usable {
            return None;
        }
        genes().position(|gene| !usable(gene))
    }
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
        let blocks = blocks.with_min_len(TASK_VALUES / BLOCK / self.x.sample_count());
        let reader = BlockReader::new(self.x);
        let results = blocks.map(|block| {
            let genes = block * BLOCK..self.gene_count().min((block + 1) * BLOCK);
            let mut classes = Vec::new();
            for samples in &self.members {
                let moments =
                    Moments::new(reader.deviations(samples, genes.clone()), samples.len());
                if let Some(gene) = moments.first_not_finite() {
                    return Err(NotFinite { gene: genes.start + gene });
                }
                classes.push(moments);
            }
            Ok(work(&classes))
        });
        // In order, so that the error is the first gene's on any number of threads.
        results.collect::<Vec<_>>().into_iter().collect()
    }
}

//! What turns a difference of means into a score that a threshold applies to.

use crate::moments::{Class, Moments};

/// How likely each class is taken to be before a sample's values are seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priors {
    /// The classes' shares of the training samples.
    #[default]
    Shares,
    /// The same for every class, whatever its size.
    Equal,
}

/// The constants of a training set, which its bags share.
#[derive(Clone, Debug)]
pub(crate) struct Scales {
    /// Added to every gene's deviation, so that a gene cannot stand out by a tiny spread alone.
    pub(crate) s0: f64,
    /// √(1/nₖ − 1/n): the standard error of a class's offset, in deviations.
    pub(crate) class_factors: Vec<f64>,
    pub(crate) priors: Vec<f64>,
}

impl Scales {
    pub(crate) fn new(classes: &[Class], moments: &Moments, priors: Priors) -> Self {
        let total: f64 = classes.iter().map(|class| class.size).sum();
        let factor = |class: &Class| (1.0 / class.size - 1.0 / total).sqrt();
        let prior = |class: &Class| match priors {
            Priors::Shares => class.size / total,
            Priors::Equal => 1.0 / classes.len() as f64,
        };
        Self {
            s0: s0(moments, classes.len()),
            class_factors: classes.iter().map(factor).collect(),
            priors: classes.iter().map(prior).collect(),
        }
    }

    /// For each class, its offset from the overall mean of `gene` in standard errors: the paper's d.
    pub(crate) fn scores(&self, moments: &Moments, gene: usize) -> impl Iterator<Item = f64> {
        let spread = moments.deviations[gene] + self.s0;
        let offsets = moments.offsets(gene, self.class_factors.len());
        offsets.iter().zip(&self.class_factors).map(move |(offset, m)| offset / (spread * m))
    }
}

/// The median deviation. Where that is 0 it would divide by 0, so the next that is not 0 stands in:
/// the median deviation of the genes that have one, or else the median offset of those that have one.
fn s0(moments: &Moments, class_count: usize) -> f64 {
    let deviations = || moments.deviations.iter().copied();
    let offsets = (0..moments.means.len()).flat_map(|gene| moments.offsets(gene, class_count));
    positive_median(deviations())
        .or_else(|| positive_median(deviations().filter(|&deviation| deviation > 0.0)))
        .or_else(|| positive_median(offsets.map(|it| it.abs()).filter(|&offset| offset > 0.0)))
        // Every gene is constant, and any value gives scores of 0.
        .unwrap_or(1.0)
}

fn positive_median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    let count = values.len();
    if count == 0 {
        return None;
    }
    let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    let lower = if count % 2 == 1 { upper } else { below.iter().copied().fold(0.0, f64::max) };
    Some(f64::midpoint(lower, upper)).filter(|&median| median > 0.0)
}

//! Whether a panel is like the training data.

use genebag_core::{Note, Samples};

use super::alignment::Alignment;
use super::shift::{ShiftCheck, median, spread};
use crate::Error;

/// The median of up to so many genes is swayed by a few markers among them.
const FEW_GENES: usize = 20;
/// In training deviations. A sample that lies nearer than this is on the training data's scale.
const NEAR: f64 = 2.0;

/// What the check needs to know of a model.
pub(super) struct Panel<'a> {
    pub(super) used: &'a [usize],
    pub(super) references: &'a [usize],
    pub(super) class_sizes: &'a [usize],
}

impl Panel<'_> {
    /// Whether the usual check would mislead. It expects nearly all genes of the training data, and
    /// takes a sample's level for a shift even where references remove it.
    pub(super) fn needs_own_check(&self, aligned: &Alignment<'_>) -> bool {
        let genes = aligned.gene_count();
        let present = (0..genes).filter(|&gene| aligned.has(gene)).count();
        let is_part = present < genes && (10 * present < 9 * genes || present == self.used.len());
        !self.references.is_empty() || is_part && aligned.absent_ids(self.used).is_empty()
    }

    /// The warnings of [`ShiftCheck::warnings`], judged from the genes that the matrix has.
    pub(super) fn warnings(
        &self,
        training: &ShiftCheck,
        aligned: &Alignment<'_>,
        sample_ids: &[String],
    ) -> Result<Vec<Note>, Error> {
        let Some((_, factors)) = training.gene_statistics() else { return Ok(Vec::new()) };
        let varies = |gene: &usize| aligned.has(*gene) && factors[*gene] > 0.0;
        let (references, genes): (Vec<usize>, Vec<usize>) =
            (0..factors.len()).filter(varies).partition(|gene| self.references.contains(gene));
        let allowance = self.allowance(genes.len(), factors.len());

        // Counts per million need a total, which the absent genes are part of.
        let mut whole = aligned.clone();
        whole.fill(training.typical_sample());
        let standardised = training.prep.apply(&whole)?;
        let (mut raw, mut z) = (vec![0.0; factors.len()], vec![0.0; factors.len()]);
        let (mut distances, mut spreads) = (Vec::new(), Vec::new());
        for sample in 0..sample_ids.len() {
            aligned.read(sample, 0, &mut raw);
            standardised.read(sample, 0, &mut z);
            let measured = |genes: &[usize]| -> Vec<(f64, f64)> {
                let present = genes.iter().filter(|&&gene| !raw[gene].is_nan());
                present.map(|&gene| (z[gene] / factors[gene], factors[gene].recip())).collect()
            };
            let distance = distance(&measured(&genes), &measured(&references));
            let distance = distance.map(|distance| (distance - allowance).max(0.0));
            distances.push(distance);
            // A few genes can have any spread, so it only helps to explain a sample that is far off.
            spreads.push(distance.filter(|&distance| distance > NEAR).and_then(|_| spread(&raw)));
        }
        Ok(training.judge(distances, spreads, sample_ids))
    }

    /// A panel's genes were chosen for differing between the classes. On a perfect marker, a class
    /// with the share p lies √((1 − p)/p) deviations from the mean, and that is no shift.
    pub(super) fn allowance(&self, measured: usize, all: usize) -> f64 {
        let is_mostly_markers = measured <= 2 * self.used.len() && 2 * self.used.len() < all;
        if measured > FEW_GENES && !is_mostly_markers {
            return 0.0;
        }
        let samples: f64 = self.class_sizes.iter().map(|&size| size as f64).sum();
        let smallest = self.class_sizes.iter().min().map_or(1, |&size| size.max(1)) as f64;
        (samples / smallest - 1.0).max(1.0).sqrt()
    }
}

/// One sample's median |z|, once the level of its references is removed. Each gene comes as its
/// difference from the training mean, and its training deviation.
fn distance(genes: &[(f64, f64)], references: &[(f64, f64)]) -> Option<f64> {
    let count = references.len().max(1) as f64;
    let level = references.iter().map(|(difference, _)| difference).sum::<f64>() / count;
    let noise = references.iter().map(|(_, sd)| sd * sd).sum::<f64>().sqrt() / count;
    median(
        genes.iter().map(|(difference, sd)| (difference - level).abs() / sd.hypot(noise)).collect(),
    )
}

use genebag_core::{Error as Shape, GeneSubset, Labels, Samples, Stop};

use crate::moments::{Class, Moments};
use crate::scales::Scales;
use crate::{Classifier, Error, Priors};

/// How many thresholds a path lists.
const STEPS: usize = 30;

/// The shrunken centroids of one training set, at every threshold.
///
/// A gene's score for a class is the distance of the class's mean from the overall mean, in standard
/// errors. A threshold is taken off every score, and the genes that have a score left are in use.
#[derive(Clone, Debug)]
pub struct Path {
    labels: Labels,
    moments: Moments,
    scales: Scales,
    /// All genes, by their largest absolute score. The lower column wins a tie.
    ranking: Vec<usize>,
    /// Those scores, in the order of `ranking`.
    strengths: Vec<f64>,
    thresholds: Vec<f64>,
}

impl Path {
    /// Fits on all samples, in one pass over the values.
    ///
    /// The constant s₀ that is added to each gene's pooled deviation is the median of them. If
    /// that is 0, it is the median of those above 0. If no gene varies within a class, it is the
    /// median distance of a class's mean from the overall mean, where those differ.
    ///
    /// # Errors
    /// If there is not one label for each sample, a class is empty, there are no genes, a value is
    /// not finite, or `stop` is requested.
    pub fn fit(
        x: &dyn Samples,
        labels: &Labels,
        priors: Priors,
        stop: &Stop,
    ) -> Result<Self, Error> {
        Shape::check_size("labels", x.sample_count(), labels.len())?;
        if x.gene_count() == 0 {
            return Err(Error::NoGenes);
        }
        let classes = Class::all(labels, &vec![1; labels.len()])?;
        let moments = Moments::of(x, &classes, stop)?;
        let scales = Scales::new(&classes, &moments, priors);

        let strength = |gene| scales.scores(&moments, gene).map(f64::abs).fold(0.0, f64::max);
        let mut ranked: Vec<(f64, usize)> =
            (0..x.gene_count()).map(|gene| (strength(gene), gene)).collect();
        // Numbers of at least 0 are in the order of their bits, which compare faster.
        ranked.sort_unstable_by_key(|&(strength, gene)| {
            u128::from(!strength.to_bits()) << 64 | gene as u128
        });
        let (strengths, ranking): (Vec<f64>, Vec<usize>) = ranked.into_iter().unzip();
        if !strengths[0].is_finite() {
            return Err(Error::NotFinite);
        }
        let threshold = |step: usize| strengths[0] * (step as f64 / (STEPS - 1) as f64);
        let thresholds = (0..STEPS).rev().map(threshold).collect();
        Ok(Self { labels: labels.clone(), moments, scales, ranking, strengths, thresholds })
    }

    /// 30 evenly spaced thresholds, from the lowest that leaves no gene in use down to 0.
    pub fn thresholds(&self) -> &[f64] {
        &self.thresholds
    }

    /// The genes in use at `threshold`, the strongest first. This is a look-up.
    ///
    /// A gene with the same mean in every class is never in use.
    pub fn genes(&self, threshold: f64) -> &[usize] {
        &self.ranking[..self.strengths.partition_point(|&strength| strength > threshold)]
    }

    /// The lowest threshold at which at most `genes` genes are in use. It may lie between those of
    /// [`Path::thresholds`].
    pub fn threshold_for(&self, genes: usize) -> f64 {
        self.strengths.get(genes).copied().unwrap_or(0.0)
    }

    /// The classifier at `threshold`, which need not be one of [`Path::thresholds`].
    ///
    /// # Errors
    /// If `threshold` is negative or NaN, or a weight overflows.
    pub fn classifier(&self, threshold: f64) -> Result<Classifier, Error> {
        let genes = self.genes(threshold);
        Classifier::new(genes, &self.moments, genes.iter().copied(), &self.scales, threshold)
    }

    /// The classifier of a bag, in which each sample of the training values `x` is there `counts`
    /// times. It lists the same genes as [`Path::classifier`], and reads no others.
    ///
    /// The means and deviations are the bag's own. The priors, the class sizes in the standard
    /// errors and s₀ stay those of the training set. The threshold then shrinks every bag as much as
    /// it does the single classifier, whereas the median deviation of the few genes in use could be
    /// far from s₀. A gene that falls below the threshold in the bag gets a weight of 0.
    ///
    /// # Errors
    /// As [`Path::fit`] and [`Path::classifier`], and if `x` or `counts` has another size than the
    /// training set.
    pub fn refit(
        &self,
        threshold: f64,
        x: &dyn Samples,
        counts: &[u32],
        stop: &Stop,
    ) -> Result<Classifier, Error> {
        Shape::check_size("samples", self.labels.len(), x.sample_count())?;
        Shape::check_size("genes", self.ranking.len(), x.gene_count())?;
        let genes = self.genes(threshold);
        let classes = Class::all(&self.labels, counts)?;
        let moments = Moments::of(&GeneSubset::new(x, genes)?, &classes, stop)?;
        Classifier::new(genes, &moments, 0..genes.len(), &self.scales, threshold)
    }
}

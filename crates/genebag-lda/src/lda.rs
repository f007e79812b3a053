use genebag_core::{Samples, Stop};
use genebag_linalg::dot;

use crate::moments::{Moments, Residuals};
use crate::{Discriminant, Error, pseudo_inverse};

/// The most standard deviations that the diagonal form lets lie between a gene's class means.
const LARGEST_EFFECT: f64 = 100.0;

/// Settings of a linear discriminant analysis.
///
/// The priors are the classes' shares of the training samples. The pooled covariance is the
/// maximum-likelihood one: it is divided by the number of samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lda {
    diagonal: bool,
}

impl Lda {
    /// Uses the pseudo-inverse of the pooled covariance of genes scaled to unit pooled variance.
    ///
    /// A pseudo-inverse ignores directions with no spread within the classes. If the class means
    /// differ in no other direction, as with one sample in each class, the diagonal form is used.
    pub fn full() -> Self {
        Self { diagonal: false }
    }

    /// Uses only each gene's pooled variance.
    ///
    /// A gene's standard deviation is taken as at least a hundredth of the gap between its class
    /// means, so one that separates the classes with no spread gets a large but finite weight.
    pub fn diagonal() -> Self {
        Self { diagonal: true }
    }

    /// Fits on all samples.
    ///
    /// # Errors
    /// If there is not one label for each sample, a class is empty, there are no genes, or a value
    /// is not finite.
    pub fn fit(&self, x: &dyn Samples, positive: &[bool]) -> Result<Discriminant, Error> {
        self.fit_counts(x, positive, &vec![1; x.sample_count()])
    }

    /// Fits as if each sample were there `counts` times. A sample counted 0 times is not read.
    ///
    /// # Errors
    /// As [`Lda::fit`], and if there is not one count for each sample.
    pub fn fit_counts(
        &self,
        x: &dyn Samples,
        positive: &[bool],
        counts: &[u32],
    ) -> Result<Discriminant, Error> {
        self.fit_counts_until(x, positive, counts, &Stop::new())
    }

    /// As [`Lda::fit_counts`].
    ///
    /// # Errors
    /// Also if `stop` is requested.
    #[doc(hidden)]
    pub fn fit_counts_until(
        &self,
        x: &dyn Samples,
        positive: &[bool],
        counts: &[u32],
        stop: &Stop,
    ) -> Result<Discriminant, Error> {
        let moments = Moments::of(x, positive, counts)?;
        let full = if self.diagonal { None } else { full_weights(x, &moments, stop)? };
        let weights = full.unwrap_or_else(|| diagonal_weights(&moments));
        let midpoint = (dot(&weights, &moments.means[0]) + dot(&weights, &moments.means[1])) / 2.0;
        Discriminant::new(weights, (moments.sizes[1] / moments.sizes[0]).ln() - midpoint)
    }
}

fn diagonal_weights(moments: &Moments) -> Vec<f64> {
    let weight = |(gap, variance): (f64, &f64)| {
        let variance = variance.max((gap / LARGEST_EFFECT).powi(2));
        if variance > 0.0 { gap / variance } else { 0.0 }
    };
    moments.gaps().zip(&moments.variances).map(weight).collect()
}

/// `None` if the gap between the class means lies wholly outside the span of the residuals.
fn full_weights(
    x: &dyn Samples,
    moments: &Moments,
    stop: &Stop,
) -> Result<Option<Vec<f64>>, Error> {
    let gene_scales = moments.gene_scales();
    let gaps: Vec<f64> = moments.gaps().zip(&gene_scales).map(|(gap, scale)| gap * scale).collect();
    let residuals = Residuals { x, moments, gene_scales: &gene_scales };
    let Some(mut weights) = pseudo_inverse::apply(&residuals, &gaps, stop)? else {
        return Ok(None);
    };
    weights.iter_mut().zip(&gene_scales).for_each(|(weight, scale)| *weight *= scale);
    Ok(Some(weights))
}

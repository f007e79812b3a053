//! What a report draws.

use genebag_core::Matrix;
use genebag_metrics::{CalibrationBin, Confusion};
use genebag_pipeline::Genes;

use super::key::Key;

/// One result in detail.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Headline {
    /// Which result.
    pub key: Key,
    /// The calls of all splits together.
    pub confusion: Confusion,
    /// For each sample, every time that it was tested.
    pub trials: Vec<Vec<Trial>>,
    /// False and true positive rates averaged over the splits: one curve for the positive class
    /// or, beyond two classes, one for each. A curve is empty if no split has both sides.
    pub roc: Vec<Vec<(f64, f64)>>,
    /// Predicted against observed frequency; empty without probabilities.
    pub calibration: Vec<CalibrationBin>,
    /// Whether probabilities were to be calibrated. With a tiny class there are none even so.
    #[doc(hidden)]
    pub calibrates: bool,
    /// The number of genes used in each split.
    pub gene_counts: Vec<usize>,
}

/// One test of one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The class that was called.
    pub call: usize,
    /// The positive class's score or, beyond two classes, the true class's lead over the best other.
    pub score: f64,
}

/// The most often selected genes of one gene set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TopGenes {
    /// The gene set that they were counted in.
    pub genes: Genes,
    /// Up to 30 ids, the most frequent first.
    pub ids: Vec<String>,
    /// Each one's symbol, if the data have one beside the id.
    pub symbols: Vec<Option<String>>,
    /// The share of splits that selected each.
    pub frequencies: Vec<f64>,
    /// Samples by these genes, prepared and standardised over all samples. For display only.
    pub values: Matrix,
}

/// Principal components of all prepared samples. For display only.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overview {
    /// Samples by two components.
    pub coordinates: Matrix,
    /// Each component's share of the variance.
    pub shares: [f64; 2],
}

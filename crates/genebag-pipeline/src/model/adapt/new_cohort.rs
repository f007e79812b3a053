//! The values that an adaptation learns from.

use genebag_core::{Dataset, SampleSubset, Samples, counted};

use crate::Error;
use crate::mixture::FEWEST_TO_ADAPT;
use crate::model::alignment::Alignment;

pub(super) struct NewCohort {
    /// The model's genes. The samples are sorted by id, so that their order changes no digit.
    pub(super) data: Dataset,
    /// Each sample's row in the cohort as it was given.
    pub(super) rows: Vec<usize>,
    /// The genes of which no sample has a value.
    pub(super) absent: Vec<usize>,
    /// For each gene, whether two samples differ in it.
    pub(super) varies: Vec<bool>,
}

impl NewCohort {
    /// Leaves out the samples that have no value of any of the model's genes.
    pub(super) fn new(
        aligned: &Alignment<'_>,
        sample_ids: &[String],
        gene_ids: &[String],
    ) -> Result<Self, Error> {
        aligned.check_kind_of_ids(true)?;
        let mut row = vec![0.0; gene_ids.len()];
        let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); gene_ids.len()];
        let mut samples = Vec::new();
        for sample in 0..sample_ids.len() {
            aligned.read(sample, 0, &mut row);
            for ((low, high), &value) in ranges.iter_mut().zip(&row) {
                (*low, *high) = (low.min(value), high.max(value));
            }
            if row.iter().any(|value| !value.is_nan()) {
                samples.push(sample);
            }
        }
        check_size(samples.len(), sample_ids.len())?;

        samples.sort_by_key(|&sample| &sample_ids[sample]);
        let ids: Vec<String> = samples.iter().map(|&sample| sample_ids[sample].clone()).collect();
        let values = SampleSubset::new(aligned, &samples)?.to_matrix();
        Ok(Self {
            data: Dataset::new(ids, gene_ids.to_vec(), values)?,
            absent: (0..ranges.len()).filter(|&gene| ranges[gene].0 > ranges[gene].1).collect(),
            varies: ranges.iter().map(|(low, high)| low < high).collect(),
            rows: samples,
        })
    }
}

fn check_size(with_values: usize, listed: usize) -> Result<(), Error> {
    if with_values >= FEWEST_TO_ADAPT {
        return Ok(());
    }
    let which = if with_values < listed { " with a value of the model's genes" } else { "" };
    Err(Error::Fit(format!(
        "adapting needs at least {FEWEST_TO_ADAPT} samples, and the cohort has {}{which}. Add \
         samples from the same laboratory, which need no labels, or fit with --method tsp, which \
         needs no adapting",
        counted(with_values, "sample")
    )))
}

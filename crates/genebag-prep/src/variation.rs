//! Whether any gene still differs between the samples after the steps.

use genebag_core::{Matrix, Samples, Stop};

use crate::step::Step;
use crate::{Error, Prep, Prepared};

/// What varies among a few samples varies among all, so these nearly always settle the matter.
const PROBED_SAMPLES: usize = 4;
/// The share of a value that is taken for rounding, as in `gene-z`.
const ROUNDING: f64 = 1e-12;
/// The rounding of a step that subtracts does not shrink with the values that it gives.
const SUBTRACTION_ROUNDING: f64 = 1e-9;

impl Prep {
    /// Refuses steps after which all samples are alike, since nothing can be learned from those.
    /// A step that cannot be applied is left for the fit to report.
    ///
    /// # Errors
    /// With the first such step, or if no gene varies to begin with.
    #[doc(hidden)]
    pub fn check_variation(&self, values: &Matrix) -> Result<(), Error> {
        let count = PROBED_SAMPLES.min(values.rows());
        let probed: Vec<usize> = (0..count).map(|probe| probe * values.rows() / count).collect();
        if self.follow_variation(&values.pick_samples(&probed)?).is_ok() {
            return Ok(());
        }
        match self.follow_variation(values) {
            Err(error @ (Error::Constant | Error::Flattened { .. })) => Err(error),
            _ => Ok(()),
        }
    }

    fn follow_variation(&self, samples: &dyn Samples) -> Result<(), Error> {
        if !some_gene_varies(samples, 0.0) {
            return Err(Error::Constant);
        }
        let (mut prepared, never) = (Prepared::new(samples), Stop::new());
        for (at, step) in self.steps.iter().enumerate() {
            let fitted = step.fit(&prepared, &self.steps[at + 1..], &never)?;
            prepared = prepared.then(&fitted, &never)?;
            let subtracts = matches!(step, Step::SampleZ | Step::Reference(_));
            let noise = if subtracts { SUBTRACTION_ROUNDING } else { 0.0 };
            if !some_gene_varies(&prepared, noise) {
                return Err(Error::Flattened { step: step.to_string(), reason: reason(step) });
            }
        }
        Ok(())
    }
}

/// Compares each value with its gene's first, and ends at the first difference.
fn some_gene_varies(samples: &dyn Samples, noise: f64) -> bool {
    let mut firsts = vec![f64::NAN; samples.gene_count()];
    let mut row = firsts.clone();
    for sample in 0..samples.sample_count() {
        samples.read(sample, 0, &mut row);
        for (first, &value) in firsts.iter_mut().zip(&row) {
            if first.is_nan() {
                *first = value;
            } else if (value - *first).abs() > noise + ROUNDING * first.abs() {
                return true;
            }
        }
    }
    false
}

fn reason(step: &Step) -> &'static str {
    match step {
        Step::Clip { .. } => {
            "the values lie outside its range, as logs do for limits meant for raw values"
        }
        Step::Floor | Step::FloorOfLogs { .. } => "it raises the values to one level",
        Step::LogCpm => "the genes have the same shares in every sample, as a single gene has",
        Step::Rank | Step::Quantile => "the genes have the same order in every sample",
        Step::SampleZ => {
            "the samples differ only in their mean and spread, as those of one or two genes do"
        }
        Step::Reference(_) => {
            "every gene rises and falls with the references, as these do themselves"
        }
        _ => "the samples then differ by no more than rounding",
    }
}

//! Takes some samples to the log scale by themselves, ahead of any prep.

use std::ops::Range;

use genebag_core::{Matrix, SampleSubset, Stop};

use crate::step::Step;
use crate::{Error, Prep, Prepared, Scale, per_sample};

impl Scale {
    /// Applies to these `rows`, in place, the steps of `auto` that take the logarithm, and returns
    /// them. A floor is learned from the same rows. Missing values stay missing.
    ///
    /// # Errors
    /// If a value does not suit a step. `values` is then partly changed.
    #[doc(hidden)]
    pub fn take_logs(self, values: &mut Matrix, rows: Range<usize>) -> Result<Prep, Error> {
        let (steps, rows) = (self.log_steps(), Vec::from_iter(rows));
        for step in &steps {
            let own = SampleSubset::new(&*values, &rows).map_err(|_| Error::Empty)?;
            let fitted = step.fit(&Prepared::new(&own), &[], &Stop::new())?;
            for &sample in &rows {
                per_sample::apply(&fitted, sample, values.row_mut(sample))?;
            }
        }
        Ok(Prep::new(steps))
    }
}

impl Prep {
    /// Whether a step takes a logarithm, so that the steps expect raw values.
    #[doc(hidden)]
    pub fn takes_logs(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Log2 | Step::Log10 | Step::LogCpm))
    }
}

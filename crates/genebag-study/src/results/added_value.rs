//! Whether expression adds to the clinical columns.

use genebag_core::Undefined;
use genebag_metrics::Difference;

use super::key::Key;

/// The headline result with the covariates, against the covariates alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AddedValue {
    /// The columns, as the cohort spells them.
    pub covariates: Vec<String>,
    /// The result `clinical`.
    pub clinical: Key,
    /// The result `METHOD+clinical`, with the headline's genes and rule.
    pub combined: Key,
    /// The paired difference in AUC, `combined` minus `clinical`.
    pub gain: Result<Difference, Undefined>,
}

impl AddedValue {
    /// Whether the whole 95% interval of the gain lies above 0. If not, expression may still add
    /// something that these samples cannot show.
    pub fn is_shown(&self) -> bool {
        self.gain.is_ok_and(|gain| gain.interval.low > 0.0)
    }

    /// The answer in a sentence.
    pub fn statement(&self) -> String {
        let columns = format!("the clinical columns ({})", self.covariates.join(", "));
        let answer = match self.is_shown() {
            true => format!("Expression adds to {columns}"),
            false => format!("A gain from expression over {columns} is not shown"),
        };
        match self.gain {
            Ok(Difference { mean, interval, .. }) => format!(
                "{answer}: with it, the AUC changes by {mean:+.3} (95% interval {:+.3} to {:+.3}).",
                interval.low, interval.high
            ),
            Err(why) => format!("{answer}: {why}."),
        }
    }
}

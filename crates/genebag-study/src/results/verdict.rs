//! Does the classifier do better than chance? The one answer that every front gives.

use std::fmt;

use genebag_core::Measure;
use genebag_metrics::Interval;

use super::subgroup::{Subgroup, failures};

/// A p-value up to this speaks against chance.
pub(crate) const LEVEL: f64 = 0.05;
/// A class with fewer independent samples gives no verdict: by chance alone, one in ten labellings
/// of three against three is called perfectly.
const FEWEST_UNITS: usize = 5;

const BEATS: &str = "the classifier beats this baseline";

/// The verdict on a classifier. It prints as a few plain sentences, which also name any subgroup
/// in which the classifier fails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// Whether the data show that it does better than chance. The audit's findings can still
    /// [explain that away](crate::ProfileResults::may_be_inflated).
    pub beats_chance: bool,
    /// What decided.
    pub basis: Basis,
    text: String,
}

/// What a [`Conclusion`] rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// The interval of the balanced accuracy.
    BalancedAccuracy,
    /// The permutation test of the balanced accuracy.
    Permutations,
    /// The interval of `auc_within_batch`, since the batch alone does better than chance.
    WithinBatch,
    /// Nothing: a class is absent or tiny, or cannot be told from the batch.
    Insufficient,
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A value with its 95% interval.
pub(crate) type Estimate = (Measure, Option<Interval>);

/// What a verdict is drawn from.
pub(crate) struct Grounds<'a> {
    pub(crate) class_count: usize,
    pub(crate) balanced_accuracy: Estimate,
    /// The balanced accuracy's p-value, and the number of permutations.
    pub(crate) permutation_test: Option<(f64, usize)>,
    /// The smallest class's independent units and their name, where the samples also trained.
    pub(crate) fewest_units: Option<(usize, &'static str)>,
    /// Where the batch alone beats chance: its balanced accuracy, and the AUC within batches.
    pub(crate) confounding: Option<(f64, Estimate)>,
    pub(crate) may_be_inflated: bool,
    pub(crate) subgroups: &'a [Subgroup],
}

impl Grounds<'_> {
    pub(crate) fn conclusion(&self) -> Conclusion {
        let (beats_chance, basis, mut text) = self.decide();
        if let Some(failures) = failures(self.subgroups) {
            text += &format!(" It fails where {failures}.");
        }
        Conclusion { beats_chance, basis, text }
    }

    fn decide(&self) -> (bool, Basis, String) {
        let (rate, interval) = match self.balanced_accuracy {
            (Ok(rate), Some(interval)) => (rate, interval),
            (rate, _) => {
                let why = rate.err().map_or("it has no interval", |why| why.reason());
                let text =
                    format!("There is no verdict, which needs the balanced accuracy: {why}.");
                return (false, Basis::Insufficient, text);
            }
        };
        let (beats_chance, basis, reading) = match (self.confounding, self.permutation_test) {
            (Some((alone, within)), _) => self.within_batch(alone, within),
            (_, Some((p, count))) if can_reach_level(count) => self.by_permutations(p, count),
            _ => self.by_interval(interval),
        };
        let text = format!(
            "The balanced accuracy is {} (95% interval {} to {}), where always calling one class \
             gets {}. {reading}",
            percent(rate),
            percent(interval.low),
            percent(interval.high),
            percent(self.chance())
        );
        (beats_chance, basis, text)
    }

    fn chance(&self) -> f64 {
        1.0 / self.class_count as f64
    }

    /// Ends a sentence with a claim, unless a flaw in the data may be its cause.
    fn claiming(&self, start: &str, claim: &str) -> String {
        if self.may_be_inflated { format!("{start}.") } else { format!("{start}{claim}.") }
    }

    fn by_interval(&self, interval: Interval) -> (bool, Basis, String) {
        let too_few = self
            .permutation_test
            .map_or("", |_| " The permutations cannot decide: it takes at least 19 to reach 0.05.");
        if let Some((count, unit)) = self.fewest_units.filter(|&(count, _)| count < FEWEST_UNITS) {
            let plural = if count == 1 { "" } else { "s" };
            let text = format!(
                "With only {count} {unit}{plural} in the smallest class, treat this as a pilot and \
                 not as evidence.{too_few}"
            );
            return (false, Basis::Insufficient, text);
        }
        let is_above = interval.low > self.chance();
        let text = if is_above {
            self.claiming("The whole interval lies above that", &format!(", so {BEATS}"))
        } else if interval.high < self.chance() {
            "The whole interval lies below that, so the classifier is worse than this baseline."
                .into()
        } else {
            format!("The interval includes that, so these data do not show that {BEATS}.")
        };
        (is_above, Basis::BalancedAccuracy, text + too_few)
    }

    fn by_permutations(&self, p: f64, count: usize) -> (bool, Basis, String) {
        let value = if p < 1e-4 { "< 0.0001".into() } else { format!("= {p:.4}") };
        let test =
            format!("With {count} permutations of the labels it has p {value}, so chance alone");
        let text = if p <= LEVEL {
            self.claiming(&format!("{test} rarely does as well"), &format!(", and {BEATS}"))
        } else {
            format!("{test} could well give such a result.")
        };
        (p <= LEVEL, Basis::Permutations, text)
    }

    fn within_batch(&self, alone: f64, within: Estimate) -> (bool, Basis, String) {
        let start = format!("But the batch alone gets {}", percent(alone));
        let (Ok(auc), Some(Interval { low, high })) = within else {
            let text = format!(
                "{start}, and no test set has two classes from one batch, so class and batch \
                 cannot be told apart."
            );
            return (false, Basis::Insufficient, text);
        };
        let claim = "expression tells the classes apart within a batch";
        let reading = if low > 0.5 {
            self.claiming("The whole interval lies above 0.5", &format!(", so {claim}"))
        } else {
            format!("The interval does not lie above 0.5, so these data do not show that {claim}.")
        };
        let text = format!(
            "{start}, so the verdict rests on samples of the same batch, whose AUC is {auc:.3} \
             ({low:.3} to {high:.3}). {reading}"
        );
        (low > 0.5, Basis::WithinBatch, text)
    }
}

fn can_reach_level(permutations: usize) -> bool {
    1.0 / (permutations + 1) as f64 <= LEVEL
}

pub(crate) fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

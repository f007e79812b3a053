//! A study's calls split by split, for the comparisons that a study does not make itself.

use std::collections::{BTreeMap, HashMap};

use anyhow::Context;
use genebag_metrics::Confusion;
use genebag_study::{Evaluation, Key};

/// One result's test samples in one split, of a profile with two classes.
#[derive(Debug, Default)]
pub(super) struct Tested {
    pub(super) positive: Vec<bool>,
    pub(super) scores: Vec<f64>,
    called_positive: Vec<bool>,
}

impl Tested {
    pub(super) fn confusion(&self) -> Confusion {
        let mut confusion = Confusion::new(2);
        for (&truth, &call) in self.positive.iter().zip(&self.called_positive) {
            confusion.add(truth.into(), call.into());
        }
        confusion
    }
}

/// The rows of a study of one profile.
pub(super) struct Predictions {
    /// By result, and then by split.
    results: HashMap<Key, BTreeMap<usize, Tested>>,
}

impl Predictions {
    pub(super) fn of(evaluation: &Evaluation) -> anyhow::Result<Self> {
        let positive_class = &evaluation.results().profiles[0].class_names[1];
        let mut results = HashMap::<_, BTreeMap<_, Tested>>::new();
        for row in evaluation.predictions() {
            let row = row?;
            let tested = results.entry(row.key.clone()).or_default().entry(row.split).or_default();
            tested.positive.push(row.truth == positive_class);
            tested.called_positive.push(row.call == positive_class);
            tested.scores.push(row.score);
        }
        Ok(Self { results })
    }

    /// A result's splits in order; there is at least one.
    pub(super) fn splits(&self, key: &Key) -> anyhow::Result<Vec<&Tested>> {
        let splits =
            self.results.get(key).with_context(|| format!("there are no calls for {key}"))?;
        Ok(splits.values().collect())
    }
}

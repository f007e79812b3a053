//! Reads a study's predictions.tsv, for the comparisons that a study does not make itself.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure};
use genebag_io::read_columns;
use genebag_metrics::Confusion;
use genebag_study::Key;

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
    /// By method, genes and rule, and then by split.
    results: BTreeMap<[String; 3], BTreeMap<usize, Tested>>,
}

impl Predictions {
    pub(super) fn read(dir: &Path, positive_class: &str) -> anyhow::Result<Self> {
        let columns = ["method", "genes", "rule", "split", "truth", "call", "score"];
        let mut results = BTreeMap::<_, BTreeMap<_, Tested>>::new();
        for (line, cells) in read_columns(&dir.join("predictions.tsv"), &columns, &[])? {
            let cells: Vec<String> = cells.into_iter().flatten().collect();
            let Ok([method, genes, rule, split, truth, call, score]) =
                <[String; 7]>::try_from(cells)
            else {
                bail!("predictions.tsv has an empty cell in line {line}");
            };
            let splits = results.entry([method, genes, rule]).or_default();
            let tested = splits.entry(split.parse()?).or_default();
            tested.positive.push(truth == positive_class);
            tested.called_positive.push(call == positive_class);
            tested.scores.push(score.parse()?);
        }
        Ok(Self { results })
    }

    /// A result's splits in order; there is at least one.
    pub(super) fn splits(&self, key: &Key) -> anyhow::Result<Vec<&Tested>> {
        let name = [key.method.clone(), key.genes.to_string(), key.rule.to_string()];
        let splits: Vec<_> = self.results.get(&name).into_iter().flatten().collect();
        ensure!(!splits.is_empty(), "predictions.tsv has no rows for {key}");
        Ok(splits.into_iter().map(|(_, tested)| tested).collect())
    }
}

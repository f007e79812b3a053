//! Is it only the batch? What the batch alone achieves, and what the scores achieve within one.

use std::collections::BTreeMap;

use genebag_core::{Labels, Measure, Note, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Confusion, Metric, permutation_p_value};

use super::measures::MetricRow;
use super::scorecard::Average;
use super::sizes::EffectiveSizes;
use super::test_sets::{TestSet, pooled_auc, samples_of};
use crate::plan::Profile;
use crate::results::{LEVEL, percent};
use crate::{Batch, Key, SummaryRow};

const NO_PAIR: Undefined = Undefined::because("no test set has two classes from one batch");
const NEW_BATCHES: Undefined = Undefined::because("no test sample's batch has training samples");

/// The rows `batch_alone` and `auc_within_batch`.
pub(super) struct BatchRows {
    pub(super) alone: SummaryRow,
    pub(super) within: SummaryRow,
}

impl BatchRows {
    pub(super) fn new(
        profile: &Profile,
        batch: &Batch,
        key: &Key,
        tests: &[TestSet],
        sizes: &EffectiveSizes,
    ) -> Self {
        let row = |metric: &'static Metric, mean: Measure, n, sizes: &EffectiveSizes| {
            SummaryRow::once(
                key,
                metric.name.into(),
                mean,
                n,
                sizes.interval(&MetricRow { metric, class: None }, mean),
            )
        };
        let repeats = batch_alone(&profile.labels, &profile.splits, batch);
        let mut alone = row(&Metric::BATCH_ALONE, repeats.mean(), repeats.values.count(), sizes);
        if let Ok(sd) = repeats.values.sd() {
            (alone.sd, alone.note) = (Ok(sd), String::new());
        }

        let parts = tests.iter().flat_map(|set| set.divided(|sample| &batch.values[sample]));
        let parts: Vec<TestSet> =
            parts.filter(|(name, _)| name.is_some()).map(|(_, part)| part).collect();
        let auc = pooled_auc(&profile.labels, &parts).or(Err(NO_PAIR));
        let sizes = sizes.pairing_within(&profile.labels, &samples_of(&parts));
        Self { alone, within: row(&Metric::AUC_WITHIN_BATCH, auc, profile.splits.len(), &sizes) }
    }

    /// Whether a classifier that knew only the batch would pass for better than chance, by its
    /// interval or against the balanced accuracies under `permuted` labels.
    pub(super) fn is_confounded(&self, class_count: usize, permuted: &[f64]) -> bool {
        let chance = 1.0 / class_count as f64;
        let passes_test = |mean| mean > chance && permutation_p_value(mean, permuted) <= LEVEL;
        self.alone.interval.is_some_and(|it| it.low > chance)
            || self.alone.mean.is_ok_and(passes_test)
    }

    pub(super) fn warning(&self, batch: &Batch) -> Option<Note> {
        let advice = match self.within.mean {
            Ok(_) => "so the result may only reflect the batch; judge it by auc_within_batch",
            Err(_) => {
                "and no test set has two classes from one batch, so class and batch cannot be told \
                 apart; that takes batches with samples of several classes"
            }
        };
        let (column, alone) = (&batch.column, percent(self.alone.mean.ok()?));
        let text =
            format!("the column {column} alone reaches a balanced accuracy of {alone}, {advice}");
        Some(Note::warning(text).with_kind("batch-alone"))
    }
}

/// Each repeat's balanced accuracy, if a test sample is called by its batch alone.
fn batch_alone(labels: &Labels, splits: &[Split], batch: &Batch) -> Average {
    let mut repeats = Average::default();
    for repeat in splits.chunk_by(|one, next| one.repeat() == next.repeat()) {
        let (mut confusion, mut knows_a_batch) = (Confusion::new(labels.class_count()), false);
        for split in repeat {
            let calls = over_represented(labels, split.train(), batch);
            for &sample in split.test() {
                let call = batch.values[sample].as_deref().and_then(|name| calls.get(name));
                knows_a_batch |= call.is_some();
                // Any fixed call is worth exactly chance.
                confusion.add(labels.classes()[sample], call.copied().unwrap_or(0));
            }
        }
        repeats.add(if knows_a_batch { confusion.balanced_accuracy() } else { Err(NEW_BATCHES) });
    }
    repeats
}

/// For each batch, the class that has the largest share of its training samples there.
fn over_represented<'a>(
    labels: &Labels,
    train: &[usize],
    batch: &'a Batch,
) -> BTreeMap<&'a str, usize> {
    let mut sizes = vec![0_u64; labels.class_count()];
    let mut counts = BTreeMap::<&str, Vec<u64>>::new();
    for &sample in train {
        let class = labels.classes()[sample];
        sizes[class] += 1;
        if let Some(name) = &batch.values[sample] {
            counts.entry(name).or_insert_with(|| vec![0; sizes.len()])[class] += 1;
        }
    }
    let mut calls = BTreeMap::new();
    for (name, counts) in counts {
        let mut best = 0;
        for class in 1..sizes.len() {
            if counts[class] * sizes[best] > counts[best] * sizes[class] {
                best = class;
            }
        }
        calls.insert(name, best);
    }
    calls
}

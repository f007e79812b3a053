//! Running totals of every result of a profile, fed one split at a time.

use genebag_core::{Labels, Measure, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Confusion, Mean, Metric};
use genebag_pipeline::{Method, MethodOutcome};

use super::measures::{MetricRow, ScoreMeasures, SplitMeasures, each_result, truth};
use super::pairs::{Weighted, WeightedMean, auc_by_pairs};
use crate::plan::Validation;
use crate::store::{PERMUTED_METRICS, PermutationRecord};

/// A mean that remembers how many values were undefined, and why the first was.
#[derive(Clone, Debug, Default)]
pub(crate) struct Average {
    pub(crate) values: Mean,
    pub(crate) undefined: Option<(usize, Undefined)>,
    /// Takes the plain mean's place, once a value has come with a weight.
    weighted: WeightedMean,
}

impl Average {
    pub(crate) fn add(&mut self, measure: Measure) {
        match measure {
            Ok(value) => self.values.add(value),
            Err(reason) => self.undefined.get_or_insert((0, reason)).0 += 1,
        }
    }

    fn add_site(&mut self, auc: Option<Weighted>) {
        let one_class = Undefined::because("a site's samples are all of one class");
        self.add(auc.map(|auc| auc.value).ok_or(one_class));
        if let Some(auc) = auc {
            self.weighted.add(auc);
        }
    }

    pub(crate) fn mean(&self) -> Measure {
        self.weighted
            .mean()
            .or(self.values.mean())
            .map_err(|empty| self.undefined.map_or(empty, |(_, reason)| reason))
    }
}

/// One result's totals. Calls pool the folds of a repeat; scores are judged split by split.
#[derive(Clone)]
pub(crate) struct Totals {
    /// Every metric. Those of the calls and of the scores are filled in.
    pub(crate) averages: Vec<(MetricRow, Average)>,
    /// The calls of all finished repeats.
    pub(crate) confusion: Confusion,
    repeat: Confusion,
    /// The scores of the repeat so far, where splits are too small to judge alone.
    pooled: Vec<f64>,
}

impl Totals {
    fn new(class_count: usize) -> Self {
        let rows = MetricRow::all(class_count).into_iter();
        Self {
            averages: rows.map(|row| (row, Average::default())).collect(),
            confusion: Confusion::new(class_count),
            repeat: Confusion::new(class_count),
            pooled: Vec::new(),
        }
    }

    fn add_scores(&mut self, measures: &ScoreMeasures) {
        for (row, average) in &mut self.averages {
            if let Some(measure) = measures.get(row.metric) {
                average.add(measure);
            }
        }
    }

    fn add_site(&mut self, measures: &ScoreMeasures, auc: Option<Weighted>) {
        for (row, average) in &mut self.averages {
            if *row.metric == Metric::AUC {
                average.add_site(auc);
            } else if let Some(measure) = measures.get(row.metric) {
                average.add(measure);
            }
        }
    }

    fn end_repeat(&mut self) {
        for (row, average) in &mut self.averages {
            if let Some(measure) = row.of_calls(&self.repeat) {
                average.add(measure);
            }
        }
        self.confusion.merge(&self.repeat);
        self.repeat.clear();
    }

    pub(crate) fn average(&self, metric: &Metric) -> Option<&Average> {
        self.averages.iter().find(|(row, _)| row.metric == metric).map(|(_, average)| average)
    }
}

pub(crate) struct Scorecard<'a> {
    /// For each result.
    pub(crate) totals: Vec<Totals>,
    /// Whether every split tests one unit only, so that scores must be pooled.
    pub(crate) leaves_one_out: bool,
    /// Whether each split tests a site, which weighs in the AUC by its pairs.
    pub(crate) weighs_sites: bool,
    labels: &'a Labels,
    /// The splits still to come.
    splits: &'a [Split],
    pooled_truth: Vec<usize>,
}

impl<'a> Scorecard<'a> {
    pub(crate) fn new(
        methods: &[Method],
        validation: &Validation,
        labels: &'a Labels,
        splits: &'a [Split],
    ) -> Self {
        let one_unit = |split: &Split| {
            split.test().windows(2).all(|pair| labels.groups()[pair[0]] == labels.groups()[pair[1]])
        };
        let results =
            methods.iter().map(|method| method.genes().len() * method.rules().len()).sum();
        let leaves_one_out = splits.len() > 1 && splits.iter().all(one_unit);
        Self {
            totals: vec![Totals::new(labels.class_count()); results],
            leaves_one_out,
            weighs_sites: validation.sites().is_some() && !leaves_one_out,
            labels,
            splits,
            pooled_truth: Vec::new(),
        }
    }

    /// Adds the next split.
    pub(crate) fn add(&mut self, outcomes: &[MethodOutcome], measures: &[SplitMeasures]) {
        let Some(split) = self.splits.split_off_first() else { return };
        if self.leaves_one_out {
            self.pooled_truth.extend(truth(self.labels, split.test()));
        }
        for (index, result) in each_result(outcomes).enumerate() {
            let totals = &mut self.totals[index];
            totals.repeat.merge(&measures[index].confusion);
            if self.leaves_one_out {
                totals.pooled.extend(result.scores().as_slice());
            } else if self.weighs_sites {
                let auc =
                    auc_by_pairs(result.scores().as_slice(), &truth(self.labels, split.test()));
                totals.add_site(&measures[index].scores, auc);
            } else {
                totals.add_scores(&measures[index].scores);
            }
        }
        if self.splits.first().is_none_or(|next| next.repeat() != split.repeat()) {
            self.end_repeat();
        }
    }

    fn end_repeat(&mut self) {
        for totals in &mut self.totals {
            totals.end_repeat();
            if self.leaves_one_out {
                let pooled = std::mem::take(&mut totals.pooled);
                totals.add_scores(&ScoreMeasures::new(&pooled, &self.pooled_truth));
            }
        }
        self.pooled_truth.clear();
    }

    pub(crate) fn tested_means(&self) -> PermutationRecord {
        let means = |totals: &Totals| PERMUTED_METRICS.map(|it| totals.average(&it)?.mean().ok());
        self.totals.iter().map(means).collect()
    }
}

//! From totals to the rows of summary.tsv.

use genebag_core::{Labels, Measure, Undefined};
use genebag_cv::Split;
use genebag_metrics::{
    Calibration, Confusion, Mean, bootstrap_632_plus, permutation_p_value, wilson,
};

use super::gene_sets::GeneSetTotals;
use super::scorecard::{SCORE_METRICS, TESTED_METRICS, Tally, Totals};
use crate::{Key, SummaryRow};

/// The numbers of independent tests that a rate is worth.
///
/// Repeats reuse the same samples, so they add no units, and overlapping training sets tie the
/// tests together. The factors come from simulations of the intervals' coverage.
pub(super) struct EffectiveSizes {
    pub(super) all: f64,
    pub(super) classes: Vec<f64>,
}

impl EffectiveSizes {
    pub(super) fn new(labels: &Labels, splits: &[Split], leaves_one_out: bool) -> Self {
        let mut tested = vec![false; labels.group_count()];
        splits
            .iter()
            .flat_map(Split::test)
            .for_each(|&sample| tested[labels.groups()[sample]] = true);
        let factor = match splits {
            [_] => 1.0,
            _ if leaves_one_out => 1.0 / 4.0,
            _ => 2.0 / 3.0,
        };
        let size = |groups: &[usize]| {
            (factor * groups.len() as f64)
                .min(groups.iter().filter(|&&group| tested[group]).count() as f64)
        };
        let everyone: Vec<usize> = (0..labels.group_count()).collect();
        Self {
            all: size(&everyone),
            classes: labels.class_groups().iter().map(|groups| size(groups)).collect(),
        }
    }

    /// The size at which one rate has the variance of the mean of the classes' rates.
    pub(super) fn balanced(&self) -> f64 {
        let classes = self.classes.len() as f64;
        (classes * classes / self.classes.iter().map(|size| 1.0 / size).sum::<f64>()).min(self.all)
    }

    /// An AUC's variance is at most that of a rate on the smaller class.
    pub(super) fn smallest(&self) -> f64 {
        self.classes.iter().copied().fold(self.all, f64::min)
    }
}

/// Everything that is known of one result.
pub(super) struct Evidence<'a> {
    pub(super) key: &'a Key,
    pub(super) class_names: &'a [String],
    pub(super) sizes: &'a EffectiveSizes,
    pub(super) totals: &'a Totals,
    pub(super) pooled: bool,
    pub(super) gene_set: &'a GeneSetTotals,
    pub(super) calibration: &'a Calibration,
    /// With bootstrap splits: the fit to all samples, and each sample's success where it was left out.
    pub(super) bootstrap: Option<(&'a Confusion, &'a Vec<Mean>)>,
    /// The values of each of the [`TESTED_METRICS`] under permuted labels, if any were run.
    pub(super) permuted: Option<&'a [Vec<f64>; 4]>,
}

impl Evidence<'_> {
    pub(super) fn rows(&self) -> Vec<SummaryRow> {
        let (totals, sizes) = (self.totals, self.sizes);
        let recall = |metric: &str, class: usize| {
            self.row(metric, &totals.recalls[class], Some(sizes.classes[class]))
        };
        let mut rows = vec![
            self.row("success", &totals.success, Some(sizes.all)),
            self.row("balanced_accuracy", &totals.balanced_accuracy, Some(sizes.balanced())),
        ];
        if self.class_names.len() == 2 {
            rows.extend([recall("sensitivity", 1), recall("specificity", 0)]);
        } else {
            let none = Err(Undefined::because("with more than two classes none is positive"));
            rows.extend(
                ["sensitivity", "specificity"].map(|metric| self.single(metric, none, 0, None)),
            );
            rows.extend(
                self.class_names
                    .iter()
                    .enumerate()
                    .map(|(class, name)| recall(&format!("sensitivity:{name}"), class)),
            );
        }
        rows.extend([
            self.row("mcc", &totals.mcc, None),
            self.row("majority_success", &totals.majority_success, None),
        ]);
        for (metric, tally) in SCORE_METRICS.into_iter().zip(&totals.scores) {
            let mut row = self.row(metric, tally, (metric == "auc").then(|| sizes.smallest()));
            if self.pooled {
                row.note =
                    join(["scores are pooled over the leave-one-out splits".into(), row.note]);
            }
            rows.push(row);
        }
        rows.push(self.single(
            "gene_stability",
            self.gene_set.stability,
            self.gene_set.counts.len(),
            None,
        ));
        rows.extend(
            self.gene_set.choices.iter().map(|(metric, tally)| self.row(metric, tally, None)),
        );
        if let Ok(brier) = self.calibration.brier() {
            let tests = totals.confusion.total();
            rows.extend([
                self.single("brier", Ok(brier), tests, None),
                self.single("calibration_error", self.calibration.error(), tests, None),
            ]);
        }
        if let Some((fit, left_out)) = self.bootstrap {
            let estimate = || {
                let left_out: Mean = left_out.iter().filter_map(|own| own.mean().ok()).collect();
                let errors = (1.0 - fit.success()?, 1.0 - left_out.mean()?);
                Ok(1.0 - bootstrap_632_plus(errors.0, errors.1, fit.no_information_error()?))
            };
            rows.push(self.single(
                "success_632plus",
                estimate(),
                totals.success.values.count(),
                Some(sizes.all),
            ));
        }
        rows
    }

    fn row(&self, metric: &str, tally: &Tally, size: Option<f64>) -> SummaryRow {
        let mut row = self.single(metric, tally.mean(), tally.values.count(), size);
        if row.mean.is_ok() {
            row.sd = tally.values.sd();
            let left_out =
                tally.undefined.map(|(count, reason)| format!("{count} left out: {reason}"));
            row.note = join([
                left_out.unwrap_or_default(),
                row.sd.map_or("one value has no sd".into(), |_| String::new()),
            ]);
        }
        row
    }

    /// A value that is computed once from all splits.
    fn single(&self, metric: &str, mean: Measure, n: usize, size: Option<f64>) -> SummaryRow {
        const ONCE: Undefined =
            Undefined::because("computed once from all splits, so it has no sd");
        let permuted = TESTED_METRICS
            .iter()
            .zip(self.permuted.into_iter().flatten())
            .find(|(tested, _)| **tested == metric);
        SummaryRow {
            key: self.key.clone(),
            metric: metric.into(),
            mean,
            sd: mean.and(Err(ONCE)),
            n: mean.map_or(0, |_| n),
            note: mean.err().unwrap_or(ONCE).to_string(),
            interval: mean.ok().zip(size).and_then(|(rate, size)| wilson(rate, size).ok()),
            p_value: mean
                .ok()
                .zip(permuted)
                .map(|(observed, (_, permuted))| permutation_p_value(observed, permuted)),
        }
    }
}

fn join(notes: [String; 2]) -> String {
    notes.into_iter().filter(|note| !note.is_empty()).collect::<Vec<_>>().join("; ")
}

//! From totals to the rows of summary.tsv.

use genebag_core::Measure;
use genebag_metrics::{
    Confusion, Formula, Interval, Mean, Metric, bootstrap_632_plus, permutation_p_value,
};

use super::gene_sets::GeneSetTotals;
use super::measures::MetricRow;
use super::probabilities::ProbabilityTotals;
use super::scorecard::{Average, Totals};
use super::sites::Jackknife;
use super::sizes::EffectiveSizes;
use crate::store::PERMUTED_METRICS;
use crate::{Key, SummaryRow};

/// What a result gathers beside its scorecard's totals.
#[derive(Clone, Default)]
pub(super) struct Extras {
    pub(super) probabilities: ProbabilityTotals,
    /// With bootstrap splits, the calls of the fit to all samples.
    pub(super) resubstitution: Option<Confusion>,
    /// With bootstrap splits, each sample's success where it was left out.
    pub(super) left_out: Vec<Mean>,
    /// The values of each of the [`PERMUTED_METRICS`] under permuted labels.
    pub(super) permuted: [Vec<f64>; 4],
    /// Where sites are left out in turn, the calls at each.
    pub(super) sites: Vec<Confusion>,
    /// On one fixed test set, DeLong's interval of the AUC.
    pub(super) delong: Option<Interval>,
}

impl Extras {
    /// A metric's values under permuted labels.
    pub(super) fn permuted(&self, metric: &Metric) -> &[f64] {
        PERMUTED_METRICS.iter().position(|it| it == metric).map_or(&[], |at| &self.permuted[at])
    }
}

/// Everything that is known of one result.
pub(super) struct ResultTotals<'a> {
    pub(super) key: &'a Key,
    pub(super) class_names: &'a [String],
    pub(super) sizes: &'a EffectiveSizes,
    pub(super) totals: &'a Totals,
    pub(super) extras: &'a Extras,
    pub(super) gene_set: &'a GeneSetTotals,
    /// Whether the scores of leave-one-out splits were pooled.
    pub(super) pooled: bool,
    pub(super) weighs_sites: bool,
    pub(super) jackknife: Jackknife,
}

impl ResultTotals<'_> {
    pub(super) fn rows(&self) -> Vec<SummaryRow> {
        self.totals.averages.iter().filter_map(|(row, average)| self.row(row, average)).collect()
    }

    /// `None` for a metric that this result does not have.
    fn row(&self, row: &MetricRow, average: &Average) -> Option<SummaryRow> {
        match row.metric.formula {
            Formula::Calls(_) | Formula::OneClass(..) | Formula::EachClass(_) => {
                Some(self.averaged(row, average))
            }
            Formula::Scores(_) => {
                let mut summary = self.averaged(row, average);
                if self.pooled {
                    summary.note =
                        join("scores are pooled over the leave-one-out splits", &summary.note);
                }
                if *row.metric == Metric::AUC && summary.mean.is_ok() {
                    summary.interval = self.extras.delong.or(summary.interval);
                    if self.weighs_sites {
                        summary.note = join("sites weigh by their pairs of samples", &summary.note);
                    }
                }
                Some(summary)
            }
            Formula::Probabilities(formula) => {
                let calibration = &self.extras.probabilities.calibration;
                let is_calibrated = calibration.brier().is_ok();
                is_calibrated
                    .then(|| self.once(row, formula(calibration), self.totals.confusion.total()))
            }
            Formula::ClassProbabilities(formula) => {
                let errors = &self.extras.probabilities.class_errors;
                (!errors.is_empty())
                    .then(|| self.once(row, formula(errors), self.totals.confusion.total()))
            }
            Formula::Supplied => self.supplied(row),
        }
    }

    fn supplied(&self, row: &MetricRow) -> Option<SummaryRow> {
        if *row.metric == Metric::GENE_STABILITY {
            Some(self.once(row, self.gene_set.stability, self.gene_set.counts.len()))
        } else if *row.metric == Metric::SUCCESS_632_PLUS {
            let estimate = self.success_632_plus(self.extras.resubstitution.as_ref()?);
            Some(self.once(row, estimate, self.totals.average(&Metric::SUCCESS)?.values.count()))
        } else {
            let (_, chosen) =
                self.gene_set.choices.iter().find(|(metric, _)| metric == row.metric)?;
            Some(self.averaged(row, chosen))
        }
    }

    fn success_632_plus(&self, fit: &Confusion) -> Measure {
        let left_out: Mean =
            self.extras.left_out.iter().filter_map(|own| own.mean().ok()).collect();
        let (fit_error, left_out_error) = (1.0 - fit.success()?, 1.0 - left_out.mean()?);
        Ok(1.0 - bootstrap_632_plus(fit_error, left_out_error, fit.no_information_error()?))
    }

    /// A mean over repeats or splits.
    fn averaged(&self, row: &MetricRow, average: &Average) -> SummaryRow {
        let mut summary = self.once(row, average.mean(), average.values.count());
        if summary.mean.is_ok() {
            summary.sd = average.values.sd();
            let left_out = average.undefined.map(|(count, why)| format!("{count} left out: {why}"));
            let no_sd = if summary.sd.is_ok() { "" } else { "one value has no sd" };
            summary.note = join(&left_out.unwrap_or_default(), no_sd);
        }
        summary
    }

    /// A value that is computed once from all splits.
    fn once(&self, row: &MetricRow, mean: Measure, n: usize) -> SummaryRow {
        let of_sites = mean.ok().and_then(|rate| self.jackknife.interval(row, rate, self.sizes));
        let interval = of_sites.or_else(|| self.sizes.interval(row, mean));
        let summary = SummaryRow::once(self.key, row.name(self.class_names), mean, n, interval);
        SummaryRow { p_value: self.p_value(row.metric, mean), ..summary }
    }

    fn p_value(&self, metric: &Metric, observed: Measure) -> Option<f64> {
        let permuted = self.extras.permuted(metric);
        observed.ok().filter(|_| !permuted.is_empty()).map(|it| permutation_p_value(it, permuted))
    }
}

/// Puts further rows of a result after those that it has.
pub(super) fn add_to_result(
    summary: &mut Vec<SummaryRow>,
    key: &Key,
    rows: impl IntoIterator<Item = SummaryRow>,
) {
    let end = summary.iter().rposition(|row| row.key == *key).map_or(0, |last| last + 1);
    summary.splice(end..end, rows);
}

fn join(first: &str, second: &str) -> String {
    let separator = if first.is_empty() || second.is_empty() { "" } else { "; " };
    format!("{first}{separator}{second}")
}

//! Turns the results on many data sets into measured values, and prints them beside their bounds.

use anyhow::Context;
use genebag_metrics::{Calibration, Mean, Metric};
use genebag_study::ProfileResults;

use super::bound::Bound;
use super::lab::{RATES, Truth, headline};

/// The level of the permutation test.
const LEVEL: f64 = 0.05;

pub(super) struct Sheet {
    data_sets: usize,
    missed: usize,
}

impl Sheet {
    pub(super) fn new(data_sets: usize) -> Self {
        println!("{data_sets} data sets from each population\n");
        println!("{:<52} {:>8} {:>7}  bound", "", "measured", "s.e.");
        Self { data_sets, missed: 0 }
    }

    /// How many values were outside their bounds.
    pub(super) fn missed(&self) -> usize {
        self.missed
    }

    pub(super) fn accuracy(
        &mut self,
        what: &str,
        results: &[ProfileResults],
        bound: Option<Bound>,
    ) -> anyhow::Result<()> {
        let accuracy =
            mean_over(results, |own| Ok(headline(own, Metric::BALANCED_ACCURACY.name)?.mean?))?;
        self.mean(what, &accuracy, bound)
    }

    pub(super) fn rejections(
        &mut self,
        results: &[ProfileResults],
        bound: Bound,
    ) -> anyhow::Result<()> {
        let rejected = mean_over(results, |own| {
            let p_value =
                headline(own, Metric::BALANCED_ACCURACY.name)?.p_value.context("no p-value")?;
            Ok(f64::from(p_value <= LEVEL))
        })?;
        self.mean("permutation test rejects at 5%", &rejected, Some(bound))
    }

    /// `truth` has a value for each of [`RATES`].
    pub(super) fn coverage(
        &mut self,
        results: &[ProfileResults],
        truth: [f64; 3],
    ) -> anyhow::Result<()> {
        for (rate, truth) in RATES.into_iter().zip(truth) {
            let covered = mean_over(results, |own| {
                let interval = headline(own, rate)?.interval.context("no interval")?;
                Ok(f64::from((interval.low..=interval.high).contains(&truth)))
            })?;
            let what = format!("interval of {} covers {truth:.3}", rate.replace('_', " "));
            self.mean(&what, &covered, Some(Bound::COVERAGE))?;
        }
        Ok(())
    }

    /// One data set has six samples to a bin, whose noise would swamp the error, so all are pooled.
    pub(super) fn calibration(&mut self, results: &[ProfileResults]) -> anyhow::Result<()> {
        let mut pooled = Calibration::default();
        for bin in results.iter().flat_map(|own| &own.headline.calibration) {
            let happened = (bin.observed * bin.count as f64).round() as usize;
            (0..bin.count).for_each(|event| pooled.add(bin.predicted, event < happened));
        }
        self.value("calibration error, pooled", pooled.error()?, Some(Bound::CALIBRATION));
        Ok(())
    }

    pub(super) fn truth(&mut self, truth: &Truth) -> anyhow::Result<()> {
        self.mean("balanced accuracy on fresh samples", &truth.rates[1], None)?;
        self.mean("calibration error of one model on fresh samples", &truth.calibration_error, None)
    }

    /// The share of the data sets in which something happened.
    pub(super) fn share(
        &mut self,
        what: &str,
        events: &[bool],
        bound: Option<Bound>,
    ) -> anyhow::Result<()> {
        self.mean(what, &events.iter().copied().map(f64::from).collect(), bound)
    }

    /// A value without a standard error.
    pub(super) fn value(&mut self, what: &str, value: f64, bound: Option<Bound>) {
        self.row(what, value, None, bound);
    }

    pub(super) fn mean(
        &mut self,
        what: &str,
        values: &Mean,
        bound: Option<Bound>,
    ) -> anyhow::Result<()> {
        let standard_error = values.sd()? / (values.count() as f64).sqrt();
        self.row(what, values.mean()?, Some(standard_error), bound);
        Ok(())
    }

    fn row(&mut self, what: &str, value: f64, standard_error: Option<f64>, bound: Option<Bound>) {
        let standard_error = standard_error.map_or(String::new(), |error| format!("{error:.3}"));
        let mut line = format!("  {what:<50} {value:>8.3} {standard_error:>7}");
        if let Some(bound) = bound.map(|bound| bound.for_size(self.data_sets)) {
            let is_met = bound.admits(value);
            self.missed += usize::from(!is_met);
            line += &format!("  {bound:<13} {}", if is_met { "met" } else { "MISSED" });
        }
        println!("{line}");
    }
}

fn mean_over(
    results: &[ProfileResults],
    value: impl Fn(&ProfileResults) -> anyhow::Result<f64>,
) -> anyhow::Result<Mean> {
    results.iter().map(value).collect()
}

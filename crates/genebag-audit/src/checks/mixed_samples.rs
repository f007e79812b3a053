//! Samples on two scales, such as logged and raw, or logged to two bases.

use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::{moments, quantile};

pub(super) const CHECK: Check = Check::new("mixed-scales", look);

/// No logarithm of an expression value is larger.
const HIGHEST_LOG: f64 = 45.0;

struct Spread {
    sample: usize,
    deviation: f64,
    /// From the median to the nearer quartile. Another scale widens this too, and markers do not.
    core: f64,
    could_be_logs: bool,
}

fn look(data: &Data<'_>) -> Option<Finding> {
    let genes = data.sketch.genes.len();
    // Ranks are the same on every scale.
    let is_cured = matches!(data.prep.step_names().next(), Some("rank" | "quantile"));
    if genes < 8 || is_cured {
        return None;
    }
    let spreads = spreads(data);
    let ratio = |at: usize| spreads[at].deviation / spreads[at - 1].deviation;
    let cut = (1..spreads.len()).max_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))?;
    let (narrow, wide) = spreads.split_at(cut);
    if !narrow.iter().all(|spread| spread.could_be_logs) {
        return None;
    }
    let (least_ratio, example) = match wide.iter().any(|spread| spread.could_be_logs) {
        false => (5.0, "some are logged and others raw"),
        // Among few genes, one marker can double a sample's spread.
        true if genes >= 50 && !data.prep_has(&["sample-z"]) => {
            (2.2, "they were logged or scaled in two ways")
        }
        true => return None,
    };
    if ratio(cut) < least_ratio || typical_core(wide) < 1.8 * typical_core(narrow) {
        return None;
    }
    let mut odd: Vec<usize> = if narrow.len() <= wide.len() { narrow } else { wide }
        .iter()
        .map(|spread| spread.sample)
        .collect();
    odd.sort_unstable();
    let ids = data.sample_ids(odd);
    let seen = format!(
        "{} of {} samples are on another scale than the rest, by the spread of their values, as if \
         {example}: {}",
        ids.len(),
        data.labels.len(),
        some_quoted(&ids)
    );
    let advice = "put all samples on one scale, or use only the order of their genes with";
    Some(Finding::new(seen, advice).cured_by("prep", ["rank,gene-z"]).inflating().in_samples(ids))
}

fn typical_core(spreads: &[Spread]) -> f64 {
    quantile(&mut Vec::from_iter(spreads.iter().map(|spread| spread.core)), 0.5)
}

/// Of the samples that vary, from the narrowest.
fn spreads(data: &Data<'_>) -> Vec<Spread> {
    let mut spreads = Vec::new();
    for (sample, row) in data.sketch.raw.iter_rows().enumerate() {
        // A library that failed has small values too, but whole ones.
        let could_be_logs = row.iter().any(|value| value.fract().abs() > 0.0)
            && !row.iter().any(|value| value.abs() > HIGHEST_LOG);
        let (_, deviation) = moments(row);
        if deviation > 0.0 {
            let mut present: Vec<f64> =
                row.iter().copied().filter(|value| !value.is_nan()).collect();
            let [low, median, high] = [0.25, 0.5, 0.75].map(|share| quantile(&mut present, share));
            let core = (median - low).min(high - median);
            spreads.push(Spread { sample, deviation, core, could_be_logs });
        }
    }
    spreads.sort_by(|a, b| a.deviation.total_cmp(&b.deviation));
    spreads
}

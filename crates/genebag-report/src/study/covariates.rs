//! The section that sets expression against the clinical columns.

use genebag_metrics::Metric;
use genebag_study::ProfileResults;

use super::comparisons::{cells, estimate, table};
use crate::figures::dots::{self, Panel};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::Page;

const NOT_SHOWN: &str = "That is no evidence of no gain: the interval says how large a gain these \
    samples leave open.";
const SHOWN: &str = "That holds for these columns as they were entered, each number as a straight \
    line in the log odds. Expression can also stand in for a column that was left out.";
const MAY_BE_INFLATED: &str = "The flaw that the warnings name can inflate this gain too.";

pub(super) fn add(page: &mut Page, profile: &ProfileResults) {
    let Some(added) = &profile.added_value else { return };
    page.heading("Expression and the clinical columns");
    let reading = match (added.is_shown(), profile.may_be_inflated()) {
        (false, _) if added.gain.is_err() => "",
        (false, _) => NOT_SHOWN,
        (true, false) => SHOWN,
        (true, true) => MAY_BE_INFLATED,
    };
    page.paragraph(format!("{} {reading}", added.statement()));

    let keys = [&added.clinical, &profile.headline.key, &added.combined];
    let panel = |metric| {
        let dots = keys.map(|key| estimate(profile, key, metric));
        let dots = dots.map(|dot| dots::Dot { reference: Some(0.5), ..dot });
        Panel::of(ShownMetric::new(metric), dots.into())
    };
    let labels = ["clinical columns", "expression", "both"].map(String::from);
    let panels = [Metric::AUC, Metric::BALANCED_ACCURACY].map(panel);
    let figure =
        dots::draw("Expression and clinical columns", &labels, &panels, &dots::legend("chance"));
    let caption = format!(
        "The results {}, {} and {}, on the same splits. Judge them by the paired differences \
         below, not by whether their intervals overlap.",
        keys[0].method, keys[1].method, keys[2].method
    );
    page.figure(Kind::Covariates, figure, caption);

    let row = |metric: Metric| {
        let comparison = profile.comparison(&added.combined, &added.clinical, metric.name)?;
        Some(cells(&added.combined.method, comparison))
    };
    let rows = [Metric::AUC, Metric::BALANCED_ACCURACY, Metric::BRIER].into_iter().filter_map(row);
    page.table(table("Against clinical", rows));
}

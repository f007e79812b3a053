//! The sections that set method against method, and bagged against single.

use genebag_metrics::{Metric, Verdict};
use genebag_pipeline::Rule;
use genebag_study::{Comparison, Key, ProfileResults};

use super::genes::has_curve;
use super::lookup::leading;
use crate::Error;
use crate::figures::curves;
use crate::figures::dots::{self, Dot, Panel};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};
use crate::words::{self, fixed, or_na, p_value, whole_percent};

const COMPARED: [Metric; 3] = [Metric::SUCCESS, Metric::MEDIAN_MARGIN, Metric::EXTREMAL_MARGIN];

/// One metric of one result, with its interval.
pub(super) fn estimate(profile: &ProfileResults, key: &Key, metric: Metric) -> Dot {
    let row = profile.row(key, metric.name);
    Dot {
        value: row.and_then(|row| row.mean.ok()),
        interval: row.and_then(|row| row.interval),
        reference: chance_level(profile, metric),
    }
}

/// What a classifier that has learnt nothing would reach, where that is known.
fn chance_level(profile: &ProfileResults, metric: Metric) -> Option<f64> {
    if metric == Metric::SUCCESS {
        leading(profile, Metric::MAJORITY_SUCCESS)
    } else if metric == Metric::AUC {
        Some(0.5)
    } else {
        None
    }
}

pub(super) fn add_methods(page: &mut Page, profile: &ProfileResults) -> Result<(), Error> {
    let keys: Vec<Key> = profile.methods.iter().map(Key::leading).collect();
    let [first, others @ ..] = &keys[..] else { return Ok(()) };
    if others.is_empty() {
        return Ok(());
    }
    page.heading("Comparison of methods");
    page.paragraph(
        "All methods saw the same splits. Judge them by the paired differences in the table, not \
         by whether their intervals overlap. The best of several methods looks better than it is, \
         and the p-values make no allowance for the number of comparisons.",
    );
    let panel = |metric| {
        Panel::of(
            ShownMetric::new(metric),
            keys.iter().map(|key| estimate(profile, key, metric)).collect(),
        )
    };
    let alike = others.iter().all(|key| (key.genes, key.rule) == (first.genes, first.rule));
    let label = |key: &Key| match alike {
        true => key.method.clone(),
        false => format!("{}, {}, {}", key.method, words::genes(key.genes), key.rule),
    };
    let labels: Vec<String> = keys.iter().map(label).collect();
    let panels = [Metric::SUCCESS, Metric::AUC].map(panel);
    let figure = dots::draw("Comparison of methods", &labels, &panels, &dots::legend("baseline"));
    page.figure(Kind::Methods, figure, "Each method's leading result.");

    let row =
        |key: &Key| Some(cells(&key.method, profile.comparison(key, first, Metric::SUCCESS.name)?));
    page.table(table(&format!("Against {}", first.method), others.iter().filter_map(row)));
    if profile.methods.iter().filter(|method| has_curve(method)).count() > 1 {
        let figure = curves::by_method(profile, &[Metric::SUCCESS.name, Metric::AUC.name])?;
        page.figure(Kind::MethodCurves, figure, "The methods by the number of genes.");
    }
    Ok(())
}

pub(super) fn add_bagging(page: &mut Page, profile: &ProfileResults) {
    let bagged = profile.methods.iter().filter(|method| method.rules().contains(&Rule::Avg));
    let Some(first) = bagged.clone().next() else { return };
    let gain = |key: &Key, metric: Metric| {
        profile.comparison(key, &Key { rule: Rule::Single, ..key.clone() }, metric.name)
    };
    page.heading("Bagged against single");
    page.paragraph(
        "The bagged ensemble (rule avg) minus the single classifier, on the same splits. Above 0, \
         bagging is better. comparisons.tsv has the other rules.",
    );
    if first.genes().len() > 1 {
        let keys = first.genes().iter().map(|&genes| Key { genes, ..Key::leading(first) });
        let panel = |metric| {
            let dot = |key: Key| {
                let difference = gain(&key, metric).and_then(|found| found.difference.ok());
                let (value, interval) = difference.map(|it| (it.mean, it.interval)).unzip();
                Dot { value, interval, reference: Some(0.0) }
            };
            let panel = Panel::of(ShownMetric::new(metric), keys.clone().map(dot).collect());
            Panel { title: difference_title(ShownMetric::new(metric)), ..panel }
        };
        let labels: Vec<String> = first.genes().iter().copied().map(words::genes).collect();
        let legend = dots::legend("no difference");
        let figure = dots::draw("Bagged minus single", &labels, &COMPARED.map(panel), &legend);
        let caption = format!("What bagging adds to {} for each set of genes.", first.name());
        page.figure(Kind::Bagging, figure, caption);
    }
    let rows = bagged.map(Key::leading).flat_map(|key| {
        let label = format!("{}, {}", key.method, words::genes(key.genes));
        COMPARED.map(|metric| Some(cells(&label, gain(&key, metric)?)))
    });
    page.table(table("Bagging of", rows.flatten()));
}

fn difference_title(metric: ShownMetric<'_>) -> String {
    metric.title() + if metric.is_rate() { " (points)" } else { "" }
}

pub(super) fn table(subject: &str, rows: impl Iterator<Item = Vec<String>>) -> Table {
    let header =
        [subject, "Measure", "Difference", "95% interval", "p", "Splits won / lost", "Verdict"];
    Table::new(header, rows)
}

pub(super) fn cells(label: &str, comparison: &Comparison) -> Vec<String> {
    let metric = ShownMetric::named(comparison.metric);
    let show =
        |value: f64| fixed(metric.axis_factor() * value, if metric.is_rate() { 1 } else { 3 });
    let difference = comparison.difference.ok();
    let [won, lost] = [comparison.won, comparison.lost].map(|it| or_na(it.ok(), whole_percent));
    let is_loss = comparison.metric == Metric::BRIER.name;
    let [higher, lower] = if is_loss { ["worse", "better"] } else { ["better", "worse"] };
    let verdict = match comparison.difference.map(|difference| difference.better()) {
        Ok(Verdict::Holds) => higher.into(),
        Ok(Verdict::DoesNotHold) => lower.into(),
        Ok(open) => open.to_string(),
        Err(why) => format!("undefined: {why}"),
    };
    vec![
        label.into(),
        difference_title(metric),
        or_na(difference.map(|it| it.mean), show),
        difference.map_or(String::new(), |it| {
            format!("{} to {}", show(it.interval.low), show(it.interval.high))
        }),
        difference.map_or(String::new(), |it| p_value(it.p_value)),
        format!("{won} / {lost}"),
        verdict,
    ]
}

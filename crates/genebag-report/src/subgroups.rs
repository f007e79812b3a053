//! The section on subgroups, for a study and for a labelled cohort alike.

use genebag_metrics::Metric;
use genebag_study::{Subgroup, SubgroupMeasure};

use crate::figures::dots::{self, Dot, Panel};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};
use crate::words::{integer, list, or_na};

/// A forest plot with more rows no longer fits a page.
const MOST_DRAWN: usize = 40;

/// `overall` gives a metric's value on all samples.
pub(crate) fn add(
    page: &mut Page,
    subgroups: &[Subgroup],
    overall: impl Fn(Metric) -> Option<f64>,
) {
    let Some(first) = subgroups.first() else { return };
    page.heading("Subgroups");
    page.paragraph(
        "The same calls, counted for each subgroup. Small subgroups differ by chance, so mind the \
         intervals. The classifier is said to fail in one only if a rate is poor there, and lower \
         than in the other samples by a test that allows for the number of subgroups. NA marks a \
         measure that needs a class which the subgroup lacks.",
    );
    add_forest_plot(page, subgroups, overall);

    let titles = first.measures.iter().map(|row| ShownMetric::named(&row.metric).title());
    let header = ["Subgroup".into(), "Samples".into()].into_iter().chain(titles);
    let cells = |subgroup: &Subgroup| {
        let mut cells = vec![label(subgroup), integer(subgroup.samples)];
        for row in &subgroup.measures {
            cells.push(or_na(row.mean.ok(), |value| ShownMetric::named(&row.metric).show(value)));
        }
        cells
    };
    page.table(Table::excerpt(header, subgroups.iter().map(cells), "subgroups.tsv"));
}

/// The sentence for a methods paragraph.
pub(crate) fn methods(subgroups: &[Subgroup]) -> Option<String> {
    let mut columns: Vec<String> = subgroups.iter().map(|it| it.column.clone()).collect();
    columns.dedup();
    (!columns.is_empty()).then(|| {
        format!(
            "Results were broken down by {}, and a poor rate in a subgroup was set against the \
             other samples by Fisher's exact test, with Bonferroni's correction.",
            list(columns)
        )
    })
}

fn add_forest_plot(page: &mut Page, all: &[Subgroup], overall: impl Fn(Metric) -> Option<f64>) {
    let drawn = most_telling(all);
    let metrics = match measure(&all[0], Metric::SENSITIVITY) {
        Some(_) => [Metric::SENSITIVITY, Metric::SPECIFICITY, Metric::AUC],
        None => [Metric::SUCCESS, Metric::BALANCED_ACCURACY, Metric::AUC],
    };
    let panel = |metric: Metric| {
        let dot = |subgroup: &&Subgroup| {
            let row = measure(subgroup, metric);
            let (value, interval) =
                (row.and_then(|it| it.mean.ok()), row.and_then(|it| it.interval));
            Dot { value, interval, reference: overall(metric) }
        };
        Panel::of(ShownMetric::new(metric), drawn.iter().map(dot).collect())
    };
    let labels: Vec<String> = drawn.iter().map(|subgroup| label(subgroup)).collect();
    let figure =
        dots::draw("Subgroups", &labels, &metrics.map(panel), &dots::legend("all samples"));
    let mut caption = String::from("Forest plot of the subgroups.");
    if drawn.len() < all.len() {
        caption += &format!(" It shows {MOST_DRAWN} of them: those that fail, and the largest.");
    }
    page.figure(Kind::Subgroups, figure, caption);
}

/// In their own order.
fn most_telling(subgroups: &[Subgroup]) -> Vec<&Subgroup> {
    let mut order: Vec<usize> = (0..subgroups.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse((fails(&subgroups[at]), subgroups[at].samples)));
    order.truncate(MOST_DRAWN);
    order.sort_unstable();
    order.into_iter().map(|at| &subgroups[at]).collect()
}

fn measure(subgroup: &Subgroup, metric: Metric) -> Option<&SubgroupMeasure> {
    subgroup.measures.iter().find(|row| row.metric == metric.name)
}

fn fails(subgroup: &Subgroup) -> bool {
    subgroup.measures.iter().any(|row| row.fails)
}

fn label(subgroup: &Subgroup) -> String {
    subgroup.name() + if fails(subgroup) { " (fails)" } else { "" }
}

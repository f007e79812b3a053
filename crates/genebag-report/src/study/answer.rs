//! The leading result in plain words, and all its measures.

use genebag_metrics::Metric;
use genebag_pipeline::{Genes, Rule};
use genebag_study::{Key, ProfileResults, SummaryRow};

use super::lookup::{median_gene_count, notes};
use super::opening;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};
use crate::verdict::{KEY_METRICS, tile};
use crate::words::{self, count, p_value};

pub(super) fn add(page: &mut Page, profile: &ProfileResults, permutations: usize) {
    let key = &profile.headline.key;
    opening::add(page, profile);
    page.warnings("", notes(profile));
    let rows = KEY_METRICS.iter().filter_map(|metric| profile.row(key, metric.name));
    page.tiles(rows.map(|row| tile(ShownMetric::named(&row.metric), row.mean.ok(), row.interval)));
    page.paragraph(format!(
        "This is the result of {}, estimated by {}. It leads the report by a fixed rule, not for \
         being the best of those tried.{}",
        result_in_words(profile, key),
        profile.validation,
        if permutations == 0 {
            " No permutation test was run; --permutations adds one."
        } else {
            ""
        }
    ));
    page.remarks(notes(profile));
}

/// As in "svm with 100 bags (avg) on a tuned number of genes".
fn result_in_words(profile: &ProfileResults, key: &Key) -> String {
    let (method, settings) = (&profile.methods[0], profile.methods[0].settings());
    let is_by_class = profile.class_names.len() > 2 && !method.is_multiclass();
    let bags = match key.rule {
        Rule::Single => String::new(),
        rule => format!(" with {} (rule {rule})", count(settings.bags, "bag")),
    };
    let genes = match key.genes {
        Genes::Tuned => "a number of genes that was tuned in each training set".into(),
        Genes::Blend => "a blend of gene counts".into(),
        Genes::Smallest => "the fewest genes that did about as well as the best count".into(),
        Genes::Count(most) if method.chooses_genes() => {
            let scope = if is_by_class { " for each class" } else { "" };
            format!("at most {}{scope}", count(most, "gene"))
        }
        Genes::All if method.selects(Genes::All) => "as many genes as it takes".into(),
        Genes::All if !settings.gene_list.is_empty() => "the listed genes".into(),
        genes => words::genes(genes),
    };
    format!("{}{bags} on {genes}", key.method)
}

pub(super) fn add_measures(page: &mut Page, profile: &ProfileResults) {
    let has_positive = profile.class_names.len() == 2;
    let applies = |metric: &str| {
        // The stability of the genes stands with the selected genes.
        metric != Metric::GENE_STABILITY.name
            && (has_positive || !ShownMetric::named(metric).needs_two_classes())
    };
    let own = profile.summary.iter().filter(|row| row.key == profile.headline.key);
    let rows = own.filter(|row| applies(&row.metric));
    let tested = rows.clone().any(|row| row.p_value.is_some());
    let mut header = ShownMetric::HEADER.to_vec();
    header.extend(tested.then_some("p"));
    let cells = |row: &SummaryRow| {
        if row.metric == Metric::GENE_COUNT.name {
            return gene_count_cells(profile, row, tested);
        }
        let mut cells =
            ShownMetric::named(&row.metric).cells(row.mean, row.interval, &profile.class_names);
        if let Some(meaning) = cells.last_mut().filter(|_| row.mean.is_ok()) {
            // The table shows no sd, so it need not explain a missing one.
            let remarks =
                row.note.split("; ").filter(|it| !it.is_empty() && !it.ends_with("no sd"));
            meaning.extend(remarks.map(|remark| format!(" ({remark})")));
        }
        cells.extend(tested.then(|| row.p_value.map_or(String::new(), p_value)));
        cells
    };
    page.heading("All measures");
    page.table(Table::new(header, rows.map(cells)));
}

/// The median, since a few splits that choose all genes would set the mean.
fn gene_count_cells(profile: &ProfileResults, row: &SummaryRow, tested: bool) -> Vec<String> {
    let mean = ShownMetric::new(Metric::GENE_COUNT).show(row.mean.unwrap_or_default());
    let is_tuned = profile.headline.key.genes.is_chosen();
    let chooser = if is_tuned { "inner cross-validation" } else { "the classifier" };
    let mut cells = vec![
        Metric::GENE_COUNT.title.into(),
        words::integer(median_gene_count(profile)),
        String::new(),
        format!("Median of what {chooser} chose; the mean is {mean}"),
    ];
    cells.extend(tested.then(String::new));
    cells
}

//! What a study of several profiles says of them together.

use std::collections::BTreeSet;

use genebag_metrics::Metric;
use genebag_pipeline::Rule;
use genebag_study::{Key, ProfileResults, Results, StabilityRow};

use super::comparisons::estimate;
use super::lookup::notes;
use super::manuscript::{HAN_AND_LI, STABILITY};
use crate::figures::dots::{self, Panel};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};
use crate::words::{self, decimal, integer, or_na, p_value, percent};
use crate::{Error, stability_figure};

pub(super) fn methods_in_words(profile: &ProfileResults) -> String {
    let names = words::list(profile.methods.iter().map(|method| method.name().into()));
    format!("{}: {names}.", if profile.methods.len() == 1 { "Method" } else { "Methods" })
}

pub(super) fn add_answer(page: &mut Page, profiles: &[ProfileResults]) {
    let each = |metric| -> Vec<_> {
        profiles.iter().map(|profile| estimate(profile, &profile.headline.key, metric)).collect()
    };
    let successes = each(Metric::SUCCESS);
    let rates = || successes.iter().filter_map(|dot| dot.value);
    let flawed = profiles.iter().filter(|profile| profile.may_be_inflated());
    let caution = match words::list(flawed.map(|profile| profile.name.clone())) {
        none if none.is_empty() => none,
        names => format!(" The results may be too good for {names}; see the warnings below."),
    };
    page.lead(format!(
        "On samples that it had not seen, {} got from {} to {} of the calls right. In {} of the {} \
         profiles, the data show that it does better than chance.{caution}",
        profiles[0].headline.key.method,
        or_na(rates().reduce(f64::min), percent),
        or_na(rates().reduce(f64::max), percent),
        profiles.iter().filter(|profile| profile.verdict.beats_chance).count(),
        profiles.len()
    ));
    for profile in profiles {
        page.warnings(&format!("{}: ", profile.name), notes(profile));
    }

    let p = |profile: &ProfileResults| {
        profile.row(&profile.headline.key, Metric::SUCCESS.name)?.p_value
    };
    let mut header = vec!["Profile", "Samples", "Genes", "Success", "95% interval", "Baseline"];
    header.extend(p(&profiles[0]).map(|_| "p"));
    let rows = profiles.iter().zip(&successes).map(|(profile, success)| {
        let mut cells = vec![
            profile.name.clone(),
            integer(profile.labels.len()),
            integer(profile.gene_count),
            or_na(success.value, percent),
            success
                .interval
                .map_or(String::new(), |it| ShownMetric::new(Metric::SUCCESS).show_interval(it)),
            or_na(success.reference, percent),
        ];
        cells.extend(p(profile).map(p_value));
        cells
    });
    page.table(Table::new(header, rows));
    let labels: Vec<String> = profiles.iter().map(|profile| profile.name.clone()).collect();
    let panels = [Metric::SUCCESS, Metric::AUC]
        .map(|metric| Panel::of(ShownMetric::new(metric), each(metric)));
    let figure = dots::draw("Results by profile", &labels, &panels, &dots::legend("baseline"));
    page.figure(Kind::Profiles, figure, "The leading result on each profile.");
}

pub(super) fn add_stability(page: &mut Page, results: &Results) -> Result<(), Error> {
    let leading: Vec<Key> = results.profiles[0].methods.iter().map(Key::leading).collect();
    let is_shown = |row: &&StabilityRow| {
        let like = |key: &Key| key.method == row.key.method && key.genes == row.key.genes;
        leading.iter().any(like) && matches!(row.key.rule, Rule::Single | Rule::Avg)
    };
    let shown: Vec<StabilityRow> = results.stability.iter().filter(is_shown).cloned().collect();
    if results.stability.is_empty() {
        return Ok(());
    }
    page.heading("Stability across the profiles");
    page.paragraph(
        "δa is near 1 when a method's success varies little from one repeat to the next. It says \
         nothing of accuracy, since always calling the largest class scores 1, so read it beside \
         the mean success. δr is below 0 for a method that does better than the reference, which is \
         taken with the same genes and rule where it has them.",
    );
    if !shown.is_empty() {
        let caption = "Each method's leading result, single and bagged where it has bags.";
        page.figure(Kind::Stability, stability_figure(&shown)?, caption);
    }

    let undefined = shown.iter().flat_map(|row| [row.delta_a.err(), row.delta_r.err()]).flatten();
    let reasons: BTreeSet<&str> = undefined.map(|why| why.reason()).collect();
    if !reasons.is_empty() {
        page.paragraph(format!("NA: {}.", Vec::from_iter(reasons).join("; ")));
    }
    let cells = |row: &StabilityRow| {
        vec![
            row.key.to_string(),
            or_na(row.delta_a.ok(), decimal),
            or_na(row.delta_r.ok(), decimal),
            or_na(row.mean_success.ok(), percent),
            row.reference.to_string(),
        ]
    };
    let header = ["Result", "δa", "δr", "Mean success", "Reference of δr"];
    let table = Table::excerpt(header, results.stability.iter().map(cells), "stability.tsv");
    page.table(table.folded("Every set of genes and every rule"));
    page.quotation(vec![STABILITY.into(), HAN_AND_LI.into()]);
    Ok(())
}

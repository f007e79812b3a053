//! The first sentences of the page, and its key figures.

use genebag_metrics::Metric;
use genebag_study::cohort_verdict;

use super::cohort::Cohort;
use crate::metric::ShownMetric;
use crate::page::Page;
use crate::verdict::{KEY_METRICS, distinction, mind_warnings, recalls, tile};
use crate::words::{class_sizes, count, percent};

pub(super) fn add(page: &mut Page, cohort: &Cohort<'_>) {
    if cohort.is_training_set() {
        page.lead(
            calls(cohort)
                + " It was trained on samples of this cohort, so this page gives no verdict on how \
                   well it classifies.",
        );
    } else if let Some(result) = result(cohort) {
        page.lead(format!("{} {}", question(cohort), calls(cohort)));
        page.lead(result);
    } else {
        page.lead(calls(cohort));
    }
    page.warnings("", cohort.notes.iter());
    if cohort.is_validation() {
        let rows = KEY_METRICS.into_iter().filter_map(|metric| cohort.measure(metric));
        page.tiles(
            rows.map(|row| tile(ShownMetric::named(&row.metric), row.value.ok(), row.interval)),
        );
    }
    page.paragraph(if cohort.measures.is_empty() {
        "No true classes were given, so this page cannot say how many calls are right. For that, \
         see the report of genebag evaluate on the training data."
    } else if cohort.is_training_set() {
        "The figures below show how closely the model fits samples that it has seen, and are no \
         estimate. For one, see the report of genebag evaluate on the training data."
    } else {
        "These figures are a fair estimate only if none of these samples, and no other sample of \
         the same patients, was used to train the model or to choose its settings."
    });
    page.remarks(cohort.notes.iter());
}

fn question(cohort: &Cohort<'_>) -> String {
    format!(
        "This validation asks whether a model that was trained on {} tells {} in new ones, of which \
         there are {}. {}",
        count(cohort.model.training_size(), "sample"),
        distinction(cohort.names),
        class_sizes(&cohort.class_sizes(), cohort.names),
        cohort.samples().count_in_words()
    )
}

fn calls(cohort: &Cohort<'_>) -> String {
    let mut sizes = vec![0; cohort.names.len()];
    cohort.predictions.calls().iter().for_each(|&call| sizes[call] += 1);
    match (cohort.ids, cohort.predictions.calls()) {
        ([id], &[call]) => format!("The model calls {id} {}.", cohort.names[call]),
        _ => format!("The model's calls are {}.", class_sizes(&sizes, cohort.names)),
    }
}

fn result(cohort: &Cohort<'_>) -> Option<String> {
    let success = cohort.measure(Metric::SUCCESS)?;
    let mut sentences = vec![format!(
        "On {} of known class, {} of the calls are right{}.",
        count(success.n, "sample"),
        percent(success.value.ok()?),
        ShownMetric::new(Metric::SUCCESS).interval_aside(Some(success.interval?))
    )];
    sentences.extend(recalls(cohort.names, &|metric| cohort.estimate(metric)));
    let verdict = cohort_verdict(&cohort.measures, &cohort.subgroups, cohort.names.len())?;
    sentences.push(verdict.to_string());
    sentences.extend(mind_warnings(cohort.notes.iter()).map(String::from));
    Some(sentences.join(" "))
}

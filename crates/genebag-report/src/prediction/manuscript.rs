//! The methods paragraph of an external validation.

use genebag_study::Decisions;

use super::cohort::Cohort;
use crate::page::Page;
use crate::words::{class_sizes, count};
use crate::{decisions, intervals, subgroups};

pub(super) fn add(page: &mut Page, cohort: &Cohort<'_>, curves: &Decisions) {
    let mut sentences = vec![format!(
        "We applied a saved model ({}) to {} of known class ({}), with genebag {}.",
        cohort.model.description(),
        count(cohort.labelled().count(), "sample"),
        class_sizes(&cohort.class_sizes(), cohort.names),
        env!("CARGO_PKG_VERSION")
    )];
    sentences.push(String::from(match cohort.model.adaptation() {
        Some(_) => "It had been adapted to the new laboratory's values, without their labels.",
        None => "Its genes, weights and threshold were not changed.",
    }));
    if cohort.notes.iter().any(|note| note.kind() == "adapted-batches") {
        sentences
            .push("A batch that training had not seen was standardised by its own values.".into());
    }
    let is_grouped = cohort.truth.groups.iter().any(Option::is_some);
    sentences.push(intervals::methods(true, is_grouped));
    sentences.extend(subgroups::methods(&cohort.subgroups));
    sentences.extend(decisions::methods(curves, &|metric| cohort.estimate(metric)));
    page.heading("Methods, for a manuscript");
    page.quotation(vec![sentences.join(" ")]);
}

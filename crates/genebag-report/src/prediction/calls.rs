//! Each sample's call.

use super::class_probabilities;
use super::cohort::Cohort;
use crate::decisions::stated_percent;
use crate::figures::scores::{self, Grouping, Sample};
use crate::files::Kind;
use crate::page::{Page, Table};
use crate::words::{or_na, percent, score, whole_percent};

pub(super) fn add(page: &mut Page, cohort: &Cohort<'_>) {
    let predictions = cohort.predictions;
    let samples: Vec<Sample<'_>> = (0..cohort.ids.len()).map(|at| sample(cohort, at)).collect();
    page.heading("Each sample");
    let caption = "Each sample's score, grouped by its call.";
    page.figure(Kind::Scores, scores::draw(&samples, cohort.names, Grouping::Call), caption);

    let class = if let [_, positive] = cohort.names { positive } else { "the call" };
    let assumed = match predictions.decision().prevalence {
        Some(share) => format!("{} of the samples are {class}", stated_percent(share)),
        None if cohort.names.len() == 2 && cohort.model.calibrated_prevalence() == 0.5 => {
            "the classes are equally common".into()
        }
        None => "the classes are as common as in the training data".into(),
    };
    page.paragraph(format!(
        "Agreement is the share of the ensemble's members that vote for the call; without bags \
         it is always 100%. The probability is that of {class}, if {assumed}."
    ));
    let is_labelled = cohort.labelled().next().is_some();
    let has_minimum = predictions.is_confident(0).is_some();
    let cells = |(at, sample): (usize, &Sample<'_>)| {
        let mut cells = vec![
            sample.id.into(),
            cohort.names[sample.class].clone(),
            score(sample.score),
            or_na(predictions.agreements().map(|all| all[at]), whole_percent),
            or_na(predictions.probabilities().map(|all| all[at]), percent),
        ];
        cells.extend(predictions.is_confident(at).map(|it| if it { "yes" } else { "no" }.into()));
        let truth = cohort.truth.classes[at].map_or("not given", |class| &cohort.names[class]);
        let remark = if sample.wrong { " (wrong call)" } else { "" };
        cells.extend(is_labelled.then(|| format!("{truth}{remark}")));
        cells
    };
    let mut header = vec!["Sample", "Call", "Score", "Agreement", "Probability"];
    header.extend(has_minimum.then_some("Confident"));
    header.extend(is_labelled.then_some("True class"));
    page.table(Table::excerpt(header, samples.iter().enumerate().map(cells), "predictions.tsv"));
    class_probabilities::add(page, cohort.ids, cohort.names, predictions);
}

fn sample<'a>(cohort: &Cohort<'a>, at: usize) -> Sample<'a> {
    let call = cohort.predictions.calls()[at];
    Sample {
        id: &cohort.ids[at],
        class: call,
        score: cohort.predictions.score(at),
        range: None,
        wrong: cohort.truth.classes[at].is_some_and(|class| class != call),
    }
}

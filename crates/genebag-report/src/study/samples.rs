//! The sections on the samples: where they lie, how they were called, and how they scored.

use genebag_metrics::Metric;
use genebag_study::{ProfileResults, Trial};

use super::lookup::leading;
use crate::figures::scores::{Grouping, Sample};
use crate::figures::{calibration, confusion, pca, roc, scores};
use crate::files::Kind;
use crate::page::{Page, Table};
use crate::words::{count, integer, score};

const MOST_NAMED: usize = 20;

pub(super) fn add_overview(page: &mut Page, profile: &ProfileResults) {
    let Some(overview) = &profile.overview else { return };
    let ids = &profile.sample_ids;
    page.heading("The samples");
    page.paragraph(
        "The two directions in which the samples differ most, found without their labels. Look for \
         outliers and for clusters that follow a batch. Classes that overlap here may still differ \
         in a few genes.",
    );
    let classes: Vec<_> = profile.labels.classes().iter().copied().map(Some).collect();
    let figure = pca::draw(overview, ids, "Class", &profile.class_names, &classes);
    page.figure(Kind::Pca, figure, "Principal components, by class.");
    if let Some(batch) = &profile.batch {
        // Shorter names first, so that batch 10 follows batch 9.
        let order = |a: &String, b: &String| (a.len(), a).cmp(&(b.len(), b));
        let mut names: Vec<String> = batch.values.iter().flatten().cloned().collect();
        names.sort_by(order);
        names.dedup();
        let level = |value| names.binary_search_by(|name| order(name, value)).ok();
        let levels: Vec<_> = batch.values.iter().map(|it| it.as_ref().and_then(level)).collect();
        let figure = pca::draw(overview, ids, &batch.column, &names, &levels);
        page.figure(Kind::PcaByBatch, figure, format!("The same, by {}.", batch.column));
    }
}

pub(super) fn add_calls(page: &mut Page, profile: &ProfileResults) {
    let (headline, names) = (&profile.headline, &profile.class_names);
    page.heading("Calls and probabilities");
    if headline.calibration.is_empty() {
        page.paragraph(if headline.calibrates {
            "There are no probabilities, since a class is too small for the inner cross-validation \
             that calibrates them."
        } else {
            "There are no probabilities. At a fixed number of genes, --probabilities adds them and \
             their calibration plot, which takes longer and changes no call."
        });
    }
    if let Some(figure) = roc::draw(&headline.roc, names, leading(profile, Metric::AUC)) {
        let each = if names.len() > 2 { " of each class against the rest" } else { "" };
        let caption = format!(
            "ROC curve{each}, from the test samples of {}. The nearer to the top left corner, the better.",
            count(profile.split_count, "split")
        );
        page.figure(Kind::Roc, figure, caption);
    }
    if let Some(figure) =
        calibration::draw(&headline.calibration, names, leading(profile, Metric::BRIER))
    {
        page.figure(Kind::Calibration, figure, calibration::CAPTION);
    }
    let repeated = headline.trials.iter().any(|trials| trials.len() > 1);
    let caption = format!(
        "Confusion matrix of {}, with each row's shares.{}",
        count(headline.confusion.total(), "call"),
        if repeated { " A sample counts each time that it was tested." } else { "" }
    );
    page.figure(Kind::Confusion, confusion::draw(&headline.confusion, names), caption);
}

/// One sample over all its tests.
struct Record<'a> {
    sample: Sample<'a>,
    tests: usize,
    errors: usize,
    usual_error: Option<usize>,
}

impl<'a> Record<'a> {
    /// `None` for a sample that was never tested.
    fn new(id: &'a str, class: usize, trials: &[Trial], class_count: usize) -> Option<Self> {
        let scores = || trials.iter().map(|trial| trial.score);
        let range = (scores().reduce(f64::min)?, scores().reduce(f64::max)?);
        let mut wrong_calls = vec![0; class_count];
        trials.iter().filter(|it| it.call != class).for_each(|it| wrong_calls[it.call] += 1);
        let (tests, errors) = (trials.len(), wrong_calls.iter().sum::<usize>());
        let sample = Sample {
            id,
            class,
            score: scores().sum::<f64>() / tests as f64,
            range: (tests > 1).then_some(range),
            wrong: 2 * errors >= tests,
        };
        let usual_error = (0..class_count).max_by_key(|&call| wrong_calls[call]);
        Some(Self { sample, tests, errors, usual_error: usual_error.filter(|_| errors > 0) })
    }

    /// How far its mean score lies on the right side of 0.
    fn margin(&self, class_count: usize) -> f64 {
        if class_count == 2 && self.sample.class == 0 {
            -self.sample.score
        } else {
            self.sample.score
        }
    }

    fn cells(&self, names: &[String]) -> Vec<String> {
        vec![
            self.sample.id.into(),
            names[self.sample.class].clone(),
            self.usual_error.map_or(String::new(), |call| names[call].clone()),
            format!("{} of {}", self.errors, self.tests),
            score(self.sample.score),
        ]
    }
}

pub(super) fn add_scores(page: &mut Page, profile: &ProfileResults) {
    const HEADER: [&str; 5] = ["Sample", "Class", "Mistaken for", "Wrong calls", "Mean score"];
    let names = &profile.class_names;
    let samples = profile.sample_ids.iter().zip(profile.labels.classes());
    let mut records: Vec<Record<'_>> = samples
        .zip(&profile.headline.trials)
        .filter_map(|((id, &class), trials)| Record::new(id, class, trials, names.len()))
        .collect();
    records.sort_by(|a, b| {
        let by_errors = (b.errors * a.tests).cmp(&(a.errors * b.tests));
        by_errors.then(a.margin(names.len()).total_cmp(&b.margin(names.len())))
    });
    let repeated = records.iter().any(|record| record.tests > 1);

    page.heading("Each sample");
    let drawn: Vec<Sample<'_>> = records.iter().map(|record| record.sample).collect();
    let caption = if repeated {
        "Each sample's mean score as a test sample, with a line from its lowest to its highest."
    } else {
        "Each test sample's score."
    };
    page.figure(Kind::Scores, scores::draw(&drawn, names, Grouping::Truth), caption);

    let wrong = records.iter().filter(|record| record.sample.wrong).count();
    page.paragraph(misclassified(wrong, records.len(), repeated));
    let rows = || records.iter().map(|record| record.cells(names));
    page.table(Table::new(HEADER, rows().take(wrong.min(MOST_NAMED))));
    let all = Table::excerpt(HEADER, rows(), "predictions.tsv");
    page.table(all.folded("All tested samples, the worst first"));
}

fn misclassified(wrong: usize, tested: usize, repeated: bool) -> String {
    let often = if repeated { " in half of the tests or more" } else { "" };
    if wrong == 0 {
        return format!("No sample was misclassified{often}.");
    }
    let verb = if wrong == 1 { "was" } else { "were" };
    let shown =
        if wrong > MOST_NAMED { format!(" The worst {MOST_NAMED} follow.") } else { String::new() };
    format!(
        "Of {}, {} {verb} misclassified{often}. Check the label and the quality of such a sample, \
         but do not drop it for this reason alone: that would inflate the estimate.{shown}",
        count(tested, "tested sample"),
        integer(wrong)
    )
}

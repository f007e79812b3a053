//! The page of a model's calls for a new cohort.

mod class_probabilities;

use genebag_core::Note;
use genebag_metrics::{CalibrationBin, Confusion, Metric, roc_curve};
use genebag_pipeline::{Model, Predictions};
use genebag_study::{
    CohortMeasure, Subgroup, TRAINING_SET_WARNING, Truth, cohort_calibration, cohort_decisions, cohort_measures,
    cohort_subgroups, cohort_verdict,
};

use crate::decisions::{self, stated_percent};
use crate::figures::scores::{Grouping, Sample};
use crate::figures::{calibration, confusion, roc, scores};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};
use crate::verdict::{KEY_METRICS, tile};
use crate::words::{class_sizes, count, or_na, percent, score, whole_percent};
use crate::{Error, File, subgroups};

/// report.html and then its figures, for a model's predictions.
///
/// With `truth` it also judges the calls, unless a note says that the model was trained on these
/// samples. The page shows every one of the `notes`.
///
/// # Errors
/// [`Error::Mismatch`] if the ids, the classes or the model do not belong to the predictions, and
/// [`Error::Empty`] if there are no samples.
pub fn prediction_files(
    model: &Model,
    sample_ids: &[String],
    predictions: &Predictions,
    truth: Option<&Truth>,
    notes: &[Note],
) -> Result<Vec<File>, Error> {
    let unknown = Truth::new(vec![None; sample_ids.len()]);
    let (names, truth) = (model.class_names(), truth.unwrap_or(&unknown));
    let cohort = Cohort { ids: sample_ids, names, predictions, truth: &truth.classes };
    cohort.check()?;
    let measures = cohort_measures(predictions, truth, names);
    let subgroups = cohort_subgroups(predictions, truth, names);

    let title = format!("Calls for {}", count(sample_ids.len(), "sample"));
    let mut page = Page::new(title, format!("Model: {}.", model.description()));
    let is_training_set = notes.iter().any(|note| note.kind() == TRAINING_SET_WARNING);
    page.lead(if is_training_set {
        cohort.calls()
            + " It was trained on samples of this cohort, so this page gives no verdict on how \
               well it classifies."
    } else {
        cohort.calls() + &cohort.verdict(&measures, &subgroups).unwrap_or_default()
    });
    page.warnings("", notes.iter());
    if !measures.is_empty() && !is_training_set {
        let rows = KEY_METRICS.into_iter().filter_map(|metric| find(&measures, metric));
        page.tiles(
            rows.map(|row| tile(ShownMetric::named(&row.metric), row.value.ok(), row.interval)),
        );
    }
    page.paragraph(if measures.is_empty() {
        "No true classes were given, so this page cannot say how many calls are right. For that, \
         see the report of genebag evaluate on the training data."
    } else if is_training_set {
        "The figures below show how closely the model fits samples that it has seen, and are no \
         estimate. For one, see the report of genebag evaluate on the training data."
    } else {
        "These figures are a fair estimate only if none of these samples, and no other sample of \
         the same patients, was used to train the model or to choose its settings."
    });
    page.remarks(notes.iter());
    if !measures.is_empty() {
        cohort.add_accuracy(&mut page, &measures, &cohort_calibration(predictions, truth));
    }
    subgroups::add(&mut page, &subgroups, |metric| find(&measures, metric)?.value.ok());
    if !is_training_set {
        let estimate =
            |metric| find(&measures, metric).and_then(|it| Some((it.value.ok()?, it.interval)));
        decisions::add(&mut page, &cohort_decisions(predictions, truth), names, &estimate);
    }
    cohort.add_calls(&mut page, model);
    page.into_files()
}

fn find(measures: &[CohortMeasure], metric: Metric) -> Option<&CohortMeasure> {
    measures.iter().find(|row| row.metric == metric.name)
}

struct Cohort<'a> {
    ids: &'a [String],
    names: &'a [String],
    predictions: &'a Predictions,
    truth: &'a [Option<usize>],
}

impl Cohort<'_> {
    fn check(&self) -> Result<(), Error> {
        let (samples, classes) = (self.predictions.calls().len(), self.names.len());
        if self.ids.len() != samples {
            Err(Error::Mismatch("sample ids"))
        } else if self.predictions.scores().columns().max(2) != classes {
            Err(Error::Mismatch("model's classes"))
        } else if self.truth.len() != samples || self.labelled().any(|(_, class)| class >= classes)
        {
            Err(Error::Mismatch("true classes"))
        } else if samples == 0 {
            Err(Error::Empty("samples"))
        } else {
            Ok(())
        }
    }

    /// The samples whose class is known, with that class.
    fn labelled(&self) -> impl Iterator<Item = (usize, usize)> {
        self.truth.iter().enumerate().filter_map(|(sample, &class)| Some((sample, class?)))
    }

    fn calls(&self) -> String {
        let mut sizes = vec![0; self.names.len()];
        self.predictions.calls().iter().for_each(|&call| sizes[call] += 1);
        match (self.ids, self.predictions.calls()) {
            ([id], &[call]) => format!("The model calls {id} {}.", self.names[call]),
            _ => format!("The model's calls are {}.", class_sizes(&sizes, self.names)),
        }
    }

    fn verdict(&self, measures: &[CohortMeasure], subgroups: &[Subgroup]) -> Option<String> {
        let success = find(measures, Metric::SUCCESS)?;
        Some(format!(
            " On {} of known class, {} of the calls are right (95% interval {}). {}",
            count(success.n, "sample"),
            percent(success.value.ok()?),
            ShownMetric::new(Metric::SUCCESS).show_interval(success.interval?),
            cohort_verdict(measures, subgroups, self.names.len())?
        ))
    }

    fn add_accuracy(&self, page: &mut Page, measures: &[CohortMeasure], bins: &[CalibrationBin]) {
        let cells = |row: &CohortMeasure| {
            let metric = ShownMetric::named(&row.metric);
            metric.cells(row.value, row.interval, self.names)
        };
        page.heading("Against the known classes");
        page.table(Table::new(ShownMetric::HEADER, measures.iter().map(cells)));

        let scores = self.predictions.scores();
        let curve = |column: usize| {
            let positive = if scores.columns() == 1 { 1 } else { column };
            let pair = |(sample, class)| (scores[(sample, column)], class == positive);
            let (scores, positive): (Vec<f64>, Vec<bool>) = self.labelled().map(pair).unzip();
            roc_curve(&scores, &positive)
        };
        let curves: Vec<_> = (0..scores.columns()).map(curve).collect();
        let auc = find(measures, Metric::AUC).and_then(|row| row.value.ok());
        if let Some(figure) = roc::draw(&curves, self.names, auc) {
            let caption = "ROC curve. The nearer to the top left corner, the better.";
            page.figure(Kind::Roc, figure, caption);
        }
        let brier = find(measures, Metric::BRIER).and_then(|row| row.value.ok());
        if let Some(figure) = calibration::draw(bins, self.names, brier) {
            page.figure(Kind::Calibration, figure, calibration::CAPTION);
        }
        let mut counts = Confusion::new(self.names.len());
        let calls = self.predictions.calls();
        self.labelled().for_each(|(sample, class)| counts.add(class, calls[sample]));
        let caption = "Confusion matrix, with each row's shares.";
        page.figure(Kind::Confusion, confusion::draw(&counts, self.names), caption);
    }

    fn add_calls(&self, page: &mut Page, model: &Model) {
        let predictions = self.predictions;
        let samples: Vec<Sample<'_>> = (0..self.ids.len()).map(|at| self.sample(at)).collect();
        page.heading("Each sample");
        let caption = "Each sample's score, grouped by its call.";
        page.figure(Kind::Scores, scores::draw(&samples, self.names, Grouping::Call), caption);

        let class = if let [_, positive] = self.names { positive } else { "the call" };
        let assumed = match predictions.decision().prevalence {
            Some(share) => format!("{} of the samples are {class}", stated_percent(share)),
            None if model.adaptation().is_some() && self.names.len() == 2 => {
                "the classes are equally common".into()
            }
            None => "the classes are as common as in the training data".into(),
        };
        page.paragraph(format!(
            "Agreement is the share of the ensemble's members that vote for the call; without bags \
             it is always 100%. The probability is that of {class}, if {assumed}."
        ));
        let is_labelled = self.labelled().next().is_some();
        let has_minimum = predictions.is_confident(0).is_some();
        let cells = |(at, sample): (usize, &Sample<'_>)| {
            let mut cells = vec![
                sample.id.into(),
                self.names[sample.class].clone(),
                score(sample.score),
                or_na(predictions.agreements().map(|all| all[at]), whole_percent),
                or_na(predictions.probabilities().map(|all| all[at]), percent),
            ];
            cells.extend(
                predictions.is_confident(at).map(|it| if it { "yes" } else { "no" }.into()),
            );
            let truth = self.truth[at].map_or("not given", |class| &self.names[class]);
            let remark = if sample.wrong { " (wrong call)" } else { "" };
            cells.extend(is_labelled.then(|| format!("{truth}{remark}")));
            cells
        };
        let mut header = vec!["Sample", "Call", "Score", "Agreement", "Probability"];
        header.extend(has_minimum.then_some("Confident"));
        header.extend(is_labelled.then_some("True class"));
        page.table(Table::excerpt(
            header,
            samples.iter().enumerate().map(cells),
            "predictions.tsv",
        ));
        class_probabilities::add(page, self.ids, self.names, predictions);
    }

    fn sample(&self, at: usize) -> Sample<'_> {
        let call = self.predictions.calls()[at];
        Sample {
            id: &self.ids[at],
            class: call,
            score: self.predictions.score(at),
            range: None,
            wrong: self.truth[at].is_some_and(|class| class != call),
        }
    }
}

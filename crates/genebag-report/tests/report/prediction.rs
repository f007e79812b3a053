use genebag_core::Note;
use genebag_report::{Error, prediction_file_names, prediction_files};
use genebag_study::Truth;

use crate::cohort::Cohort;
use crate::reading::{assert_says, file, names, prose, texts};

#[test]
fn without_labels_the_page_gives_calls_and_claims_no_accuracy() {
    let (model, cohort) = (Cohort::clear().model(), Cohort::new(5, &["normal", "tumor"], 8.0));
    let (predictions, _) = cohort.predicted_by(&model);
    let notes = [Note::warning("a shifted cohort"), Note::info("by the way")];
    let files = prediction_files(&model, &cohort.ids, &predictions, None, &notes).unwrap();
    assert_eq!(names(&files), ["report.html", "scores.svg"]);
    let page = prose(&files);
    assert_says(&page, &["3 normal and 2 tumor", "Warning:|a shifted cohort", "Note: by the way"]);
    assert_says(&page, &[&format!("|s01|tumor|{:.3}|100%|", predictions.score(1)), "cannot say"]);
}

#[test]
fn with_some_labels_the_calls_are_judged_on_those() {
    let cohort = Cohort::clear();
    let model = cohort.model();
    let (predictions, notes) = cohort.predicted_by(&model);
    let mut truth = cohort.truth();
    truth.classes[10..].fill(None);
    truth.classes[1] = Some(0);
    let files = prediction_files(&model, &cohort.ids, &predictions, Some(&truth), &notes).unwrap();
    let mut announced = prediction_file_names();
    announced.retain(|name| !names(&files).contains(&name.as_str()));
    assert_eq!(announced, ["confidence.svg", "subgroups.svg"]);
    let phrases = ["On 10 samples of known class, 90.0%", "Baseline|60.0%", "normal (wrong call)"];
    assert_says(&prose(&files), &phrases);
    let cells = texts(file(&files, "confusion.svg"));
    assert_eq!(cells[..8], ["5", "83.3%", "1", "16.7%", "0", "0.0%", "4", "100.0%"]);
}

#[test]
fn one_sample_of_three_classes_has_a_page() {
    let classes = ["x", "y", "z"];
    let (model, one) = (Cohort::new(18, &classes, 8.0).model(), Cohort::new(1, &classes, 8.0));
    let (predictions, notes) = one.predicted_by(&model);
    let files =
        prediction_files(&model, &one.ids, &predictions, Some(&one.truth()), &notes).unwrap();
    assert_says(&prose(&files), &["The model calls s00 x.", "AUC|NA|"]);
    assert!(!names(&files).contains(&"roc.svg"));
}

#[test]
fn inputs_that_do_not_belong_together_are_errors() {
    let cohort = Cohort::clear();
    let (model, other) = (cohort.model(), Cohort::new(18, &["x", "y", "z"], 8.0).model());
    let (predictions, _) = cohort.predicted_by(&model);
    let error = |model, ids, truth| prediction_files(model, ids, &predictions, truth, &[]).err();
    assert_eq!(error(&model, &cohort.ids[1..], None), Some(Error::Mismatch("sample ids")));
    assert_eq!(error(&other, &cohort.ids, None), Some(Error::Mismatch("model's classes")));
    let truths = [vec![Some(0)], vec![Some(2); 20]].map(Truth::new);
    for truth in &truths {
        assert_eq!(error(&model, &cohort.ids, Some(truth)), Some(Error::Mismatch("true classes")));
    }
}

#[test]
fn beyond_two_classes_the_page_gives_each_one_s_probability_or_the_three_highest() {
    let letters = ["a", "b", "c", "d", "e", "f", "g", "h", "<i>"];
    for classes in [&letters[6..], &letters[..]] {
        let cohort = Cohort::new(6 * classes.len(), classes, 8.0);
        let model = cohort.model();
        let (predictions, _) = cohort.predicted_by(&model);
        let files = prediction_files(&model, &cohort.ids, &predictions, None, &[]).unwrap();
        let (names, first) =
            (model.class_names(), predictions.class_probabilities().unwrap().row(0));
        let shown = |class: usize| format!("{:.1}%", 100.0 * first[class]);
        let call = predictions.calls()[0];
        let row = match classes.len() {
            3 => format!("|s00|{}|{}|{}|", shown(0), shown(1), shown(2)),
            _ => format!("|s00|{} ({})|", names[call], shown(call)),
        };
        assert_says(&prose(&files), &[&row]);
        assert!(!file(&files, "report.html").contains("<i>"));
    }
}

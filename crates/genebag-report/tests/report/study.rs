use genebag_core::{Note, Undefined};
use genebag_report::{
    Error, Section, curves_figure, study_file_names, study_files, study_files_with,
};
use genebag_study::{Results, Study};

use crate::cohort::{Cohort, add_method, study};
use crate::reading::{assert_says, file, names, prose, texts};

fn page(results: &Results) -> String {
    prose(&study_files(results).unwrap())
}

fn with_everything(study: &mut Study) {
    add_method(study, "dlda");
    (study.learning_curve, study.min_probability) = (true, Some(0.5));
    for profile in &mut study.profiles {
        profile.set([("covariates", "site")]).unwrap();
    }
}

#[test]
fn the_answer_and_every_warning_come_first() {
    let mut results = Cohort::clear().study(|study| study.permutations = 19);
    results.profiles[0].notes.push(Note::warning("known before"));
    results.profiles[0].findings.push(Note::warning("found after"));
    let page = page(&results);
    let (top, _) = page.split_once("All measures").unwrap();
    // Wilson's lower bound for no errors among 2/3 of 20 samples is 13.33 / (13.33 + 1.96²).
    let answer = "100.0% of the calls were right (95% interval 77.6% to 100.0%)";
    assert_says(top, &[answer, "one class gets 50.0%", "the classifier beats", "p = 0.050"]);
    assert_says(top, &["Warning:|known before", "Warning:|found after"]);
    assert_says(
        &page,
        &["no fair estimate", "not a minimal signature", "No sample was misclassified"],
    );
}

#[test]
fn noise_is_not_sold_as_a_result() {
    let page = page(&Cohort::new(20, &["a", "b"], 0.0).study(|_| {}));
    assert_says(&page, &["do not show that the classifier beats", "No permutation test was run"]);
}

#[test]
fn six_samples_get_no_verdict() {
    let page = page(&Cohort::new(6, &["a", "b"], 8.0).study(|_| {}));
    assert_says(&page, &["only 3 samples in the smallest class", "pilot"]);
    assert!(!page.contains("beats"));
}

#[test]
fn the_methods_say_which_samples_and_genes_were_left_out() {
    let page = page(&Cohort::clear().study(|study| {
        study.profiles[0].filters = vec!["site=site0".into(), "site=site1".into()];
        study.profiles[0].exclude = vec!["g1?".into()];
    }));
    assert_says(&page, &["chosen by site=site0 or site=site1.", "genes that match g1?."]);
}

#[test]
fn a_mislabelled_sample_is_named() {
    let mut cohort = Cohort::clear();
    cohort.classes[7] = 0;
    let page = page(&cohort.study(|study| study.methods[0].genes = Some("2".into())));
    let (named, _) = page.split_once("All tested samples").unwrap();
    assert_says(named, &["Of 20 tested samples, 1 was misclassified", "|s07|normal|tumor|2 of 2|"]);
}

#[test]
fn a_full_study_has_every_figure_and_the_same_bytes_each_time() {
    let run = || study_files(&Cohort::clear().study(with_everything)).unwrap();
    let files = run();
    let (mut written, mut announced) = (names(&files), study_file_names(&["cohort"]));
    written.sort_unstable();
    announced.sort_unstable();
    assert_eq!(written, announced);
    for figure in &files[1..] {
        assert!(file(&files, "report.html").contains(&figure.text), "{}", figure.name);
        assert!(!figure.text.contains(" id="), "{}", figure.name);
    }
    assert_eq!(files, run());
}

#[test]
fn one_split_one_gene_set_and_no_bags_leave_out_what_does_not_apply() {
    let results = Cohort::new(6, &["a", "b"], 8.0).study(|study| {
        study.cv = Some("holdout:0.5x1".into());
        study.profiles[0].batch = None;
        study.methods[0].bags = 0;
        study.methods[0].genes = Some("all".into());
    });
    let files = study_files(&results).unwrap();
    assert_eq!(names(&files), ["report.html", "pca.svg", "roc.svg", "confusion.svg", "scores.svg"]);
    assert!(!prose(&files).contains("ensemble was fitted"));
    assert_says(
        &prose(&files),
        &["all genes, without further selection", "Each test sample's score"],
    );
}

#[test]
fn leave_one_out_says_that_it_pools_scores() {
    let page = page(&Cohort::clear().study(|study| study.cv = Some("loo".into())));
    assert_says(&page, &["0.5 is chance (scores are pooled"]);
    assert!(!page.contains("no sd"));
}

#[test]
fn more_classes_get_a_rate_and_a_curve_each() {
    let files = study_files(&Cohort::new(18, &["x", "y", "z"], 8.0).study(|_| {})).unwrap();
    let page = prose(&files);
    assert_says(&page, &["one class gets 33.3%", "Sensitivity for z|", "against the rest"]);
    assert!(!page.contains("positive class"));
    assert_says(&texts(file(&files, "roc.svg")).join("|"), &["|x|y|z|chance|Mean AUC"]);
}

#[test]
fn undefined_values_are_na_with_their_reason() {
    let mut results = Cohort::clear().study(|study| add_method(study, "lda"));
    let (profile, why) = (&mut results.profiles[0], Undefined::because("of the test"));
    for row in &mut profile.summary {
        (row.mean, row.sd, row.interval) = (Err(why), Err(why), None);
    }
    profile.comparisons.iter_mut().for_each(|row| row.difference = Err(why));
    let page = page(&results);
    assert_says(
        &page,
        &["There is no estimate of success: of the test", "AUC|NA|Undefined: of the"],
    );
    assert!(!page.contains("NaN"));
}

#[test]
fn the_methods_paragraph_has_the_exact_settings() {
    let results = Cohort::clear().study(|study| {
        study.seed = 77;
        study.profiles[0].prep = "clip=-5:20,gene-z".into();
        study.profiles[0].group = Some("site".into());
        study.methods[0].genes = Some("2,4,tuned".into());
        study.methods[0].filter = Some("welch".into());
        add_method(study, "dlda");
        study.methods[0].c = 0.25;
        study.methods[0].balanced_bootstrap = true;
    });
    let page = page(&results);
    let (_, methods) = page.split_once("Methods, for a manuscript").unwrap();
    let phrases = [
        "20 samples (10 normal and 10 tumor) by the expression of 12 genes",
        "clipped to the range from -5 to 20 and standardised per gene",
        "linear kernel, C = 0.25",
        "Welch's t statistic, and sets of 2 and 4 genes",
        "For svm, an ensemble was fitted on 5 class-balanced bootstrap samples",
        "For dlda, an ensemble was fitted on 5 bootstrap samples",
        "3-fold cross-validation, repeated 2 times",
        "the same site (3 groups)",
        "Nadeau and Bengio",
        "seed 77",
        "Valentini G",
    ];
    assert_says(methods, &phrases);
    assert_eq!(methods.matches("Welch").count(), 1);
}

#[test]
fn several_profiles_start_with_all_answers_and_warnings() {
    let noise = Cohort { name: "noise".into(), ..Cohort::new(20, &["a", "b"], 0.0) };
    let mut results = study(&[Cohort::clear(), noise], with_everything);
    results.profiles[1].findings.push(Note::warning("take care"));
    let files = study_files(&results).unwrap();
    let page = prose(&files);
    let (top, _) = page.split_once("Stability across").unwrap();
    assert_says(
        top,
        &["In 1 of the 2 profiles", "Warning:|noise: take care", "cohort|20|12|100.0%"],
    );
    let (mut written, mut announced) = (names(&files), study_file_names(&["cohort", "noise"]));
    written.sort_unstable();
    announced.sort_unstable();
    assert_eq!(written, announced);

    results.profiles.clear();
    assert_eq!(study_files(&results), Err(Error::Empty("profiles")));
}

#[test]
fn sections_follow_the_answer() {
    let results = Cohort::clear().study(|_| {});
    let figure = curves_figure(&results.profiles[0], &["mcc"]).unwrap();
    let mut section = Section::new("Claims <1>", "First.\n\nSecond & last.");
    section.table = vec![vec!["claim".into(), "verdict".into()], vec!["a < b".into()]];
    section.figure = Some(figure.clone());
    let files = study_files_with(&results, &[section]).unwrap();
    assert!(file(&files, "report.html").contains(&figure));
    let page = prose(&files);
    let (_, after_answer) = page.split_once("of the calls were right").unwrap();
    let (between, _) = after_answer.split_once("All measures").unwrap();
    assert_says(between, &["|Claims <1>|First.|Second & last.|", "|claim|verdict|a < b|"]);
}

#[test]
fn thousands_of_samples_give_a_page_of_bounded_size() {
    let mut cohort = Cohort::new(10_000, &["a", "b"], 0.5);
    cohort.values.row_mut(4321).fill(30.0);
    let results = cohort.study(|study| {
        study.methods[0].method = "dlda".into();
        study.methods[0].bags = 0;
        study.methods[0].genes = Some("4".into());
    });
    let files = study_files(&results).unwrap();
    assert!(file(&files, "report.html").len() < 1_000_000);
    let cuts = ["2,000 of 10,000 samples", "1,000 of 10,000 samples", "first 1,000 of 10,000 rows"];
    assert_says(&prose(&files), &cuts);
    assert!(file(&files, "pca.svg").contains("<title>s4321<"), "the outlier is not drawn");
}

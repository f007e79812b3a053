//! An edit to a saved study takes effect, or a warning says what overrides it.

use super::runs::{edit, released_shards};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox};

const TWO_PROFILES: &str = r#"(profiles: [(name: "a", matrix: "m.tsv", samples: "s.tsv"),
    (name: "b", matrix: "m.tsv", samples: "s.tsv")], methods: [(genes: "all", bags: 0)], cv: "kfold:3x1")"#;

/// Evaluates a cohort with further columns of two and of three classes.
fn saved(options: &str) -> Sandbox {
    let sandbox = Cohort::easy()
        .with_column("outcome", |index| ["x", "y"][index % 2].into())
        .with_column("subtype", |index| ["x", "y", "z"][index % 3].into())
        .save();
    sandbox.run(&format!("evaluate {DATA} --bags 0 {options} --out first"));
    sandbox
}

fn run_edited(sandbox: &Sandbox, old: &str, new: &str) -> Outcome {
    edit(sandbox, "first/study.ron", old, new);
    sandbox.run("run first/study.ron --out second")
}

#[track_caller]
fn assert_nothing_overridden(outcome: &Outcome) {
    assert!(!outcome.stderr.contains("overrides"), "{}", outcome.stderr);
}

#[test]
fn another_method_runs_under_its_own_name() {
    let sandbox = Sandbox::with_case("edited-study");
    sandbox.run("evaluate m.tsv --samples s.tsv --genes all --cv kfold:3x1 --out first");
    assert_nothing_overridden(&run_edited(&sandbox, "method: \"svm\"", "method: \"dlda\""));
    assert!(sandbox.table("second/summary.tsv").texts("method").iter().all(|it| *it == "dlda"));
}

#[test]
fn the_study_s_scheme_reaches_the_profiles_that_had_none() {
    for (given, saved) in [("\"kfold:3x1\"", "\"kfold:3x1\""), ("None", "None")] {
        let sandbox = Sandbox::with_case("edited-study");
        sandbox.write("two.ron", TWO_PROFILES.replace("\"kfold:3x1\"", given));
        sandbox.run("run two.ron --out first");
        let outcome = run_edited(&sandbox, &format!("\n    cv: {saved}"), "\n    cv: \"loo\"");
        assert_nothing_overridden(&outcome);
        let tested = sandbox.table("second/splits.tsv").only("split=1 role=test");
        assert_eq!(tested.texts("profile"), ["a", "b"]);
    }
}

#[test]
fn the_reference_follows_the_methods() {
    let sandbox = Sandbox::with_case("edited-study");
    sandbox.write("two.ron", TWO_PROFILES);
    sandbox.run("run two.ron --out first");
    run_edited(&sandbox, "methods: [", "methods: [(method: \"dlda\", genes: \"all\", bags: 0),");
    assert_eq!(
        sandbox.table("second/stability.tsv").texts("reference"),
        ["dlda, all genes, single"; 2]
    );
}

#[test]
fn what_one_method_or_matrix_could_not_use_is_kept_for_the_next() {
    let sandbox = saved("--method dlda --c tuned --genes 500 --cv kfold:2x1");
    let study = sandbox.read("first/study.ron");
    assert!(study.contains("tune_c: true") && study.contains("genes: \"500\""), "{study}");
}

#[test]
fn a_study_with_every_field_filled_in_gets_warnings() {
    let sandbox = released_shards();
    assert_nothing_overridden(&sandbox.run("run study.ron --out out"));
    edit(&sandbox, "study.ron", "name: None", "name: \"svm\"");
    edit(&sandbox, "study.ron", "method: \"svm\"", "method: \"dlda\"");
    edit(&sandbox, "study.ron", "\n    cv: \"kfold:2x2\"", "\n    cv: \"loo\"");
    let outcome = sandbox.run("run study.ron --out out");
    outcome.assert_says("warning:", &["dlda", "called svm", "`name`"]);
    outcome.assert_says("warning:", &["subtypes", "own `cv`", "bootstrap:3", "loo"]);
}

#[test]
fn another_matrix_is_warned_of_the_old_name_prep_and_genes() {
    let sandbox = saved("--cv kfold:2x1");
    let raw = Cohort::noise(&[20, 20], 200, 2).map_values(|value| (value + 2.0).exp2());
    sandbox.write("raw.tsv", raw.matrix());
    let outcome = run_edited(&sandbox, "matrix.tsv", "raw.tsv");
    outcome.assert_says("warning:", &["`name: \"matrix\"`", "overrides", "\"raw\""]);
    outcome.assert_says("warning:", &["`prep: ", "overrides", "log2"]);
    outcome.assert_says("warning:", &["`genes: ", "overrides", "128"]);
    assert!(sandbox.read("second/report.html").contains("overrides"));

    edit(&sandbox, "first/study.ron", "name: \"matrix\",", "");
    edit(&sandbox, "first/study.ron", " prep#", " ");
    assert_nothing_overridden(&run_edited(&sandbox, "genes: \"2,4,8,16,32,all,tuned\",", ""));
    assert_eq!(sandbox.table("second/summary.tsv").texts("profile")[0], "raw");
}

#[test]
fn another_label_is_told_of_the_old_positive_class_and_filter() {
    let sandbox = saved("--genes 4 --cv kfold:2x1");
    edit(&sandbox, "first/study.ron", "label: None", "label: \"outcome\"");
    sandbox.refuse("run first/study.ron --out second", &["`positive: \"b\"`", "remove that field"]);
    edit(&sandbox, "first/study.ron", "positive: \"b\",", "");
    let outcome = run_edited(&sandbox, "\"outcome\"", "\"subtype\"");
    outcome.assert_says("warning:", &["`filter: \"golub\"`", "overrides", "\"bw\""]);
}

#[test]
fn more_samples_are_told_of_the_folds_that_fewer_allowed() {
    let sandbox = Cohort::noise(&[3, 20], 60, 1).save();
    sandbox.run(&format!("evaluate {DATA} --genes 4 --bags 0 --out first"));
    Cohort::easy().save_in(&sandbox);
    let outcome = sandbox.run("run first/study.ron --out second");
    outcome.assert_says("warning:", &["`cv: \"kfold:3x10\"`", "overrides", "kfold:5x10"]);
}

#[test]
fn a_value_that_the_user_gave_or_edited_gets_no_warning() {
    let sandbox = saved("--prep rank --positive a");
    edit(&sandbox, "first/study.ron", "kfold:5x10", "kfold:2x1");
    edit(&sandbox, "first/study.ron", "2,4,8,16,32,all,tuned", "4");
    assert_nothing_overridden(&run_edited(&sandbox, "golub", "welch"));
}

#[test]
#[cfg(unix)]
fn a_profile_that_is_named_after_a_link_gets_no_warning() {
    let sandbox = Cohort::easy().save();
    std::os::unix::fs::symlink("matrix.tsv", sandbox.path("link.tsv")).unwrap();
    sandbox.run("evaluate link.tsv --samples sheet.tsv --genes 4 --bags 0 --out first");
    assert_nothing_overridden(&sandbox.run("run first/study.ron --out second"));
    sandbox.assert_same_files("first", "second");
}

#[test]
fn the_shards_of_a_saved_study_merge_to_the_report_with_the_run_s_notes() {
    let sandbox = Cohort::noise(&[4, 20], 60, 1).save();
    let options = "--method dlda --c tuned --genes 4,500 --bags 0";
    sandbox.run(&format!("evaluate {DATA} {options} --out first"));
    for shard in 1..=2 {
        sandbox.run(&format!("run first/study.ron --shard {shard}/2 --out {shard}"));
    }
    sandbox.run("merge 1 2 --out merged");
    for words in ["the prep steps are", "500 genes were asked for", "only 4 folds", "no C to tune"]
    {
        assert!(sandbox.read("merged/report.html").contains(words), "{words}");
    }
    sandbox.assert_same_files("first", "merged");
}

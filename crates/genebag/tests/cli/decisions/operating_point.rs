//! `--threshold sensitivity=S` and `specificity=S`.

use super::weak_signal;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::assert_close;

#[test]
fn every_method_comes_near_its_target_on_test_samples() {
    let cohort = Cohort::noise(&[150, 150], 30, 2).with_signal(0.4);
    let sandbox =
        cohort.with_column("age", |sample| (sample % 40 + sample / 15).to_string()).save();
    let methods = ["svm", "lda", "dlda", "pca-svm", "enet", "pam", "tsp"];
    for metric in ["sensitivity", "specificity"] {
        let outcome = sandbox.run(&format!(
            "evaluate {DATA} --method {} --genes 16 --bags 9 --cv kfold:3x1 --covariates age \
             --threshold {metric}=0.9 --out {metric}",
            methods.join(",")
        ));
        outcome.assert_says("note:", &[&format!("a {metric} of 0.9"), "the test samples reached"]);
        let summary = sandbox.table(&format!("{metric}/summary.tsv"));
        for method in methods.into_iter().chain(["svm+clinical"]) {
            for rule in ["single", "avg"] {
                let reached = summary.mean(&format!("method={method} rule={rule} metric={metric}"));
                assert!((0.83..0.98).contains(&reached), "{method}, {rule}: {metric} {reached}");
            }
        }
    }
}

#[test]
fn a_saved_model_makes_the_calls_of_evaluate() {
    let sandbox = weak_signal().with_column("age", |sample| (sample * 7 % 31).to_string()).save();
    for (options, result) in [
        ("--genes tuned --bags 7", "rule=avg"),
        ("--genes blend --bags 300", "rule=avg"),
        ("--genes 8 --kernel rbf --bags 0", "rule=single"),
        ("--genes tuned --method enet", "rule=single"),
        ("--genes 8 --bags 0 --covariates age", "method=svm+clinical"),
    ] {
        let options = format!("{DATA} {options} --threshold sensitivity=0.9");
        sandbox.run(&format!("evaluate {options} --cv column:split --out out"));
        sandbox.run(&format!("fit {options} --where split=train --out model.ron"));
        let found = sandbox.run(&format!("predict model.ron {DATA} --where split=test"));
        found.assert_says("", &["a sensitivity of 0.9", "the labelled samples reached"]);
        let (found, expected) = (found.table(), sandbox.table("out/predictions.tsv").only(result));
        assert_close(&found.numbers("score"), &expected.numbers("score"), 1e-6);
        assert_eq!(found.texts("call"), expected.texts("call"), "{options}");
    }
}

#[test]
fn it_changes_no_probability() {
    let sandbox = weak_signal().save();
    let [zero, moved] = ["zero", "specificity=0.95"].map(|how| {
        sandbox.run(&format!("fit {DATA} --bags 5 --threshold {how} --out model.ron"));
        sandbox.run("predict model.ron matrix.tsv").table()
    });
    assert_ne!(zero.texts("call"), moved.texts("call"));
    for (zero, moved) in zero.numbers("probability").into_iter().zip(moved.numbers("probability")) {
        // At a threshold of 0, one that would contradict its call is held at one half.
        assert!(zero == 0.5 || (zero - moved).abs() < 1e-9);
    }
}

#[test]
fn show_names_it_and_adapt_says_that_it_is_lost() {
    let sandbox = weak_signal().save();
    sandbox.run(&format!("fit {DATA} --genes 8 --threshold ' Specificity = 0.90' --out model.ron"));
    assert!(sandbox.run("show model.ron").stderr.contains("threshold for a specificity of 0.9,"));
    let adapting = sandbox.run("adapt model.ron matrix.tsv --out adapted.ron");
    adapting.assert_says("warning:", &["operating point is lost", "a specificity of 0.9"]);
    assert!(!sandbox.run("show adapted.ron").stderr.contains("specificity"));
}

#[test]
fn too_few_samples_for_the_target_get_a_warning() {
    let sandbox = Cohort::easy().save();
    let options = format!("{DATA} --genes 8 --bags 0 --threshold sensitivity=0.95");
    let outcome = sandbox.run(&format!("evaluate {options} --cv kfold:5x1 --out out"));
    outcome.assert_says("warning:", &["at least 19 samples of class b", "as few as 16"]);
    sandbox.run(&format!("fit {options} --out model.ron")).assert_no_warning();
}

#[test]
fn a_cohort_that_misses_the_target_gets_a_warning() {
    let sandbox = weak_signal().save();
    sandbox.run(&format!("fit {DATA} --genes 8 --threshold sensitivity=0.9 --out model.ron"));
    let mut other = Cohort::noise(&[40, 40], 60, 9).with_signal(1.5);
    other
        .samples
        .iter_mut()
        .for_each(|it| it.label = if it.label == "a" { "b" } else { "a" }.into());
    other.save_in(&sandbox);
    let outcome = sandbox.run(&format!("predict model.ron {DATA}"));
    outcome.assert_says("warning:", &["a sensitivity of 0.9", "misses the target"]);
}

#[test]
fn a_bad_target_is_refused() {
    let sandbox = Cohort::noise(&[8, 8, 8], 20, 1).save();
    for target in ["95", "1", "0", "-0.1", "NaN", "95%", ""] {
        let outcome =
            sandbox.attempt(&format!("fit {DATA} --threshold sensitivity={target} --out m"));
        assert_eq!(outcome.status, 2);
        outcome.assert_says("error:", &["above 0 and below 1", "sensitivity=0.95"]);
    }
    let outcome = sandbox.attempt(&format!("fit {DATA} --threshold 0.9 --out m"));
    outcome.assert_says("error:", &["zero, tuned, sensitivity=S"]);
    sandbox.refuse(&format!("fit {DATA} --threshold specificity=0.9 --out m"), &["two classes"]);
}

//! Labels that are not the classes that were meant.

use super::advice::{WITH_SHEET, finding, follow, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

fn labelled(label: impl Fn(usize) -> String) -> Sandbox {
    let mut cohort = Cohort::easy();
    cohort.samples.iter_mut().enumerate().for_each(|(index, sample)| sample.label = label(index));
    cohort.save()
}

fn with_classes(names: &[&str]) -> Sandbox {
    labelled(|index| names[index % names.len()].into())
}

#[test]
fn a_placeholder_is_left_out_by_the_advice() {
    let sandbox = Sandbox::with_case("unknown-as-class");
    follow(&sandbox, WITH_SHEET, "placeholder-class");
    assert!(sandbox.read("out/report.html").contains("24 samples (12 normal and 12 tumor)"));
    for word in ["Unknown", "[Discrepancy]", "-", "Not_Available", "n.d.", "-999"] {
        finding(&with_classes(&["a", "b", word]), DATA, "placeholder-class");
    }
    for names in [["+", "-"], ["HFD", "ND"], ["DLBCL", "other"], ["node-negative", "node-positive"]]
    {
        assert_eq!(kinds(&with_classes(&names), DATA), [""; 0]);
    }
}

#[test]
fn controls_stay_positive_until_the_advice_is_followed() {
    let sandbox = Sandbox::with_case("control-is-positive");
    let outcome = sandbox.run(&format!("rank {WITH_SHEET}"));
    outcome.assert_says("note:", &["the positive class is Control"]);
    outcome.assert_says("warning:", &["sensitivity", "--positive 'Cancer'"]);
    follow(&sandbox, WITH_SHEET, "control-is-positive");
    assert!(sandbox.read("out/study.ron").contains("Cancer"));
    assert_eq!(kinds(&sandbox, &format!("{WITH_SHEET} --positive Control")), [""; 0]);

    for names in [["AML", "healthy donor"], ["KO", "WT"], ["metastatic", "non-metastatic"]] {
        finding(&with_classes(&names), DATA, "control-is-positive");
    }
    for names in [["luminal", "triple negative"], ["basal", "normal-like"], ["no", "yes"]] {
        assert_eq!(kinds(&with_classes(&names), DATA), [""; 0]);
    }
}

#[test]
fn a_continuous_label_is_an_error_in_every_command() {
    let cohort = Cohort::easy()
        .with_column("bmi", |index| format!("{:.1}", 19.0 + 0.3 * index as f64))
        .with_column("age", |index| (40 + index % 25).to_string());
    let sandbox = cohort.save();
    sandbox.run(&format!("fit {DATA} --out model.ron"));
    for column in ["bmi", "age"] {
        for command in ["evaluate --out out", "fit --out other.ron", "rank", "predict model.ron"] {
            sandbox
                .refuse(&format!("{command} {DATA} --label {column}"), &[column, "is continuous"]);
        }
        sandbox.refuse(&format!("inspect {DATA} --label {column}"), &[column, "is continuous"]);
    }
}

#[test]
fn many_classes_may_be_coded_by_numbers() {
    labelled(|index| (1 + index % 13).to_string()).run(&format!("rank {DATA}"));
    labelled(|index| format!("p{index}")).refuse(&format!("rank {DATA}"), &["names samples"]);
}

#[test]
fn numbered_classes_do_not_run_into_their_counts() {
    let sandbox = labelled(|index| usize::from(index >= 15).to_string());
    let outcome = sandbox.run(&format!("evaluate {DATA} --genes all --bags 0 --out out"));
    assert!(outcome.stdout.contains("(15 in class 0, 25 in class 1)"), "{}", outcome.stdout);
    assert!(sandbox.read("out/report.html").contains("15 in class 0 and 25 in class 1"));
}

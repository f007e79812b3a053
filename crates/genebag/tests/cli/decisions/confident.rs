//! `--min-probability`.

use super::weak_signal;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Table, assert_close};

/// The column and both metrics follow from the table's own probabilities.
#[track_caller]
fn assert_consistent(calls: &Table, summary: &Table, has_two_classes: bool) {
    assert_eq!(calls.header.last().unwrap(), "confident");
    let (called, truth) = (calls.texts("call"), calls.texts("truth"));
    let (mut confident, mut right) = (0.0, 0.0);
    for (row, p) in calls.numbers("probability").into_iter().enumerate() {
        let is_confident = 0.7 <= if has_two_classes && called[row] == "a" { 1.0 - p } else { p };
        assert_eq!(calls.texts("confident")[row], is_confident.to_string());
        confident += f64::from(is_confident);
        right += f64::from(is_confident && called[row] == truth[row]);
    }
    let share = confident / called.len() as f64;
    assert!(0.0 < share && share < 1.0);
    let found = ["share", "success"].map(|it| summary.mean(&format!("metric={it}_confident")));
    assert_close(&found, &[share, right / confident], 1e-6);
}

#[test]
fn a_call_is_confident_if_its_own_class_has_the_probability() {
    let three = Cohort::noise(&[24, 24, 24], 60, 4).with_signal(1.0).with_split();
    let two = Cohort::noise(&[48, 32], 60, 4).with_signal(0.9).with_split();
    for (cohort, fitting, deciding) in [
        (two.clone(), "", ""),
        (two, "--threshold sensitivity=0.9", "--prevalence 0.2"),
        (three, "", ""),
    ] {
        let (sandbox, has_two_classes) = (cohort.save(), cohort.samples.len() == 80);
        let fitting = format!("{DATA} --genes 4,16 --bags 5 {fitting}");
        let deciding = format!("--min-probability 0.7 {deciding}");
        sandbox.run(&format!("evaluate {fitting} {deciding} --cv kfold:3x2 --out out"));
        let calls = sandbox.table("out/predictions.tsv");
        assert!(calls.only("genes=4").texts("confident").iter().all(|&cell| cell == "NA"));
        let summary = sandbox.table("out/summary.tsv");
        assert_consistent(&calls.only("genes=16 rule=avg"), &summary, has_two_classes);

        let fitting = fitting.replace("4,16", "16");
        sandbox.run(&format!("fit {fitting} --where split=train --out model.ron"));
        let calls = sandbox
            .run(&format!("predict model.ron {DATA} --where split=test {deciding} --out new"));
        assert_consistent(&calls.table(), &sandbox.table("new/summary.tsv"), has_two_classes);
    }
}

#[test]
fn without_a_confident_call_their_success_is_undefined() {
    let sandbox = weak_signal().save();
    let command = format!("evaluate {DATA} --genes 4 --bags 0 --cv kfold:3x1 --out out");
    sandbox.run(&format!("{command} --min-probability 1"));
    let summary = sandbox.table("out/summary.tsv");
    assert_eq!(summary.mean("metric=share_confident"), 0.0);
    assert_eq!(summary.only("metric=success_confident").texts("note"), ["no call is confident"]);
    for least in ["90", "-1", "NaN"] {
        sandbox.refuse(&format!("{command} --min-probability {least}"), &["from 0 to 1", "0.9"]);
    }
}

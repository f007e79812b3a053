//! Reading a finding, and doing as it says.

use serde_json::Value;

use crate::sandbox::{Outcome, Sandbox};

pub(super) const WITH_SHEET: &str = "m.tsv --samples s.tsv";
pub(super) const QUICKLY: &str = "--cv kfold:5x2 --genes tuned --bags 10";

pub(super) fn inspected(sandbox: &Sandbox, data: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("inspect {data} --json")).stdout).unwrap()
}

pub(super) fn kinds(sandbox: &Sandbox, data: &str) -> Vec<String> {
    let findings = inspected(sandbox, data)["findings"].as_array().unwrap().clone();
    findings.iter().map(|finding| finding["kind"].as_str().unwrap().into()).collect()
}

/// The only finding, which must be of this kind.
#[track_caller]
pub(super) fn finding(sandbox: &Sandbox, data: &str, kind: &str) -> Value {
    assert_eq!(kinds(sandbox, data), [kind]);
    inspected(sandbox, data)["findings"][0].clone()
}

/// What `evaluate` says, and its balanced accuracy.
pub(super) fn evaluate(sandbox: &Sandbox, options: &str) -> (Outcome, f64) {
    let outcome = sandbox.run(&format!("evaluate {options} {QUICKLY} --out out"));
    (outcome, sandbox.table("out/summary.tsv").mean("rule=avg metric=balanced_accuracy"))
}

/// Follows the only finding's advice, which must end the warning. Gives the balanced accuracy
/// before and after.
#[track_caller]
pub(super) fn follow(sandbox: &Sandbox, data: &str, kind: &str) -> (f64, f64) {
    let finding = finding(sandbox, data, kind);
    let (outcome, before) = evaluate(sandbox, data);
    outcome.assert_says("warning:", &[finding["text"].as_str().unwrap()]);
    let (outcome, after) =
        evaluate(sandbox, &format!("{data} {}", finding["option"].as_str().unwrap()));
    outcome.assert_no_warning();
    (before, after)
}

/// The data are noise that scores well, until the advice is followed.
#[track_caller]
pub(super) fn assert_cured(sandbox: &Sandbox, data: &str, kind: &str) {
    assert_eq!(finding(sandbox, data, kind)["inflates"], true);
    let (before, after) = follow(sandbox, data, kind);
    assert!(before > 0.8 && after < 0.68, "{before} before and {after} after");
}

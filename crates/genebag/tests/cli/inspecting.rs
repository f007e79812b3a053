//! `genebag inspect`.

use serde_json::{Value, json};

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// Runs the command that `inspect` ends with.
pub(crate) fn follow_advice(sandbox: &Sandbox, data: &str) -> String {
    let text = sandbox.run(&format!("inspect {data}")).stdout;
    let line = text.lines().last().unwrap().strip_prefix("genebag ").unwrap();
    sandbox.run(&format!("{line} --genes 4 --bags 0"));
    line.into()
}

#[test]
fn json_has_the_sizes_and_classes() {
    let mut cohort = Cohort::noise(&[5, 7], 20, 1);
    cohort.samples[2].values[3] = f64::NAN;
    let sandbox = cohort.save();
    let inspect = |data: &str| -> Value {
        serde_json::from_str(&sandbox.run(&format!("inspect {data} --json")).stdout).unwrap()
    };
    let found = inspect(DATA);
    assert_eq!([&found["samples"], &found["genes"], &found["missing"]], [12, 20, 1]);
    assert_eq!(found["classes"], json!({"a": 5, "b": 7}));
    assert!(inspect("matrix.tsv --samples-in columns").get("classes").is_none());
}

#[test]
fn the_text_is_as_reviewed() {
    let text =
        Sandbox::with_profile("leukemia").run("inspect matrix.tsv.gz --samples sheet.tsv").stdout;
    insta::assert_snapshot!("leukemia", text);
}

#[test]
fn the_suggested_command_works_for_an_awkward_sheet() {
    let mut cohort = Cohort::easy().with_column("Patient ID", |index| (index / 2).to_string());
    cohort.samples[0].label = "a class of one".into();
    let sandbox = cohort.save();
    sandbox.write("the sheet.tsv", cohort.sheet().replacen("label", "doctor's $call", 1));
    let line = follow_advice(&sandbox, "matrix.tsv --samples 'the sheet.tsv'");
    assert!(line.contains("--group 'Patient ID'"), "{line}");
    assert_eq!(sandbox.table("results/splits.tsv").only("split=1").rows.len(), 39);
}

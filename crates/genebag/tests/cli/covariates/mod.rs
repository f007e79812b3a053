//! `--covariates`.

mod messages;
mod models;
mod results;

use genebag_core::Seed;

use crate::cohort::Cohort;

const DATA: &str = "matrix.tsv --samples sheet.tsv --covariates age,grade";
const QUICK: &str = "--genes 8 --bags 5";

/// 48 `a` and 32 `b`, who are older and of a higher grade. Some of both columns are missing.
fn patients(signal: f64) -> Cohort {
    let draw = |column: &str, sample| Seed::new(2).child(column, sample).draws().normal();
    let shift = |sample: usize| if sample < 48 { 0.0 } else { 0.7 };
    let age = |sample: usize| match sample % 19 {
        5 => "NA".into(),
        _ => format!("{:.1}", 55.0 + 10.0 * (draw("age", sample) + shift(sample))),
    };
    let grade = |sample: usize| match draw("grade", sample) + shift(sample) {
        _ if sample % 13 == 8 => String::new(),
        ..-0.3 => "low".into(),
        ..0.8 => "mid".into(),
        _ => "high".into(),
    };
    let cohort = Cohort::noise(&[48, 32], 40, 4).with_signal(signal);
    cohort.with_column("age", age).with_column("grade", grade).with_split()
}

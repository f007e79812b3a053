//! A model on samples that differ from its own.

mod gene_ids;
mod labels;
mod markers;
mod shift;
mod training_set;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox};

const FIT_CASE: &str = "fit m.tsv --samples s.tsv --out model.ron";

fn fitted(cohort: &Cohort, options: &str) -> Sandbox {
    let sandbox = cohort.save();
    sandbox.run(&format!("fit {DATA} --bags 5 {options} --out model.ron"));
    sandbox
}

/// Twelve new samples like those of [`Cohort::easy`].
fn new_samples() -> Cohort {
    Cohort::noise(&[6, 6], 60, 9).with_signal(1.5)
}

/// Saves the cohort as new.tsv and new-sheet.tsv, and applies model.ron.
fn predict(sandbox: &Sandbox, cohort: &Cohort, options: &str) -> Outcome {
    sandbox.write("new.tsv", cohort.matrix());
    sandbox.write("new-sheet.tsv", cohort.sheet());
    sandbox.run(&format!("predict model.ron new.tsv {options}"))
}

//! Schemes that work against the samples, or miss some.

use super::PLAIN;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn leave_one_out_is_warned_of_where_it_reverses_the_result() {
    let sandbox = Sandbox::with_case("loo-reversal");
    let line = "evaluate m.tsv --samples s.tsv --genes all --out out";
    for options in ["--kernel poly", "--c 0.001"] {
        let outcome = sandbox.run(&format!("{line} {options} --cv loo"));
        outcome.assert_says("warning:", &["left out is always the smaller", "kfold"]);
        sandbox.run(&format!("{line} {options} --cv kfold:5x2")).assert_no_warning();
    }
    sandbox.run(&format!("{line} --cv loo")).assert_no_warning();
}

#[test]
fn leave_one_out_on_noise_is_not_blamed() {
    for seed in 1..=5 {
        let sandbox = Cohort::noise(&[15, 15], 40, seed).save();
        let outcome = sandbox.run(&format!("evaluate {DATA} --cv loo {PLAIN}"));
        assert!(!outcome.stderr.contains("leave-one-out"), "{}", outcome.stderr);
    }
}

#[test]
fn samples_that_are_never_tested_are_counted() {
    let sandbox = Sandbox::with_case("never-tested");
    let line = format!("evaluate m.tsv --samples s.tsv --group patient {PLAIN}");
    let outcome = sandbox.run(&format!("{line} --cv holdout:0.2x100"));
    outcome.assert_says("warning:", &["40 of 80 samples", "never tested", "kfold"]);

    let splits = sandbox.read("out/splits.tsv");
    let kept = splits.lines().filter(|line| !line.contains("s04") && !line.contains("s05"));
    sandbox.write("part.tsv", Vec::from_iter(kept).join("\n"));
    let outcome = sandbox.run(&format!("{line} --cv file:part.tsv"));
    outcome.assert_says("warning:", &["omit 20 of 80 samples"]);
    assert!(sandbox.read("out/report.html").contains("Left out: in no split"));
}

#[test]
fn a_few_random_splits_may_miss_samples() {
    let sandbox = Cohort::easy().save();
    for scheme in ["holdout:0.2x3", "holdout:0.5x1", "bootstrap:3"] {
        sandbox.run(&format!("evaluate {DATA} --cv {scheme} {PLAIN}")).assert_no_warning();
    }
}

//! Work that fits on fewer threads.

use super::{succeed, with_matrix};
use crate::sandbox::Sandbox;

#[test]
fn two_splits_that_do_not_fit_together_take_turns() {
    let sandbox = with_matrix(12_000, 2);
    let line = "evaluate m.tsv --genes all --bags 0 --cv holdout:0.02x2 --out out";
    succeed(&sandbox, line).assert_says("note:", &["memory", "thread"]);
    assert!(sandbox.table("out/summary.tsv").mean("metric=success") > 0.99);
    assert!(!sandbox.read("out/report.html").contains("ulimit"));
}

#[test]
fn a_large_machines_threads_are_cut_and_no_result_changes() {
    let sandbox = with_matrix(400, 50);
    let line = "evaluate m.tsv --genes all --bags 10 --cv kfold:5x20";
    let outcome = succeed(&sandbox, &format!("{line} --threads 128 --out capped"));
    outcome.assert_says("note:", &["ulimit -v", "and not 128"]);
    assert!(!sandbox.run(&format!("{line} --out free")).stderr.contains("thread"));
    sandbox.assert_same_files("capped", "free");
}

/// A shell may ask for completions whenever it starts.
#[test]
fn commands_that_start_no_threads_say_nothing_of_them() {
    let sandbox = Sandbox::new();
    for line in ["completions bash", "example demo"] {
        assert_eq!(succeed(&sandbox, &format!("{line} --threads 128")).stderr, "");
    }
}

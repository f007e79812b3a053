//! Unfinished work is dropped only when a new run has succeeded.

use super::runs::{
    EVALUATE, PREDICT, assert_spares_out, edit, interrupt, project, released_shards,
};
use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

#[track_caller]
fn assert_resumes(sandbox: &Sandbox, command: &str) {
    let outcome = sandbox.run(&format!("{command} --out out"));
    outcome.assert_says("note:", &["resuming", "2 of"]);
    assert!(!sandbox.path("out/.genebag-unfinished").exists());
}

#[test]
fn another_kind_of_run_is_refused() {
    let sandbox = project();
    interrupt(&sandbox, None);
    for command in [PREDICT, "run study.ron --shard 1/2"] {
        assert_spares_out(&sandbox, command, &["unfinished work of an evaluation"]);
    }
    assert_resumes(&sandbox, "run study.ron");
}

#[test]
fn an_unfinished_shard_is_kept_from_other_shards_and_whole_runs() {
    let sandbox = project();
    interrupt(&sandbox, Some("1/2"));
    for command in ["run study.ron --shard 2/2", "run study.ron --shard 1/3", EVALUATE, PREDICT] {
        assert_spares_out(&sandbox, command, &["unfinished work of shard 1/2"]);
    }
    assert_resumes(&sandbox, "run study.ron --shard 1/2");
}

#[test]
fn a_run_that_fails_keeps_it() {
    let mut cohort = Cohort::easy();
    cohort.samples[9].values[3] = -100.0;
    let sandbox = project();
    cohort.save_in(&sandbox);
    interrupt(&sandbox, None);
    let journals = sandbox.files("out/.genebag-unfinished");
    assert_spares_out(&sandbox, &format!("{EVALUATE} --prep vary=1:0,log2"), &["s009"]);
    assert!(sandbox.files("out/.genebag-unfinished") == journals);
    assert_resumes(&sandbox, "run study.ron");
}

#[test]
fn a_mistyped_run_that_is_stopped_keeps_it() {
    let sandbox = project();
    sandbox.run("run study.ron --out whole");
    interrupt(&sandbox, None);
    edit(&sandbox, "study.ron", "4x2", "4x20");
    interrupt(&sandbox, None);
    edit(&sandbox, "study.ron", "4x20", "4x2");
    assert_resumes(&sandbox, "run study.ron");
    sandbox.assert_same_files("whole", "out");
}

#[test]
fn the_later_of_two_interrupted_runs_resumes_too() {
    let sandbox = project();
    interrupt(&sandbox, None);
    edit(&sandbox, "study.ron", "4x2", "4x3");
    interrupt(&sandbox, None);
    assert_resumes(&sandbox, "run study.ron");
}

#[test]
fn a_run_that_succeeds_drops_it_and_says_so() {
    let sandbox = project();
    sandbox.run("run study.ron --seed 2 --shard 1/1 --out only");
    interrupt(&sandbox, None);
    let outcome = sandbox.run("run study.ron --seed 2 --out out");
    outcome.assert_says("note:", &["unfinished work", "kept until this run succeeds"]);
    outcome.assert_says("note:", &["unfinished work", "dropped"]);
    assert!(!sandbox.path("out/.genebag-unfinished").exists());

    interrupt(&sandbox, None);
    sandbox.run("merge only --out out").assert_says("note:", &["unfinished work", "dropped"]);
    interrupt(&sandbox, None);
    assert!(!sandbox.run("run study.ron --out out").stderr.contains("unfinished"));
}

/// A shard is a journal that is complete, so half of one is what a kill leaves.
#[test]
fn a_journal_of_the_first_release_resumes() {
    let sandbox = released_shards();
    let shard = &sandbox.files("shard-1")["shard.bin"];
    sandbox.write("out/.genebag-unfinished/journal", &shard[..shard.len() * 3 / 4]);
    sandbox.write("out/.genebag-unfinished/lock", "");
    sandbox.write("out/.genebag-unfinished/study.ron.part", "(");
    sandbox.run("run study.ron --shard 1/2 --out out").assert_says("note:", &["resuming"]);
    assert!(!sandbox.path("out/.genebag-unfinished").exists());
    sandbox.run("merge out shard-2 --out merged");
}

//! Under a tuned threshold, the first release's work holds other probabilities than today's.

use crate::sandbox::Sandbox;

/// Holds study.ron, and the first release's two shards of it in old-1 and old-2.
fn released() -> Sandbox {
    let sandbox = Sandbox::with_case("tuned-threshold-shards");
    for dir in ["old-1", "old-2"] {
        sandbox.copy(&sandbox.path(&format!("{dir}.bin")), &format!("{dir}/shard.bin"));
        let study = sandbox.read("study.ron").replace("m.csv", "../m.csv");
        sandbox.write(&format!("{dir}/study.ron"), study);
    }
    sandbox
}

#[test]
fn its_shards_merge_to_the_same_numbers_with_a_warning() {
    let sandbox = released();
    let outcome = sandbox.run("merge old-1 old-2 --out out");
    outcome.assert_says("warning:", &["earlier genebag", "brier"]);
    assert_eq!(sandbox.read("out/predictions.tsv"), sandbox.read("predictions.tsv"));
}

#[test]
fn its_shards_are_not_merged_with_new_ones() {
    let sandbox = released();
    sandbox.run("run study.ron --shard 2/2 --out new-2");
    for shards in ["old-1 new-2", "new-2 old-1"] {
        sandbox.refuse(&format!("merge {shards} --out out"), &["earlier genebag", "again: old-1"]);
    }
    sandbox.run("run study.ron --shard 1/2 --out new-1");
    assert!(!sandbox.run("merge new-1 new-2 --out out").stderr.contains("earlier genebag"));
    sandbox.run("run study.ron --out whole");
    sandbox.assert_same_files("whole", "out");
    assert_ne!(sandbox.read("out/predictions.tsv"), sandbox.read("predictions.tsv"));
}

/// A shard is a journal that is complete, so a part of one is what a kill leaves.
#[test]
fn only_a_new_journal_is_resumed() {
    let sandbox = released();
    sandbox.run("run study.ron --shard 1/2 --out new-1");
    for (begun, is_resumed) in [("old-1", false), ("new-1", true)] {
        let shard = &sandbox.files(begun)["shard.bin"];
        sandbox.write("out/.genebag-unfinished/journal", &shard[..shard.len() - 1]);
        let outcome = sandbox.run("run study.ron --shard 1/2 --out out");
        assert_eq!(outcome.stderr.contains("resuming"), is_resumed);
        assert_eq!(outcome.stderr.contains("dropped"), !is_resumed);
        assert!(sandbox.files("out") == sandbox.files("new-1"));
    }
}

//! Running a study in shares, and merging them.

use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

const STUDY: &str = r#"(
    profiles: [
        (matrix: "matrix.tsv", samples: "sheet.tsv"),
        (name: "again", matrix: "matrix.tsv", samples: "sheet.tsv", prep: "rank", cv: "bootstrap:4"),
    ],
    methods: [(genes: "4,all,tuned", bags: 5), (method: "dlda", genes: "500", bags: 0)],
    cv: "kfold:3x2",
    permutations: 4,
)"#;

/// Holds the shards 1, 2 and 3 in folders of those names.
fn sharded() -> Sandbox {
    let sandbox = Cohort::easy().save();
    sandbox.write("study.ron", STUDY);
    for shard in 1..=3 {
        sandbox.run(&format!("run study.ron --shard {shard}/3 --threads {shard} --out {shard}"));
    }
    sandbox
}

#[test]
fn merged_shards_are_the_bytes_of_a_single_run() {
    let sandbox = sharded();
    sandbox.run("run study.ron --out whole");
    sandbox.run("merge 3 1 2 --out merged");
    sandbox.assert_same_files("whole", "merged");
}

#[test]
fn there_may_be_more_shards_than_splits() {
    let sandbox = Cohort::easy().save();
    sandbox.write(
        "study.ron",
        r#"(profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv")], cv: "kfold:2x1")"#,
    );
    for shard in 1..=3 {
        sandbox.run(&format!("run study.ron --shard {shard}/3 --out {shard}"));
    }
    sandbox.run("run study.ron --out whole");
    sandbox.run("merge 1 2 3 --out merged");
    sandbox.assert_same_files("whole", "merged");
}

#[test]
fn missing_and_doubled_shards_are_refused() {
    let sandbox = sharded();
    sandbox.refuse("merge 1 3 --out merged", &["missing", "2/3"]);
    sandbox.refuse("merge 1 2 2 3 --out merged", &["2/3", "twice"]);
    sandbox.refuse("merge 1 2 nowhere --out merged", &["nowhere", "no finished shard"]);
    sandbox.refuse("merge 1 2 3 --out 2", &["holds a shard"]);
    assert!(!sandbox.path("merged").exists());
    sandbox.run("merge 1 2 3 --out merged");
}

#[test]
fn damaged_and_newer_shards_are_refused() {
    let sandbox = sharded();
    let whole = sandbox.files("2")["shard.bin"].clone();
    for place in (0..whole.len()).step_by(whole.len() / 20).chain([whole.len() - 1]) {
        let mut changed = whole.clone();
        changed[place] ^= 0x40;
        for bytes in [&changed[..], &whole[..place]] {
            sandbox.write("2/shard.bin", bytes);
            sandbox.refuse("merge 1 2 3 --out merged", &["shard.bin", "damaged"]);
        }
    }
    sandbox.write("2/shard.bin", [b"genebag shard 2", &whole[15..]].concat());
    sandbox.refuse("merge 1 2 3 --out merged", &["newer"]);
    assert!(!sandbox.path("merged").exists());
}

#[test]
fn shards_of_another_study_or_other_data_are_refused() {
    let sandbox = sharded();
    sandbox.run("run study.ron --shard 2/3 --seed 5 --out other");
    sandbox.refuse("merge 1 other 3 --out merged", &["another study"]);
    sandbox.run("run study.ron --shard 2/4 --out other");
    sandbox.refuse("merge 1 other 3 --out merged", &["number of shards"]);

    let mut cohort = Cohort::easy();
    cohort.samples[0].values[0] += 1e-9;
    cohort.save_in(&sandbox);
    sandbox.run("run study.ron --shard 2/3 --out other");
    sandbox.refuse("merge 1 other 3 --out merged", &["other data"]);
    sandbox.refuse("merge 1 2 3 --out merged", &["other data"]);
}

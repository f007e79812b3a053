//! Shards, and the batches that their hash covers.

use super::{in_three_sites, shifted};
use crate::sandbox::Sandbox;

fn sharded(adjusts: bool) -> Sandbox {
    let cohort = in_three_sites().with_column("patient", |sample| (sample / 2).to_string());
    let sandbox = shifted(cohort).save();
    let study = format!(
        r#"(
            profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv", batch: "site", group: "patient")],
            methods: [(genes: "4,16,tuned", bags: 3, adjust_batch: {adjusts})],
            cv: "kfold:3x1",
            permutations: 2,
        )"#
    );
    sandbox.write("study.ron", study);
    for shard in 1..=2 {
        sandbox.run(&format!("run study.ron --shard {shard}/2 --threads {shard} --out {shard}"));
    }
    sandbox
}

fn move_a_sample(sandbox: &Sandbox) {
    sandbox.write("sheet.tsv", sandbox.read("sheet.tsv").replacen("Oslo", "Lund", 1));
}

#[test]
fn they_merge_to_the_bytes_of_a_single_run_unless_a_batch_has_changed() {
    let sandbox = sharded(true);
    sandbox.run("run study.ron --threads 3 --out whole");
    sandbox.run("merge 2 1 --out merged");
    sandbox.assert_same_files("whole", "merged");
    move_a_sample(&sandbox);
    sandbox.refuse("merge 1 2 --out other", &["other data"]);
}

#[test]
fn batches_that_change_no_result_may_change() {
    let sandbox = sharded(false);
    move_a_sample(&sandbox);
    sandbox.run("merge 1 2 --out merged");
    sandbox.run("run study.ron --out whole");
    sandbox.assert_same_files("whole", "merged");
}

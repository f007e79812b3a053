//! A study and its shards are in format 2 only where format 1 cannot hold them.

use genebag_study::Shards;

use super::runs::{edit, interrupt, project, released_shards};
use crate::sandbox::Sandbox;

fn in_format_2() -> Sandbox {
    let sandbox = project();
    edit(&sandbox, "study.ron", "\"sheet.tsv\"", "\"sheet.tsv\", zeros_missing: true");
    edit(
        &sandbox,
        "study.ron",
        "genes: \"4\", bags: 0)]",
        "genes: \"4,tuned\", bags: 3)], permutations: 3",
    );
    sandbox
}

#[track_caller]
fn assert_format(sandbox: &Sandbox, dir: &str, version: u32) {
    assert!(sandbox.read(&format!("{dir}/study.ron")).contains(&format!("version: {version},")));
    let first_line = format!("genebag shard {version}\n");
    assert!(sandbox.files(dir)["shard.bin"].starts_with(first_line.as_bytes()));
}

#[test]
fn the_settings_decide_the_format_whatever_the_file_states() {
    let sandbox = project();
    edit(&sandbox, "study.ron", "(profiles", "(version: 2, profiles");
    sandbox.run("run study.ron --shard 1/2 --out out");
    assert_format(&sandbox, "out", 1);

    let sandbox = in_format_2();
    edit(&sandbox, "study.ron", "(profiles", "(version: 1, profiles");
    sandbox.run("run study.ron --shard 1/2 --out out");
    assert_format(&sandbox, "out", 2);
}

#[test]
fn shards_of_format_2_resume_and_merge_to_the_bytes_of_a_single_run() {
    let sandbox = in_format_2();
    sandbox.run("run study.ron --out whole");
    interrupt(&sandbox, Some("1/2"));
    sandbox.run("run study.ron --shard 1/2 --out out").assert_says("note:", &["resuming"]);
    sandbox.run("run whole/study.ron --shard 2/2 --out second");
    sandbox.run("merge out second --out merged");
    sandbox.assert_same_files("whole", "merged");

    // The matrix has no zeros, so format 1 must give the same numbers.
    edit(&sandbox, "study.ron", ", zeros_missing: true", "");
    sandbox.run("run study.ron --out old");
    for table in ["summary.tsv", "predictions.tsv", "genes.tsv"] {
        assert!(sandbox.files("old")[table] == sandbox.files("merged")[table], "{table}");
    }
}

#[test]
fn format_2_keeps_the_kind_of_a_note_that_is_not_made_again() {
    let sandbox = in_format_2();
    sandbox.run("run study.ron --shard 1/1 --out out");
    edit(&sandbox, "out/study.ron", "// chosen:", "//");
    let shards = Shards::open(&[sandbox.path("out")]).unwrap();
    let (_, notes) = shards.plan().notes().next().unwrap();
    assert!(notes.iter().any(|note| note.kind() == "auto-prep"), "{notes:?}");
}

#[test]
fn a_study_from_a_newer_genebag_says_so() {
    let sandbox = project();
    edit(&sandbox, "study.ron", "(profiles", "(version: 3, profiles");
    sandbox.refuse("run study.ron --out out", &["version 3", "newer"]);
    edit(&sandbox, "study.ron", "version: 3", "version: 2");
    edit(&sandbox, "study.ron", "bags: 0", "novelty: 0");
    sandbox.refuse("run study.ron --out out", &["novelty", "newer"]);
}

/// To `merge`, a file that is now read otherwise is a file that has changed.
#[test]
fn shards_of_a_file_that_is_now_read_otherwise_are_refused_with_that_reason() {
    let sandbox = released_shards();
    sandbox.run("merge shard-1 shard-2 --out out");
    edit(&sandbox, "training.tsv", "g10", "tenth");
    sandbox.refuse("merge shard-1 shard-2 --out out", &["other data", "misread"]);
    sandbox.run("run study.ron --shard 2/2 --out again");
    sandbox.refuse("merge shard-1 again --out out", &["other data", "misread"]);
    edit(&sandbox, "samples.tsv", "tumour", "cancer");
    sandbox.refuse("merge shard-1 shard-2 --out out", &["tumour", "misread"]);
}

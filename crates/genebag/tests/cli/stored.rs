//! What users stored in format 1 still opens, and gives the same results. Never regenerate the fixtures.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, Table, checkout};

fn version_1() -> Sandbox {
    fn copy(from: &Path, to: &str, sandbox: &Sandbox) {
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let name = format!("{to}/{}", entry.file_name().display());
            match entry.path().is_dir() {
                true => copy(&entry.path(), &name, sandbox),
                false => sandbox.copy(&entry.path(), &name),
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&checkout().join("fixtures/stored/1"), ".", &sandbox);
    sandbox
}

/// Each stored row is among the found ones, in the stored columns. Later releases may add to both.
#[track_caller]
fn assert_holds(found: &Table, stored: &Table, tolerance: f64) {
    let columns: Vec<Vec<&str>> = stored.header.iter().map(|name| found.texts(name)).collect();
    let agree = |found: &str, stored: &str| match (found.parse::<f64>(), stored.parse::<f64>()) {
        (Ok(found), Ok(stored)) => (found - stored).abs() <= tolerance,
        _ => found == stored,
    };
    assert!(!stored.rows.is_empty());
    for row in &stored.rows {
        let is_at = |at: usize| columns.iter().zip(row).all(|(found, cell)| agree(found[at], cell));
        assert!((0..found.rows.len()).any(is_at), "no row is {row:?}");
    }
}

#[test]
fn models_predict_the_same() {
    let sandbox = version_1();
    for name in ["linear", "gaussian", "nmf-polynomial", "mica-three-classes"] {
        let found = sandbox.run(&format!("predict models/{name}.ron new.tsv")).table();
        assert_holds(&found, &sandbox.table(&format!("models/{name}.tsv")), 1e-9);
    }
}

#[test]
fn a_study_gives_the_same_results() {
    let sandbox = version_1();
    sandbox.run("run study.ron --out out");
    assert_holds(&sandbox.table("out/summary.tsv"), &sandbox.table("summary.tsv"), 1e-4);
}

#[test]
fn shards_merge_to_the_same_results() {
    let sandbox = version_1();
    sandbox.run("merge shard-1 shard-2 --out out");
    assert_holds(&sandbox.table("out/summary.tsv"), &sandbox.table("summary.tsv"), 1e-9);
}

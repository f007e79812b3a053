//! What users stored in formats 1 and 2 still opens, and gives the same results. Never regenerate the fixtures.

use crate::sandbox::{Sandbox, Table};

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
    let sandbox = Sandbox::with_fixtures("stored/1");
    for name in ["linear", "gaussian", "nmf-polynomial", "mica-three-classes"] {
        let found = sandbox.run(&format!("predict models/{name}.ron new.tsv")).table();
        assert_holds(&found, &sandbox.table(&format!("models/{name}.tsv")), 1e-9);
    }
}

#[test]
fn a_study_gives_the_same_results() {
    let sandbox = Sandbox::with_fixtures("stored/1");
    sandbox.run("run study.ron --out out");
    assert_holds(&sandbox.table("out/summary.tsv"), &sandbox.table("summary.tsv"), 1e-4);
}

#[test]
fn shards_merge_to_the_same_results() {
    let sandbox = Sandbox::with_fixtures("stored/1");
    sandbox.run("merge shard-1 shard-2 --out out");
    assert_holds(&sandbox.table("out/summary.tsv"), &sandbox.table("summary.tsv"), 1e-9);
}

/// models.tsv says how each was made, and what `predict` is given.
#[test]
fn models_of_format_2_predict_and_show_the_same() {
    let sandbox = Sandbox::with_fixtures("stored/2");
    let models = sandbox.table("models.tsv");
    for (name, data) in models.texts("model").into_iter().zip(models.texts("predict")) {
        let model = format!("models/{name}.ron");
        // Format 1 can hold shrunken centroids, as it does any linear model.
        assert_eq!(sandbox.read(&model).contains("version: 2,"), name != "pam", "{name}");
        let found = sandbox.run(&format!("predict {model} {data}")).table();
        assert_holds(&found, &sandbox.table(&format!("models/{name}.tsv")), 1e-9);
        let genes = sandbox.run(&format!("show {model}")).table();
        assert_holds(&genes, &sandbox.table(&format!("models/{name}.genes.tsv")), 1e-9);
    }
}

#[test]
fn studies_and_shards_of_format_2_give_the_same_results() {
    let sandbox = Sandbox::with_fixtures("stored/2");
    for study in ["methods", "designs", "files"] {
        sandbox.run(&format!("run {study}/study.ron --out {study}/run"));
        sandbox.run(&format!("merge {study}/shard-1 {study}/shard-2 --out {study}/merged"));
        for table in sandbox.files(&format!("{study}/results")).into_keys() {
            let stored = sandbox.table(&format!("{study}/results/{table}"));
            assert_holds(&sandbox.table(&format!("{study}/run/{table}")), &stored, 1e-4);
            assert_holds(&sandbox.table(&format!("{study}/merged/{table}")), &stored, 1e-9);
        }
    }
}

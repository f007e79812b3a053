//! Work that is refused before it starts, and the remedies that the errors give.

use super::{refuse, succeed, with_matrix};

#[test]
fn a_gram_matrix_of_30_000_samples_is_refused_and_dlda_runs() {
    let sandbox = with_matrix(30_000, 20);
    refuse(&sandbox, "evaluate m.tsv --out out", &["Gram matrix", "--method dlda"]);
    assert!(!sandbox.path("out/summary.tsv").exists());
    sandbox.write("study.ron", r#"(version: 1, profiles: [(matrix: "m.tsv")])"#);
    refuse(&sandbox, "run study.ron --shard 1/2 --out shard", &["Gram matrix"]);
    refuse(&sandbox, "evaluate m.tsv --method pca-svm --out out", &["Gram matrix"]);

    succeed(&sandbox, "evaluate m.tsv --method dlda --genes all --bags 2 --cv kfold:2 --out out");
    assert_eq!(sandbox.table("out/summary.tsv").mean("metric=success rule=avg"), 1.0);
}

#[test]
fn elimination_is_refused_and_a_filter_ranks() {
    let sandbox = with_matrix(30_000, 5);
    refuse(&sandbox, "rank m.tsv --filter rfe", &["another --filter"]);
    refuse(&sandbox, "evaluate m.tsv --method dlda --filter rfe --out out", &["another --filter"]);
    assert_eq!(succeed(&sandbox, "rank m.tsv --filter welch").table().rows.len(), 5);
}

#[test]
fn the_results_of_too_many_permutations_are_refused() {
    let line = "evaluate m.tsv --method svm,lda --permutations 1000000 --out out";
    refuse(&with_matrix(20, 2000), line, &["summing up", "fewer --permutations"]);
}

#[test]
fn scores_of_many_samples_by_many_members_are_refused() {
    let sandbox = with_matrix(12, 2);
    sandbox.run("fit m.tsv --method dlda --genes all --bags 20000 --out model.ron");
    sandbox.copy(&with_matrix(30_000, 2).path("m.tsv"), "new.tsv");
    refuse(&sandbox, "predict model.ron new.tsv", &["predicting", "a part of the samples"]);
    assert_eq!(succeed(&sandbox, "predict model.ron m.tsv").table().rows.len(), 12);
}

#[test]
fn splits_that_outgrow_the_memory_are_not_drawn() {
    let sandbox = with_matrix(30_000, 2);
    let ids: String = (0..30_000).map(|sample| format!("s{sample:05}\tv{sample}\n")).collect();
    sandbox.write("vials.tsv", format!("sample\tvial\n{ids}"));
    for cv in ["loo", "kfold:5x100000", "holdout:0.5x900000", "bootstrap:900000", "by:vial"] {
        let line = format!("evaluate m.tsv --samples vials.tsv --method dlda --cv {cv} --out out");
        refuse(&sandbox, &line, &[cv, "fewer splits"]);
    }
}

#[test]
fn a_sparse_matrix_that_would_not_fit_when_dense_is_refused() {
    let outcome =
        super::within_4_gb(&crate::sandbox::Sandbox::with_fixtures("saved"), "inspect vast.rds");
    outcome.assert_says("error:", &["40000 by 100000 values take 32", "zeros written out"]);
}

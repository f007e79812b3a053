//! Folders of quantifications and saved objects, through the commands.

use crate::sandbox::Sandbox;

const QUICKLY: &str = "--genes 4 --bags 5 --cv kfold:3x1";

#[test]
fn every_kind_of_file_gives_the_predictions_of_the_text() {
    let sandbox = Sandbox::with_fixtures("saved");
    let scores = |data: &str| {
        sandbox.run(&format!("evaluate {data} {QUICKLY} --out out"));
        sandbox.table("out/predictions.tsv").numbers("score")
    };
    let expected = scores("logged.tsv --samples samples.tsv");
    for data in [
        "experiment.rds --assay logged",
        "expression-set.rds",
        "gzip.h5ad",
        "samples-in-rows.parquet",
        "polars.parquet --samples sheet.rds",
        "workbook.ods --samples workbook.xls",
        "logged.tsv.zst --samples sheet.parquet",
    ] {
        assert_eq!(scores(data), expected, "{data}");
    }
}

#[test]
fn inspect_says_what_a_file_holds() {
    let outcome =
        Sandbox::with_fixtures("saved").run("inspect several.RData --assay experiment --json");
    let facts: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(facts["assay"], "experiment/counts");
    assert_eq!(facts["assays"].as_array().unwrap().len(), 3);
    let holds = "`experiment`, a SummarizedExperiment, among the objects `logged`, `experiment`";
    assert_eq!(facts["holds"], holds);
    assert!(facts["command"].as_str().unwrap().contains("--assay experiment"));
}

#[test]
fn a_model_takes_its_own_assay_from_new_samples() {
    let sandbox = Sandbox::with_fixtures("saved");
    sandbox.run("fit experiment.rds --assay logged --genes 4 --bags 0 --out model.ron");
    let scores =
        |data: &str| sandbox.run(&format!("predict model.ron {data}")).table().numbers("score");
    assert_eq!(scores("experiment.rds"), scores("logged.tsv"));
    assert_eq!(scores("several.RData --assay experiment"), scores("logged.tsv"));
    let other = sandbox.run("predict model.ron layers.h5ad.gz");
    other.assert_says("warning:", &["took the assay `counts`", "trained on `logged`"]);
    let asked = sandbox.run("predict model.ron experiment.rds --assay counts");
    asked.assert_says("warning:", &["trained on `logged`"]);
    assert!(!sandbox.run("predict model.ron layers.h5ad.gz --assay X").stderr.contains("`logged`"));
}

#[test]
fn a_folder_serves_a_study_and_its_files_a_prediction() {
    let sandbox = Sandbox::with_fixtures("quantified");
    let data = "salmon --gene-map tx2gene.tsv --samples samples.tsv --prep log-cpm,gene-z";
    sandbox.run(&format!("evaluate {data} {QUICKLY} --out salmon/results"));
    sandbox.run("run salmon/results/study.ron --out again");
    assert_eq!(sandbox.read("salmon/results/summary.tsv"), sandbox.read("again/summary.tsv"));

    sandbox.run(&format!("fit {data} --genes 4 --bags 0 --out model.ron"));
    let all = sandbox.run("predict model.ron expected/salmon.tsv").table().numbers("score");
    let two = sandbox.run("predict model.ron salmon/S1/quant.sf salmon/S2").table();
    assert_eq!(two.texts("sample"), ["S1", "S2"]);
    crate::sandbox::assert_close(&two.numbers("score"), &all[..2], 1e-9);
}

#[test]
fn a_model_takes_one_cohort_at_a_time() {
    let sandbox = Sandbox::with_fixtures("quantified");
    sandbox.run("fit star --samples samples.tsv --genes 4 --bags 0 --out model.ron");
    sandbox.write("other.tsv", sandbox.read("expected/star.tsv").replace('S', "N"));
    sandbox.refuse("predict model.ron star other.tsv", &["one cohort at a time"]);
}

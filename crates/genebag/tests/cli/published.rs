//! Real files that may not be copied here. `GENEBAG_DATA` names the folder of papers/ and formats/.

use std::path::PathBuf;

use crate::inspecting::follow_advice;
use crate::sandbox::{Sandbox, assert_close};

fn with_files(folder: &str, names: &[&str]) -> Sandbox {
    let folder =
        PathBuf::from(std::env::var_os("GENEBAG_DATA").expect("set GENEBAG_DATA")).join(folder);
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.copy(&folder.join(name), name));
    sandbox
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn golub_scores_and_the_variation_filter_on_the_whole_leukemia() {
    let sandbox = with_files("papers", &["leukemia-golub.tsv.gz", "leukemia-golub.samples.tsv"]);
    let rank = |options: &str| {
        sandbox
            .run(&format!(
                "rank leukemia-golub.tsv.gz --samples leukemia-golub.samples.tsv {options}"
            ))
            .table()
    };
    let first = rank("--where split=train --prep none --genes 3");
    assert_eq!(first.texts("gene"), ["M55150_at", "U22376_cds2_s_at", "U50136_rna1_at"]);
    assert_close(&first.numbers("score"), &[1.4676, -1.3393, 1.4217], 1e-4);
    assert_eq!(rank("--where split=train --prep clip=100:16000,vary=5:500").rows.len(), 3051);
    assert_eq!(rank("--prep clip=100:16000,vary=5:500").rows.len(), 3571);
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn a_model_from_one_gct_file_predicts_another() {
    let names = ["all_aml_train.gct", "all_aml_train.cls", "all_aml_test.gct", "all_aml_test.cls"];
    let sandbox = with_files("formats", &names);
    sandbox.run("fit all_aml_train.gct --samples all_aml_train.cls --out model.ron");
    let outcome =
        sandbox.run("predict model.ron all_aml_test.gct --samples all_aml_test.cls --out out");
    assert_eq!(outcome.table().rows.len(), 35);
    let summary = sandbox.table("out/summary.tsv");
    assert!(summary.number("metric=success", "low") > summary.mean("metric=majority_success"));
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn prostate_samples_from_another_experiment_get_a_warning() {
    let sandbox = with_files("papers", &["prostate-singh.tsv.gz", "prostate-singh.samples.tsv"]);
    let data = "prostate-singh.tsv.gz --samples prostate-singh.samples.tsv";
    sandbox.run(&format!("fit {data} --where split=train --genes 64 --out model.ron"));
    let outcome = sandbox.run(&format!("predict model.ron {data} --where split=test"));
    outcome.assert_says("warning:", &["34 of 34", "unlike the training data"]);
}

#[test]
#[ignore = "needs GENEBAG_DATA"]
fn the_command_that_inspect_suggests_works() {
    for (matrix, sheet) in [
        ("GDS507.soft.gz", None),
        ("02_SRBCT.arff", None),
        ("02_SRBCT.tab", None),
        ("test_p100.gct", None),
        ("all_aml_train.res", Some("all_aml_train.cls")),
        ("data_set_ALL_AML_independent.csv", Some("actual.csv")),
    ] {
        let sandbox = with_files("formats", &[matrix].into_iter().chain(sheet).collect::<Vec<_>>());
        follow_advice(
            &sandbox,
            &sheet.map_or(matrix.into(), |sheet| format!("{matrix} --samples {sheet}")),
        );
        assert!(sandbox.path("results/summary.tsv").exists());
    }
}

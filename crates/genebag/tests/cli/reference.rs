//! Values computed with NumPy and scikit-learn on the bundled profiles.

use crate::sandbox::{Sandbox, assert_close};

const DATA: &str = "matrix.tsv.gz --samples sheet.tsv";
const LEUKEMIA_PREP: &str = "--prep clip=100:16000,log10,gene-z";

#[test]
fn single_svm_on_the_published_leukemia_split() {
    let sandbox = Sandbox::with_profile("leukemia");
    sandbox.run(&format!(
        "evaluate {DATA} {LEUKEMIA_PREP} --cv column:split --genes 4,16,256,all --bags 0 --out out"
    ));
    let (summary, predictions) =
        (sandbox.table("out/summary.tsv"), sandbox.table("out/predictions.tsv"));
    for (genes, expected) in [
        ("4", [33.0, -0.0767, 0.6702, -2.9903]),
        ("16", [32.0, -0.0217, 0.4436, -1.6438]),
        ("256", [31.0, 0.0733, 0.5487, -1.2630]),
        ("all", [29.0, -0.1045, 0.5087, -0.7669]),
    ] {
        let mean = |metric| summary.mean(&format!("genes={genes} metric={metric}"));
        let score = predictions.number(&format!("genes={genes} sample=L39"), "score");
        let found = [34.0 * mean("success"), mean("extremal_margin"), mean("median_margin"), score];
        assert_close(&found, &expected, 2e-4);
    }
}

#[test]
fn single_and_bagged_svms_on_halves_of_colon() {
    let sandbox = Sandbox::with_profile("colon");
    sandbox.run(&format!(
        "evaluate {DATA} --prep log10,sample-z,gene-z --cv holdout:0.5x100 --genes 16,all --out out"
    ));
    let summary = sandbox.table("out/summary.tsv");
    for (genes, metric, expected) in [
        ("16", "success", &[0.78, 0.81, 0.81][..]),
        ("16", "median_margin", &[0.35, 0.41, 0.44, 0.50]),
        ("all", "success", &[0.83, 0.84, 0.84]),
        ("all", "median_margin", &[0.43, 0.46, 0.51, 0.60]),
    ] {
        let mean = |rule| summary.mean(&format!("genes={genes} rule={rule} metric={metric}"));
        let found = ["single", "avg", "win", "max"].map(mean);
        // The reference used other random halves, which move a mean by about 0.02.
        assert_close(&found[..expected.len()], expected, 0.03);
    }
}

#[test]
fn a_leukemia_model_gives_the_scores_of_the_split_and_no_warning() {
    let sandbox = Sandbox::with_profile("leukemia");
    sandbox.run(&format!("evaluate {DATA} --cv column:split --out out"));
    sandbox.run(&format!("fit {DATA} --where split=train --out model.ron"));
    let outcome = sandbox.run(&format!("predict model.ron {DATA} --where split=test"));
    outcome.assert_no_warning();
    outcome.assert_says("note:", &["34 labelled samples", "success"]);
    let evaluated = sandbox.table("out/predictions.tsv").only("genes=tuned rule=avg");
    assert_eq!(outcome.table().texts("sample"), evaluated.texts("sample"));
    for column in ["score", "probability"] {
        assert_close(&outcome.table().numbers(column), &evaluated.numbers(column), 1e-4);
    }
}

#[test]
fn four_classes_of_srbct_with_the_defaults() {
    let sandbox = Sandbox::with_profile("srbct");
    let outcome = sandbox.run(&format!("evaluate {DATA} --out out"));
    outcome.assert_says("warning:", &["same sample", " = "]);
    assert!(sandbox.table("out/summary.tsv").mean("genes=tuned rule=avg metric=success") >= 0.95);
    assert!(sandbox.read("out/study.ron").contains(r#"filter: "bw""#));
}

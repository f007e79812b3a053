//! Columns that cannot be covariates.

use super::{QUICK, patients};
use crate::cohort::{Cohort, DATA};

#[test]
fn a_column_that_cannot_serve_is_refused_by_name() {
    let sandbox = patients(1.0)
        .with_column("copy", |sample| u8::from(sample < 48).to_string())
        .with_column("species", |_| "human".into())
        .with_column("barcode", |sample| format!("TCGA-{sample}"))
        .with_column("size", |sample| {
            format!("{}{}", sample % 3, if sample == 7 { " mm" } else { "" })
        })
        .with_column("nothing", |_| "NA".into())
        .save();
    for (columns, words) in [
        ("age,Label", &["abel`", "holds the classes"][..]),
        ("copy", &["copy", "the label"]),
        ("species", &["species", "constant"]),
        ("barcode", &["barcode", "differs in every sample"]),
        ("size", &["size", "unit", "1 mm"]),
        ("nothing", &["nothing", "empty"]),
        ("age,AGE", &["age", "twice"]),
        ("weight", &["no column", "weight"]),
    ] {
        sandbox.refuse(&format!("evaluate {DATA} --covariates {columns} --out out"), words);
        sandbox.refuse(&format!("fit {DATA} --covariates {columns} --out model.ron"), words);
    }
    assert!(!sandbox.path("out").exists() && !sandbox.path("model.ron").exists());
}

#[test]
fn more_than_two_classes_are_refused_with_the_cure() {
    let sandbox =
        Cohort::noise(&[8, 8, 8], 20, 1).with_column("age", |it| (it % 5).to_string()).save();
    let words = ["--covariates", "two classes", "--positive"];
    sandbox.refuse(&format!("evaluate {DATA} --covariates age --out out"), &words);
}

#[test]
fn an_unseen_category_and_a_column_behind_the_classes_get_warnings() {
    let sandbox = patients(1.0)
        .with_column("race", |sample| ["rare", "x", "y"][sample.min(1 + sample % 2)].into())
        .with_column("subtype", |sample| format!("type {}", sample / 16))
        .save();
    let run = |columns: &str| {
        sandbox.run(&format!(
            "evaluate {DATA} --covariates {columns} {QUICK} --cv kfold:3x1 --out out"
        ))
    };
    run("age,grade").assert_no_warning();
    run("race").assert_says("warning:", &["never saw", "rare", "race"]);
    run("subtype").assert_says("warning:", &["subtype", "one class only"]);
}

#[test]
fn a_tiny_class_gives_no_claim_and_no_model() {
    let cohort = Cohort::noise(&[12, 3], 20, 1).with_signal(4.0);
    let sandbox = cohort.with_column("age", |it| (it % 5).to_string()).save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --covariates age {QUICK} --out out"));
    assert!(outcome.stdout.contains("is not shown: a class has fewer than five"));

    let sandbox =
        Cohort::noise(&[12, 1], 20, 1).with_column("age", |it| (it % 5).to_string()).save();
    sandbox.refuse(&format!("fit {DATA} --covariates age --out model.ron"), &["too small"]);
}

#[test]
fn a_column_name_stays_text_in_the_page() {
    let sandbox = patients(1.0).with_column("<b>x", |sample| (sample % 7).to_string()).save();
    sandbox.run(&format!("evaluate {DATA} --covariates '<b>x' {QUICK} --cv kfold:3x1 --out out"));
    let page = sandbox.read("out/report.html");
    assert!(
        !page.contains("<b>x") && (page.contains("&lt;b&gt;x") || page.contains("&#60;b&#62;x"))
    );
}

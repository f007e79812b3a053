//! `--probabilities`, which calibrates a fixed gene count.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

fn with_weak_signal(sizes: &[usize]) -> Sandbox {
    Cohort::noise(sizes, 60, 4).with_signal(0.8).with_split().save()
}

#[test]
fn each_method_s_headline_gets_probabilities_and_nothing_else_changes() {
    for (sizes, options) in [
        (&[24, 18][..], "--genes 4,16 --method svm,dlda,enet,pam --permutations 3"),
        (&[24, 18], "--genes 4,16 --c tuned --threshold tuned"),
        (&[16, 14, 12], "--genes 4,16 --cv bootstrap:3"),
    ] {
        let sandbox = with_weak_signal(sizes);
        let scheme = if options.contains("--cv") { "" } else { "--cv kfold:3" };
        let command = format!("evaluate {DATA} --bags 7 {scheme} {options}");
        sandbox.run(&format!("{command} --out plain"));
        sandbox.run(&format!("{command} --probabilities --out asked"));

        let [plain, asked] =
            ["plain", "asked"].map(|it| sandbox.table(&format!("{it}/predictions.tsv")));
        for column in plain.header.iter().filter(|&column| column != "probability") {
            assert_eq!(asked.texts(column), plain.texts(column), "{column} with {options}");
        }
        assert!(plain.texts("probability").iter().all(|&cell| cell == "NA"));
        assert!(asked.only("genes=4").texts("probability").iter().all(|&cell| cell == "NA"));
        assert!(
            asked.only("genes=16").numbers("probability").iter().all(|p| (0.0..=1.0).contains(p))
        );

        let [plain, mut asked] =
            ["plain", "asked"].map(|it| sandbox.table(&format!("{it}/summary.tsv")));
        assert!(asked.mean("method=svm genes=16 rule=avg metric=brier") < 0.3);
        let added = [
            "brier",
            "calibration_error",
            "multiclass_brier",
            "calibration_slope",
            "calibration_intercept",
        ];
        asked.rows.retain(|row| !added.contains(&row[4].as_str()));
        assert_eq!(asked.rows, plain.rows);
    }
}

#[test]
fn the_probabilities_are_those_of_the_model_that_fit_saves() {
    let sandbox = with_weak_signal(&[30, 24]);
    for genes in ["8", "all"] {
        let options = format!("{DATA} --genes {genes} --bags 7 --probabilities");
        sandbox.run(&format!("evaluate {options} --cv column:split --out out"));
        sandbox.run(&format!("fit {options} --where split=train --out model.ron"));
        let found = sandbox.run(&format!("predict model.ron {DATA} --where split=test")).table();
        let expected = sandbox.table("out/predictions.tsv").only("rule=avg");
        assert_close(&found.numbers("probability"), &expected.numbers("probability"), 1e-6);
    }
}

#[test]
fn tuned_genes_imply_the_option() {
    let sandbox = with_weak_signal(&[24, 18]);
    let command = format!("evaluate {DATA} --genes 4,16,tuned --bags 5 --cv kfold:3");
    sandbox.run(&format!("{command} --out plain"));
    sandbox.run(&format!("{command} --probabilities --out asked"));
    for table in ["predictions.tsv", "summary.tsv"] {
        assert_eq!(
            sandbox.read(&format!("asked/{table}")),
            sandbox.read(&format!("plain/{table}"))
        );
    }
}

#[test]
fn the_report_has_the_plot_or_says_why_not() {
    let report = |sizes: &[usize], options: &str| {
        let sandbox = with_weak_signal(sizes);
        sandbox
            .run(&format!("evaluate {DATA} --genes 8 --bags 0 --cv kfold:2 {options} --out out"));
        (sandbox.read("out/report.html"), sandbox.path("out/calibration.svg").exists())
    };
    let (page, has_plot) = report(&[20, 20], "--probabilities");
    assert!(
        has_plot && page.contains("Probabilities came from") && !page.contains("no probabilities")
    );
    let (page, has_plot) = report(&[20, 20], "");
    assert!(
        !has_plot && page.contains("--probabilities") && !page.contains("Probabilities came from")
    );
    let (page, has_plot) = report(&[20, 2], "--probabilities");
    assert!(
        !has_plot && page.contains("a class is too small") && !page.contains("--probabilities")
    );
}

#[test]
fn only_a_study_that_asks_stores_the_field() {
    let sandbox = with_weak_signal(&[16, 14, 12]);
    let command = format!("evaluate {DATA} --genes 8 --bags 0 --cv kfold:3");
    sandbox.run(&format!("{command} --out plain"));
    sandbox.run(&format!("{command} --probabilities --out asked"));
    let [plain, asked] = ["plain", "asked"].map(|it| sandbox.read(&format!("{it}/study.ron")));
    assert!(plain.contains("version: 1") && !plain.contains("probabilities"));
    assert!(asked.contains("version: 2") && asked.contains("probabilities: true"));
    sandbox.run("run asked/study.ron --out again");
    sandbox.assert_same_files("asked", "again");
}

#[test]
fn shards_merge_to_a_single_run_and_never_with_those_of_the_plain_study() {
    let sandbox = with_weak_signal(&[16, 14, 12]);
    for (name, probabilities) in [("plain", false), ("asked", true)] {
        let study = format!(
            r#"(
                profiles: [
                    (matrix: "matrix.tsv", samples: "sheet.tsv"),
                    (name: "two", matrix: "matrix.tsv", samples: "sheet.tsv", where: ["label=a", "label=b"]),
                ],
                methods: [(genes: "8", bags: 5)],
                cv: "kfold:3", permutations: 2, probabilities: {probabilities},
            )"#
        );
        sandbox.write(&format!("{name}.ron"), study);
        for shard in 1..=2 {
            sandbox.run(&format!("run {name}.ron --shard {shard}/2 --out {name}-{shard}"));
        }
    }
    sandbox.run("run asked.ron --out whole");
    sandbox.run("merge asked-1 asked-2 --out merged");
    sandbox.assert_same_files("whole", "merged");
    sandbox.refuse("merge asked-1 plain-2 --out mixed", &["another study"]);

    let predictions = sandbox.table("merged/predictions.tsv");
    assert!(predictions.only("profile=matrix").numbers("probability:c").iter().all(|&p| p > 0.0));
    assert!(
        predictions.only("profile=two").texts("probability:a").iter().all(|&cell| cell == "NA")
    );
}

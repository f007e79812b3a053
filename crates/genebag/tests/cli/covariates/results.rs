//! What `evaluate` reports.

use super::{DATA, QUICK, patients};
use crate::sandbox::assert_close;

const GAIN: &str = "method=svm+clinical genes=8 rule=avg other_method=clinical metric=auc";

#[test]
fn expression_adds_where_it_has_a_signal_of_its_own() {
    for (signal, words) in [(1.2, "Expression adds to"), (0.0, "is not shown")] {
        let sandbox = patients(signal).save();
        let outcome = sandbox.run(&format!("evaluate {DATA} {QUICK} --cv kfold:5x3 --out out"));
        let low = sandbox.table("out/comparisons.tsv").number(GAIN, "low");
        assert_eq!(low > 0.0, signal > 0.0);
        assert!(outcome.stdout.contains(words), "{}", outcome.stdout);
        assert!(outcome.stdout.contains("Result for svm, 8 genes, avg"));
        assert!(sandbox.read("out/report.html").contains(words));
        assert!(sandbox.path("out/covariates.svg").is_file());
    }
}

#[test]
fn the_clinical_result_agrees_with_scikit_learn() {
    let sandbox = patients(0.0).save();
    sandbox.run(&format!("evaluate {DATA} {QUICK} --cv column:split --out out"));
    let clinical =
        sandbox.table("out/predictions.tsv").only("method=clinical genes=all rule=single");
    // LogisticRegression(C=1) on the training rows, with age standardised, an indicator for each
    // grade, and the training means for missing values. s008 has no grade, and s024 no age.
    let samples = ["s000", "s008", "s024", "s076"];
    let found = samples.map(|id| clinical.number(&format!("sample={id}"), "score"));
    assert_close(&found, &[0.7454022, -1.105438, -0.6399156, -0.6427968], 1e-6);
}

#[test]
fn the_methods_own_results_stay_and_get_probabilities() {
    let sandbox = patients(1.0).save();
    let options = "--genes 4,all,tuned --bags 5 --method svm,enet --cv kfold:3x1";
    sandbox.run(&format!("evaluate {DATA} {options} --out with"));
    sandbox.run(&format!("evaluate matrix.tsv --samples sheet.tsv {options} --out without"));
    let [with, without] =
        ["with", "without"].map(|dir| sandbox.table(&format!("{dir}/predictions.tsv")));
    for method in ["svm", "enet"] {
        let own = format!("method={method}");
        assert_close(&with.only(&own).numbers("score"), &without.only(&own).numbers("score"), 1e-6);
        let combined = with.only(&format!("{own}+clinical"));
        assert_eq!(combined.texts("genes"), without.only(&own).texts("genes"));
        let chances = combined.numbers("score").into_iter().map(|it| 1.0 / (1.0 + (-it).exp()));
        assert_close(&combined.numbers("probability"), &chances.collect::<Vec<_>>(), 1e-5);
    }
}

#[test]
fn no_score_depends_on_another_test_sample_or_on_a_test_label() {
    let scores = |change: bool| {
        let mut cohort = patients(1.0);
        if change {
            cohort.samples[0].label = "b".into();
            (cohort.samples[4].notes[0].1, cohort.samples[4].notes[1].1) =
                ("900".into(), "odd".into());
        }
        let sandbox = cohort.save();
        sandbox
            .run(&format!("evaluate {DATA} {QUICK} --threshold tuned --cv column:split --out out"));
        sandbox.table("out/predictions.tsv").only("sample=s000").numbers("score")
    };
    assert_eq!(scores(false), scores(true));
}

#[test]
fn shards_with_groups_and_permutations_merge_unless_a_covariate_has_changed() {
    let sandbox = patients(1.0).with_column("patient", |sample| (sample / 2).to_string()).save();
    let study = r#"(
        profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv", group: "patient", covariates: ["age", "grade"])],
        methods: [(genes: "4,tuned", bags: 3)],
        cv: "bootstrap:3",
        permutations: 2,
    )"#;
    sandbox.assert_shards_and_saved_study_agree(study);
    let summary = sandbox.table("whole/summary.tsv");
    assert!(summary.number("method=clinical metric=auc", "p_value") >= 1.0 / 3.0 - 1e-6);

    sandbox.write("sheet.tsv", sandbox.read("sheet.tsv").replacen("low", "mid", 1));
    sandbox.refuse("merge 1 2 --out other", &["other data"]);
}

#[test]
fn columns_of_the_matrix_are_taken_out_of_the_genes() {
    let cohort = patients(1.0);
    let sandbox = cohort.save();
    let mut table = format!("sample\tlabel\tage\tgrade\t{}\n", cohort.genes.join("\t"));
    for sample in &cohort.samples {
        let values: Vec<String> = sample.values.iter().map(f64::to_string).collect();
        let (age, grade) = (&sample.notes[0].1, &sample.notes[1].1);
        table +=
            &format!("{}\t{}\t{age}\t{grade}\t{}\n", sample.id, sample.label, values.join("\t"));
    }
    sandbox.write("one.tsv", table);
    sandbox.run(&format!("fit {DATA} {QUICK} --out two.ron"));
    sandbox.run(&format!("fit one.tsv --covariates AGE --covariates grade {QUICK} --out one.ron"));
    let apart = sandbox.run("predict two.ron matrix.tsv --samples sheet.tsv");
    assert_eq!(sandbox.run("predict one.ron one.tsv").stdout, apart.stdout);
}

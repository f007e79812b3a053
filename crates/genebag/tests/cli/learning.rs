//! Data on which classifiers tend to fail or to mislead.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::assert_close;

#[test]
fn pure_noise_scores_at_chance_with_gene_selection() {
    let success = |seed| {
        let sandbox = Cohort::noise(&[20, 20], 1000, seed).save();
        sandbox.run(&format!("evaluate {DATA} --genes 16 --bags 10 --cv kfold:5x2 --out out"));
        sandbox.table("out/summary.tsv").mean("rule=avg metric=success")
    };
    // One data set has a standard deviation near 0.09. Selecting before splitting gives about 0.9.
    assert_close(&[(0..16).map(success).sum::<f64>() / 16.0], &[0.5], 0.07);
}

#[test]
fn two_positives_among_forty_show_in_the_sensitivity() {
    let sandbox = Cohort::noise(&[38, 2], 200, 1).save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --out out"));
    outcome.assert_says("note:", &["kfold:2x10"]);
    outcome.assert_says("note:", &["too small for inner cross-validation"]);
    outcome.assert_says("warning:", &["sensitivity is poor", "--threshold tuned"]);
    assert!(outcome.stdout.contains("sensitivity"));
    let summary = sandbox.table("out/summary.tsv").only("genes=tuned rule=avg");
    assert!(summary.mean("metric=success") > 0.9);
    assert!(summary.mean("metric=sensitivity") < 0.3);
    assert_close(&[summary.mean("metric=majority_success")], &[0.95], 1e-12);
}

#[test]
fn a_class_smaller_than_the_folds_is_named_with_a_scheme_that_works() {
    let sandbox = Cohort::noise(&[12, 3], 20, 1).save();
    let words = ["class b has 3 samples", "--cv kfold:3x10"];
    sandbox.refuse(&format!("evaluate {DATA} --cv kfold:5x10 --out out"), &words);
    assert!(!sandbox.path("out").exists());
    sandbox.run(&format!("evaluate {DATA} --cv kfold:3x10 --out out"));
}

#[test]
fn raw_intensities_end_with_any_kernel_and_cost() {
    let sandbox = Cohort::easy().map_values(|value| 1e4 + 2e3 * (value - 8.0)).save();
    for options in ["--c 1", "--c 1e9", "--kernel poly", "--kernel poly --degree 5 --c 1e6"] {
        let outcome = sandbox.run(&format!(
            "evaluate {DATA} --prep none {options} --genes 2,all --bags 10 --cv kfold:4x1 --out out"
        ));
        let success = sandbox.table("out/summary.tsv").mean("genes=all rule=single metric=success");
        assert!(
            success > 0.8 || outcome.stderr.contains("did not converge"),
            "{options}: {success}"
        );
    }
}

#[test]
fn identical_samples_with_opposite_labels_score_zero() {
    let mut cohort = Cohort::noise(&[8, 8], 30, 1).with_split();
    for index in 0..8 {
        cohort.samples[8 + index].values = cohort.samples[index].values.clone();
    }
    let sandbox = cohort.save();
    sandbox.run(&format!("evaluate {DATA} --genes all --cv column:split --out out"));
    // Each pair cancels, so the optimal weights are 0.
    let scores = sandbox.table("out/predictions.tsv").only("rule=single").numbers("score");
    assert_close(&scores, &[0.0; 4], 1e-5);
}

#[test]
fn a_perfect_gene_ranks_first_and_a_constant_one_last() {
    let mut cohort = Cohort::easy();
    for sample in &mut cohort.samples {
        sample.values[20] = 0.1;
        sample.values[30] = if sample.label == "a" { 0.3 } else { 0.7 };
    }
    let sandbox = cohort.save();
    for filter in ["golub", "welch", "bw"] {
        let ranking = sandbox.run(&format!("rank {DATA} --filter {filter}")).table();
        let genes = ranking.texts("gene");
        assert_eq!((genes[0], genes[59]), ("g30", "g20"), "{filter}");
        assert_eq!(ranking.numbers("score")[0], f64::INFINITY);
        assert_eq!(ranking.numbers("score")[59], 0.0);
    }
}

#[test]
fn a_gene_that_is_constant_in_training_changes_no_score() {
    let scores = |test_value: f64| {
        let mut cohort = Cohort::easy().with_split();
        for (index, sample) in cohort.samples.iter_mut().enumerate() {
            sample.values[20] = if index % 4 == 0 { test_value } else { 0.1 };
        }
        let sandbox = cohort.save();
        sandbox.run(&format!(
            "evaluate {DATA} --prep gene-z --genes 59,all --cv column:split --out out"
        ));
        assert!(!sandbox.table("out/genes.tsv").texts("gene").contains(&"g20"));
        sandbox.table("out/predictions.tsv").numbers("score")
    };
    assert_close(&scores(1e6), &scores(0.1), 0.0);
}

#[test]
fn more_genes_than_exist_are_all_genes() {
    let sandbox = Cohort::easy().save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --genes 500 --bags 0 --out out"));
    outcome.assert_says("note:", &["500", "60", "all are used"]);
    assert!(sandbox.table("out/summary.tsv").texts("genes").iter().all(|genes| *genes == "all"));
}

#[test]
fn naming_the_other_class_positive_only_turns_the_sign() {
    let sandbox = Cohort::noise(&[20, 14], 60, 1).with_signal(0.8).save();
    for class in ["a", "b"] {
        let options = format!("--method svm,lda --cv kfold:4x2 --bags 20 --positive {class}");
        let outcome = sandbox.run(&format!("evaluate {DATA} {options} --out {class}"));
        assert!(outcome.stdout.contains(&format!("the positive class is {class}")));
    }
    let [a, b] = ["a", "b"].map(|dir| sandbox.table(&format!("{dir}/predictions.tsv")));
    assert!(a.texts("call") == b.texts("call"));
    let negated: Vec<f64> = b.numbers("score").iter().map(|score| -score).collect();
    assert_close(&a.numbers("score"), &negated, 1e-6);
    let [a, b] = ["a", "b"].map(|dir| sandbox.table(&format!("{dir}/summary.tsv")));
    for (own, other) in [("success", "success"), ("auc", "auc"), ("sensitivity", "specificity")] {
        let [own, other] = [own, other].map(|metric| format!("metric={metric}"));
        assert_close(&a.only(&own).numbers("mean"), &b.only(&other).numbers("mean"), 1e-9);
    }
}

#[test]
fn a_classifier_worse_than_chance_keeps_its_low_auc() {
    let mut cohort = Cohort::easy().with_split();
    for sample in cohort.samples.iter_mut().step_by(4) {
        sample.label = if sample.label == "a" { "b" } else { "a" }.into();
    }
    let sandbox = cohort.save();
    sandbox.run(&format!("evaluate {DATA} --genes all --cv column:split --out out"));
    assert!(sandbox.table("out/summary.tsv").mean("rule=avg metric=auc") < 0.1);
}

#[test]
fn labels_that_coincide_with_a_batch_get_a_warning() {
    let evaluate = |cohort: Cohort, options: &str| {
        cohort.save().run(&format!("evaluate {DATA} {options} --genes all --bags 0 --out out"))
    };
    let words = ["cannot be told apart"];
    let by_class = |index: usize| (index / 10).to_string();
    evaluate(Cohort::easy().with_column("Batch", by_class), "").assert_says("warning:", &words);
    evaluate(Cohort::easy().with_column("day", by_class), "--batch day")
        .assert_says("warning:", &words);
    evaluate(Cohort::easy().with_column("batch", |index| (index % 4).to_string()), "")
        .assert_no_warning();
}

#[test]
fn selected_control_probes_get_a_warning_and_can_be_left_out() {
    let mut cohort = Cohort::easy();
    cohort.genes[0] = "AFFX-BioB-5_at".into();
    cohort.genes[5] = "ERCC-00002".into();
    let sandbox = cohort.save();
    for command in ["evaluate --out out", "fit --out model.ron", "rank"] {
        let line = format!("{command} {DATA} --genes 10");
        sandbox.run(&line).assert_says("warning:", &["AFFX-BioB-5_at", "ERCC-00002", "--exclude"]);
        sandbox.run(&format!("{line} --exclude 'AFFX-*' --exclude 'ERCC-*'")).assert_no_warning();
    }
}

#[test]
fn a_rescaled_copy_of_a_sample_is_named() {
    let mut cohort = Cohort::easy();
    cohort.samples[7].values = cohort.samples[3].values.iter().map(|value| value * 1.2).collect();
    let outcome = cohort.save().run(&format!("evaluate {DATA} --genes all --bags 0 --out out"));
    outcome.assert_says("warning:", &["s003 = s007"]);
}

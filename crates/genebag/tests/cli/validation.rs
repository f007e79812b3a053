//! Schemes, groups, tuning, intervals, permutations and probabilities.

use std::collections::{BTreeMap, BTreeSet};

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Table, assert_close};

/// Three samples of each of 16 patients, which resemble each other and say nothing of the class.
fn patients(seed: u64) -> Cohort {
    let own = Cohort::noise(&[8, 8], 200, seed + 100);
    let mut cohort = Cohort::noise(&[24, 24], 200, seed);
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        let effects = &own.samples[index / 3].values;
        sample.values.iter_mut().zip(effects).for_each(|(value, effect)| *value += effect);
    }
    cohort.with_column("patient", |index| format!("p{}", index / 3))
}

#[test]
fn a_patient_is_never_on_both_sides() {
    let sandbox = patients(1).save();
    for scheme in ["kfold:4x3", "holdout:0.5x5", "loo", "bootstrap:10"] {
        sandbox.run(&format!("evaluate {DATA} --group patient --genes 8 --cv {scheme} --out out"));
        let splits = sandbox.table("out/splits.tsv");
        let mut roles: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        let rows = splits.texts("split").into_iter().zip(splits.texts("sample"));
        for ((split, sample), role) in rows.zip(splits.texts("role")) {
            let patient = sample[1..].parse::<usize>().unwrap() / 3;
            roles.entry((split, patient)).or_default().insert(role);
        }
        assert!(roles.values().all(|roles| roles.len() == 1), "{scheme}");
    }
}

#[test]
fn a_patient_effect_passes_for_signal_only_without_the_group() {
    let sandbox = patients(1).save();
    let options = "--genes all,tuned --bags 10 --cv kfold:4x2 --permutations 19";
    let outcome = sandbox.run(&format!("evaluate {DATA} {options} --out apart"));
    outcome.assert_says("warning:", &["--group 'patient'"]);
    sandbox
        .run(&format!("evaluate {DATA} {options} --group patient --out together"))
        .assert_no_warning();
    let success = |dir: &str| {
        let row = sandbox
            .table(&format!("{dir}/summary.tsv"))
            .only("genes=tuned rule=avg metric=success");
        ["mean", "low", "high", "p_value"].map(|column| row.numbers(column)[0])
    };
    let [mean, _, _, p_value] = success("apart");
    assert!(mean > 0.9 && p_value == 0.05);
    let [_, low, high, p_value] = success("together");
    assert!(low < 0.5 && high - low > 0.4 && p_value > 0.05);
}

#[test]
fn a_split_that_parts_a_patient_is_refused() {
    let line = format!("evaluate {DATA} --group patient --cv column:split --out out");
    patients(1).with_split().save().refuse(&line, &["group", "both training and test"]);
}

/// Wilson's 95% interval.
fn wilson(rate: f64, size: f64) -> [f64; 2] {
    let z = 1.959_963_984_540_054_f64;
    let reach = z * (rate * (1.0 - rate) / size + z * z / (4.0 * size * size)).sqrt();
    [-reach, reach].map(|reach| (rate + z * z / (2.0 * size) + reach) / (1.0 + z * z / size))
}

fn success(predictions: &Table) -> f64 {
    let pairs = predictions.texts("truth").into_iter().zip(predictions.texts("call"));
    pairs.filter(|(truth, call)| truth == call).count() as f64 / predictions.rows.len() as f64
}

#[test]
fn the_summary_follows_from_the_predictions() {
    let sandbox = Cohort::noise(&[24, 12], 60, 2).with_signal(0.7).save();
    sandbox.run(&format!("evaluate {DATA} --genes 8 --cv kfold:4x3 --out out"));
    let predictions = sandbox.table("out/predictions.tsv").only("rule=avg");
    let summary = sandbox.table("out/summary.tsv").only("rule=avg");
    for (metric, class, size) in [("success", "", 24.0), ("sensitivity", " truth=b", 8.0)] {
        let rates =
            [1, 2, 3].map(|repeat| success(&predictions.only(&format!("repeat={repeat}{class}"))));
        let mean = rates.iter().sum::<f64>() / 3.0;
        let sd = (rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / 2.0).sqrt();
        let [low, high] = wilson(mean, size);
        let found = ["mean", "sd", "n", "low", "high"]
            .map(|column| summary.number(&format!("metric={metric}"), column));
        assert_close(&found, &[mean, sd, 3.0, low, high], 1e-9);
    }
    let auc = |split: usize| {
        let [a, b] = ["a", "b"].map(|class| {
            predictions.only(&format!("split={split} truth={class}")).numbers("score")
        });
        let wins: usize = b.iter().map(|b| a.iter().filter(|&a| b > a).count()).sum();
        wins as f64 / (a.len() * b.len()) as f64
    };
    assert_close(&[summary.mean("metric=auc")], &[(1..=12).map(auc).sum::<f64>() / 12.0], 1e-9);
}

#[test]
fn bagging_is_compared_with_the_single_classifier_in_pairs() {
    let sandbox = Cohort::noise(&[20, 20], 60, 2).with_signal(0.6).with_split().save();
    let comparison = "rule=avg other_rule=single method=svm other_method=svm";
    sandbox
        .run(&format!("evaluate {DATA} --genes 8 --method svm,dlda --cv holdout:0.5x20 --out out"));
    let (summary, comparisons) =
        (sandbox.table("out/summary.tsv"), sandbox.table("out/comparisons.tsv"));
    let mean = |rule| summary.mean(&format!("method=svm rule={rule} metric=success"));
    let difference = comparisons.number(&format!("{comparison} metric=success"), "difference");
    assert_close(&[difference], &[mean("avg") - mean("single")], 1e-9);
    assert_eq!(comparisons.only("method=dlda other_method=svm").texts("test"), ["corrected-t"; 5]);

    sandbox.run(&format!("evaluate {DATA} --genes 8 --cv column:split --out out"));
    let comparisons = sandbox.table("out/comparisons.tsv").only(comparison);
    assert_eq!(
        comparisons.texts("test"),
        ["mcnemar", "bootstrap", "bootstrap", "bootstrap", "bootstrap"]
    );
}

#[test]
fn leave_one_out_pools_its_scores_and_says_so() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("evaluate {DATA} --genes 8 --bags 0 --cv loo --out out"));
    let summary = sandbox.table("out/summary.tsv");
    assert!(summary.mean("metric=auc") > 0.9);
    assert!(summary.only("metric=auc").texts("note")[0].contains("pooled"));
    let found = ["low", "high"].map(|column| summary.number("metric=success", column));
    assert_close(&found, &wilson(summary.mean("metric=success"), 10.0), 1e-9);
}

#[test]
fn a_test_set_of_one_class_has_no_margin_and_says_why() {
    let role = |index: usize| if index < 5 { "test" } else { "train" }.into();
    let sandbox = Cohort::easy().with_column("split", role).save();
    sandbox.run(&format!("evaluate {DATA} --genes 8 --cv column:split --out out"));
    let summary = sandbox.table("out/summary.tsv").only("rule=avg");
    for metric in ["sensitivity", "auc", "median_margin", "extremal_margin"] {
        let row = summary.only(&format!("metric={metric}"));
        assert_eq!((row.texts("mean")[0], row.texts("n")[0]), ("NA", "0"));
        assert!(!row.texts("note")[0].is_empty());
    }
}

#[test]
fn each_site_is_left_out_in_turn() {
    let sandbox = Cohort::easy().with_column("Site", |index| format!("site {}", index % 3)).save();
    sandbox.run(&format!("evaluate {DATA} --genes 8 --cv by:site --out out"));
    let tested = sandbox.table("out/splits.tsv").only("role=test");
    assert_eq!(tested.rows.len(), 40);
    for (split, sample) in tested.numbers("split").into_iter().zip(tested.texts("sample")) {
        assert_eq!(sample[1..].parse::<f64>().unwrap() % 3.0 + 1.0, split);
    }
}

#[test]
fn the_632_plus_estimate_discounts_a_perfect_fit_to_noise() {
    let estimates = |shift: f64| {
        let sandbox = Cohort::noise(&[20, 20], 200, 3).with_signal(shift).save();
        sandbox.run(&format!("evaluate {DATA} --genes all --bags 0 --cv bootstrap:50 --out out"));
        let summary = sandbox.table("out/summary.tsv");
        (summary.mean("metric=success"), summary.mean("metric=success_632plus"))
    };
    let (left_out, corrected) = estimates(0.0);
    assert!(corrected < left_out.max(0.5) + 0.06, "the plain .632 estimate would be near 0.68");
    let (left_out, corrected) = estimates(1.2);
    assert!(left_out < corrected && corrected < 0.632 * left_out + 0.368);
}

#[test]
fn the_632_plus_estimate_weighs_every_sample_equally() {
    let sandbox = Cohort::noise(&[20, 20], 200, 3).with_signal(1.2).save();
    sandbox.run(&format!("evaluate {DATA} --genes all --bags 0 --cv bootstrap:10 --out out"));
    let table = sandbox.table("out/predictions.tsv");
    let tested: BTreeSet<&str> = table.texts("sample").into_iter().collect();
    let error_on = |sample: &&str| {
        let own = table.only(&format!("sample={sample}"));
        let wrong = own.texts("truth").into_iter().zip(own.texts("call")).filter(|(a, b)| a != b);
        wrong.count() as f64 / own.rows.len() as f64
    };
    // The fit to all samples is perfect, and calls each class half the time.
    let error = tested.iter().map(error_on).sum::<f64>() / tested.len() as f64;
    let weight = 0.632 / (1.0 - 0.368 * error / 0.5);
    let found = sandbox.table("out/summary.tsv").mean("metric=success_632plus");
    assert_close(&[found], &[1.0 - weight * error], 1e-3);
}

#[test]
fn folds_from_a_file_without_repeats_are_pooled_as_folds() {
    let sandbox = Cohort::noise(&[10, 10], 60, 1).with_signal(1.0).save();
    for scheme in ["loo", "kfold:4x3", "holdout:0.3x5"] {
        let line = format!("evaluate {DATA} --genes 8 --bags 5");
        sandbox.run(&format!("{line} --cv {scheme} --out drawn"));
        let rows = sandbox.table("drawn/splits.tsv").rows;
        let body: String = rows.iter().map(|row| row[2..].join("\t") + "\n").collect();
        sandbox.write("splits.tsv", format!("split\tsample\trole\n{body}"));
        sandbox.run(&format!("{line} --cv file:splits.tsv --out given"));
        assert_eq!(
            sandbox.read("given/summary.tsv"),
            sandbox.read("drawn/summary.tsv"),
            "{scheme}"
        );
    }
}

#[test]
fn a_count_that_some_data_cannot_supply_is_said_and_not_dropped() {
    let sandbox = Cohort::easy().save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --prep vary=0:4.5 --genes 59 --out out"));
    outcome.assert_says("note:", &["59 genes were asked for", "vary"]);

    sandbox.write("few.tsv", Cohort::easy().pick_genes(0..3).matrix());
    let profile = |matrix: &str| format!("(matrix: {matrix:?}, samples: \"sheet.tsv\")");
    let profiles = [profile("few.tsv"), profile("matrix.tsv")].join(",");
    sandbox.write(
        "s.ron",
        format!("(profiles: [{profiles}], methods: [(genes: \"4,all\", bags: 0)])"),
    );
    sandbox.run("run s.ron --out out");
    let row = sandbox.table("out/stability.tsv").only("genes=4");
    assert_eq!([row.texts("delta_a"), row.texts("mean_success")], [["NA"]; 2]);
    assert!(row.texts("note")[0].contains("too few genes"));
}

#[test]
fn tuning_finds_that_few_genes_are_better() {
    let sandbox = Cohort::noise(&[25, 25], 3000, 1).with_signal(1.8).save();
    sandbox.run(&format!(
        "evaluate {DATA} --genes 8,all,tuned --c tuned --bags 0 --cv kfold:5x1 --out out"
    ));
    let summary = sandbox.table("out/summary.tsv");
    assert_eq!(summary.mean("genes=tuned metric=gene_count"), 8.0);
    assert!(
        summary.mean("genes=tuned metric=success") > summary.mean("genes=all metric=success") + 0.1
    );
    assert!((-3.0..=2.0).contains(&summary.mean("genes=tuned metric=log10_c")));
}

#[test]
fn a_tuned_threshold_recovers_a_rare_class() {
    let sandbox = Cohort::noise(&[70, 10], 500, 1).with_signal(1.6).save();
    let balanced = |options: &str| {
        sandbox.run(&format!("evaluate {DATA} {options} --bags 10 --cv kfold:5x2 --out out"));
        sandbox.table("out/summary.tsv").mean("rule=avg metric=balanced_accuracy")
    };
    assert!(balanced("--genes all --threshold tuned") > balanced("--genes all") + 0.15);
    let plain = balanced("--genes 4 --c 0.01");
    for option in ["--class-weights", "--balanced-bootstrap"] {
        assert!(balanced(&format!("--genes 4 --c 0.01 {option}")) > plain + 0.15, "{option}");
    }
}

#[test]
fn probabilities_never_contradict_the_call() {
    let sandbox = Cohort::noise(&[30, 12], 60, 1).with_signal(0.6).save();
    sandbox.run(&format!("evaluate {DATA} --genes tuned --bags 20 --cv kfold:3x2 --out out"));
    let predictions = sandbox.table("out/predictions.tsv");
    assert!(
        predictions.only("call=a").numbers("probability").iter().all(|p| (0.0..=0.5).contains(p))
    );
    assert!(
        predictions.only("call=b").numbers("probability").iter().all(|p| (0.5..=1.0).contains(p))
    );
    let errors = ["a", "b"].into_iter().zip([0.0, 1.0]).flat_map(|(class, truth)| {
        let probabilities =
            predictions.only(&format!("rule=avg truth={class}")).numbers("probability");
        probabilities.into_iter().map(move |p| (p - truth).powi(2))
    });
    let brier = sandbox.table("out/summary.tsv").mean("rule=avg metric=brier");
    assert_close(&[brier], &[errors.sum::<f64>() / 84.0], 1e-9);
}

#[test]
fn every_filter_finds_the_planted_genes() {
    let sandbox = Cohort::noise(&[25, 25], 100, 1).with_signal(2.0).save();
    for filter in ["golub", "welch", "bw", "rfe"] {
        sandbox.run(&format!(
            "evaluate {DATA} --filter {filter} --genes 4 --bags 0 --cv kfold:5x1 --out out"
        ));
        let genes = sandbox.table("out/genes.tsv");
        assert!(genes.texts("gene").iter().all(|gene| gene.len() == 2), "{filter}");
        assert_close(&[genes.numbers("frequency").iter().sum()], &[4.0], 1e-9);
    }
}

#[test]
fn a_gene_list_equals_a_matrix_of_those_genes() {
    let options = "--prep gene-z --bags 5 --cv kfold:4x1 --out out";
    let whole = Cohort::easy().save();
    whole.write("list.txt", "g7\ng2\nabsent\ng40\n");
    let outcome = whole.run(&format!("evaluate {DATA} --gene-list list.txt {options}"));
    outcome.assert_says("warning:", &["1 of the 4", "absent"]);
    let cut = Cohort::easy().pick_genes([2, 7, 40]).save();
    cut.run(&format!("evaluate {DATA} --genes all {options}"));
    let [whole, cut] =
        [whole, cut].map(|sandbox| sandbox.table("out/predictions.tsv").numbers("score"));
    assert_close(&whole, &cut, 1e-5);
}

//! Saved models on new cohorts.

use genebag_pipeline::Method;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, assert_close};

fn fitted(cohort: &Cohort, options: &str) -> Sandbox {
    let sandbox = cohort.save();
    sandbox.run(&format!("fit {DATA} {options} --out model.ron"));
    sandbox
}

fn new_cohort() -> Cohort {
    Cohort::noise(&[6, 6], 60, 9).with_signal(1.5)
}

fn predict(sandbox: &Sandbox, cohort: &Cohort, options: &str) -> Outcome {
    sandbox.write("new.tsv", cohort.matrix());
    sandbox.run(&format!("predict model.ron new.tsv {options}"))
}

#[test]
fn every_kind_of_model_gives_the_scores_of_its_split() {
    let mut cohort = Cohort::noise(&[16, 16], 150, 1).with_signal(1.0).with_split();
    cohort.samples[0].values[3] = f64::NAN;
    cohort.samples[1].values[6] = f64::NAN;
    let sandbox = cohort.save();
    let methods = Method::names().into_iter().map(|name| format!("--method {name} --genes 128"));
    let others = [
        "--genes tuned --c tuned --threshold tuned",
        "--genes all --kernel rbf",
        "--genes 8 --kernel poly --degree 2 --coef0 1 --class-weights",
        "--genes 8 --filter rfe --balanced-bootstrap",
        "--genes 8 --prep clip=7:10,vary=1:2.5,quantile,gene-z",
        "--genes 8 --prep rank",
        "--genes 8 --prep log-cpm",
        "--genes 8 --prep floor,log2,sample-z,gene-z",
    ];
    let rules = ["single", "vote", "avg", "win", "max"].into_iter().cycle();
    for (options, rule) in methods.chain(others.map(String::from)).zip(rules) {
        sandbox.run(&format!("evaluate {DATA} {options} --bags 7 --cv column:split --out out"));
        sandbox.run(&format!(
            "fit {DATA} {options} --bags 7 --rule {rule} --where split=train --out model.ron"
        ));
        let predicted =
            sandbox.run(&format!("predict model.ron {DATA} --where split=test")).table();
        let evaluated = sandbox.table("out/predictions.tsv").only(&format!("rule={rule}"));
        assert_eq!(predicted.texts("call"), evaluated.texts("call"), "{options}");
        assert_close(&predicted.numbers("score"), &evaluated.numbers("score"), 1e-6);
    }
}

#[test]
fn gene_order_extra_genes_and_other_samples_change_no_score() {
    let sandbox = fitted(&Cohort::easy(), "--prep sample-z,gene-z");
    let plain = predict(&sandbox, &new_cohort(), "");
    plain.assert_no_warning();
    assert_eq!(plain.table().header, ["sample", "call", "score", "agreement", "probability"]);

    let mut shuffled = new_cohort().pick_genes((0..60).rev().chain([0]));
    shuffled.genes[60] = "extra".into();
    assert_eq!(predict(&sandbox, &shuffled, "").stdout, plain.stdout);

    let mut alone = new_cohort();
    alone.samples = vec![alone.samples[4].clone()];
    let score = predict(&sandbox, &alone, "").table().numbers("score");
    assert_close(&score, &[plain.table().numbers("score")[4]], 1e-12);
}

#[test]
fn repeated_gene_ids_are_matched_by_occurrence() {
    let repeated = |mut cohort: Cohort| {
        cohort.genes[5] = "g0".into();
        cohort
    };
    let distinct = predict(&fitted(&Cohort::easy(), ""), &new_cohort(), "");
    let sandbox = fitted(&repeated(Cohort::easy()), "");
    assert_eq!(predict(&sandbox, &repeated(new_cohort()), "").stdout, distinct.stdout);
}

#[test]
fn missing_genes_are_named_and_can_take_their_training_means() {
    let training = Cohort::easy();
    let sandbox = fitted(&training, "--genes all");
    let lacking = new_cohort().pick_genes(2..60);
    sandbox.write("new.tsv", lacking.matrix());
    sandbox.refuse("predict model.ron new.tsv", &["2 of the 60", "g0, g1", "--fill-missing"]);

    let filled = predict(&sandbox, &lacking, "--fill-missing");
    filled.assert_says("warning:", &["g0, g1", "training means"]);
    let mut by_hand = new_cohort();
    for gene in 0..2 {
        let mean = training.samples.iter().map(|sample| sample.values[gene]).sum::<f64>() / 40.0;
        by_hand.samples.iter_mut().for_each(|sample| sample.values[gene] = mean);
    }
    let expected = predict(&sandbox, &by_hand, "").table().numbers("score");
    assert_close(&filled.table().numbers("score"), &expected, 1e-9);
}

#[test]
fn genes_are_filled_before_a_sample_is_normalised() {
    // The last ten genes are far brighter than the others.
    let intensities = |mut cohort: Cohort| {
        let bright = cohort.samples.iter_mut().flat_map(|sample| &mut sample.values[50..]);
        bright.for_each(|value| *value += 5.0);
        cohort.map_values(f64::exp2)
    };
    let (training, mut by_hand) = (intensities(Cohort::easy()), intensities(new_cohort()));
    let sandbox = fitted(&training, "--genes 8 --prep log2,sample-z,gene-z");
    let filled = predict(&sandbox, &by_hand.clone().pick_genes(0..50), "--fill-missing");
    for gene in 50..60 {
        let logs: f64 = training.samples.iter().map(|sample| sample.values[gene].log2()).sum();
        by_hand.samples.iter_mut().for_each(|sample| sample.values[gene] = (logs / 40.0).exp2());
    }
    let expected = predict(&sandbox, &by_hand, "").table().numbers("score");
    assert_close(&filled.table().numbers("score"), &expected, 1e-9);
}

#[test]
fn filled_counts_follow_the_depth_of_their_sample() {
    let counts =
        |cohort: Cohort| cohort.map_values(|value| (value.exp2() - 100.0).max(0.0).round());
    let sandbox = fitted(&counts(Cohort::easy()), "--genes all");
    let scores = |depth: f64| {
        let cohort = counts(new_cohort()).map_values(|count| count * depth).pick_genes(0..50);
        predict(&sandbox, &cohort, "--fill-missing").table().numbers("score")
    };
    assert_close(&scores(1.0), &scores(7.0), 1e-9);
}

#[test]
fn empty_cells_of_the_selected_genes_get_a_warning() {
    let sandbox = fitted(&Cohort::easy(), "--genes 4");
    let mut cohort = new_cohort();
    cohort.samples[2].values[..10].fill(f64::NAN);
    predict(&sandbox, &cohort, "").assert_says("warning:", &["1 of 12", "s002 (4)", "4 genes"]);
}

#[test]
fn the_intervals_of_a_cohort_count_its_groups() {
    let cohort = Cohort::noise(&[24, 24], 60, 1).with_signal(0.7);
    let cohort = cohort.with_column("pair", |index| (index / 2).to_string());
    let sandbox =
        cohort.with_column("split", |index| ["test", "train"][index / 2 % 2].into()).save();
    let data = format!("{DATA} --group pair");
    sandbox.run(&format!("evaluate {data} --genes 8 --cv column:split --out out"));
    sandbox.run(&format!("fit {data} --genes 8 --where split=train --out model.ron"));
    sandbox.run(&format!("predict model.ron {data} --where split=test --out calls"));
    for metric in ["success", "balanced_accuracy", "sensitivity", "auc"] {
        let low = |dir: &str, also: &str| {
            sandbox
                .table(&format!("{dir}/summary.tsv"))
                .number(&format!("metric={metric}{also}"), "low")
        };
        assert_close(&[low("calls", "")], &[low("out", " rule=avg")], 1e-12);
    }
}

#[test]
fn another_kind_of_gene_id_shows_some_of_each() {
    let sandbox = fitted(&Cohort::easy(), "");
    let mut cohort = new_cohort();
    cohort.genes = (0..60).map(|gene| format!("ENSG{gene:05}")).collect();
    sandbox.write("new.tsv", cohort.matrix());
    for options in ["", "--fill-missing"] {
        sandbox.refuse(&format!("predict model.ron new.tsv {options}"), &["g0", "ENSG00000"]);
    }
}

#[test]
fn raw_values_or_a_shift_get_a_warning_even_after_sample_scaling() {
    let sandbox = fitted(&Cohort::easy(), "--prep sample-z,gene-z");
    let warned = |change: fn(f64) -> f64, words: &[&str]| {
        predict(&sandbox, &new_cohort().map_values(change), "").assert_says("warning:", words);
    };
    warned(f64::exp2, &["12 of 12", "another scale"]);
    warned(|value| value + 6.0, &["12 of 12", "unlike the training data"]);
    warned(|value| value + 2.0, &["cohort is shifted"]);
}

#[test]
fn a_damaged_or_newer_model_says_which() {
    let sandbox = fitted(&Cohort::easy(), "");
    let model = sandbox.read("model.ron");
    let line = format!("predict other.ron {DATA}");
    for text in [
        &model[..model.len() / 2],
        &model.replacen("weights: [[", "weights: [[1.0, ", 1),
        "a\tb\n",
        "",
    ] {
        sandbox.write("other.ron", text);
        sandbox.refuse(&line, &["other.ron", "damaged"]);
    }
    sandbox.write("other.ron", model.replacen("version: 1,", "version: 2, novelty: [1],", 1));
    sandbox.refuse(&line, &["other.ron", "version 2", "newer"]);
}

#[test]
fn a_model_survives_a_windows_editor() {
    let sandbox = fitted(&Cohort::easy(), "");
    let before = predict(&sandbox, &new_cohort(), "").stdout;
    sandbox
        .write("model.ron", format!("\u{feff}{}", sandbox.read("model.ron").replace('\n', "\r\n")));
    assert_eq!(predict(&sandbox, &new_cohort(), "").stdout, before);
}

#[test]
fn only_a_kernel_model_holds_samples() {
    let holds_a_value = |options: &str| {
        let cohort = Cohort::easy();
        let model =
            fitted(&cohort, &format!("--prep none --genes all {options}")).read("model.ron");
        assert!(!model.contains("s000"));
        cohort.samples.iter().any(|sample| model.contains(&sample.values[0].to_string()))
    };
    assert!(!holds_a_value("--kernel linear"));
    assert!(holds_a_value("--kernel rbf"));
}

#[test]
fn labels_give_measures_and_a_folder_gets_the_tables() {
    let sandbox = fitted(&Cohort::easy(), "");
    let mut cohort = new_cohort();
    cohort.samples[0].label = "B".into();
    cohort.samples[1].label = "unheard of".into();
    sandbox.write("new-sheet.tsv", cohort.sheet());
    let outcome = predict(&sandbox, &cohort, "--samples new-sheet.tsv --out out");
    outcome.assert_says("warning:", &["unheard of"]);
    assert_eq!(sandbox.read("out/predictions.tsv"), outcome.stdout);
    assert_eq!(outcome.table().texts("call").concat(), "aaaaaabbbbbb");
    assert_close(&[sandbox.table("out/summary.tsv").mean("metric=success")], &[10.0 / 11.0], 1e-12);
}

#[test]
fn three_classes_call_the_highest_score() {
    let sandbox = fitted(&Cohort::noise(&[15, 15, 15], 60, 1).with_signal(3.0), "");
    let table = predict(&sandbox, &Cohort::noise(&[2, 2, 2], 60, 2).with_signal(3.0), "").table();
    assert_eq!(table.texts("call").concat(), "aabbcc");
    let scores = ["a", "b", "c"].map(|class| table.numbers(&format!("score:{class}")));
    let highest: Vec<f64> =
        (0..6).map(|row| scores[0][row].max(scores[1][row]).max(scores[2][row])).collect();
    assert_eq!(table.numbers("score"), highest);
    assert!(table.numbers("probability").iter().all(|p| (0.5..=1.0).contains(p)));
    assert!(table.numbers("agreement").iter().all(|share| (0.5..=1.0).contains(share)));
}

#[test]
fn fit_overwrites_nothing_but_a_model() {
    let sandbox = fitted(&Cohort::easy(), "");
    sandbox.run(&format!("fit {DATA} --genes 4 --out model.ron"));
    sandbox.refuse(&format!("fit {DATA} --out sheet.tsv"), &["sheet.tsv", "not a model"]);
    assert_eq!(sandbox.read("sheet.tsv"), Cohort::easy().sheet());
}

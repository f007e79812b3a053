//! The methods that choose their own genes, and `blend` and `smallest`, with everything else.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::assert_close;

/// The options of each, and its headline's conditions in a table.
const WAYS: [(&str, &str); 5] = [
    ("--method enet", "genes=tuned rule=single"),
    ("--method pam --genes 8,smallest --bags 7", "genes=smallest rule=avg"),
    ("--method tsp --genes 10", "genes=10 rule=single"),
    ("--genes blend --bags 7", "genes=blend rule=avg"),
    ("--genes smallest --bags 7", "genes=smallest rule=avg"),
];

/// Pairs of samples share a patient, and some values are missing.
fn untidy(sizes: &[usize]) -> Cohort {
    let mut cohort = Cohort::noise(sizes, 120, 1).with_signal(2.0).with_split();
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.notes.push(("patient", format!("p{}", index / 2)));
        sample.values[(7 * index) % 120] = f64::NAN;
    }
    cohort
}

#[test]
fn each_learns_from_groups_of_unequal_classes_with_missing_values() {
    for sizes in [&[28, 14][..], &[20, 14, 14]] {
        let sandbox = untidy(sizes).save();
        for (options, headline) in WAYS {
            sandbox.run(&format!(
                "evaluate {DATA} {options} --group patient --class-weights --cv kfold:3 \
                 --permutations 9 --out out"
            ));
            let summary = sandbox.table("out/summary.tsv").only(headline);
            let accuracy = "metric=balanced_accuracy";
            assert!(summary.mean(accuracy) > 0.85, "{options}, {sizes:?}");
            assert_eq!(summary.number(accuracy, "p_value"), 0.1, "{options}, {sizes:?}");
        }
    }
}

#[test]
fn a_saved_model_scores_as_the_evaluation_does() {
    for sizes in [&[28, 14][..], &[20, 14, 14]] {
        let sandbox = untidy(sizes).save();
        for (options, headline) in WAYS {
            sandbox.run(&format!("evaluate {DATA} {options} --cv column:split --out out"));
            sandbox.run(&format!("fit {DATA} {options} --where split=train --out model.ron"));
            let saved = sandbox.run(&format!("predict model.ron {DATA} --where split=test"));
            let evaluated = sandbox.table("out/predictions.tsv").only(headline);
            assert_eq!(saved.table().texts("call"), evaluated.texts("call"), "{options}");
            assert_close(&saved.table().numbers("score"), &evaluated.numbers("score"), 1e-6);
        }
    }
}

#[test]
fn the_planted_genes_are_the_stable_ones() {
    let sandbox = Cohort::noise(&[25, 25], 200, 2).with_signal(2.0).save();
    for method in ["enet", "pam", "tsp"] {
        sandbox.run(&format!("evaluate {DATA} --method {method} --genes 8 --cv kfold:5 --out out"));
        let genes = sandbox.table("out/genes.tsv");
        let is_planted = |id: &&str| id[1..].parse::<usize>().unwrap() < 10;
        assert!(genes.texts("gene")[..4].iter().all(is_planted), "{method}");
        let summary = sandbox.table("out/summary.tsv");
        assert!(summary.mean("metric=gene_stability") > 0.5, "{method}");
        assert!((1.0..=8.0).contains(&summary.mean("metric=gene_count")), "{method}");
    }
}

#[test]
fn their_shards_merge_to_the_bytes_of_a_single_run() {
    let sandbox = untidy(&[16, 12, 12]).save();
    let methods = r#"(method: "enet", alpha: 0.8), (method: "pam", bags: 3), (method: "tsp"),
        (genes: "4,16,blend,smallest", bags: 3)"#;
    sandbox.assert_shards_and_saved_study_agree(&format!(
        r#"(profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv")], methods: [{methods}],
            cv: "kfold:3", permutations: 2)"#
    ));
    assert_eq!(sandbox.read("again/predictions.tsv"), sandbox.read("whole/predictions.tsv"));
    let rules = sandbox.table("whole/summary.tsv").only("method=enet");
    assert!(rules.texts("rule").iter().all(|rule| *rule == "single"));
}

#[test]
fn an_option_without_use_gets_a_note_and_blend_is_refused() {
    let sandbox = Cohort::easy().save();
    let evaluate = |options: &str| format!("evaluate {DATA} --cv kfold:2 {options} --out out");
    for (options, words) in [
        ("--method enet --filter welch", "no use for --filter"),
        ("--method pam --alpha 1", "no use for --alpha"),
        ("--method enet --c 10", "no C"),
        ("--method pam --balanced-bootstrap", "without --bags"),
    ] {
        sandbox.run(&evaluate(&format!("--genes 4 {options}"))).assert_says("note:", &[words]);
    }
    assert!(!sandbox.run(&evaluate("--method enet --genes 4")).stderr.contains("no use"));
    sandbox.refuse(&evaluate("--method svm,enet --genes blend"), &["`blend`", "elastic-net"]);
    assert_eq!(sandbox.attempt(&evaluate("--method enet --alpha 1.5")).status, 2);
}

#[test]
fn separable_classes_of_three_with_constant_and_doubled_genes_give_a_result() {
    let mut cohort = Cohort::noise(&[3, 3], 30, 3).with_signal(50.0);
    for sample in &mut cohort.samples {
        (sample.values[20], sample.values[21]) = (5.0, sample.values[0]);
    }
    let sandbox = cohort.save();
    for (options, headline) in WAYS {
        sandbox.run(&format!("evaluate {DATA} {options} --prep gene-z --cv kfold:3 --out out"));
        let summary = sandbox.table("out/summary.tsv").only(headline);
        assert_eq!(summary.mean("metric=success"), 1.0, "{options}");
    }
}

#[test]
fn a_model_that_is_shrunk_to_one_class_gets_a_warning_whose_advice_works() {
    let sandbox = Cohort::noise(&[30, 10], 120, 4).with_signal(2.0).save();
    for method in ["enet", "pam"] {
        let fit = |more| sandbox.run(&format!("fit {DATA} --method {method} {more} --out m.ron"));
        fit("--genes 3").assert_says("warning:", &["calls none", "--class-weights"]);
        for cure in ["--genes 3 --class-weights", "--genes 3 --threshold tuned", "--genes 64"] {
            fit(cure).assert_no_warning();
        }
    }
}

#[test]
fn a_count_below_the_genes_that_enter_at_once_is_explained() {
    let mut cohort = Cohort::easy();
    for sample in &mut cohort.samples {
        let marker = sample.values[0] + if sample.label == "a" { 9.0 } else { 0.0 };
        sample.values[..3].fill(marker);
    }
    let (sandbox, options) = (cohort.save(), format!("{DATA} --method enet --genes 2"));
    let run = sandbox.run(&format!("evaluate {options} --cv kfold:2 --out out"));
    run.assert_says("note:", &["no gene", "enter at once"]);
    sandbox.refuse(&format!("fit {options} --out m.ron"), &["no gene", "enter at once"]);
}

//! The scores of `predict`, worked out from nothing but what `show` prints.

use super::{REFERENCES, new_samples, place_of, with_references};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, Table, assert_close};

/// Follows the numbered instructions as a person would, on all genes of one sample.
fn by_hand(words: &str, cohort: &Cohort, values: &[f64]) -> Vec<f64> {
    let mut x = values.to_vec();
    for step in words.lines().filter(|line| line.starts_with("  ")) {
        let words = step[5..].split(' ').map(|word| word.trim_end_matches(['.', ',']));
        let numbers: Vec<f64> = words.clone().filter_map(|word| word.parse().ok()).collect();
        let (all, count) = (x.clone(), x.len() as f64);
        let mean = all.iter().sum::<f64>() / count;
        let sd = (all.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt();
        let named: Vec<f64> = words
            .filter_map(|word| cohort.genes.iter().position(|id| id == word))
            .map(|gene| all[gene])
            .collect();
        for x in x.iter_mut().filter(|x| !x.is_nan()) {
            *x = match &step[5..] {
                text if text.starts_with("Raise") => {
                    x.clamp(numbers[0], *numbers.get(2).unwrap_or(&f64::MAX))
                }
                text if text.starts_with("Take the logarithm") => x.log(numbers[0]),
                text if text.starts_with("Reverse") => -*x,
                text if text.starts_with("Divide by the sample's sum") => {
                    (*x / (mean * count) * numbers[1] + numbers[2]).log(numbers[3])
                }
                text if text.starts_with("Take the value's rank") => {
                    all.iter().filter(|other| **other <= *x).count() as f64 / (count + 1.0)
                }
                text if text.contains("STDEV.S") => (*x - mean) / sd,
                text if text.starts_with("Subtract the sample's") => {
                    *x - named.iter().sum::<f64>() / named.len() as f64
                }
                text => panic!("cannot follow {text}"),
            };
        }
    }
    x
}

fn number_after(words: &str, start: &str) -> f64 {
    words.lines().find_map(|line| line.strip_prefix(start)).expect(start).parse().unwrap()
}

fn weighted_sums(table: &Table, words: &str, intercept: f64, cohort: &Cohort) -> Vec<f64> {
    let [weights, means, sds] = ["weight", "mean", "sd"].map(|column| table.numbers(column));
    let mut scores = Vec::new();
    for sample in &cohort.samples {
        let (x, mut score) = (by_hand(words, cohort, &sample.values), intercept);
        for (row, gene) in table.texts("gene").into_iter().enumerate() {
            let term = weights[row] * (x[place_of(cohort, gene)] - means[row]) / sds[row];
            score += if term.is_nan() { 0.0 } else { term };
        }
        scores.push(score);
    }
    scores
}

/// What `show` says of a model, and what it predicts for `new`.
fn shown_and_predicted(sandbox: &Sandbox, model: &str, new: &Cohort) -> (Outcome, Table) {
    sandbox.write("new.tsv", new.matrix());
    (
        sandbox.run(&format!("show {model}")),
        sandbox.run(&format!("predict {model} new.tsv")).table(),
    )
}

#[track_caller]
fn assert_table_gives_scores(sandbox: &Sandbox, model: &str, new: &Cohort) {
    let (shown, predicted) = shown_and_predicted(sandbox, model, new);
    let intercept = number_after(&shown.stderr, "intercept = ");
    let scores = weighted_sums(&shown.table(), &shown.stderr, intercept, new);
    assert_close(&scores, &predicted.numbers("score"), 1e-9);
}

fn check(training: &Cohort, new: &Cohort, all_options: &[&str]) {
    let sandbox = training.save();
    for options in all_options {
        println!("{options}");
        sandbox.run(&format!("fit {DATA} {options} --out model.ron"));
        assert_table_gives_scores(&sandbox, "model.ron", new);
    }
}

#[test]
fn every_rule_threshold_and_scaling_gives_predicts_scores() {
    let mut all_options = Vec::new();
    for rule in ["--bags 0", "--bags 9 --rule single", "--bags 9 --rule avg"] {
        for threshold in ["", "--threshold tuned"] {
            for prep in ["gene-z", "none"] {
                all_options.push(format!("--genes 8 {rule} {threshold} --prep {prep}"));
            }
        }
    }
    let mut new = new_samples();
    new.samples[0].values[..10].fill(f64::NAN);
    let training = Cohort::noise(&[26, 12], 60, 1).with_signal(1.0);
    check(&training, &new, &Vec::from_iter(all_options.iter().map(String::as_str)));
}

#[test]
fn every_linear_method_gives_predicts_scores() {
    let all_options = [
        "--genes 2,8,32,blend --bags 5",
        "--genes smallest --bags 0",
        "--method enet --genes 10",
        "--method enet --genes 10 --bags 5",
        "--method pam --genes 10",
        "--method pam --genes 10 --bags 5 --threshold tuned",
        "--method lda --genes 8 --bags 5",
        "--method dlda --genes 8 --bags 5",
        "--method pca-svm --genes 16 --bags 5",
        "--method pca-lda --genes 16 --bags 0 --prep none",
        "--method ica-svm --genes 16 --bags 0",
        "--method mica-svm --genes all --bags 3",
        "--method mica-lda --genes 45 --components 5 --bags 0 --prep none",
    ];
    check(&Cohort::easy(), &new_samples(), &all_options);
}

#[test]
fn the_instructions_lead_from_raw_values_to_x() {
    let raw = |cohort| with_references(cohort).map_values(f64::exp2);
    let (mut new, steps) =
        (raw(new_samples()), format!("vary=0:900,floor,log2,{REFERENCES},gene-z"));
    new.samples[1].values[..2].copy_from_slice(&[0.0, 1.0]);
    let preps = [
        "floor,log2,sample-z,gene-z",
        "floor,log10",
        "clip=100:900,log10,negate,gene-z",
        "log-cpm,gene-z",
        "rank,gene-z",
        "floor,log2,reference=g21",
        &steps,
    ];
    let options = preps.map(|prep| format!("--genes 12 --bags 3 --prep {prep}"));
    check(&raw(Cohort::easy()), &new, &options.each_ref().map(String::as_str));
}

#[test]
fn each_class_has_its_own_rows_and_intercept() {
    let sandbox = Cohort::noise(&[12, 12, 12], 40, 1).with_signal(2.0).save();
    let new = Cohort::noise(&[2, 2, 2], 40, 2).with_signal(2.0);
    for options in ["--bags 5 --threshold tuned", "--method enet", "--method pam"] {
        sandbox.run(&format!("fit {DATA} --genes 12 {options} --out model.ron"));
        let (shown, predicted) = shown_and_predicted(&sandbox, "model.ron", &new);
        for class in ["a", "b", "c"] {
            let intercept = number_after(&shown.stderr, &format!("intercept of {class} = "));
            let rows = shown.table().only(&format!("class={class}"));
            let scores = weighted_sums(&rows, &shown.stderr, intercept, &new);
            assert_close(&scores, &predicted.numbers(&format!("score:{class}")), 1e-9);
        }
    }
}

#[test]
fn the_votes_of_pairs_give_predicts_scores() {
    let (sandbox, new) = (Cohort::easy().save(), new_samples());
    for options in ["", "--bags 9", "--bags 9 --threshold tuned"] {
        sandbox.run(&format!("fit {DATA} --method tsp --genes 10 {options} --out model.ron"));
        let (shown, predicted) = shown_and_predicted(&sandbox, "model.ron", &new);
        let table = shown.table();
        let mut scores = vec![number_after(&shown.stderr, "intercept = "); new.samples.len()];
        for (row, weight) in table.numbers("weight").into_iter().enumerate() {
            let [one, other] =
                ["gene", "other_gene"].map(|it| place_of(&new, table.texts(it)[row]));
            for (score, sample) in scores.iter_mut().zip(&new.samples) {
                *score += weight * (sample.values[one] - sample.values[other]).signum();
            }
        }
        assert_close(&scores, &predicted.numbers("score"), 1e-12);
    }
}

#[test]
fn a_step_after_gene_z_acts_on_the_standardised_value() {
    let (sandbox, new) = (Cohort::easy().save(), new_samples());
    sandbox.run(&format!("fit {DATA} --genes 4 --bags 0 --prep gene-z,clip=-1:1 --out model.ron"));
    let (shown, predicted) = shown_and_predicted(&sandbox, "model.ron", &new);
    shown.assert_says("  1.", &["below -1 to -1", "above 1 to 1"]);
    let table = shown.table();
    let [weights, means, sds] = ["weight", "mean", "sd"].map(|column| table.numbers(column));
    let mut score = number_after(&shown.stderr, "intercept = ");
    for (row, gene) in table.texts("gene").into_iter().enumerate() {
        let z = (new.samples[0].values[place_of(&new, gene)] - means[row]) / sds[row];
        score += weights[row] * z.clamp(-1.0, 1.0);
    }
    assert_close(&[score], &predicted.numbers("score")[..1], 1e-9);
}

#[test]
fn an_adapted_model_gives_predicts_scores() {
    let sandbox = with_references(Cohort::easy()).save();
    let other_laboratory = with_references(new_samples()).map_values(|log| (1.2 * log).exp2());
    let mut new = other_laboratory.pick_genes(1..55);
    sandbox.write("cohort.tsv", new.matrix());
    for prep in ["sample-z,gene-z", "gene-z", "none", &format!("{REFERENCES},gene-z")] {
        sandbox.run(&format!("fit {DATA} --genes 16 --bags 3 --prep {prep} --out model.ron"));
        sandbox.run("adapt model.ron cohort.tsv --out adapted.ron");
        assert_table_gives_scores(&sandbox, "adapted.ron", &new);
        sandbox.run("show adapted.ron").assert_says("Adapted to 16 samples", &["cohort"]);
        new.samples[0].values[..9].fill(f64::NAN);
    }
}

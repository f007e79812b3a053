//! A model on the samples that it was trained on.

use super::{fitted, new_samples, predict};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, checkout};

const LABELLED: &str = "--samples new-sheet.tsv";

fn is_recognised(outcome: &Outcome) -> bool {
    outcome.stderr.contains("the model's training set")
}

#[test]
fn the_training_set_gets_a_warning_and_no_verdict() {
    let sandbox = fitted(&Cohort::easy(), "--genes 8");
    assert!(!sandbox.read("model.ron").contains("s00"));
    let outcome = sandbox.run(&format!("predict model.ron {DATA} --out own"));
    outcome.assert_says("warning:", &["these 40 samples are the model's training set", "evaluate"]);
    let page = sandbox.read("own/report.html");
    assert!(page.contains("no verdict") && page.contains("training set"));
    assert!(!page.contains("this baseline") && !outcome.stderr.contains("this baseline"));

    predict(&sandbox, &new_samples(), &format!("{LABELLED} --out new")).assert_no_warning();
    assert!(sandbox.read("new/report.html").contains("beats this baseline"));
}

#[test]
fn it_is_known_without_labels_under_other_ids_and_in_any_order() {
    let counts = |cohort: Cohort| cohort.map_values(|it| (it.exp2() - 100.0).max(0.0).round());
    for mut cohort in [Cohort::easy(), Cohort::easy().map_values(f64::exp2), counts(Cohort::easy())]
    {
        cohort.samples[3].values[20] = f64::NAN;
        let sandbox = fitted(&cohort, "--genes 8");
        cohort.samples.reverse();
        cohort.samples.iter_mut().zip(0..).for_each(|(sample, at)| sample.id = format!("t{at}"));
        assert!(is_recognised(&predict(&sandbox, &cohort.pick_genes((0..60).rev()), "")));
    }
}

#[test]
fn it_is_found_among_other_samples() {
    let mut cohort = Cohort::easy().with_split();
    let sandbox = fitted(&cohort, "--genes 8 --where split=train");
    predict(&sandbox, &cohort, LABELLED).assert_says("warning:", &["30 of these 40", "--where"]);
    predict(&sandbox, &cohort, &format!("{LABELLED} --where split=test")).assert_no_warning();

    cohort.samples[..3].iter_mut().for_each(|sample| sample.label = "NA".into());
    let sandbox = fitted(&cohort, "--genes 8");
    predict(&sandbox, &cohort, LABELLED).assert_says("warning:", &["37 of these 40"]);
}

#[test]
fn a_small_panel_is_known_by_its_hash() {
    let panel = |seed| {
        let cohort = Cohort::noise(&[20, 20], 10, seed).with_signal(1.5).pick_genes([0, 5]);
        cohort.with_column("patient", |index| (index / 2).to_string())
    };
    for options in ["", "--group patient --positive a"] {
        let (mut cohort, given) = (panel(1), format!("{LABELLED} {options}"));
        let sandbox = fitted(&cohort, &format!("--genes all {options}"));
        cohort.samples.reverse();
        assert!(is_recognised(&predict(&sandbox, &cohort, &given)));
        assert!(!is_recognised(&predict(&sandbox, &panel(2), &given)));
    }
}

#[test]
fn a_released_model_knows_its_training_set() {
    let (sandbox, stored) = (Sandbox::new(), checkout().join("fixtures/stored/1"));
    for name in ["models/mica-three-classes.ron", "training.tsv", "new.tsv"] {
        sandbox.copy(&stored.join(name), name);
    }
    let run = |name| sandbox.run(&format!("predict models/mica-three-classes.ron {name}"));
    assert!(is_recognised(&run("training.tsv")) && !is_recognised(&run("new.tsv")));
}

#[test]
fn other_samples_with_the_same_ids_labels_and_gene_means_are_new() {
    let centred = |seed| {
        let mut cohort = Cohort::noise(&[20, 20], 60, seed).with_signal(1.5);
        for gene in 0..60 {
            let mean = cohort.samples.iter().map(|it| it.values[gene]).sum::<f64>() / 40.0;
            cohort.samples.iter_mut().for_each(|sample| sample.values[gene] -= mean);
        }
        cohort
    };
    let sandbox = fitted(&centred(1), "--genes 8");
    predict(&sandbox, &centred(2), LABELLED).assert_no_warning();
    assert!(is_recognised(&predict(&sandbox, &centred(1), LABELLED)));
}

#[test]
fn other_samples_whose_genes_were_cut_at_their_medians_are_new() {
    let cut = |seed| {
        let mut cohort = Cohort::noise(&[20, 20], 60, seed);
        for gene in 0..60 {
            cohort.samples.sort_by(|one, other| one.values[gene].total_cmp(&other.values[gene]));
            for (rank, sample) in cohort.samples.iter_mut().enumerate() {
                sample.values[gene] = f64::from(rank >= 20);
            }
        }
        cohort
    };
    let sandbox = fitted(&cut(1), "--genes 8");
    for seed in 2..12 {
        assert!(!is_recognised(&predict(&sandbox, &cut(seed), LABELLED)), "{seed}");
    }
    assert!(is_recognised(&predict(&sandbox, &cut(1), LABELLED)));
}

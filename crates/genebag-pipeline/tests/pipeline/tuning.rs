//! Nested tuning against a plain loop over the inner folds.

use genebag_core::{Labels, Matrix, Samples, Seed};
use genebag_cv::{Scheme, Split};
use genebag_pipeline::{GeneSetOutcome, Method, MethodSettings, Pipeline};

use crate::{cohort, ids};

const COSTS: [f64; 6] = [1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2];

fn last_set(
    genes: &str,
    cost: Option<f64>,
    values: &Matrix,
    labels: &Labels,
    split: &Split,
) -> GeneSetOutcome {
    let mut settings = MethodSettings::default();
    (settings.genes, settings.bags) = (Some(genes.into()), 0);
    (settings.c, settings.tune_c) = (cost.unwrap_or(1.0), cost.is_none());
    let (method, _) = Method::new(&settings, &ids(values.columns()), 2).unwrap();
    let pipeline = Pipeline::new("gene-z".parse().unwrap(), vec![method]);
    let mut outcomes = pipeline.evaluate(values, labels, split, Seed::new(1), 0).unwrap();
    outcomes[0].gene_sets.pop().unwrap()
}

/// The pooled recall of each class by one candidate, each fold fitted from scratch.
fn inner_recalls(genes: usize, cost: f64, values: &Matrix, labels: &Labels) -> [f64; 2] {
    let seed = Seed::new(1).child("split", 0).child("inner folds", 0);
    let mut right = [0.0; 2];
    for fold in (Scheme::KFold { folds: 5, repeats: 1 }).splits(labels, seed).unwrap() {
        let outcome = last_set(&genes.to_string(), Some(cost), values, labels, &fold);
        for (&sample, &call) in fold.test().iter().zip(outcome.rules[0].calls()) {
            right[call] += f64::from(labels.classes()[sample] == call);
        }
    }
    [0, 1].map(|class| right[class] / labels.class_sizes()[class] as f64)
}

fn inner_accuracy(genes: usize, cost: f64, values: &Matrix, labels: &Labels) -> f64 {
    inner_recalls(genes, cost, values, labels).iter().sum::<f64>() / 2.0
}

#[test]
fn the_best_candidate_wins_and_a_tie_goes_to_more_genes_then_the_smaller_cost() {
    let mut winners = Vec::new();
    for seed in 0..8 {
        let (values, mut labels) = cohort(48, 80, 1.0, seed);
        if seed % 2 == 1 {
            labels =
                labels.with_groups(&(0..48).map(|sample| sample / 2).collect::<Vec<_>>()).unwrap();
        }
        let split = Split::new(0, (8..48).collect(), (0..8).collect());
        let train = values.pick_samples(split.train()).unwrap().to_matrix();
        let train_labels = labels.pick(split.train()).unwrap();
        let mut best = (0, 0.0, -1.0);
        for (genes, cost) in
            [80, 8, 2].into_iter().flat_map(|genes| COSTS.map(|cost| (genes, cost)))
        {
            let accuracy = inner_accuracy(genes, cost, &train, &train_labels);
            if accuracy > best.2 + 1e-12 {
                best = (genes, cost, accuracy);
            }
        }
        let tuned = last_set("2,8,all,tuned", None, &values, &labels, &split);
        assert_eq!((tuned.gene_count, tuned.cost), (best.0, best.1));
        winners.push((best.0, best.1));
    }
    assert!(winners.iter().any(|winner| *winner != winners[0]));
}

#[test]
fn smallest_is_the_fewest_genes_within_one_standard_error_of_the_best() {
    let mut is_below_tuned = Vec::new();
    for seed in 0..8 {
        let (values, labels) = cohort(48, 80, 0.9, seed);
        let split = Split::new(0, (8..48).collect(), (0..8).collect());
        let train = values.pick_samples(split.train()).unwrap().to_matrix();
        let train_labels = labels.pick(split.train()).unwrap();
        let tuned = last_set("tuned", Some(1.0), &values, &labels, &split).gene_count;

        let [negative, positive] = inner_recalls(tuned, 1.0, &train, &train_labels);
        let variance = negative * (1.0 - negative) / 16.0 + positive * (1.0 - positive) / 24.0;
        let enough = (negative + positive) / 2.0 - variance.sqrt() / 2.0;
        let expected = [2, 4, 8, 16, 32, 64, 80]
            .into_iter()
            .find(|&genes| inner_accuracy(genes, 1.0, &train, &train_labels) >= enough - 1e-12);
        let smallest = last_set("smallest", Some(1.0), &values, &labels, &split).gene_count;
        assert_eq!(Some(smallest), expected);
        is_below_tuned.push(smallest < tuned);
    }
    assert!(is_below_tuned.contains(&true) && is_below_tuned.contains(&false));
}

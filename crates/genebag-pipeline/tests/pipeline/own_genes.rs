//! The learners that choose their own genes, against plain loops over their crates.

use genebag_bagging::{Bootstrap, Rule};
use genebag_core::{Labels, Matrix, Samples, Seed, Stop};
use genebag_cv::{Scheme, Split};
use genebag_enet::ElasticNet;
use genebag_pam::Priors;
use genebag_pipeline::{Method, MethodOutcome, MethodSettings, Pipeline};

use crate::{cohort, ids};

const SAMPLES: usize = 45;
const GENES: usize = 150;

fn settings(method: &str, genes: &str) -> MethodSettings {
    let mut settings = MethodSettings::of(method);
    settings.genes = Some(genes.into());
    settings
}

/// Trains on all samples as they are, and scores them.
fn evaluate(settings: &MethodSettings, values: &Matrix, labels: &Labels) -> MethodOutcome {
    let (method, _) = Method::new(settings, &ids(GENES), labels.class_count()).unwrap();
    let everyone = Split::new(0, (0..SAMPLES).collect(), (0..SAMPLES).collect());
    let pipeline = Pipeline::new("none".parse().unwrap(), vec![method]);
    pipeline.evaluate(values, labels, &everyone, Seed::new(1), 0).unwrap().remove(0)
}

fn inner_folds(labels: &Labels) -> Vec<Split> {
    let seed = Seed::new(1).child("split", 0).child("inner folds", 0);
    Scheme::KFold { folds: 5, repeats: 1 }.splits(labels, seed).unwrap()
}

fn side(values: &Matrix, labels: &Labels, samples: &[usize]) -> (Matrix, Labels) {
    (values.pick_samples(samples).unwrap().to_matrix(), labels.pick(samples).unwrap())
}

fn assert_close(found: &Matrix, expected: &Matrix, tolerance: f64) {
    assert_eq!(found.as_slice().len(), expected.as_slice().len());
    for (found, expected) in found.as_slice().iter().zip(expected.as_slice()) {
        assert!((found - expected).abs() < tolerance, "{found} for {expected}");
    }
}

#[test]
fn the_elastic_net_is_tuned_to_the_least_inner_deviance() {
    let mut winners = Vec::new();
    for seed in 0..4 {
        let (values, labels) = cohort(SAMPLES, GENES, 0.7, seed);
        let mut deviances = [0.0; ElasticNet::STEPS];
        for fold in inner_folds(&labels) {
            let (train, test) =
                (side(&values, &labels, fold.train()), side(&values, &labels, fold.test()));
            let path = ElasticNet::default().fit(&train.0, &train.1).unwrap();
            for (deviance, step) in deviances.iter_mut().zip(path.steps()) {
                let log_odds = step.scores(&test.0).unwrap();
                for (log_odds, &class) in log_odds.as_slice().iter().zip(test.1.classes()) {
                    let chance = 1.0 / (1.0 + (-log_odds).exp());
                    *deviance -= 2.0 * if class == 1 { chance } else { 1.0 - chance }.ln();
                }
            }
        }
        let best = (1..ElasticNet::STEPS).min_by(|&a, &b| deviances[a].total_cmp(&deviances[b]));
        let path = ElasticNet::default().fit(&values, &labels).unwrap();
        let expected = &path.steps()[best.unwrap()];

        let outcome = evaluate(&settings("enet", "tuned"), &values, &labels);
        assert_eq!(outcome.order, expected.genes());
        assert_close(
            outcome.gene_sets[0].rules[0].scores(),
            &expected.scores(&values).unwrap(),
            1e-9,
        );
        winners.push(best);
    }
    assert!(winners.iter().any(|winner| *winner != winners[0]));
}

#[test]
fn shrunken_centroids_are_tuned_to_the_best_inner_balanced_accuracy() {
    let fit = |values: &Matrix, labels: &Labels| {
        genebag_pam::Path::fit(values, labels, Priors::Shares, &Stop::new()).unwrap()
    };
    for seed in 0..4 {
        let (values, labels) = cohort(SAMPLES, GENES, 0.7, seed);
        let (mut recalls, sizes) = ([0.0; 30], labels.class_sizes());
        for fold in inner_folds(&labels) {
            let (train, test) =
                (side(&values, &labels, fold.train()), side(&values, &labels, fold.test()));
            let path = fit(&train.0, &train.1);
            for (sum, &threshold) in recalls.iter_mut().zip(path.thresholds()) {
                let scores = path.classifier(threshold).unwrap().scores(&test.0).unwrap();
                for (&score, &class) in scores.as_slice().iter().zip(test.1.classes()) {
                    *sum += f64::from(usize::from(score > 0.0) == class) / sizes[class] as f64;
                }
            }
        }
        let highest = recalls[1..].iter().copied().fold(0.0, f64::max);
        let best = recalls.iter().rposition(|&sum| sum > highest - 1e-9).unwrap();
        let path = fit(&values, &labels);
        let expected = path.classifier(path.thresholds()[best]).unwrap();

        let outcome = evaluate(&settings("pam", "tuned"), &values, &labels);
        let mut genes = expected.genes().to_vec();
        genes.sort_unstable();
        assert_eq!(outcome.order, genes);
        assert_close(
            outcome.gene_sets[0].rules[0].scores(),
            &expected.scores(&values).unwrap(),
            1e-9,
        );
    }
}

#[test]
fn a_bag_of_the_elastic_net_is_its_copied_samples_on_the_same_genes_and_penalty() {
    let (values, _) = cohort(SAMPLES, GENES, 1.0, 5);
    let labels = Labels::new((0..SAMPLES).map(|sample| sample / 15).collect(), 3).unwrap();
    let mut bagged = settings("enet", "12");
    bagged.bags = 4;
    let outcome = evaluate(&bagged, &values, &labels);

    let path = ElasticNet::default().fit(&values, &labels).unwrap();
    let step = path.steps().iter().take_while(|step| step.genes().len() <= 12).last().unwrap();
    assert_eq!(outcome.order, step.genes());
    let seed = Seed::new(1).child("split", 0).child("bags", 0);
    let mut mean = Matrix::zeros(SAMPLES, 3);
    for counts in Bootstrap::new(4).draw(&labels, seed).unwrap().iter() {
        let copies = |(sample, &count)| std::iter::repeat_n(sample, count as usize);
        let rows: Vec<usize> = counts.iter().enumerate().flat_map(copies).collect();
        let (copied, classes) = side(&values, &labels, &rows);
        let refit = genebag_enet::Refit::new(&copied, &classes, step).unwrap();
        let scores = refit.fit(&[1.0; SAMPLES], &Stop::new()).unwrap().scores(&values).unwrap();
        for (mean, score) in mean.as_mut_slice().iter_mut().zip(scores.as_slice()) {
            *mean += score / 4.0;
        }
    }
    let avg = Rule::ALL.iter().position(|&rule| rule == Rule::Avg).unwrap();
    assert_close(outcome.gene_sets[0].rules[avg].scores(), &mean, 5e-3);
}

#[test]
fn a_count_bounds_the_genes_also_of_tuned_and_of_smallest() {
    let (values, labels) = cohort(SAMPLES, GENES, 1.0, 6);
    for name in ["enet", "pam", "tsp"] {
        let outcome = evaluate(&settings(name, "4,8,tuned,smallest"), &values, &labels);
        let used: Vec<usize> = outcome.gene_sets.iter().map(|set| set.gene_count).collect();
        assert!(used.iter().zip([4, 8, 8, 8]).all(|(&used, most)| (1..=most).contains(&used)));
        assert!(used[0] < used[1], "{name}: {used:?}");
        assert_eq!(outcome.order.len(), used.iter().sum::<usize>(), "{name}");
    }
}

#[test]
fn they_have_no_bags_unless_asked_and_no_use_for_a_filter() {
    for name in ["enet", "pam", "tsp"] {
        let read = |fields: &str| -> MethodSettings {
            ron::from_str(&format!("(method: \"{name}\", {fields})")).unwrap()
        };
        assert_eq!((read("").bags, read("bags: 100").bags), (0, 100));

        let (method, notes) = Method::new(&read("filter: Some(\"rfe\")"), &ids(GENES), 2).unwrap();
        assert_eq!(notes.iter().map(|note| note.kind()).collect::<Vec<_>>(), ["unused-option"]);
        let (again, notes) = Method::new(method.settings(), &ids(GENES), 2).unwrap();
        assert_eq!((again.settings(), &notes[..]), (method.settings(), &[][..]));
        assert!(Method::new(&read("filter: Some(\"none\")"), &ids(GENES), 2).is_err());
    }
}

#[test]
fn the_ridge_takes_no_count() {
    let mut ridge = MethodSettings::of("enet");
    ridge.set([("alpha", "0")]).unwrap();
    let (method, _) = Method::new(&ridge, &ids(GENES), 2).unwrap();
    assert_eq!(method.settings().genes.as_deref(), Some("all,tuned"));
    for genes in ["16", "smallest"] {
        ridge.genes = Some(genes.into());
        assert!(
            Method::new(&ridge, &ids(GENES), 2).unwrap_err().to_string().contains("every gene")
        );
    }
}

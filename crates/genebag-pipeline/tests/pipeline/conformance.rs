//! One suite for every method and filter. A new one is tested here as soon as it is registered.

use genebag_core::{Labels, Matrix, Seed};
use genebag_cv::Split;
use genebag_pipeline::{Error, Method, MethodOutcome, MethodSettings, Pipeline, Predictions};

use crate::{cohort, ids};

fn every_method(genes: &str) -> Vec<MethodSettings> {
    let settings = |method: &str, filter: &str| {
        let mut settings = MethodSettings::default();
        (settings.method, settings.filter) = (method.into(), Some(filter.into()));
        (settings.genes, settings.bags) = (Some(genes.into()), 5);
        settings
    };
    let mut all: Vec<_> = Method::names().iter().map(|name| settings(name, "golub")).collect();
    all.extend(Method::filter_names().iter().map(|name| settings("svm", name)));
    all.push(settings("svm", "golub"));
    all.last_mut().unwrap().genes = Some(format!("{genes},blend,smallest"));
    for (name, options) in [("enet", &[("alpha", "1")][..]), ("pam", &[])] {
        let mut settings = settings(name, "golub");
        settings.set(options.iter().copied()).unwrap();
        (settings.class_weights, settings.tune_threshold) = (true, true);
        all.push(settings);
    }
    for kernel in ["poly", "rbf"] {
        let mut settings = settings("svm", "golub");
        (settings.kernel, settings.coef0) = (kernel.into(), 1.0);
        (settings.tune_c, settings.tune_threshold) = (true, true);
        all.push(settings);
    }
    all
}

fn evaluate(
    methods: &[MethodSettings],
    prep: &str,
    (values, labels): &(Matrix, Labels),
    split: &Split,
) -> Result<Vec<MethodOutcome>, Error> {
    let genes = ids(values.columns());
    let method = |settings| Method::new(settings, &genes, labels.class_count()).unwrap().0;
    let pipeline = Pipeline::new(prep.parse().unwrap(), methods.iter().map(method).collect());
    pipeline.with_probabilities().evaluate(values, labels, split, Seed::new(1), 0)
}

/// Trains on the even samples and tests the odd ones.
fn halves(samples: usize) -> Split {
    let (train, test) = (0..samples).partition(|sample| sample % 2 == 0);
    Split::new(0, train, test)
}

fn results(outcome: &MethodOutcome) -> impl Iterator<Item = &Predictions> {
    outcome.gene_sets.iter().flat_map(|set| &set.rules)
}

/// The success of each result of each method, over several cohorts.
fn successes(methods: &[MethodSettings], shift: f64, cohorts: u64) -> Vec<Vec<f64>> {
    let mut sums = vec![Vec::new(); methods.len()];
    let split = halves(48);
    for seed in 0..cohorts {
        let data = cohort(48, 128, shift, seed);
        let truth = data.1.pick(split.test()).unwrap();
        for (sums, outcome) in
            sums.iter_mut().zip(evaluate(methods, "gene-z", &data, &split).unwrap())
        {
            sums.resize(results(&outcome).count(), 0.0);
            for (sum, result) in sums.iter_mut().zip(results(&outcome)) {
                let right = result.calls().iter().zip(truth.classes()).filter(|(a, b)| a == b);
                *sum += right.count() as f64 / (24 * cohorts) as f64;
            }
        }
    }
    sums
}

#[test]
fn noise_sorted_by_class_scores_at_chance() {
    let methods = every_method("32,all");
    for (method, successes) in methods.iter().zip(successes(&methods, 0.0, 40)) {
        // 960 fair calls have a standard deviation of 0.016.
        assert!(
            successes.iter().all(|rate| (rate - 0.5).abs() < 0.06),
            "{method:?}: {successes:?}"
        );
    }
}

#[test]
fn a_strong_signal_is_learned() {
    let methods = every_method("12,all");
    for (method, successes) in methods.iter().zip(successes(&methods, 3.0, 3)) {
        // Whitening all genes raises their noise to the level of the signal, which bags feel most.
        // Ten markers are in at most ten pairs, and all 50 have an equal vote.
        let selected_or_single = &successes[..if method.method == "tsp" { 5 } else { 6 }];
        assert!(selected_or_single.iter().all(|&rate| rate > 0.75), "{method:?}: {successes:?}");
    }
}

#[test]
fn a_score_depends_on_no_other_test_sample_and_on_no_test_label() {
    let methods = every_method("16,all,tuned");
    let (split, plain) = (halves(32), cohort(32, 128, 1.0, 1));
    let (mut values, mut positive) = (plain.0.clone(), plain.1.is_class(1));
    split.test().iter().for_each(|&sample| positive[sample] ^= true);
    for &sample in &split.test()[1..] {
        values.row_mut(sample).iter_mut().for_each(|value| *value = 3.0 - 50.0 * *value);
        values[(sample, sample)] = f64::NAN;
    }
    let changed = (values, Labels::from_positive(&positive));
    let alone = Split::new(0, split.train().to_vec(), vec![split.test()[0]]);
    for prep in ["none", "floor,log2,sample-z,gene-z", "vary=0:3,quantile"] {
        let first_sample = |data, split| -> Vec<f64> {
            let outcomes = evaluate(&methods, prep, data, split).unwrap();
            let numbers = |result: &Predictions| {
                [result.score(0), result.probabilities().map_or(0.0, |all| all[0])]
            };
            outcomes.iter().flat_map(results).flat_map(numbers).collect()
        };
        let expected = first_sample(&plain, &split);
        assert!(first_sample(&changed, &split) == expected, "{prep}");
        for (found, expected) in first_sample(&plain, &alone).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-8 * (1.0 + expected.abs()), "{prep}");
        }
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let (methods, data) = (every_method("16,all"), cohort(40, 1100, 1.0, 1));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| evaluate(&methods, "gene-z", &data, &halves(40)).unwrap())
    };
    assert!(on(1) == on(3));
}

#[test]
fn degenerate_input_gives_finite_scores_or_an_error() {
    let labels = |samples| cohort(samples, 0, 0.0, 0).1;
    let mapped = |change: fn(f64) -> f64| {
        let (values, labels) = cohort(12, 40, 1.0, 1);
        (Matrix::from_fn(12, 40, |sample, gene| change(values[(sample, gene)])), labels)
    };
    let cases = [
        ("two training samples", cohort(4, 40, 1.0, 1)),
        ("one gene", cohort(12, 1, 1.0, 1)),
        ("rank one", (Matrix::from_fn(12, 40, |sample, gene| (sample * gene) as f64), labels(12))),
        (
            "no spread in a class",
            (Matrix::from_fn(12, 40, |sample, _| (sample / 6) as f64), labels(12)),
        ),
        ("one class", (cohort(12, 40, 1.0, 1).0, Labels::from_positive(&[true; 12]))),
        ("negative values", mapped(|value| -100.0 - value.abs())),
        ("all equal", mapped(|_| 3.0)),
        ("all missing", mapped(|_| f64::NAN)),
        ("infinite values", mapped(|value| if value > 2.0 { f64::INFINITY } else { value })),
        ("huge values", mapped(|value| value * 1e200)),
        ("large values", mapped(|value| value * 1e70)),
        ("tiny values", mapped(|value| value * 1e-200)),
    ];
    for (case, data) in &cases {
        for mut method in every_method("1,all,tuned") {
            if method.method == "tsp" {
                method.genes = Some("2,all,tuned".into());
            }
            for prep in ["none", "gene-z"] {
                let place = format!("{case}, {prep}, {method:?}");
                match evaluate(std::slice::from_ref(&method), prep, data, &halves(data.1.len())) {
                    Ok(outcomes) => {
                        let mut scores =
                            results(&outcomes[0]).flat_map(|result| result.scores().as_slice());
                        assert!(
                            *case != "one class" && scores.all(|score| score.is_finite()),
                            "{place}"
                        );
                    }
                    Err(error) => assert!(*case != "negative values", "{place}: {error}"),
                }
            }
        }
    }
}

use genebag_core::{Labels, Matrix, Stop, Stopped};
use genebag_enet::{ElasticNet, Error, Refit};

use crate::conditions::assert_optimal_path;
use crate::simulated::Data;

/// Changes the values, and checks paths of two and three classes.
#[track_caller]
fn assert_optimal_with(change: impl Fn(usize, usize, f64) -> f64) {
    for (classes, alpha) in [(2, 0.5), (2, 1.0), (2, 0.0), (3, 0.5), (4, 1.0)] {
        assert_optimal_path(&Data::new(1, 36, 120, classes).map(&change), alpha);
    }
}

#[test]
fn separable_classes() {
    assert_optimal_with(
        |sample, gene, value| if gene == 0 { 20.0 * (sample % 2) as f64 } else { value },
    );
}

#[test]
fn constant_genes() {
    assert_optimal_with(|_, gene, value| if gene % 3 == 0 { 0.1 } else { value });
}

#[test]
fn duplicated_genes() {
    let first = Data::new(1, 36, 7, 2).values;
    assert_optimal_with(|sample, gene, _| first[(sample, gene % 7)]);
}

#[test]
fn raw_intensities() {
    assert_optimal_with(|_, gene, value| (3.0 + (gene % 8) as f64 + 0.5 * value).exp());
}

#[test]
fn a_mean_that_dwarfs_the_deviation() {
    assert_optimal_with(|_, _, value| 1e8 + value);
}

#[test]
fn very_large_and_very_small_values() {
    assert_optimal_with(|_, _, value| 1e20 * value);
    assert_optimal_with(|_, _, value| 1e-12 * value);
    assert_optimal_with(|_, gene, value| if gene % 2 == 0 { 1e-60 * value } else { value });
}

#[test]
fn an_outlier_and_mostly_zeros() {
    assert_optimal_with(|sample, gene, value| if sample == gene % 5 { 1e3 * value } else { value });
    assert_optimal_with(|_, _, value| (value - 2.0).max(0.0));
}

#[test]
fn three_samples_in_a_class_or_only_one() {
    for rare in [3, 1] {
        let positive: Vec<bool> = (0..200).map(|sample| sample < rare).collect();
        let labels = Labels::from_positive(&positive);
        assert_optimal_path(&Data { labels, ..Data::new(2, 200, 100, 2) }, 0.5);
        assert_optimal_path(&Data::new(2, 2 * rare, 100, 2), 1.0);
    }
}

#[test]
fn if_all_genes_are_constant_every_step_gives_the_prior_odds() {
    let data = Data::new(3, 7, 20, 2).map(|_, gene, _| 0.1 * gene as f64);
    for alpha in [0.0, 0.5] {
        let path = data.fit(alpha);
        assert_eq!(path.steps().len(), 100);
        for step in path.steps() {
            assert!(step.genes().is_empty() && step.converged() && step.lambda() == 0.0);
            assert!((step.intercepts()[0] - 0.75_f64.ln()).abs() < 1e-6);
        }
    }
}

#[test]
fn missing_and_overflowing_values_are_refused() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300] {
        for place in [(0, 0), (11, 599)] {
            let mut data = Data::new(4, 12, 600, 2);
            data.values[place] = bad;
            assert_eq!(data.try_fit(ElasticNet::default()), Err(Error::NotFinite));
        }
    }
    let step = &Data::new(4, 12, 1, 2).fit(0.5).into_steps()[99];
    assert_eq!(step.scores(&Matrix::new(1, 1, [f64::NAN]).unwrap()), Err(Error::NotFinite));
}

#[test]
fn bad_settings_weights_and_shapes_are_refused() {
    for alpha in [-0.1, 1.1, f64::NAN] {
        assert!(matches!(ElasticNet::new(alpha), Err(Error::Alpha(_))));
    }
    let net = ElasticNet::default();
    assert_eq!(net.with_tolerance(0.0), Err(Error::Tolerance(0.0)));

    let with = |weights: &[f64]| Data { weights: weights.to_vec(), ..Data::new(5, 4, 3, 2) };
    assert_eq!(with(&[1.0, 1.0, -1.0, 1.0]).try_fit(net), Err(Error::Weight(-1.0)));
    assert!(matches!(with(&[1.0, f64::NAN, 1.0, 1.0]).try_fit(net), Err(Error::Weight(_))));
    assert_eq!(with(&[1.0, 0.0, 1.0, 0.0]).try_fit(net), Err(Error::EmptyClass));
    assert_eq!(with(&[0.0; 4]).try_fit(net), Err(Error::EmptyClass));
    assert!(matches!(with(&[1.0; 3]).try_fit(net), Err(Error::Shape(_))));
    assert_eq!(with(&[f64::MAX; 4]).try_fit(net), with(&[1.0; 4]).try_fit(net));
    assert_eq!(Data::new(5, 4, 0, 2).try_fit(net), Err(Error::NoGenes));
    assert_eq!(Data::new(5, 0, 3, 2).try_fit(net), Err(Error::EmptyClass));
    assert_eq!(Data::new(5, 4, 3, 1).try_fit(net), Err(Error::EmptyClass));

    let step = &with(&[1.0; 4]).fit(0.5).into_steps()[50];
    for other in [Data::new(5, 4, 2, 2), Data::new(5, 4, 3, 3)] {
        assert!(matches!(Refit::new(&other.values, &other.labels, step), Err(Error::Shape(_))));
    }
    assert!(matches!(step.scores(&Matrix::zeros(1, 4)), Err(Error::Shape(_))));
}

#[test]
fn a_stop_ends_a_path_and_a_refit() {
    let (data, stop) = (Data::new(6, 20, 30, 2), Stop::new());
    let refit = Refit::new(&data.values, &data.labels, &data.fit(0.5).steps()[50]).unwrap();
    stop.request();
    let path = ElasticNet::default().fit_until(&data.values, &data.labels, None, &stop);
    assert_eq!(path, Err(Error::Stopped(Stopped)));
    assert_eq!(refit.fit(&data.weights, &stop), Err(Error::Stopped(Stopped)));
}

//! What all three reductions must do with awkward input.

use genebag_core::{Matrix, Seed};
use genebag_linalg::gram;
use genebag_reduce::{Components, Error, FastIca, Nmf, Pca};

use crate::{assert_close, noise};

fn coordinates(train: &Matrix, test: &Matrix) -> [Result<Matrix, Error>; 3] {
    let ica = |pca| FastIca::new(Seed::new(1)).fit(&pca, Components::Count(10))?.apply(test);
    [
        Pca::fit(train).and_then(|pca| pca.projection(Components::All)?.apply(test)),
        Pca::fit_with_gram(train, &gram(train)).and_then(ica),
        Nmf::new(10).fit(train).and_then(|basis| basis.apply(test)),
    ]
}

#[test]
fn small_tied_and_badly_scaled_data_are_reduced() {
    let mut draws = Seed::new(1).draws();
    for case in 0..600 {
        let (samples, genes) = (2 + draws.below(6), 1 + draws.below(6));
        let scale = [1.0, -1.0, 1e-30, 1e30][case % 4];
        let x = Matrix::from_fn(samples, genes, |_, _| scale * draws.below(3) as f64);
        let varies = x.iter_rows().any(|row| row != x.row(0));
        for (method, result) in coordinates(&x, &x).into_iter().enumerate() {
            if varies {
                let found = result.unwrap();
                let told_apart = found.iter_rows().any(|row| row != found.row(0));
                assert!(told_apart && found.columns() <= samples.min(genes), "{method} on {x:?}");
            } else {
                assert_eq!(result, Err(Error::NoVariance));
            }
        }
    }
}

#[test]
fn samples_that_do_not_differ_are_an_error() {
    let constant = Matrix::from_rows(&[[0.1, -0.7, 3.3, 1e9]; 3]).unwrap();
    for x in [constant, noise(1, 4, 1), noise(0, 4, 1), noise(4, 0, 1)] {
        assert_eq!(coordinates(&x, &x), [const { Err(Error::NoVariance) }; 3]);
    }
}

#[test]
fn values_that_are_not_finite_and_other_genes_are_errors() {
    let x = noise(5, 8, 1);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut spoilt = x.clone();
        spoilt[(3, 2)] = bad;
        assert_eq!(coordinates(&spoilt, &x), [const { Err(Error::NotFinite) }; 3]);
        assert_eq!(coordinates(&x, &spoilt), [const { Err(Error::NotFinite) }; 3]);
    }
    for result in coordinates(&x, &noise(5, 7, 1)) {
        assert!(matches!(result, Err(Error::Shape(_))));
    }
}

#[test]
fn a_sample_is_reduced_alike_with_or_without_others() {
    let (train, test) = (noise(14, 600, 1), noise(9, 600, 2));
    let alone = coordinates(&train, &Matrix::from_rows(&[test.row(4)]).unwrap());
    for (alone, together) in alone.into_iter().zip(coordinates(&train, &test)) {
        assert_close(alone.unwrap().row(0), together.unwrap().row(4));
    }
}

#[test]
fn results_are_identical_on_any_thread_count() {
    // Enough samples for the Gram matrix to be built in parallel.
    let x = noise(200, 210, 1);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| coordinates(&x, &x).map(Result::unwrap))
    };
    assert_eq!(on(1), on(3));
}

use genebag_core::{Matrix, Seed};
use genebag_linalg::{gram, product};
use genebag_reduce::{Components, FastIca, Pca};

use crate::{assert_close, noise};

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let products: f64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
        products - a.iter().sum::<f64>() * b.iter().sum::<f64>() / a.len() as f64
    };
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt()
}

/// The absolute correlation of the source that is matched worst by its best coordinate.
fn worst_match(sources: &Matrix, coordinates: &Matrix) -> f64 {
    let coordinates = coordinates.transposed();
    let best = |source| {
        coordinates.iter_rows().map(|found| correlation(source, found).abs()).fold(0.0, f64::max)
    };
    sources.transposed().iter_rows().map(best).fold(1.0, f64::min)
}

#[test]
fn whitening_gives_the_inner_products_of_the_independent_components() {
    let mut draws = Seed::new(1).draws();
    let [train, test] = [20, 5].map(|rows| Matrix::from_fn(rows, 30, |_, _| draws.normal().exp()));
    let (whole, keep) = (Pca::fit(&train).unwrap(), Components::Count(6));
    let leading = Pca::fit_leading_until(&train, None, 6, &genebag_core::Stop::new()).unwrap();
    let maps = [FastIca::new(Seed::new(2)).fit(&whole, keep), leading.whitening(keep)];
    let [rotated, whitened] = maps.map(|map| {
        let [test, train] = [&test, &train].map(|x| map.as_ref().unwrap().apply(x).unwrap());
        genebag_linalg::row_products(&test, &train).unwrap().into_vec()
    });
    assert!(rotated.iter().zip(&whitened).all(|(one, other)| (one - other).abs() < 1e-9));
}

#[test]
fn known_sources_are_recovered_in_new_samples() {
    let mut draws = Seed::new(1).draws();
    let mut sources = |count| {
        Matrix::from_fn(count, 4, |time, source| match source {
            0 => 3.0 * draws.uniform(),
            1 => (0.37 * time as f64).sin(),
            2 => draws.normal().signum(),
            _ => draws.normal().signum() * (1.0 - draws.uniform()).ln(),
        })
    };
    let (train, test) = (sources(2000), sources(500));
    let mixing = noise(4, 30, 2);
    let pca = Pca::fit(&product(&train, &mixing).unwrap()).unwrap();
    let mixed = product(&test, &mixing).unwrap();

    let principal = pca.projection(Components::All).unwrap().apply(&mixed).unwrap();
    assert!(worst_match(&test, &principal) < 0.95, "PCA alone must not pass this test");
    for seed in 0..5 {
        let ica = FastIca::new(Seed::new(seed)).fit(&pca, Components::All).unwrap();
        assert!(worst_match(&test, &ica.apply(&mixed).unwrap()) > 0.99);
    }
}

/// Gaussian noise has no independent components, so some directions never settle.
#[test]
fn the_result_is_a_rotation_of_the_whitened_components() {
    for (samples, genes, count) in [(30, 600, 29), (30, 600, 10), (200, 12, 12), (2, 5, 1)] {
        let (train, test) = (noise(samples, genes, 1), noise(6, genes, 2));
        let pca = Pca::fit(&train).unwrap();
        let ica = FastIca::new(Seed::new(3)).fit(&pca, Components::Count(count)).unwrap();

        let scatter = gram(&ica.apply(&train).unwrap().transposed());
        let white = Matrix::from_fn(count, count, |i, j| f64::from(i == j) * (samples - 1) as f64);
        assert_close(scatter.as_slice(), white.as_slice());

        let scores = pca.projection(Components::Count(count)).unwrap().apply(&test).unwrap();
        let whitened = Matrix::from_fn(6, count, |i, j| scores[(i, j)] / pca.variances()[j].sqrt());
        assert_close(gram(&ica.apply(&test).unwrap()).as_slice(), gram(&whitened).as_slice());
    }
}

#[test]
fn the_seed_fixes_the_result() {
    let pca = Pca::fit(&noise(12, 40, 1)).unwrap();
    let fit = |seed| FastIca::new(Seed::new(seed)).fit(&pca, Components::All).unwrap();
    assert_eq!(fit(1), fit(1));
    assert_ne!(fit(1), fit(2));
}

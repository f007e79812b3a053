use genebag_core::{Matrix, Samples, Seed};
use genebag_linalg::gram;
use genebag_mica::{DetailFilter, Error, Mica};
use genebag_reduce::Components;

use crate::{assert_close, noise, peer};

fn peer_matrix(name: &str) -> Matrix {
    Matrix::from_rows(&peer::<Vec<Vec<f64>>>(&format!("/filter/0/{name}"))).unwrap()
}

fn filtered(train: &dyn Samples, test: &dyn Samples) -> Matrix {
    Mica::new().fit_filter(train).unwrap().apply(test).unwrap()
}

#[test]
fn the_filter_equals_one_built_from_pywavelets_and_scikit_learn() {
    let found = filtered(&peer_matrix("train"), &peer_matrix("test"));
    assert_close(found.as_slice(), peer_matrix("filtered").as_slice());
}

#[test]
fn the_order_of_samples_does_not_matter_but_that_of_genes_does() {
    let (train, test) = (noise(6, 131, 1), noise(3, 131, 2));
    let expected = filtered(&train, &test);
    let shuffled = train.pick_samples(&[4, 0, 5, 2, 1, 3]).unwrap();
    assert_close(filtered(&shuffled, &test.pick_samples(&[1]).unwrap()).row(0), expected.row(1));

    let genes: Vec<usize> = (0..131).map(|gene| gene * 50 % 131).collect();
    let moved = filtered(&train.pick_genes(&genes).unwrap(), &test.pick_genes(&genes).unwrap());
    assert!((0..131).any(|at| (moved[(0, at)] - expected[(0, genes[at])]).abs() > 0.5));
}

#[test]
fn the_settings_and_the_genes_limit_the_levels() {
    let levels = |mica: Mica, genes| mica.fit_filter(&noise(4, genes, 1)).unwrap().details().len();
    assert_eq!(levels(Mica::new(), 1000), 3);
    assert_eq!(levels(Mica::new(), 60), 2);
    assert_eq!(levels(Mica::new().with_levels(1), 1000), 1);
    assert_eq!(levels(Mica::new().with_finest(usize::MAX), 1000), 6);
    assert_eq!(levels(Mica::new().with_finest(0), 1000), 0);
}

#[test]
fn too_few_genes_pass_unchanged() {
    for genes in [0, 1, 29] {
        let test = noise(2, genes, 2);
        assert_eq!(filtered(&noise(5, genes, 1), &test), test);
    }
}

#[test]
fn one_or_two_training_samples_pass_unchanged() {
    for samples in [1, 2] {
        let train = noise(samples, 200, 1);
        assert_close(filtered(&train, &train).as_slice(), train.as_slice());
    }
}

#[test]
fn the_model_whitens_the_filtered_samples() {
    let x = noise(12, 300, 1);
    let model = Mica::new().fit(&x, Components::Count(4), Seed::new(1)).unwrap();
    let coordinates = model.apply(&x).unwrap();
    assert_eq!(model.projection().apply(&filtered(&x, &x)).unwrap(), coordinates);
    let white = Matrix::from_fn(4, 4, |i, j| 11.0 * f64::from(i == j));
    assert_close(gram(&coordinates.transposed()).as_slice(), white.as_slice());
}

#[test]
fn a_filter_is_rebuilt_from_valid_parts_only() {
    let filter = Mica::new().fit_filter(&noise(5, 64, 1)).unwrap();
    let parts = || filter.details().to_vec();
    assert_eq!(DetailFilter::new(filter.gene_count(), parts()).unwrap(), filter);
    assert_eq!(DetailFilter::new(59, parts()), Err(Error::TooManyLevels { genes: 59, levels: 2 }));
    for genes in [66, usize::MAX] {
        assert!(matches!(DetailFilter::new(genes, parts()), Err(Error::Shape(_))));
    }
    for (value, error) in [(f64::NAN, Error::NotFinite), (2.0, Error::Direction { level: 2 })] {
        let mut spoilt = parts();
        spoilt[1].1[0] = value;
        assert_eq!(DetailFilter::new(64, spoilt), Err(error));
    }
}

#[test]
fn bad_input_is_an_error() {
    assert_eq!(Mica::new().fit_filter(&noise(0, 40, 1)), Err(Error::NoSamples));
    let alone = Mica::new().fit(&noise(1, 40, 1), Components::All, Seed::new(1));
    assert_eq!(alone, Err(Error::Reduce(genebag_reduce::Error::NoVariance)));
    for genes in [5, 100] {
        let mut x = noise(4, genes, 1);
        let filter = Mica::new().fit_filter(&x).unwrap();
        assert!(matches!(filter.apply(&noise(1, 6, 1)), Err(Error::Shape(_))));
        x[(2, 3)] = f64::NAN;
        assert_eq!(filter.apply(&x), Err(Error::NotFinite));
        assert_eq!(Mica::new().fit_filter(&x), Err(Error::NotFinite));
    }
}

use std::fs::File;
use std::io::read_to_string;

use flate2::read::MultiGzDecoder;
use genebag_core::{Matrix, Seed};
use genebag_linalg::{product, row_products};
use genebag_reduce::{Error, Nmf, NmfBasis};
use serde::Deserialize;

use crate::{assert_close, noise, peer_cases};

/// Every second sample of a bundled profile, with `log10,gene-z` if it is to be standardised.
fn half_profile(name: &str, standardised: bool) -> Matrix {
    let file = File::open(format!("../../fixtures/profiles/{name}.tsv.gz")).unwrap();
    let text = read_to_string(MultiGzDecoder::new(file)).unwrap();
    let gene = |line: &str| {
        let values = line.split('\t').skip(1).step_by(2).map(|cell| cell.parse::<f64>().unwrap());
        if standardised { z_scores(values.map(f64::log10).collect()) } else { values.collect() }
    };
    Matrix::from_rows(&text.lines().skip(1).map(gene).collect::<Vec<_>>()).unwrap().transposed()
}

fn z_scores(values: Vec<f64>) -> Vec<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    values.iter().map(|value| (value - mean) / variance.sqrt()).collect()
}

/// The weights before standardisation, and the shifted values minus their reconstruction.
fn weights_and_residuals(model: &NmfBasis, x: &Matrix) -> (Matrix, Matrix) {
    let z = model.apply(x).unwrap();
    let weights = Matrix::from_fn(z.rows(), z.columns(), |sample, part| {
        z[(sample, part)] * model.deviations()[part] + model.means()[part]
    });
    let fitted = product(&weights, model.basis()).unwrap();
    let residuals =
        Matrix::from_fn(x.rows(), x.columns(), |i, j| x[(i, j)] + model.shift() - fitted[(i, j)]);
    (weights, residuals)
}

fn squares(matrix: &Matrix) -> f64 {
    matrix.as_slice().iter().map(|value| value * value).sum()
}

#[test]
fn the_objective_is_within_one_percent_of_scikit_learn_on_real_profiles() {
    #[derive(Deserialize)]
    struct Case {
        profile: String,
        standardised: bool,
        squared_error: f64,
    }
    for case in peer_cases::<Case>("nmf") {
        let x = half_profile(&case.profile, case.standardised);
        let (_, residuals) = weights_and_residuals(&Nmf::new(10).fit(&x).unwrap(), &x);
        let ratio = squares(&residuals) / case.squared_error;
        // Far below 1 would mean that the two were fitted on different values.
        assert!((0.95..=1.01).contains(&ratio), "{}: {ratio}", case.profile);
    }
}

#[test]
fn an_exact_factorisation_is_found_and_caps_the_rank() {
    let mut draws = Seed::new(1).draws();
    let mut sparse = |rows, columns| Matrix::from_fn(rows, columns, |_, _| draws.normal().max(0.0));
    let x = product(&sparse(20, 3), &sparse(3, 100)).unwrap();
    let model = Nmf::new(10).fit(&x).unwrap();
    assert_eq!((model.basis().rows(), model.shift()), (3, 0.0));
    assert!(squares(&weights_and_residuals(&model, &x).1) < 1e-10 * squares(&x));
}

#[test]
fn training_values_set_the_shift_and_get_standardised_coordinates() {
    let x = noise(15, 80, 1);
    let model = Nmf::new(4).fit(&x).unwrap();
    assert_eq!(-model.shift(), x.as_slice().iter().copied().fold(0.0, f64::min));
    for coordinate in model.apply(&x).unwrap().transposed().iter_rows() {
        assert_close(coordinate, &z_scores(coordinate.to_vec()));
    }
}

#[test]
fn new_samples_meet_the_conditions_of_non_negative_least_squares() {
    let (mut free, mut bound) = (0, 0);
    for (seed, genes) in (0..40).zip([3, 8, 12, 50].into_iter().cycle()) {
        let mut draws = Seed::new(seed).draws();
        let mut basis = Matrix::from_fn(8, genes, |_, _| draws.uniform());
        let copy = basis.row(0).to_vec();
        basis.row_mut(1).copy_from_slice(&copy);
        basis.row_mut(2).fill(0.0);
        let model = NmfBasis::new(1.0, basis, vec![0.0; 8], vec![1.0; 8]).unwrap();

        let (weights, residuals) = weights_and_residuals(&model, &noise(20, genes, 100 + seed));
        let slopes = row_products(&residuals, model.basis()).unwrap();
        for (&weight, slope) in weights.as_slice().iter().zip(slopes.as_slice()) {
            assert!(weight >= 0.0 && *slope < 1e-9 && (weight * slope).abs() < 1e-9);
            *if weight > 0.0 { &mut free } else { &mut bound } += 1;
        }
    }
    assert!(free > 1000 && bound > 1000);
}

#[test]
fn bad_settings_and_parts_are_errors() {
    assert_eq!(Nmf::new(0).fit(&noise(3, 3, 1)), Err(Error::NoComponents));
    let build = |shift, value, means: &[f64], deviation| {
        let basis = Matrix::from_rows(&[[1.0, value]]).unwrap();
        NmfBasis::new(shift, basis, means.to_vec(), vec![deviation])
    };
    assert!(matches!(build(0.0, 1.0, &[], 1.0), Err(Error::Shape(_))));
    assert_eq!(build(f64::NAN, 1.0, &[0.0], 1.0), Err(Error::NotFinite));
    assert_eq!(build(0.0, 1.0, &[f64::INFINITY], 1.0), Err(Error::NotFinite));
    assert_eq!(build(0.0, -1.0, &[0.0], 1.0), Err(Error::Negative("basis value")));
    assert_eq!(build(0.0, 1.0, &[0.0], -1.0), Err(Error::Negative("deviation")));
    assert_eq!(NmfBasis::new(0.0, Matrix::zeros(0, 2), vec![], vec![]), Err(Error::NoComponents));

    let constant = build(0.0, 1.0, &[3.0], 0.0).unwrap();
    assert_eq!(constant.apply(&noise(2, 2, 1)).unwrap().as_slice(), [0.0; 2]);
}

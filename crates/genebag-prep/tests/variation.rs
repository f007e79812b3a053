//! Steps that leave nothing to learn from are named, and no others.

use genebag_core::{Matrix, Seed};
use genebag_prep::{Error, Prep};

fn check(steps: &str, values: &Matrix) -> Result<(), Error> {
    steps.parse::<Prep>().unwrap().check_variation(values)
}

#[track_caller]
fn assert_blames(step: &str, steps: &str, values: &Matrix) {
    let error = check(steps, values).unwrap_err().to_string();
    assert!(error.contains(&format!("`{step}` leaves no gene that varies")), "{steps}: {error}");
}

/// Around 8, 108, 208 and so on, so that every sample orders the genes in the same way.
fn far_apart(genes: usize) -> Matrix {
    let mut draws = Seed::new(1).draws();
    Matrix::from_fn(30, genes, |_, gene| 8.0 + 100.0 * gene as f64 + draws.normal())
}

#[test]
fn the_step_that_flattens_is_named_wherever_it_stands() {
    let mut logs = far_apart(1);
    logs[(0, 0)] = f64::NAN;
    for steps in ["clip=100:16000", "clip=100:16000,vary=5:500,log10", "gene-z,clip=100:16000"] {
        assert_blames("clip=100:16000", steps, &logs);
    }
    assert_blames("clip=100:200", "clip=0:20,clip=100:200,gene-z", &logs);
    assert_blames("clip=0:20", "negate,clip=0:20", &logs);
}

#[test]
fn every_step_that_can_flatten_is_named() {
    let present_or_absent = Matrix::from_fn(30, 5, |sample, gene| ((sample + gene) % 2) as f64);
    assert_blames("floor", "floor,log2,gene-z", &present_or_absent);
    assert_blames("log-cpm", "log-cpm,gene-z", &far_apart(1));
    assert_blames("rank", "rank", &far_apart(5));
    assert_blames("quantile", "log2,quantile,gene-z", &far_apart(5));
    assert_blames("sample-z", "sample-z,gene-z", &far_apart(2));

    let multiples = Matrix::from_fn(30, 3, |sample, gene| 0.1 * ((1 + sample) * (1 + gene)) as f64);
    assert_blames("log-cpm", "log-cpm", &multiples);
    assert_blames("sample-z", "sample-z", &multiples);
}

#[test]
fn constant_values_blame_no_step() {
    let constant = Matrix::from_fn(5, 3, |_, gene| gene as f64);
    assert_eq!(check("clip=100:200", &constant), Err(Error::Constant));
    assert_eq!(check("none", &constant), Err(Error::Constant));
}

#[test]
fn one_value_that_differs_is_enough_in_any_sample_and_on_any_scale() {
    for sample in 0..30 {
        let mut values = far_apart(1);
        values[(sample, 0)] = 101.0;
        assert_eq!(check("clip=100:16000,log10,gene-z", &values), Ok(()));
    }
    let tiny = Matrix::from_fn(30, 2, |sample, gene| [1e-30 * sample as f64, 1e9][gene]);
    assert_eq!(check("negate,gene-z", &tiny), Ok(()));
}

#[test]
fn other_faults_are_left_to_the_fit() {
    assert_eq!(check("negate,log2", &far_apart(3)), Ok(()));
    assert_eq!(check("vary=100:100", &far_apart(3)), Ok(()));
}

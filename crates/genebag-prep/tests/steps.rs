//! Each step against values worked out by hand or by a plain sort.

use genebag_core::{Matrix, Samples, Seed};
use genebag_prep::{Error, FittedPrep, FittedStep, Prep, Scale};

const NA: f64 = f64::NAN;

fn matrix<const N: usize>(rows: &[[f64; N]]) -> Matrix {
    Matrix::from_rows(rows).unwrap()
}

fn prepare(steps: &str, train: &Matrix, test: &Matrix) -> Result<Vec<f64>, Error> {
    let (fitted, _) = steps.parse::<Prep>()?.fit(train)?;
    Ok(fitted.apply(test)?.to_matrix().into_vec())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    assert!(
        found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-10),
        "{found:?} != {expected:?}"
    );
}

fn intensities(seed: u64, samples: usize, genes: usize) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(samples, genes, |_, _| ((5.0 + 1.5 * draws.normal()).exp() - 40.0).round())
}

#[test]
fn gene_z_uses_the_training_samples_alone() {
    let train = matrix(&[[1.0, 0.1], [2.0, 0.1], [3.0, 0.1]]);
    assert_close(&prepare("gene-z", &train, &matrix(&[[10.0, 7.0]])).unwrap(), &[8.0, 0.0]);
}

#[test]
fn missing_values_take_the_training_mean() {
    let train = matrix(&[[NA, NA], [2.0, NA], [6.0, NA]]);
    assert_close(&prepare("none", &train, &matrix(&[[NA, NA]])).unwrap(), &[4.0, 0.0]);
    assert_close(&prepare("gene-z", &train, &train).unwrap(), &[0.0, 0.0, -1.0, 0.0, 1.0, 0.0]);
}

#[test]
fn per_sample_steps_match_their_definitions() {
    let row = matrix(&[[1.0, 3.0, 0.0, 0.0]]);
    let cpm = [250_001_f64.log2(), 750_001_f64.log2(), 0.0, 0.0];
    assert_close(&prepare("log-cpm", &row, &row).unwrap(), &cpm);
    assert_close(&prepare("rank", &row, &row).unwrap(), &[0.6, 0.8, 0.3, 0.3]);
    let root = 2_f64.sqrt();
    assert_close(&prepare("sample-z", &row, &row).unwrap(), &[0.0, root, -1.0 / root, -1.0 / root]);
    assert_close(&prepare("clip=1:2,log10", &row, &row).unwrap(), &[0.0, 2_f64.log10(), 0.0, 0.0]);
}

#[test]
fn negate_reverses_the_sign_and_passes_over_missing_values() {
    let cycles = matrix(&[[20.0, 0.0], [30.0, -2.0], [NA, 2.0]]);
    assert_close(
        &prepare("negate", &cycles, &cycles).unwrap(),
        &[-20.0, 0.0, -30.0, 2.0, -25.0, -2.0],
    );
    let after_gene_z = prepare("gene-z,negate", &cycles, &cycles).unwrap();
    assert_close(&after_gene_z, &[1.0, 0.0, -1.0, 1.0, 0.0, -1.0]);
}

#[test]
fn steps_are_named_without_their_arguments() {
    let prep: Prep = "clip=1:9,vary=2:3,Log-CPM,negate".parse().unwrap();
    assert_eq!(Vec::from_iter(prep.step_names()), ["clip", "vary", "log-cpm", "negate"]);
    assert_eq!(Prep::default().step_names().count(), 0);
}

#[test]
fn quantile_maps_onto_the_training_distribution() {
    let train = matrix(&[[1.0, 5.0, 3.0], [9.0, 3.0, 5.0]]);
    let test = matrix(&[[300.0, 100.0, 200.0], [1.0, 1.0, 2.0]]);
    assert_close(&prepare("quantile", &train, &test).unwrap(), &[7.0, 2.0, 4.0, 3.0, 3.0, 7.0]);
}

#[test]
fn floor_is_the_minimum_or_the_lower_quartile_of_the_positive_values() {
    assert_close(
        &prepare("floor", &matrix(&[[3.0, 9.0]]), &matrix(&[[-1.0, 4.0]])).unwrap(),
        &[3.0, 4.0],
    );
    for (seed, genes) in [(1, 7), (2, 500), (3, 4001)] {
        let train = intensities(seed, 9, genes);
        let mut positive: Vec<f64> =
            train.as_slice().iter().copied().filter(|&v| v > 0.0).collect();
        positive.sort_by(f64::total_cmp);
        let at = (positive.len() - 1) as f64 / 4.0;
        let (below, above) = (positive[at.floor() as usize], positive[at.ceil() as usize]);
        let level = prepare("floor", &train, &Matrix::zeros(1, genes)).unwrap()[0];
        assert_close(&[level], &[below + at.fract() * (above - below)]);
    }
}

#[test]
fn applying_fixed_steps_first_changes_no_result() {
    let (train, test): (Vec<usize>, Vec<usize>) = ((0..8).collect(), vec![8, 9]);
    for steps in [
        "floor,log2,sample-z,gene-z",
        "clip=10:900,vary=5:500,log10,gene-z",
        "floor,log10,quantile",
        "rank,gene-z",
        "negate,sample-z,gene-z",
        "clip=0:1e9,log-cpm",
    ] {
        let mut values = intensities(4, 10, 300);
        values[(2, 5)] = NA;
        let part = |values: &Matrix, rows| values.pick_samples(rows).unwrap().to_matrix();
        let plain = prepare(steps, &part(&values, &train), &part(&values, &test)).unwrap();
        let (_, rest) = steps.parse::<Prep>().unwrap().apply_fixed(&mut values).unwrap();
        let (fitted, _) = rest.fit(&part(&values, &train)).unwrap();
        assert_close(fitted.apply(&part(&values, &test)).unwrap().to_matrix().as_slice(), &plain);
    }
}

#[test]
fn listed_genes_read_as_consecutive_ones_do() {
    let values = intensities(5, 6, 40);
    let (fitted, prepared) =
        "gene-z,vary=0:2.6,sample-z".parse::<Prep>().unwrap().fit(&values).unwrap();
    assert!(fitted.genes().len() < 40);
    let (whole, mut some) = (prepared.to_matrix(), [0.0; 2]);
    prepared.gather(3, &[4, 1], &mut some);
    assert_eq!(some, [whole[(3, 4)], whole[(3, 1)]]);
}

#[test]
fn a_log_of_zero_names_the_original_place() {
    let values = matrix(&[[1.0, 900.0], [1.0, 0.0]]);
    let error = prepare("vary=2:5,log2", &values, &values).unwrap_err();
    assert_eq!(error.place(), Some((1, 1)));
    assert!(error.to_string().contains("floor"));
}

#[test]
fn auto_tells_the_four_scales_apart() {
    let steps = |row: [f64; 4], genes| Scale::of(&matrix(&[row])).prep(genes).to_string();
    assert_eq!(steps([0.0, 3.0, 900.0, NA], 5000), "log-cpm,gene-z");
    assert_eq!(steps([-4.0, 3.0, 900.0, 20.0], 5000), "floor,log2,sample-z,gene-z");
    assert_eq!(steps([0.2, 0.9, 1.1, 4.0], 999), "floor,log2,gene-z");
    assert_eq!(steps([4.0, 6.0, 8.0, 14.0], 5000), "gene-z");
}

#[test]
fn bad_steps_are_errors() {
    for text in ["", "log", "clip=5:1", "clip=nan:1", "vary=5", "none,log2", "log2=1:2"] {
        assert!(matches!(text.parse::<Prep>(), Err(Error::Syntax(_))), "{text}");
    }
    assert_eq!(" Clip=1:2, LOG2".parse::<Prep>().unwrap().to_string(), "clip=1:2,log2");
    assert!(FittedPrep::new(2, vec![FittedStep::Impute([0.0, NA].into())]).is_err());
    assert_eq!(
        prepare("gene-z", &matrix(&[[1e300], [-1e300]]), &matrix(&[[0.0]])),
        Err(Error::TooLarge)
    );
}

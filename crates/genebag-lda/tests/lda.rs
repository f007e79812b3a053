//! Both forms against scikit-learn, closed forms and invariances.

use genebag_core::{Matrix, Seed};
use genebag_lda::{Error, Lda};
use serde::Deserialize;

fn forms() -> [Lda; 2] {
    [Lda::full(), Lda::diagonal()]
}

fn matrix(rows: &[impl AsRef<[f64]>]) -> Matrix {
    Matrix::from_rows(rows).unwrap()
}

fn noise(samples: usize, genes: usize) -> Matrix {
    let mut draws = Seed::new(samples as u64).draws();
    Matrix::from_fn(samples, genes, |_, _| draws.normal())
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-8, "{found} is not {expected}");
    }
}

#[test]
fn the_full_form_gives_the_scores_of_scikit_learn() {
    #[derive(Deserialize)]
    struct Fixture {
        cases: [Case; 4],
    }
    #[derive(Deserialize)]
    struct Case {
        train: Vec<Vec<f64>>,
        test: Vec<Vec<f64>>,
        positive: Vec<bool>,
        counts: Vec<u32>,
        scores: Vec<f64>,
    }
    let text = std::fs::read_to_string("../../fixtures/peers/lda.json").unwrap();
    for case in serde_json::from_str::<Fixture>(&text).unwrap().cases {
        let fitted = Lda::full().fit_counts(&matrix(&case.train), &case.positive, &case.counts);
        assert_close(&fitted.unwrap().scores(&matrix(&case.test)).unwrap(), &case.scores);
    }
}

#[test]
fn the_diagonal_form_of_a_worked_case() {
    // Means (1, 2) and (6, 1); squares within the classes 10 and 4, over 5 samples.
    let x = matrix(&[[0.0, 1.0], [2.0, 3.0], [4.0, 0.0], [6.0, 2.0], [8.0, 1.0]]);
    let fitted = Lda::diagonal().fit(&x, &[false, false, true, true, true]).unwrap();
    assert_close(fitted.weights(), &[5.0 / 2.0, -1.0 / 0.8]);
    // Halfway between the means, only the priors are left.
    assert_close(&fitted.scores(&matrix(&[[3.5, 1.5]])).unwrap(), &[1.5_f64.ln()]);
    assert_close(&[fitted.bias()], &[1.5_f64.ln() - 2.5 * 3.5 + 1.25 * 1.5]);
}

#[test]
fn counts_weigh_as_copies() {
    let counts = [2, 0, 1, 3, 1, 0, 4, 1, 1];
    let positive = [true, true, false, false, true, false, false, true, false];
    let copies: Vec<usize> =
        (0..9).flat_map(|sample| vec![sample; counts[sample] as usize]).collect();
    let labels: Vec<bool> = copies.iter().map(|&sample| positive[sample]).collect();
    for (lda, genes) in forms().into_iter().flat_map(|lda| [(lda, 3), (lda, 10), (lda, 600)]) {
        let (mut x, test) = (noise(9, genes), noise(4, genes));
        x[(1, 0)] = f64::NAN;
        let weighted = lda.fit_counts(&x, &positive, &counts).unwrap();
        let copied = lda.fit(&x.pick_samples(&copies).unwrap(), &labels).unwrap();
        assert_close(&weighted.scores(&test).unwrap(), &copied.scores(&test).unwrap());
    }
}

#[test]
fn scores_ignore_each_genes_unit_and_origin() {
    let positive = [true, false, true, false, false, true, false, false];
    let rescaled = |x: &Matrix| {
        Matrix::from_fn(x.rows(), x.columns(), |sample, gene| {
            (x[(sample, gene)] + 50.0) * 10_f64.powi(gene as i32 - 10)
        })
    };
    let (x, test) = (noise(8, 20), noise(3, 20));
    for lda in forms() {
        let plain = lda.fit(&x, &positive).unwrap().scores(&test).unwrap();
        let scaled = lda.fit(&rescaled(&x), &positive).unwrap().scores(&rescaled(&test)).unwrap();
        assert_close(&scaled, &plain);
    }
}

#[test]
fn a_bag_with_no_spread_calls_the_nearer_class() {
    let x = matrix(&[[0.1, 7.0, 5.0], [0.1, 7.0, 5.0], [0.3, 7.0, 1.0], [9.0, 9.0, 9.0]]);
    let test = matrix(&[[0.15, 0.0, 4.0], [0.25, 0.0, 2.0]]);
    for lda in forms() {
        let fitted = lda.fit_counts(&x, &[false, false, true, true], &[2, 1, 3, 0]).unwrap();
        let scores = fitted.scores(&test).unwrap();
        assert!(scores[0] < 0.0 && scores[1] > 0.0);
        assert_eq!(fitted.weights()[1], 0.0);
    }
}

#[test]
fn a_gene_that_separates_with_no_spread_decides() {
    let positive = [false, false, true, true];
    let against_noise = matrix(&[[1.0, 0.0], [1.0, 2.0], [2.0, 1.0], [2.0, 4.0]]);
    let alone = matrix(&[[1.0, 0.0], [1.0, 2.0], [2.0, 0.0], [2.0, 2.0]]);
    for (lda, x) in [(Lda::diagonal(), against_noise), (Lda::full(), alone)] {
        let fitted = lda.fit(&x, &positive).unwrap();
        let scores = fitted.scores(&matrix(&[[1.0, 9.0], [2.0, -9.0]])).unwrap();
        assert!(scores[0] < 0.0 && scores[1] > 0.0);
    }
}

#[test]
fn identical_samples_leave_the_priors() {
    let x = matrix(&[[0.1, 0.7]; 3]);
    for lda in forms() {
        let fitted = lda.fit(&x, &[true, true, false]).unwrap();
        assert_eq!((fitted.weights(), fitted.bias()), ([0.0; 2].as_slice(), 2_f64.ln()));
    }
}

#[test]
fn bad_input_is_an_error() {
    let (x, positive) = (noise(3, 2), [true, false, false]);
    for lda in forms() {
        assert_eq!(lda.fit(&x, &[true; 3]), Err(Error::OneClass));
        assert_eq!(lda.fit_counts(&x, &positive, &[0, 1, 1]), Err(Error::OneClass));
        assert_eq!(lda.fit(&noise(0, 2), &[]), Err(Error::OneClass));
        assert_eq!(lda.fit(&noise(3, 0), &positive), Err(Error::NoGenes));
        assert!(matches!(lda.fit(&x, &[true, false]), Err(Error::Shape(_))));
        assert!(matches!(lda.fit_counts(&x, &positive, &[1]), Err(Error::Shape(_))));

        let fitted = lda.fit(&x, &positive).unwrap();
        assert!(matches!(fitted.scores(&noise(1, 3)), Err(Error::Shape(_))));
        for (sample, bad) in [(0, f64::NAN), (0, f64::INFINITY), (2, f64::NAN)] {
            let mut spoilt = x.clone();
            spoilt[(sample, 1)] = bad;
            assert_eq!(lda.fit(&spoilt, &positive), Err(Error::NotFinite));
            assert_eq!(fitted.scores(&spoilt), Err(Error::NotFinite));
        }
    }
}

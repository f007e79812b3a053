//! Input that leaves little to learn, and input that is wrong.

use genebag_core::{Labels, Matrix, Stop};
use genebag_tsp::{Classifier, Error, Pair};

use crate::{Values, cohort, fit, ranked};

#[test]
fn two_genes_make_one_pair_which_abstains_on_equal_or_missing_values() {
    let values = Matrix::from_rows(&[[2.0, 1.0], [1.0, 2.0]]).unwrap();
    let classifier = fit(&values, &Labels::from_positive(&[false, true]));
    assert_eq!(classifier.pairs(), [[Pair { up: 1, down: 0 }]]);
    let new = Matrix::from_rows(&[[0.0, 9.0], [9.0, 0.0], [0.0, -0.0], [f64::NAN, 1.0]]).unwrap();
    assert_eq!(classifier.scores(&new).unwrap().as_slice(), [1.0, -1.0, 0.0, 0.0]);
}

#[test]
fn samples_that_all_have_one_order_give_no_pair_and_scores_of_0() {
    let labels = cohort(8, 0, 2, Values::Distinct).1;
    let cases: [fn(usize, usize) -> f64; 3] =
        [|_, _| 3.0, |_, _| f64::NAN, |sample, gene| (sample + gene) as f64];
    for value in cases {
        let values = Matrix::from_fn(8, 150, value);
        let classifier = fit(&values, &labels);
        assert!(classifier.genes().is_empty());
        assert_eq!(classifier.scores(&values).unwrap(), Matrix::zeros(8, 1));
        assert_eq!(classifier.refit(&ranked(&values), &labels, &[2; 8]), Ok(classifier));
    }
}

#[test]
fn genes_that_are_mostly_missing_do_not_crowd_out_the_markers() {
    let (noise, labels) = cohort(30, 400, 2, Values::Distinct);
    let values = Matrix::from_fn(30, 400, |sample, gene| match gene {
        0 | 1 => noise[(sample, gene)] + if labels.classes()[sample] == gene { 3.0 } else { -3.0 },
        // One value in each class has no spread, and so would have an infinite Golub score.
        100.. if sample > 1 => f64::NAN,
        _ => noise[(sample, gene)],
    });
    assert_eq!(fit(&values, &labels).pairs()[0][0], Pair { up: 1, down: 0 });
}

#[test]
fn the_genes_are_listed_once_and_those_of_fewer_pairs_come_first() {
    let (values, labels) = cohort(20, 12, 3, Values::Distinct);
    let classifier = fit(&values, &labels);
    let mut genes = classifier.genes();
    assert!(genes.starts_with(&classifier.best(2).genes()));
    genes.sort_unstable();
    assert!(genes.into_iter().eq(0..12));
}

#[test]
fn bad_input_is_an_error() {
    let ((values, labels), stop) = (cohort(6, 4, 2, Values::Distinct), Stop::new());
    let try_fit = |values: &Matrix, labels: &Labels| Classifier::fit(values, labels, &stop);
    for genes in [0, 1] {
        assert_eq!(try_fit(&Matrix::zeros(6, genes), &labels), Err(Error::TooFewGenes));
    }
    assert_eq!(try_fit(&values, &Labels::from_positive(&[true; 6])), Err(Error::EmptyClass));
    assert_eq!(try_fit(&values, &Labels::new(vec![0; 6], 1).unwrap()), Err(Error::EmptyClass));
    assert!(matches!(try_fit(&Matrix::zeros(5, 4), &labels), Err(Error::Shape(_))));

    let (classifier, narrow) = (fit(&values, &labels), Matrix::zeros(6, 1));
    assert!(matches!(classifier.scores(&narrow), Err(Error::Shape(_))));
    assert!(matches!(classifier.refit(&narrow, &labels, &[1; 6]), Err(Error::Shape(_))));
    assert!(matches!(classifier.refit(&values, &labels, &[1; 5]), Err(Error::Shape(_))));
    assert_eq!(classifier.refit(&values, &labels, &[1, 0, 1, 1, 0, 1]), Err(Error::EmptyClass));
    stop.request();
    assert!(matches!(try_fit(&values, &labels), Err(Error::Stopped(_))));
}

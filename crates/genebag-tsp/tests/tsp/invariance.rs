use genebag_core::{Labels, Matrix, Samples};

use crate::{KINDS, Values, cohort, fit};

fn changed(values: &Matrix, change: impl Fn(usize, f64) -> f64) -> Matrix {
    Matrix::from_fn(values.rows(), values.columns(), |at, gene| change(at, values[(at, gene)]))
}

#[test]
fn no_rising_change_of_a_sample_alters_a_pair_or_a_score() {
    let changes: [fn(f64) -> f64; 4] = [f64::exp, f64::atan, |x| x * x * x - 40.0, |x| x * 1e250];
    for kind in KINDS {
        let (values, labels) = cohort(25, 700, 3, kind);
        let other = changed(&values, |sample, value| changes[sample % 4](value));
        let classifier = fit(&values, &labels);
        assert_eq!(fit(&other, &labels), classifier);
        assert_eq!(classifier.scores(&other), classifier.scores(&values));
    }
}

#[test]
fn swapping_the_classes_negates_the_scores_and_negating_the_values_keeps_them() {
    for kind in KINDS {
        // Few samples leave many genes and pairs tied.
        for (samples, genes) in [(2, 300), (5, 9), (6, 300), (31, 700)] {
            let (values, labels) = cohort(samples, genes, 2, kind);
            let negated = changed(&values, |_, value| -value);
            let swapped = Labels::from_positive(&labels.is_class(0));
            for pairs in [1, 4, 50] {
                let scores = |x, labels| fit(x, labels).best(pairs).scores(x).unwrap();
                let expected = scores(&values, &labels);
                assert_eq!(changed(&scores(&values, &swapped), |_, score| -score), expected);
                assert_eq!(scores(&negated, &labels), expected);
            }
        }
    }
}

#[test]
fn neither_the_order_of_the_samples_nor_the_threads_matter() {
    let (values, labels) = cohort(200, 6000, 3, Values::Gappy);
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let backwards: Vec<usize> = (0..200).rev().collect();
    let reversed = values.pick_samples(&backwards).unwrap().to_matrix();
    assert_eq!(
        on(1).install(|| fit(&values, &labels)),
        on(3).install(|| fit(&reversed, &labels.pick(&backwards).unwrap()))
    );
}

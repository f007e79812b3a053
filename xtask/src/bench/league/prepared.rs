//! The values that a peer is handed: genebag's own prep, fitted on each training set.

use genebag_core::{Matrix, Samples};
use genebag_cv::Split;
use genebag_prep::{FittedPrep, Prep};

/// How much of the prep a peer reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Prepared,
    /// For shrunken centroids, which scale the genes themselves.
    BeforeGeneZ,
}

/// The training samples and the test samples.
pub(super) fn prepare(
    values: &Matrix,
    prep: &Prep,
    split: &Split,
    stage: Stage,
) -> anyhow::Result<[Matrix; 2]> {
    let [train, test] = [split.train(), split.test()].map(|samples| {
        Matrix::from_fn(samples.len(), values.columns(), |row, gene| values.row(samples[row])[gene])
    });
    let (mut steps, _) = prep.fit(&train)?;
    if stage == Stage::BeforeGeneZ {
        steps = FittedPrep::new(values.columns(), steps.before_gene_z())?;
    }
    Ok([steps.apply(&train)?.to_matrix(), steps.apply(&test)?.to_matrix()])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One gene, whose logarithms are 1, 3 and 5 in training, and 11 and missing in the test.
    fn assert_prepared(stage: Stage, expected: [f64; 5]) {
        let values = Matrix::from_rows(&[[2.0], [2048.0], [8.0], [f64::NAN], [32.0]]).unwrap();
        let split = Split::new(0, vec![0, 2, 4], vec![1, 3]);
        let [train, test] =
            prepare(&values, &"log2,gene-z".parse().unwrap(), &split, stage).unwrap();
        let found = [train.as_slice(), test.as_slice()].concat();
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{found:?}");
    }

    #[test]
    fn the_prep_learns_from_the_training_samples_alone() {
        assert_prepared(Stage::Prepared, [-1.0, 0.0, 1.0, 4.0, 0.0]);
    }

    #[test]
    fn before_gene_z_the_values_are_logged_and_filled_in_but_not_scaled() {
        assert_prepared(Stage::BeforeGeneZ, [1.0, 3.0, 5.0, 11.0, 3.0]);
    }
}

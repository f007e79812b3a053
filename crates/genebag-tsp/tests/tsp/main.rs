//! Top-scoring pairs against a plain search, and under changes that must not matter.

mod brute_force;
mod edges;
mod invariance;

use genebag_core::{Labels, Matrix, Seed, Stop};
use genebag_tsp::{Classifier, rank_within_samples};

/// The kinds of values that tests are repeated on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Values {
    Distinct,
    /// Small whole numbers, so that values and pairs tie often.
    Coarse,
    /// A fifth is missing.
    Gappy,
}

const KINDS: [Values; 3] = [Values::Distinct, Values::Coarse, Values::Gappy];

/// The first class is the largest, and every gene has a level and a small effect of its own.
fn cohort(samples: usize, genes: usize, classes: usize, kind: Values) -> (Matrix, Labels) {
    let mut draws = Seed::new((samples * genes) as u64).draws();
    let class = |sample: usize| sample % (classes + 1) % classes;
    let means = Matrix::from_fn(classes, genes, |_, gene| (gene % 3) as f64 + draws.uniform());
    let values = Matrix::from_fn(samples, genes, |sample, gene| {
        let value = means[(class(sample), gene)] + draws.normal();
        match kind {
            Values::Coarse => value.round(),
            Values::Gappy if draws.below(5) == 0 => f64::NAN,
            _ => value,
        }
    });
    (values, Labels::new((0..samples).map(class).collect(), classes).unwrap())
}

fn fit(values: &Matrix, labels: &Labels) -> Classifier {
    Classifier::fit(values, labels, &Stop::new()).unwrap()
}

fn ranked(values: &Matrix) -> Matrix {
    let mut ranks = values.clone();
    rank_within_samples(&mut ranks, &Stop::new()).unwrap();
    ranks
}

use genebag_core::{Labels, Matrix, Seed, Stop};

use super::doubt::narrowest_lead;
use crate::folds::{Fold, Job, SampleSet, TrainingSet};
use crate::learner::Candidate;
use crate::scores::MemberScores;
use crate::{Genes, Method, MethodSettings};

/// A count is scored through inner products, and all genes through weights.
const GENE_SETS: [Genes; 2] = [Genes::Count(200), Genes::All];

/// The rounded scores of 3 samples if they are sure, those for calls, and the exact ones.
/// Each training sample has its mirror image in the other class, so 0 lies on the boundary.
fn scores(genes: Genes, test_scale: f64) -> (Option<Matrix>, Matrix, Matrix) {
    let mut draws = Seed::new(1).draws();
    let half = Matrix::from_fn(10, 300, |_, _| 0.5 + draws.normal());
    let train = Matrix::from_fn(20, 300, |row, gene| half[(row / 2, gene)] * [1.0, -1.0][row % 2]);
    let test = Matrix::from_fn(3, 300, |_, _| test_scale * (0.5 + draws.normal()));
    let (labels, stop) = (Labels::from_positive(&[true, false].repeat(10)), Stop::new());
    let train = SampleSet::bare(&train, None, true);
    let train = TrainingSet::new(train, &labels, Seed::new(1), &stop).unwrap();
    let test = SampleSet::bare(&test, None, true);
    let fold = Fold::prepare(&train, &test, &"none".parse().unwrap()).unwrap();

    let ids: Vec<String> = (0..300).map(|gene| format!("g{gene}")).collect();
    let (method, _) = Method::new(&MethodSettings::default(), &ids, 2).unwrap();
    let jobs = [Job { method: &method, candidate: Candidate::new(genes), bagged: false }];
    let only = |mut all: Vec<MemberScores>| all.remove(0).0.remove(0);
    let mut exact = Vec::new();
    fold.score(&jobs, |batch| exact.push(batch.scores)).unwrap();
    let rounded = fold.rounded_scores(&jobs).ok().flatten();
    (rounded.map(only), only(fold.score_for_calls(&jobs).unwrap()), only(exact))
}

#[test]
fn clear_calls_come_from_rounded_products() {
    for genes in GENE_SETS {
        let (rounded, for_calls, exact) = scores(genes, 1.0);
        assert_eq!(rounded.as_ref(), Some(&for_calls));
        assert_ne!(for_calls, exact);
        for (found, exact) in for_calls.as_slice().iter().zip(exact.as_slice()) {
            assert!((found - exact).abs() < 1e-5);
        }
    }
}

#[test]
fn close_calls_and_huge_values_are_left_to_double_precision() {
    let cases = GENE_SETS.map(|genes| [scores(genes, 1e-6), scores(genes, 1e39)]);
    for (rounded, for_calls, exact) in cases.concat() {
        assert_eq!((rounded, for_calls), (None, exact));
    }
}

#[test]
fn the_lead_is_over_zero_or_the_next_class() {
    let lead = |scores: &[f64]| {
        let problems = scores.iter().map(|&score| Matrix::new(2, 1, [score, 9.0 * score]));
        narrowest_lead(&MemberScores(problems.map(Result::unwrap).collect()))
    };
    assert_eq!([lead(&[-0.5]), lead(&[2.0]), lead(&[-1.0, -3.0, -0.75])], [0.5, 2.0, 0.25]);
}

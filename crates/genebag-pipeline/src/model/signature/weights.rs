//! One weight for each gene or pair, from a model's members and its reduction.

use std::collections::BTreeMap;
use std::ops::Range;

use genebag_bagging::Rule;
use genebag_core::{Matrix, Stop};
use genebag_linalg::{add_scaled, dot};

use crate::Error;
use crate::learner::{PairLists, Scorer};
use crate::reduction::Stage;

/// The members whose mean is shown: the single classifier, or the bags that follow it.
pub(super) fn shown_members(rule: Rule, count: usize) -> Range<usize> {
    if rule == Rule::Single || count == 1 { 0..1 } else { 1..count }
}

/// The weights of the selected genes, and the score of a sample whose values are `origin`.
/// `None` if a stage is not linear.
pub(super) fn of_genes(
    scorer: &Scorer,
    members: Range<usize>,
    stages: &[Stage],
    origin: &[f64],
) -> Result<Option<(Vec<f64>, f64)>, Error> {
    let share = (members.len() as f64).recip();
    let (mut weights, mut bias) = (vec![0.0; scorer.weights.columns()], 0.0);
    for member in members {
        add_scaled(&mut weights, share, scorer.weights.row(member));
        bias += share * scorer.biases[member];
    }
    let mut features = Matrix::new(1, origin.len(), origin.to_vec())?;
    for stage in stages {
        features = stage.apply(&features, &Stop::new())?;
    }
    let intercept = bias + dot(&weights, features.row(0));

    for stage in stages.iter().rev() {
        weights = match stage {
            Stage::Projection(projection) => through_loadings(&weights, projection.loadings()),
            Stage::Details(filter) => filter.weights_before(&weights)?,
            Stage::Factors(_) => return Ok(None),
        };
    }
    Ok(Some((weights, intercept)))
}

fn through_loadings(weights: &[f64], loadings: &Matrix) -> Vec<f64> {
    let mut of_genes = vec![0.0; loadings.columns()];
    for (&weight, loadings) in weights.iter().zip(loadings.iter_rows()) {
        add_scaled(&mut of_genes, weight, loadings);
    }
    of_genes
}

/// Each pair as two selected genes, the one that votes for the class by being higher first, and
/// its share of the votes. Bags that order a pair the other way count against it.
pub(super) fn of_pairs(lists: &PairLists, members: Range<usize>) -> Vec<([usize; 2], f64)> {
    let bags = members.len() as f64;
    // Whole numbers of votes for each length of list, so that equal shares cancel exactly.
    let mut votes: BTreeMap<[usize; 2], BTreeMap<usize, f64>> = BTreeMap::new();
    for list in &lists.0[members] {
        for pair in list {
            let genes = [pair.up.min(pair.down), pair.up.max(pair.down)];
            let own = votes.entry(genes).or_default().entry(list.len()).or_default();
            *own += if pair.up < pair.down { 1.0 } else { -1.0 };
        }
    }
    let mut pairs = Vec::new();
    for ([first, second], votes) in votes {
        let sum: f64 = votes.iter().map(|(&length, count)| count / length as f64).sum();
        pairs.push((if sum < 0.0 { [second, first] } else { [first, second] }, sum.abs() / bags));
    }
    pairs
}

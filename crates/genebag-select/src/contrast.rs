//! Filters that divide the difference of two means by a measure of spread.

use genebag_core::vectorised;

use crate::GeneRanking;
use crate::moments::{Classes, Moments, NotFinite, beyond_noise};

/// One side of a contrast, for one gene.
pub(crate) struct Side {
    pub(crate) count: f64,
    /// With n − 1, and 0 for a single sample.
    pub(crate) variance: f64,
}

pub(crate) fn rank(
    classes: &Classes,
    keep: usize,
    spread: impl Fn(Side, Side) -> f64 + Copy + Sync,
    order: fn(&[f64], usize) -> Vec<usize>,
) -> Result<GeneRanking, NotFinite> {
    let turns = classes.in_order();
    if turns.len() == 2 {
        let scores = classes.map_blocks(|block| scores(&block[1], &block[0], spread))?.concat();
        return Ok(GeneRanking::new(order(&scores, keep).into_iter().map(|g| (g, scores[g]))));
    }
    let blocks = classes.map_blocks(|block| {
        let against_rest = |&class: &usize| {
            let mut rest = Moments::default();
            for &other in turns.iter().filter(|&&other| other != class) {
                rest.merge(&block[other]);
            }
            scores(&block[class], &rest, spread)
        };
        turns.iter().map(against_rest).collect::<Vec<_>>()
    })?;
    let whole = |turn: usize| blocks.iter().flat_map(|block| &block[turn]).copied().collect();
    Ok(take_turns(&turns, &(0..turns.len()).map(whole).collect::<Vec<_>>(), keep, order))
}

/// A block's scores. Division gives ±∞ where there is no spread, and NaN for a constant.
fn scores(own: &Moments, rest: &Moments, spread: impl Fn(Side, Side) -> f64) -> Vec<f64> {
    let side = |moments: &Moments| {
        let (count, each) = (moments.count, (moments.count - 1.0).max(1.0).recip());
        move |squares: f64| Side { count, variance: squares * each }
    };
    let (own_side, rest_side) = (side(own), side(rest));
    let means = own.means.iter().zip(&rest.means);
    let squares = own.squares.iter().zip(&rest.squares);
    let mut scores = vec![0.0; own.means.len()];
    let genes = scores.iter_mut().zip(means.zip(squares));
    vectorised(
        #[inline(always)]
        || {
            for (score, ((own, rest), (&own_squares, &rest_squares))) in genes {
                let spread = spread(own_side(own_squares), rest_side(rest_squares));
                let magnitude = own.abs() + rest.abs() + spread;
                *score = beyond_noise(own - rest, magnitude) / beyond_noise(spread, magnitude);
            }
        },
    );
    scores
}

/// `scores` has a list for each of the `classes`.
fn take_turns(
    classes: &[usize],
    scores: &[Vec<f64>],
    keep: usize,
    order: fn(&[f64], usize) -> Vec<usize>,
) -> GeneRanking {
    // Fewer than `keep` genes are ever taken, so a queue of `keep` genes cannot run out.
    let mut queues: Vec<_> = scores.iter().map(|scores| order(scores, keep).into_iter()).collect();
    let mut taken = vec![false; scores[0].len()];
    let (mut scored, mut owners) = (Vec::new(), Vec::new());
    for turn in (0..scores.len()).cycle().take(keep) {
        if let Some(gene) = queues[turn].find(|&gene| !taken[gene]) {
            taken[gene] = true;
            scored.push((gene, scores[turn][gene]));
            owners.push(classes[turn]);
        }
    }
    GeneRanking::new(scored).with_classes(owners)
}

//! Scores every pair of some genes, and picks the best that share no gene.

use std::cmp::Reverse;

use genebag_core::{Samples, vectorised};

use crate::pair::vote;
use crate::{Error, Pair};

/// Pairs up `genes`, which are in rising order, for the `positive` samples against the others.
///
/// The best pair comes first. A pair that differs neither in its votes nor in its gap is left out,
/// since nothing says which way it should vote.
pub(crate) fn disjoint_pairs(
    ranks: &dyn Samples,
    genes: &[usize],
    positive: &[bool],
    counts: &[u32],
) -> Result<Vec<Pair>, Error> {
    let mut differences = Differences::zeros(genes.len());
    let mut row = vec![0.0; genes.len()];
    for (sample, weight) in signed_weights(positive, counts)?.into_iter().enumerate() {
        if weight != 0.0 {
            ranks.gather(sample, genes, &mut row);
            differences.add(&row, weight);
        }
    }

    let mut is_taken = vec![false; genes.len()];
    let mut pairs = Vec::new();
    for Pair { up, down } in differences.best_first() {
        if !is_taken[up] && !is_taken[down] {
            (is_taken[up], is_taken[down]) = (true, true);
            pairs.push(Pair { up: genes[up], down: genes[down] });
        }
    }
    Ok(pairs)
}

/// Weights under which a sum is the positive class's mean minus the other's, times both sizes.
/// They are whole numbers, so pairs that tie do so exactly, in any order of the samples.
fn signed_weights(positive: &[bool], counts: &[u32]) -> Result<Vec<f64>, Error> {
    let mut sizes = [0.0; 2];
    for (&positive, &count) in positive.iter().zip(counts) {
        sizes[usize::from(positive)] += f64::from(count);
    }
    if sizes.contains(&0.0) {
        return Err(Error::EmptyClass);
    }
    let weight =
        |(&positive, &count)| f64::from(count) * if positive { sizes[0] } else { -sizes[1] };
    Ok(positive.iter().zip(counts).map(weight).collect())
}

/// How the classes differ, for each gene (a row) paired with each later one (a column).
struct Differences {
    genes: usize,
    /// In the mean vote. Without equal or missing values, that is twice Tan's Δ.
    votes: Vec<f64>,
    /// In the mean gap between the two ranks: Tan's Γ.
    gaps: Vec<f64>,
}

impl Differences {
    fn zeros(genes: usize) -> Self {
        Self { genes, votes: vec![0.0; genes * genes], gaps: vec![0.0; genes * genes] }
    }

    fn add(&mut self, ranks: &[f64], weight: f64) {
        vectorised(
            #[inline(always)]
            || {
                for (first, &rank) in ranks.iter().enumerate() {
                    let later = &ranks[first + 1..];
                    let start = first * self.genes + first + 1;
                    let votes = &mut self.votes[start..][..later.len()];
                    let gaps = &mut self.gaps[start..][..later.len()];
                    for at in 0..later.len() {
                        let gap = rank - later[at];
                        votes[at] += weight * vote(rank, later[at]);
                        gaps[at] += if gap.is_nan() { 0.0 } else { weight * gap };
                    }
                }
            },
        );
    }

    /// By their votes, then their gaps, then the lower columns.
    fn best_first(&self) -> impl Iterator<Item = Pair> {
        let mut order = Vec::new();
        for (at, (vote, gap)) in self.votes.iter().zip(&self.gaps).enumerate() {
            if *vote != 0.0 || *gap != 0.0 {
                // Numbers of at least 0 are in the order of their bits, which compare faster.
                let merit =
                    u128::from(vote.abs().to_bits()) << 64 | u128::from(gap.abs().to_bits());
                order.push((Reverse(merit), at));
            }
        }
        order.sort_unstable();
        order.into_iter().map(|(_, at)| {
            let (first, second) = (at / self.genes, at % self.genes);
            let direction = if self.votes[at] == 0.0 { self.gaps[at] } else { self.votes[at] };
            let (up, down) = if direction > 0.0 { (first, second) } else { (second, first) };
            Pair { up, down }
        })
    }
}

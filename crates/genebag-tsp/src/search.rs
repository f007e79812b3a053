//! Scores every pair of some genes, and picks the best that share no gene.

use std::cmp::Reverse;

use genebag_core::{Matrix, Samples, vectorised};

use crate::pair::vote;
use crate::{Error, Pair};

/// Pairs that are summed side by side, in vector registers.
const LANES: usize = 8;
/// Samples that are read at a time. Their ranks fit in the first-level cache.
const BATCH: usize = 32;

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
    let weights = signed_weights(positive, counts)?.into_iter().enumerate();
    let in_bag: Vec<(usize, f64)> = weights.filter(|&(_, weight)| weight != 0.0).collect();
    let mut rows = Matrix::zeros(BATCH, differences.votes.columns());
    for batch in in_bag.chunks(BATCH) {
        for (row, &(sample, _)) in batch.iter().enumerate() {
            ranks.gather(sample, genes, &mut rows.row_mut(row)[..genes.len()]);
        }
        differences.add(&rows, batch);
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

/// How the classes differ, for each gene (a row) paired with each later one (a column). The other
/// cells only fill the lanes.
struct Differences {
    /// In the mean vote. Without equal or missing values, that is twice Tan's Δ.
    votes: Matrix,
    /// In the mean gap between the two ranks: Tan's Γ.
    gaps: Matrix,
}

impl Differences {
    fn zeros(genes: usize) -> Self {
        let zeros = Matrix::zeros(genes, genes.next_multiple_of(LANES));
        Self { votes: zeros.clone(), gaps: zeros }
    }

    /// `batch` has a sample and its weight for each row of `ranks` that is in use.
    fn add(&mut self, ranks: &Matrix, batch: &[(usize, f64)]) {
        vectorised(
            #[inline(always)]
            || {
                for first in 0..self.votes.rows() {
                    let (votes, _) = self.votes.row_mut(first).as_chunks_mut::<LANES>();
                    let (gaps, _) = self.gaps.row_mut(first).as_chunks_mut::<LANES>();
                    for chunk in (first + 1) / LANES..votes.len() {
                        let (mut vote_sums, mut gap_sums) = (votes[chunk], gaps[chunk]);
                        for (row, &(_, weight)) in ranks.iter_rows().zip(batch) {
                            let (rank, others) = (row[first], &row.as_chunks::<LANES>().0[chunk]);
                            for lane in 0..LANES {
                                let gap = rank - others[lane];
                                vote_sums[lane] += weight * vote(rank, others[lane]);
                                gap_sums[lane] += weight * if gap.is_nan() { 0.0 } else { gap };
                            }
                        }
                        (votes[chunk], gaps[chunk]) = (vote_sums, gap_sums);
                    }
                }
            },
        );
    }

    /// By their votes, then their gaps, then the lower columns.
    fn best_first(&self) -> impl Iterator<Item = Pair> {
        let genes = self.votes.rows();
        let mut order = Vec::with_capacity(genes * genes / 2);
        for first in 0..genes {
            for second in first + 1..genes {
                // Numbers of at least 0 are in the order of their bits, which compare faster.
                let size = |sums: &Matrix| u128::from(sums[(first, second)].abs().to_bits());
                let merit = size(&self.votes) << 64 | size(&self.gaps);
                if merit > 0 {
                    order.push((Reverse(merit), first, second));
                }
            }
        }
        order.sort_unstable();
        order.into_iter().map(|(_, first, second)| {
            let (votes, gaps) = (self.votes[(first, second)], self.gaps[(first, second)]);
            let rises = if votes == 0.0 { gaps > 0.0 } else { votes > 0.0 };
            if rises { Pair { up: first, down: second } } else { Pair { up: second, down: first } }
        })
    }
}

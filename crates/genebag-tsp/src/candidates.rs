//! The genes that may be paired: those whose ranks differ most between a class and the rest.

use std::cmp::Ordering;

use genebag_core::{Labels, Samples, Stop, Stopped, vectorised};
use rayon::prelude::*;

use crate::rank_sums::RankSums;

/// So many genes with the highest scores are candidates, and as many with the lowest.
const EACH_WAY: usize = 50;
/// Genes that are read at a time. A block's rows and sums fit in the first-level cache.
const BLOCK: usize = 512;
/// Fewer values are not worth handing to another thread.
const TASK_VALUES: usize = 1 << 18;

/// How one gene's ranks differ between a class and the rest.
#[derive(Clone, Copy, Default)]
struct Contrast {
    gene: usize,
    /// Golub's score: the difference of the means over the sum of the standard deviations.
    score: f64,
    difference: f64,
}

/// For each of `classes`, its candidates against the rest, in rising order.
pub(crate) fn candidates(
    ranks: &dyn Samples,
    labels: &Labels,
    classes: &[usize],
    stop: &Stop,
) -> Result<Vec<Vec<usize>>, Stopped> {
    let genes = ranks.gene_count();
    if genes <= 2 * EACH_WAY {
        return Ok(vec![(0..genes).collect(); classes.len()]);
    }
    let mut members = vec![Vec::new(); labels.class_count()];
    for (sample, &class) in labels.classes().iter().enumerate() {
        members[class].push(sample);
    }
    let add_block = |mut found: Vec<Extremes>, block: usize| {
        stop.check()?;
        let (first_gene, width) = (block * BLOCK, BLOCK.min(genes - block * BLOCK));
        let sums = RankSums::by_class(ranks, &members, first_gene, width);
        let mut everyone = RankSums::zeros(width);
        sums.iter().for_each(|class| everyone.add(class, 1.0));
        for (extremes, &class) in found.iter_mut().zip(classes) {
            let mut rest = everyone.clone();
            rest.add(&sums[class], -1.0);
            contrasts(&sums[class], &rest, first_gene).into_iter().for_each(|it| extremes.add(it));
        }
        Ok(found)
    };
    // The order of genes is total, so it does not matter how the blocks are shared out.
    let none = || vec![Extremes::default(); classes.len()];
    let blocks = (0..genes.div_ceil(BLOCK)).into_par_iter();
    let blocks = blocks.with_min_len(TASK_VALUES / BLOCK / labels.len());
    let found = blocks.try_fold(none, add_block).try_reduce(none, |mut found, others| {
        found.iter_mut().zip(others).for_each(|(extremes, other)| extremes.merge(other));
        Ok(found)
    })?;
    Ok(found.iter().map(Extremes::genes).collect())
}

fn contrasts(class: &RankSums, rest: &RankSums, first_gene: usize) -> Vec<Contrast> {
    let mut contrasts = vec![Contrast::default(); class.sums.len()];
    vectorised(
        #[inline(always)]
        || {
            for (at, contrast) in contrasts.iter_mut().enumerate() {
                // A missing rank counts as the gene's mean rank, which favours neither side.
                let present = class.samples + rest.samples - (class.missing[at] + rest.missing[at]);
                let neutral = (class.sums[at] + rest.sums[at]) / present.max(1.0);
                let (own_mean, own_deviation) = mean_and_deviation(class, at, neutral);
                let (rest_mean, rest_deviation) = mean_and_deviation(rest, at, neutral);
                let difference = own_mean - rest_mean;
                let score = difference / (own_deviation + rest_deviation);
                let score = if difference == 0.0 { 0.0 } else { score };
                *contrast = Contrast { gene: first_gene + at, score, difference };
            }
        },
    );
    contrasts
}

#[inline(always)]
fn mean_and_deviation(ranks: &RankSums, gene: usize, neutral: f64) -> (f64, f64) {
    let (count, missing) = (ranks.samples, ranks.missing[gene]);
    let sum = ranks.sums[gene] + missing * neutral;
    let squares = ranks.squares[gene] + missing * neutral * neutral;
    let variance = (count * squares - sum * sum).max(0.0) / (count * (count - 1.0).max(1.0));
    (sum / count, variance.sqrt())
}

/// The highest contrasts so far, and the lowest with their signs reversed. The best come first.
#[derive(Clone, Default)]
struct Extremes {
    highest: Vec<Contrast>,
    lowest: Vec<Contrast>,
}

impl Extremes {
    fn add(&mut self, contrast: Contrast) {
        let Contrast { gene, score, difference } = contrast;
        keep_if_best(&mut self.highest, contrast);
        keep_if_best(&mut self.lowest, Contrast { gene, score: -score, difference: -difference });
    }

    fn merge(&mut self, other: Self) {
        other.highest.into_iter().for_each(|it| keep_if_best(&mut self.highest, it));
        other.lowest.into_iter().for_each(|it| keep_if_best(&mut self.lowest, it));
    }

    fn genes(&self) -> Vec<usize> {
        let mut genes: Vec<usize> =
            self.highest.iter().chain(&self.lowest).map(|contrast| contrast.gene).collect();
        genes.sort_unstable();
        genes.dedup();
        genes
    }
}

#[inline]
fn keep_if_best(best: &mut Vec<Contrast>, new: Contrast) {
    if best.get(EACH_WAY - 1).is_some_and(|last| last.score > new.score) {
        return;
    }
    // Genes with no spread score infinity alike, and the difference of the means orders them.
    let beats_new = |old: &Contrast| {
        let order = (old.score, old.difference, new.gene).partial_cmp(&(
            new.score,
            new.difference,
            old.gene,
        ));
        order == Some(Ordering::Greater)
    };
    best.insert(best.partition_point(beats_new), new);
    best.truncate(EACH_WAY);
}

use genebag_core::{Error as Shape, Labels, Matrix, Samples, Stop};
use rayon::prelude::*;

use crate::candidates::candidates;
use crate::search::disjoint_pairs;
use crate::{Error, Pair, mean_vote, rank_within_samples};

/// Lists of pairs that vote. Two classes have one list, which votes for class 1. More classes have
/// one each, for that class against the rest.
///
/// The candidates for a list are the 50 genes with the highest Golub score on the ranks within each
/// sample, and the 50 with the lowest. A pair's score is the difference between the classes in its
/// mean vote. Of equal scores, the larger difference in the mean gap between its two ranks wins,
/// and then the lower columns. Pairs are taken from the best down, unless they share a gene with
/// an earlier one of the list, or both differences are 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Classifier {
    lists: Vec<Vec<Pair>>,
}

impl Classifier {
    /// Finds up to 50 pairs for each list. [`Classifier::best`] cuts them to fewer.
    ///
    /// # Errors
    /// If there is not one label for each sample, a class is empty, there are fewer than two genes,
    /// or `stop` is requested.
    pub fn fit(x: &dyn Samples, labels: &Labels, stop: &Stop) -> Result<Self, Error> {
        let mut ranks = x.to_matrix();
        rank_within_samples(&mut ranks, stop)?;
        Self::fit_ranks(&ranks, labels, stop)
    }

    /// As [`Classifier::fit`], on some or all of what [`rank_within_samples`] gave. Ranking takes
    /// most of a fit's time, and the training sets of a cross-validation can share it this way.
    ///
    /// # Errors
    /// As [`Classifier::fit`].
    pub fn fit_ranks(ranks: &dyn Samples, labels: &Labels, stop: &Stop) -> Result<Self, Error> {
        Shape::check_size("labels", ranks.sample_count(), labels.len())?;
        if ranks.gene_count() < 2 {
            return Err(Error::TooFewGenes);
        }
        let (classes, everyone) = (voted_classes(labels)?, vec![1; labels.len()]);
        let candidates = candidates(ranks, labels, &classes, stop)?;
        let lists = candidates.par_iter().zip(classes).map(|(genes, class)| {
            stop.check()?;
            disjoint_pairs(ranks, genes, &labels.is_class(class), &everyone)
        });
        Ok(Self { lists: lists.collect::<Result<_, _>>()? })
    }

    /// The classifier of the first `pairs` of each list. Of two classes, an odd number seldom ties.
    #[must_use]
    pub fn best(&self, pairs: usize) -> Self {
        let first = |list: &Vec<Pair>| list[..pairs.min(list.len())].to_vec();
        Self { lists: self.lists.iter().map(first).collect() }
    }

    /// Pairs each list's genes anew for a bag, in which each sample is there `counts` times. It
    /// reads no other genes of the `ranks`, which are as in [`Classifier::fit_ranks`].
    ///
    /// # Errors
    /// If the arguments do not fit each other or the pairs, or the bag lacks a class.
    pub fn refit(
        &self,
        ranks: &dyn Samples,
        labels: &Labels,
        counts: &[u32],
    ) -> Result<Self, Error> {
        Shape::check_size("labels", ranks.sample_count(), labels.len())?;
        Shape::check_size("counts", ranks.sample_count(), counts.len())?;
        Shape::check_size("classes", self.lists.len().max(2), labels.class_count())?;
        let mut lists = Vec::new();
        for (list, class) in self.lists.iter().zip(voted_classes(labels)?) {
            let mut genes: Vec<usize> = list.iter().flat_map(|pair| [pair.up, pair.down]).collect();
            Shape::check_indices("gene", &genes, ranks.gene_count())?;
            genes.sort_unstable();
            lists.push(disjoint_pairs(ranks, &genes, &labels.is_class(class), counts)?);
        }
        Ok(Self { lists })
    }

    /// The lists, each with its best pair first.
    pub fn pairs(&self) -> &[Vec<Pair>] {
        &self.lists
    }

    /// The genes in use, each once: those of the lists' best pairs, then of their second, and so on.
    pub fn genes(&self) -> Vec<usize> {
        let mut genes = Vec::new();
        for place in 0..self.lists.iter().map(Vec::len).max().unwrap_or(0) {
            for pair in self.lists.iter().filter_map(|list| list.get(place)) {
                genes.extend([pair.up, pair.down]);
            }
        }
        let mut seen = std::collections::HashSet::new();
        genes.retain(|&gene| seen.insert(gene));
        genes
    }

    /// For each sample, a row with each list's [`mean_vote`]. `x` has the columns of the training
    /// values, on any scale that keeps a sample's order.
    ///
    /// # Errors
    /// If `x` lacks the column of a gene in use.
    pub fn scores(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        Shape::check_indices("gene", &self.genes(), x.gene_count())?;
        let mut scores = Matrix::zeros(x.sample_count(), self.lists.len());
        let mut values = vec![0.0; x.gene_count()];
        for sample in 0..x.sample_count() {
            x.read(sample, 0, &mut values);
            for (score, list) in scores.row_mut(sample).iter_mut().zip(&self.lists) {
                *score = mean_vote(list, &values);
            }
        }
        Ok(scores)
    }
}

/// The classes that have a list.
fn voted_classes(labels: &Labels) -> Result<Vec<usize>, Error> {
    let count = labels.class_count();
    if !(2..=labels.len()).contains(&count) || labels.class_sizes().contains(&0) {
        return Err(Error::EmptyClass);
    }
    Ok((usize::from(count == 2)..count).collect())
}

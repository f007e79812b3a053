//! Top-scoring pairs. A count of genes is half as many pairs for each two-class problem.

use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_tsp::{Classifier, Pair};
use rayon::prelude::*;

use super::pairs::PairLists;
use super::{Candidate, Fit, GenePath, Learner, LearnerKind, Members, PrepStage, Task};
use crate::Error;

pub(super) const TSP: LearnerKind = LearnerKind {
    name: "tsp",
    options: &[],
    reads: PrepStage::Ranks,
    chooses_genes: true,
    needs_gram: false,
    components: None,
    set_up: |_| Ok(Arc::new(TopScoringPairs)),
};

#[derive(Debug)]
struct TopScoringPairs;

impl Learner for TopScoringPairs {
    fn description(&self) -> String {
        "the mean vote of top-scoring pairs (Tan et al. 2005) that share no gene, from the 50 \
         highest and 50 lowest genes by Golub's score on their ranks within each sample"
            .into()
    }

    fn gene_path(&self) -> GenePath {
        GenePath { fewest_genes: Some(2), most_genes: 100, ends_with_all_genes: false, steps: None }
    }

    fn heeds_class_sizes(&self) -> bool {
        false
    }

    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        let all_pairs = Classifier::fit_ranks(task.values, task.labels, task.stop)?;
        let mut fits: Vec<Box<dyn Fit + 'a>> = Vec::new();
        for candidate in candidates {
            let single = all_pairs.best(candidate.genes.count().unwrap_or(usize::MAX) / 2);
            fits.push(Box::new(PairsFit { genes: single.genes(), single, task }));
        }
        Ok(fits)
    }
}

struct PairsFit<'a> {
    single: Classifier,
    genes: Vec<usize>,
    task: Task<'a>,
}

impl Fit for PairsFit<'_> {
    fn genes(&self) -> Option<&[usize]> {
        Some(&self.genes)
    }

    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let Task { values, labels, stop, .. } = self.task;
        let bags: Vec<&[u32]> = bags.iter().collect();
        let refit = |counts: &&[u32]| {
            stop.check()?;
            self.single.refit(values, labels, counts)
        };
        let bagged: Vec<Classifier> = bags.par_iter().map(refit).collect::<Result<_, _>>()?;

        // Members read only the genes in use, and so name them by their places among those.
        let mut places: Vec<(usize, usize)> = self.genes.iter().copied().zip(0..).collect();
        places.sort_unstable();
        let place = |gene| places[places.partition_point(|&(other, _)| other < gene)].1;
        let renumbered = |pair: &Pair| Pair { up: place(pair.up), down: place(pair.down) };

        let mut blocks: Vec<Box<dyn Members>> = Vec::new();
        for problem in 0..self.single.pairs().len() {
            let list =
                |member: &Classifier| member.pairs()[problem].iter().map(renumbered).collect();
            let members = [&self.single].into_iter().chain(&bagged);
            blocks.push(Box::new(PairLists(members.map(list).collect())));
        }
        Ok(blocks)
    }
}

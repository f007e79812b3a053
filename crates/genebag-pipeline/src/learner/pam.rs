//! Nearest shrunken centroids, whose threshold chooses the genes.

use std::rc::Rc;
use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::Samples;
use genebag_pam::{Classifier, Path, Priors};

use super::joint::JointMembers;
use super::path::{Criterion, GenePath, Steps};
use super::{Candidate, Fit, Learner, LearnerKind, Members, PrepStage, Task};
use crate::Error;

pub(super) const PAM: LearnerKind = LearnerKind {
    name: "pam",
    options: &[],
    reads: PrepStage::BeforeGeneZ,
    chooses_genes: true,
    needs_gram: false,
    components: None,
    set_up: |_| Ok(Arc::new(ShrunkenCentroids)),
};

#[derive(Debug)]
struct ShrunkenCentroids;

impl Learner for ShrunkenCentroids {
    fn description(&self) -> String {
        "nearest shrunken centroids (Tibshirani et al. 2002), which scales the genes itself".into()
    }

    fn gene_path(&self) -> GenePath {
        let (name, criterion) = ("the shrinkage (one of 30 values)", Criterion::BalancedAccuracy);
        GenePath { steps: Some(Steps { count: 30, name, criterion }), ..GenePath::ANY_COUNT }
    }

    fn is_multiclass(&self) -> bool {
        true
    }

    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        let priors = if task.class_weights { Priors::Equal } else { Priors::Shares };
        let path = Rc::new(Path::fit(task.values, task.labels, priors, task.stop)?);
        let gene_counts: Vec<usize> =
            path.thresholds().iter().map(|&threshold| path.genes(threshold).len()).collect();

        let mut fits: Vec<Box<dyn Fit>> = Vec::new();
        for candidate in candidates {
            let threshold = match (candidate.step_on(&gene_counts), candidate.genes.count()) {
                // The first step down lets too many genes in, and the one before it has none.
                (0, Some(count)) => path.threshold_for(count),
                (step, _) => path.thresholds()[step],
            };
            fits.push(Box::new(CentroidFit::new(task, path.clone(), threshold)));
        }
        Ok(fits)
    }
}

struct CentroidFit<'a> {
    task: Task<'a>,
    path: Rc<Path>,
    threshold: f64,
    /// In the order of the file, in which they are read several times as fast.
    genes: Vec<usize>,
    /// The place of each among the path's genes, where the strongest is first.
    places: Vec<usize>,
}

impl<'a> CentroidFit<'a> {
    fn new(task: Task<'a>, path: Rc<Path>, threshold: f64) -> Self {
        let mut placed: Vec<(usize, usize)> =
            path.genes(threshold).iter().copied().zip(0..).collect();
        placed.sort_unstable_by_key(|&(gene, _)| gene);
        let (genes, places) = placed.into_iter().unzip();
        Self { task, path, threshold, genes, places }
    }
}

impl Fit for CentroidFit<'_> {
    fn genes(&self) -> Option<&[usize]> {
        Some(&self.genes)
    }

    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let Self { task, path, threshold, places, .. } = self;
        let mut members = JointMembers::default();
        let mut add = |member: Classifier| -> Result<(), Error> {
            let weights = member.weights().pick_genes(places)?.to_matrix();
            members.add(&weights, member.intercepts(), true);
            Ok(())
        };
        add(path.classifier(*threshold)?)?;
        for counts in bags.iter() {
            add(path.refit(*threshold, task.values, counts, task.stop)?)?;
        }
        members.finish()
    }
}

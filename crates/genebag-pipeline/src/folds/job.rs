//! What a fold is asked to fit, and what it hands back.

use genebag_core::Samples;
use genebag_prep::FittedPrep;

use super::features::Precision;
use crate::learner::{Candidate, Members, TestSamples};
use crate::reduction::Stage;
use crate::score_scale::ScoreScales;
use crate::scores::MemberScores;
use crate::{Error, Genes, Method};

/// One method at one candidate: the single classifier and, if `bagged`, a member for each bag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Job<'a> {
    pub(crate) method: &'a Method,
    pub(crate) candidate: Candidate,
    pub(crate) bagged: bool,
}

impl Job<'_> {
    /// What is fitted for it, by rising genes: a job for each count of a blend, or else itself.
    pub(crate) fn parts(&self) -> Vec<Self> {
        if self.candidate.genes != Genes::Blend {
            return vec![*self];
        }
        let part = |&genes| Self { candidate: Candidate { genes, ..self.candidate }, ..*self };
        self.method.gene_sets.curve.iter().map(part).collect()
    }

    /// The genes that the learner is handed.
    pub(super) fn given_genes(&self) -> Genes {
        if self.method.kind.chooses_genes { Genes::All } else { self.candidate.genes }
    }

    pub(super) fn ranks_like(&self, other: &Self) -> bool {
        let (own, others) = (self.method.kind, other.method.kind);
        (own.reads, own.chooses_genes) == (others.reads, others.chooses_genes)
            && self.method.adjusts_batch() == other.method.adjusts_batch()
            && self.method.selection == other.method.selection
    }

    pub(super) fn reduces_like(&self, other: &Self) -> bool {
        self.method.reduction == other.method.reduction
            && self.method.rotates_components() == other.method.rotates_components()
    }

    pub(super) fn has_method_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.method, other.method)
    }
}

impl Method {
    /// Whether its curve has both counts from a filter and all genes.
    pub(crate) fn has_counts_and_all(&self) -> bool {
        matches!(self.gene_sets.curve[..], [_, .., Genes::All]) && !self.kind.chooses_genes
    }
}

impl PartialEq for Job<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.has_method_of(other)
            && (self.candidate, self.bagged) == (other.candidate, other.bagged)
    }
}

/// The way from a sample's values to the features that a job's members read.
#[derive(Clone, Copy)]
pub(crate) struct FeatureMap<'a> {
    pub(crate) prep: &'a FittedPrep,
    /// For each gene that leaves the prep, its column in the cohort.
    pub(crate) kept: &'a [usize],
    /// The genes that the filter ranked, the best first, as indices into `kept`.
    pub(crate) ranking: &'a [usize],
    /// The genes in use, likewise.
    pub(crate) genes: &'a [usize],
    pub(crate) reduction: &'a [Stage],
}

impl FeatureMap<'_> {
    /// Where these genes are in the cohort.
    pub(crate) fn columns(&self, genes: &[usize]) -> Vec<usize> {
        genes.iter().map(|&gene| self.kept[gene]).collect()
    }
}

/// A job's single classifier with some of its bagged members. They are dropped after the visit.
pub(crate) struct BagBatch<'a> {
    /// The job's place among those that the fold was given.
    pub(crate) job: usize,
    pub(crate) is_last: bool,
    /// For each two-class problem.
    pub(crate) members: Vec<Box<dyn Members>>,
    pub(crate) map: FeatureMap<'a>,
    /// The training samples' features.
    pub(crate) train: &'a dyn Samples,
    pub(super) test: TestSamples<'a>,
    /// Of the inner products.
    pub(super) precision: Precision,
}

impl BagBatch<'_> {
    pub(super) fn score_test(&self) -> Result<MemberScores, Error> {
        let scores = self.members.iter().map(|members| members.score(self.test));
        scores.collect::<Result<_, _>>().map(MemberScores)
    }

    /// The scales of the scores, if the method has an operating point to place on them.
    pub(crate) fn scales(&self, method: &Method) -> Result<Option<ScoreScales>, Error> {
        let gram = self.test.products.map(|products| products.train());
        method.operating_point.map(|_| self.members[0].scales(self.train, gram)).transpose()
    }

    pub(crate) fn unconverged(&self) -> usize {
        self.members.iter().map(|members| members.unconverged()).sum()
    }
}

/// Is shown every batch of every job.
pub(super) type Visit<'a> = dyn FnMut(&BagBatch<'_>) -> Result<(), Error> + 'a;

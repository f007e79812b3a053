//! What tuning is asked, and what it answers.

use genebag_metrics::Sigmoid;

use crate::folds::Job;
use crate::learner::{Candidate, Criterion};
use crate::score_scale::ScoreScales;
use crate::scores::Thresholds;
use crate::{Genes, Method};

/// A result that is asked for: one gene set of one method.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) method: &'a Method,
    pub(crate) genes: Genes,
    pub(crate) probabilities: bool,
    /// Whether a regression on covariates needs the scores of the held-out samples.
    pub(crate) keeps_scores: bool,
}

impl<'a> Request<'a> {
    pub(super) fn candidates(&self) -> Vec<Candidate> {
        self.method.gene_sets.candidates(self.genes)
    }

    /// The candidate if inner folds do not decide.
    pub(super) fn untuned(&self) -> Candidate {
        match self.candidates()[..] {
            [only] => only,
            _ => self.method.gene_sets.untuned(self.genes),
        }
    }

    pub(super) fn goes_by_deviance(&self) -> bool {
        self.method.gene_sets.criterion(self.genes) == Criterion::Deviance
    }

    pub(super) fn needs_search(&self) -> bool {
        self.candidates().len() > 1
    }

    /// Whether something is learned from the scores of held-out training samples.
    pub(super) fn needs_scores(&self) -> bool {
        // An operating point fits its own, once it is known which candidate scores each fold.
        let needs_candidates = self.method.operating_point.is_some() && self.needs_search();
        self.probabilities || self.keeps_scores || self.method.tunes_threshold || needs_candidates
    }

    pub(super) fn needs_folds(&self) -> bool {
        self.needs_search() || self.needs_scores() || self.method.moves_threshold()
    }

    pub(super) fn job(&self, candidate: Candidate, bagged: bool) -> Job<'a> {
        Job { method: self.method, candidate, bagged }
    }
}

/// What the inner folds have settled for a request.
pub(crate) struct Choice<'a> {
    pub(crate) request: Request<'a>,
    pub(crate) candidate: Candidate,
    /// For each two-class problem; empty unless tuned.
    pub(crate) thresholds: Vec<Thresholds>,
    /// For each fold, the candidate that wins among the others; empty unless scores were needed.
    pub(super) held_out_candidates: Vec<Candidate>,
    /// The distances of an operating point for the single classifier and for the bags, until
    /// [`Self::place_threshold`] turns them into thresholds.
    pub(super) boundaries: Option<[f64; 2]>,
    /// For each rule; empty unless calibrated.
    pub(crate) sigmoids: Vec<Sigmoid>,
    /// The inner folds used, if any were needed; 0 if there are too few samples for 2.
    pub(crate) folds: Option<usize>,
    /// Empty unless they were asked for.
    pub(crate) inner: InnerScores,
}

/// Of two classes, each training sample's score by an ensemble that has not seen it.
#[derive(Default)]
pub(crate) struct InnerScores {
    /// Each sample's inner fold.
    pub(crate) folds: Vec<usize>,
    pub(super) by_rule: Vec<Vec<f64>>,
}

impl InnerScores {
    /// By the rule's place among the method's. Empty without inner folds.
    pub(crate) fn of_rule(&self, rule: usize) -> &[f64] {
        self.by_rule.get(rule).map_or(&[], Vec::as_slice)
    }
}

impl<'a> Choice<'a> {
    pub(super) fn new(request: &Request<'a>, candidate: Candidate, folds: usize) -> Self {
        let folds = request.needs_folds().then_some(folds);
        Self {
            request: *request,
            candidate,
            thresholds: Vec::new(),
            held_out_candidates: Vec::new(),
            boundaries: None,
            sigmoids: Vec::new(),
            folds,
            inner: InnerScores::default(),
        }
    }

    pub(super) fn held_out_candidate(&self, fold: usize) -> Candidate {
        self.held_out_candidates.get(fold).copied().unwrap_or(self.candidate)
    }

    /// Puts an operating point on the scales of the first batch that is fitted on all training
    /// samples. Later batches change nothing.
    pub(crate) fn place_threshold(&mut self, scales: Option<ScoreScales>) {
        let point = self.request.method.operating_point;
        if let (Some(point), Some(scales), Some(distances)) =
            (point, scales, self.boundaries.take())
        {
            let [single, bagged] =
                [0, 1].map(|at| point.threshold_at(scales[at].score_at(distances[at])));
            self.thresholds = vec![Thresholds { single, bagged }];
        }
    }

    /// The chosen C, if the learner has one.
    pub(crate) fn cost(&self) -> Option<f64> {
        self.candidate.parameter.filter(|_| self.request.method.kind.has_cost())
    }

    /// The fit on the whole training set.
    pub(crate) fn job(&self) -> Job<'a> {
        self.request.job(self.candidate, true)
    }
}

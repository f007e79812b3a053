//! How one candidate's single classifier did on the inner folds.

use genebag_bagging::Rule;
use genebag_metrics::{Confusion, Mean};

use crate::fold::Job;
use crate::scores::{EnsembleScores, MemberScores};

/// One candidate's results so far.
#[derive(Clone)]
pub(super) struct Standing<'a> {
    pub(super) job: Job<'a>,
    pub(super) confusion: Confusion,
    /// For each two-class problem.
    pub(super) scores: Vec<Mean>,
}

impl<'a> Standing<'a> {
    pub(super) fn new(job: Job<'a>, class_count: usize) -> Self {
        Self { job, confusion: Confusion::new(class_count), scores: Vec::new() }
    }

    /// Counts the calls on those samples that have a class in `truth`.
    pub(super) fn add(&mut self, scores: &MemberScores, truth: &[Option<usize>]) {
        let single = EnsembleScores::from(scores).by_rule(Rule::Single);
        self.scores.resize(single.scores().columns(), Mean::default());
        for (sample, &truth) in truth.iter().enumerate() {
            let Some(truth) = truth else { continue };
            self.confusion.add(truth, single.calls()[sample]);
            for (pooled, &score) in self.scores.iter_mut().zip(single.scores().row(sample)) {
                pooled.add(score);
            }
        }
    }

    /// The standard error of the balanced accuracy, from each class's binomial variance.
    pub(super) fn standard_error(&self) -> f64 {
        let classes = self.confusion.class_count();
        let mut variance = 0.0;
        for class in 0..classes {
            let size: usize = (0..classes).map(|call| self.confusion.count(class, call)).sum();
            if let Ok(recall) = self.confusion.recall(class) {
                variance += recall * (1.0 - recall) / size as f64;
            }
        }
        variance.sqrt() / classes as f64
    }
}

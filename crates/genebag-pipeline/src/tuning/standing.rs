//! How one candidate's single classifier does on the inner folds.

use genebag_bagging::Rule;
use genebag_metrics::Mean;

use crate::folds::Job;
use crate::scores::{EnsembleScores, MemberScores};

/// One candidate's results so far. A sample counts as right until it is called wrongly, so the
/// accuracy can only fall.
#[derive(Clone)]
pub(super) struct Standing<'a> {
    pub(super) job: Job<'a>,
    classes: Vec<ClassCalls>,
    uncalled: usize,
    /// For each two-class problem.
    pub(super) scores: Vec<Mean>,
}

#[derive(Clone, Copy)]
struct ClassCalls {
    size: usize,
    errors: usize,
}

impl ClassCalls {
    fn recall(&self) -> f64 {
        (self.size - self.errors) as f64 / self.size as f64
    }
}

impl<'a> Standing<'a> {
    /// It will be judged on so many samples of each class.
    pub(super) fn new(job: Job<'a>, class_sizes: &[usize]) -> Self {
        let classes = class_sizes.iter().map(|&size| ClassCalls { size, errors: 0 }).collect();
        Self { job, classes, uncalled: class_sizes.iter().sum(), scores: Vec::new() }
    }

    /// Counts the calls on those samples that have a class in `truth`.
    pub(super) fn add(&mut self, scores: &MemberScores, truth: &[Option<usize>]) {
        let single = EnsembleScores::from(scores).by_rule(Rule::Single);
        self.scores.resize(single.scores().columns(), Mean::default());
        for (sample, &truth) in truth.iter().enumerate() {
            let Some(truth) = truth else { continue };
            self.classes[truth].errors += usize::from(single.calls()[sample] != truth);
            self.uncalled -= 1;
            for (pooled, &score) in self.scores.iter_mut().zip(single.scores().row(sample)) {
                pooled.add(score);
            }
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.uncalled == 0
    }

    /// The highest that it can still reach, or `None` if a class has no sample to be judged on.
    pub(super) fn balanced_accuracy(&self) -> Option<f64> {
        let recalls: f64 = self.classes.iter().map(ClassCalls::recall).sum();
        self.classes.iter().all(|class| class.size > 0).then(|| recalls / self.classes.len() as f64)
    }

    /// The standard error of the balanced accuracy, from each class's binomial variance.
    pub(super) fn standard_error(&self) -> f64 {
        let variance =
            |class: &ClassCalls| class.recall() * (1.0 - class.recall()) / class.size as f64;
        self.classes.iter().map(variance).sum::<f64>().sqrt() / self.classes.len() as f64
    }
}

//! Linear discriminant analysis, with a full or a diagonal covariance.

use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::Matrix;
use genebag_lda::Lda;

use super::members::Linear;
use super::{Candidate, Fit, Learner, LearnerKind, Members, PrepStage, Task, one_against_rest};
use crate::Error;

pub(super) const LDA: LearnerKind = LearnerKind {
    name: "lda",
    options: &[],
    reads: PrepStage::Prepared,
    chooses_genes: false,
    needs_gram: false,
    components: Some(10),
    set_up: |_| Ok(Arc::new(Lda::full())),
};

pub(super) const DIAGONAL_LDA: LearnerKind =
    LearnerKind { name: "dlda", set_up: |_| Ok(Arc::new(Lda::diagonal())), ..LDA };

impl Learner for Lda {
    fn description(&self) -> String {
        let form = if *self == Lda::diagonal() { "diagonal " } else { "" };
        format!("{form}linear discriminant analysis")
    }

    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        Ok(candidates.iter().map(|_| Box::new(LdaFit { lda: *self, task }) as _).collect())
    }
}

struct LdaFit<'a> {
    lda: Lda,
    task: Task<'a>,
}

impl Fit for LdaFit<'_> {
    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let mut blocks: Vec<Box<dyn Members>> = Vec::new();
        for positive in one_against_rest(self.task.labels) {
            blocks.push(Box::new(self.discriminants(&positive, bags)?));
        }
        Ok(blocks)
    }
}

impl LdaFit<'_> {
    fn discriminants(&self, positive: &[bool], bags: &Bags) -> Result<Linear, Error> {
        let Task { values, class_weights, stop, .. } = self.task;
        let everyone = vec![1; values.sample_count()];
        let (mut weights, mut biases) = (Vec::new(), Vec::new());
        for counts in [&everyone[..]].into_iter().chain(bags.iter()) {
            stop.check()?;
            let member = self.lda.fit_counts_until(values, positive, counts, stop)?;
            let prior = if class_weights { log_prior_odds(positive, counts) } else { 0.0 };
            weights.extend(member.weights());
            biases.push(member.bias() - prior);
        }
        Ok(Linear { weights: Matrix::new(biases.len(), values.gene_count(), weights)?, biases })
    }
}

fn log_prior_odds(positive: &[bool], counts: &[u32]) -> f64 {
    let mut sizes = [0.0_f64; 2];
    for (&positive, &count) in positive.iter().zip(counts) {
        sizes[usize::from(positive)] += f64::from(count);
    }
    (sizes[1] / sizes[0]).ln()
}

//! Scores that serve only to call samples, as those of a search do.
//!
//! A linear SVM's Gram matrix of many genes is then computed in single precision. If that leaves
//! any call in doubt, the fold is fitted again in double precision.

mod doubt;
#[cfg(test)]
mod tests;

use genebag_core::{BlockReader, Matrix, Samples};
use genebag_linalg::InnerProducts;

use self::doubt::are_sure;
use super::features::{Precision, is_worth_rounding};
use super::job::Job;
use super::prepare::Fold;
use crate::scores::MemberScores;
use crate::{Error, Genes};

impl Fold<'_> {
    /// For jobs without bags, scores that give the same calls as those of [`Self::score`].
    pub(crate) fn score_for_calls(&self, jobs: &[Job<'_>]) -> Result<Vec<MemberScores>, Error> {
        // An error may come from the range of single precision. Any other comes again below.
        if jobs.iter().all(is_linear_svm)
            && let Ok(Some(scores)) = self.rounded_scores(jobs)
        {
            return Ok(scores);
        }
        let mut scores = vec![MemberScores(Vec::new()); jobs.len()];
        self.score(jobs, |batch| scores[batch.job] = batch.scores)?;
        Ok(scores)
    }

    /// `None` if a call is in doubt.
    fn rounded_scores(&self, jobs: &[Job<'_>]) -> Result<Option<Vec<MemberScores>>, Error> {
        if let [job] = jobs
            && job.candidate.genes == Genes::All
            && !job.method.selection.is_listed()
            && !job.method.adjusts_batch()
            && self.train.labels.class_count() == 2
            && is_worth_rounding(&self.prepared.train)
            && self.prepared.test.lazy_rows().is_some()
        {
            return Ok(self.scores_by_weights(job)?.map(|scores| vec![scores]));
        }
        let mut all = vec![None; jobs.len()];
        self.fit_in(Precision::Rounded, jobs, |batch| {
            let scores = batch.score_test()?;
            let rounded = batch.test.products.filter(|_| batch.precision == Precision::Rounded);
            let is_sure = rounded.is_none_or(|products| {
                let test_squares = products.test_norms().iter().copied().fold(0.0, f64::max);
                are_sure(&scores, &batch.members, products.train(), test_squares)
            });
            all[batch.job] = is_sure.then_some(scores);
            Ok(())
        })?;
        Ok(all.into_iter().collect())
    }

    /// One classifier on all genes. Its weights take one pass over the training samples, which is far
    /// less work than their products with the test samples.
    fn scores_by_weights(&self, job: &Job<'_>) -> Result<Option<MemberScores>, Error> {
        let (method, train, test) = (job.method, &self.prepared.train, &self.prepared.test);
        let mut products = InnerProducts::new(train.sample_count(), 0);
        products.add_genes_rounded(
            train,
            &Matrix::zeros(0, train.gene_count()),
            self.train.stop,
        )?;
        let task = self.train.task(method, train, Some(products.train()));
        let no_bags = method.bootstrap(false).draw(&self.train.labels, self.train.seed)?;
        let members = method.learner.fit_path(task, &[job.candidate])?[0].members(&no_bags)?;
        let Some((coefficients, bias)) = members[0].linear_expansion() else { return Ok(None) };

        let weights = BlockReader::new(train).weighted_sum(coefficients);
        let (sums, test_squares) = BlockReader::new(test).products_with(&weights);
        let scores = MemberScores(vec![Matrix::from_fn(sums.len(), 1, |row, _| sums[row] + bias)]);
        Ok(are_sure(&scores, &members, products.train(), test_squares).then_some(scores))
    }
}

fn is_linear_svm(job: &Job<'_>) -> bool {
    let (method, genes) = (job.method, job.candidate.genes);
    let is_linear = method.kind.needs_gram && method.learner.blends();
    is_linear && method.reduction.is_none() && genes != Genes::Blend
}

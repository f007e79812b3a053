//! The paths that each side fits, and genebag's objectives on them.

use anyhow::ensure;
use genebag_cohort::Cohort;
use genebag_core::{Labels, Matrix, Samples};
use genebag_enet::{ElasticNet, Path, Step};
use genebag_io::Source;
use genebag_prep::Prep;

use crate::bench::work::Work;

pub(super) struct Task {
    /// After the steps of the prep that come before `gene-z`.
    pub(super) values: Matrix,
    pub(super) labels: Labels,
    /// The samples of each path. Its genes are standardised over them.
    pub(super) fits: Vec<Vec<usize>>,
    pub(super) repeats: usize,
}

pub(super) fn read(work: &Work) -> anyhow::Result<Cohort> {
    let mut source = Source::new(&work.matrix);
    source.samples = Some(work.samples.clone());
    Ok(source.read()?.into_cohort()?)
}

pub(super) fn prepared(values: &dyn Samples, prep: &str) -> anyhow::Result<Matrix> {
    Ok(prep.parse::<Prep>()?.fit(values)?.1.to_matrix())
}

impl Task {
    pub(super) fn training_set(&self, fit: usize) -> anyhow::Result<(Matrix, Labels)> {
        let values = prepared(&self.values.pick_samples(&self.fits[fit])?, "gene-z")?;
        Ok((values, self.labels.pick(&self.fits[fit])?))
    }
}

/// The objective at each step.
pub(super) fn objectives(
    path: &Path,
    values: &Matrix,
    labels: &Labels,
) -> anyhow::Result<Vec<f64>> {
    ensure!(path.steps().iter().all(Step::converged), "a step did not converge");
    let alpha = ElasticNet::default().alpha();
    let mut objectives = Vec::new();
    for (step, scores) in path.steps().iter().zip(path.scores(values)?) {
        let mut objective = 0.0;
        for (scores, &class) in scores.iter_rows().zip(labels.classes()) {
            let scores = if let [log_odds] = scores { &[0.0, *log_odds] } else { scores };
            let total: f64 = scores.iter().map(|score| score.exp()).sum();
            objective += (total.ln() - scores[class]) / labels.len() as f64;
        }
        for weight in step.weights().as_slice() {
            objective +=
                step.lambda() * (alpha * weight.abs() + (1.0 - alpha) / 2.0 * weight * weight);
        }
        objectives.push(objective);
    }
    Ok(objectives)
}

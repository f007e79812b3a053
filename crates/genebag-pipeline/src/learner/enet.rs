//! The elastic net: logistic regression whose penalty chooses the genes.

use std::rc::Rc;
use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::Labels;
use genebag_enet::{ElasticNet, Refit, Step};
use genebag_options::Opt;

use super::joint::JointMembers;
use super::path::{Criterion, GenePath, Steps};
use super::{Candidate, Fit, Learner, LearnerKind, Members, PrepStage, Task};
use crate::{Error, MethodSettings};

pub(super) const ENET: LearnerKind = LearnerKind {
    name: "enet",
    options: &[ALPHA],
    reads: PrepStage::Prepared,
    chooses_genes: true,
    needs_gram: false,
    components: None,
    set_up: |settings| {
        let alpha = settings.further.get(&ALPHA).unwrap_or_default();
        Ok(Arc::new(with_alpha(alpha).map_err(Error::Setting)?))
    },
};

const ALPHA: Opt<MethodSettings> =
    Opt::new("alpha", "The elastic net's mix, from 0 (ridge: all genes) to 1 (lasso: the fewest)")
        .number("A", |_, text| with_alpha(text).map(drop))
        .by_default("0.5");

fn with_alpha(text: &str) -> Result<ElasticNet, String> {
    let net = text.parse().ok().and_then(|alpha| ElasticNet::new(alpha).ok());
    net.ok_or("give a number from 0 to 1".into())
}

impl Learner for ElasticNet {
    fn description(&self) -> String {
        let alpha = self.alpha();
        format!(
            "logistic regression with the elastic-net penalty (α = {alpha}; Zou and Hastie 2005)"
        )
    }

    fn gene_path(&self) -> GenePath {
        let is_ridge = self.alpha() == 0.0;
        let name = "the penalty λ (one of 100 values)";
        GenePath {
            fewest_genes: (!is_ridge).then_some(1),
            ends_with_all_genes: is_ridge,
            steps: Some(Steps { count: Self::STEPS, name, criterion: Criterion::Deviance }),
            ..GenePath::ANY_COUNT
        }
    }

    fn is_multiclass(&self) -> bool {
        true
    }

    /// One path, as far as the candidates reach.
    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        let furthest = |reach: fn(&Candidate) -> Option<usize>| {
            candidates.iter().map(|it| reach(it).unwrap_or(usize::MAX)).max().unwrap_or(0)
        };
        let net = self.up_to_step(furthest(|it| it.step));
        let net = net.up_to_genes(furthest(|it| it.genes.count()));
        let weights = task.class_weights.then(|| equalising_weights(task.labels));
        let path = net.fit_until(task.values, task.labels, weights.as_deref(), task.stop)?;

        let steps: Vec<Rc<Step>> = path.into_steps().into_iter().map(Rc::new).collect();
        let gene_counts: Vec<usize> = steps.iter().map(|step| step.genes().len()).collect();
        let fit = |it: &Candidate| NetFit { task, step: steps[it.step_on(&gene_counts)].clone() };
        Ok(candidates.iter().map(|candidate| Box::new(fit(candidate)) as _).collect())
    }
}

/// For each sample, a weight by which every class weighs the same.
fn equalising_weights(labels: &Labels) -> Vec<f64> {
    let sizes = labels.class_sizes();
    labels.classes().iter().map(|&class| 1.0 / sizes[class] as f64).collect()
}

struct NetFit<'a> {
    task: Task<'a>,
    step: Rc<Step>,
}

impl Fit for NetFit<'_> {
    fn genes(&self) -> Option<&[usize]> {
        Some(self.step.genes())
    }

    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let mut members = JointMembers::default();
        let mut add =
            |step: &Step| members.add(step.weights(), step.intercepts(), step.converged());
        add(&self.step);
        if !bags.is_empty() {
            let Task { values, labels, class_weights, stop, .. } = self.task;
            let refit = Refit::new(values, labels, &self.step)?;
            let plain =
                if class_weights { equalising_weights(labels) } else { vec![1.0; labels.len()] };
            for counts in bags.iter() {
                let weights = plain.iter().zip(counts).map(|(own, &count)| own * f64::from(count));
                add(&refit.fit(&weights.collect::<Vec<_>>(), stop)?);
            }
        }
        members.finish()
    }
}

//! How much of a model is left without the genes that a cohort lacks.

use genebag_bagging::Rule;
use genebag_core::{Note, list_some};

use super::new_cohort::NewCohort;
use crate::Error;
use crate::learner::Classifier;
use crate::model::adaptation::percent;
use crate::model::alignment::Alignment;
use crate::model::fitted::Model;

/// With less of the weight left, there is a warning.
const TRUSTED_SHARE: f64 = 0.8;
/// With less, the model is refused.
const USABLE_SHARE: f64 = 0.2;

pub(super) struct Coverage {
    selected: usize,
    /// The selected genes that the cohort lacks, or in which all its samples are alike.
    lost: Vec<String>,
    some_are_constant: bool,
    /// Beyond two classes, that of the class which keeps least.
    pub(super) weight_kept: f64,
}

impl Coverage {
    pub(super) fn of(model: &Model, cohort: &NewCohort) -> Self {
        let selected = model.selected_genes();
        let mut weight_kept = 1.0_f64;
        for weights in gene_weights(model) {
            let (mut kept, mut total) = (0.0, 0.0);
            for (&gene, weight) in selected.iter().zip(weights) {
                total += weight;
                kept += if cohort.varies[gene] { weight } else { 0.0 };
            }
            if total > 0.0 {
                weight_kept = weight_kept.min(kept / total);
            }
        }
        let lost: Vec<usize> = selected.iter().copied().filter(|&it| !cohort.varies[it]).collect();
        Self {
            selected: selected.len(),
            some_are_constant: lost.iter().any(|gene| cohort.absent.binary_search(gene).is_err()),
            lost: lost.iter().map(|&gene| model.gene_ids[gene].clone()).collect(),
            weight_kept,
        }
    }

    /// Says what remains, or refuses if that is too little.
    pub(super) fn check(&self, aligned: &Alignment<'_>) -> Result<Note, Error> {
        if self.lost.is_empty() {
            let text = "the cohort has all of the model's genes, so 100% of its weight remains";
            return Ok(Note::info(text).with_kind("weight-kept"));
        }
        let loss = format!(
            "{} of the model's {} genes are missing from the matrix{}: {}. Without them {} of its \
             weight remains",
            self.lost.len(),
            self.selected,
            if self.some_are_constant { " or do not vary in it" } else { "" },
            list_some(&self.lost),
            percent(self.weight_kept)
        );
        let cure = "Fit again on the genes that both cohorts have, with --only-genes";
        if self.weight_kept < USABLE_SHARE {
            aligned.check_kind_of_ids(false)?;
            let least = percent(USABLE_SHARE);
            return Err(Error::MissingGenes(format!("{loss}, and adapting needs {least}. {cure}")));
        }
        let note = match self.weight_kept < TRUSTED_SHARE {
            true => Note::warning(format!("{loss}, so it may do worse. {cure}")),
            false => Note::info(loss),
        };
        Ok(note.with_kind("weight-kept"))
    }
}

/// For each two-class problem, the size of each selected gene's weight under the model's rule.
/// Behind a kernel or a reduction genes have no weights of their own, and count alike.
fn gene_weights(model: &Model) -> Vec<Vec<f64>> {
    let (Classifier::Linear(scorers), []) = (&model.classifier, &model.stages[..]) else {
        return vec![vec![1.0; model.selected.len()]];
    };
    let mut problems = Vec::new();
    for scorer in scorers {
        let members = scorer.weights.rows();
        let voting = if model.rule == Rule::Single || members == 1 { 0..1 } else { 1..members };
        let mut sums = vec![0.0; model.selected.len()];
        for member in voting {
            sums.iter_mut().zip(scorer.weights.row(member)).for_each(|(sum, own)| *sum += own);
        }
        problems.push(sums.into_iter().map(f64::abs).collect());
    }
    problems
}

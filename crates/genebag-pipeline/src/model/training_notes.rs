//! What there is to say about a model that was just trained.

use genebag_bagging::Rule;
use genebag_core::{Labels, Note, list_some};

use super::ensemble::Ensemble;
use crate::GeneSetOutcome;
use crate::clinical::Regression;
use crate::scores::EnsembleScores;
use crate::tuning::Choice;

pub(super) fn unused_genes_warning(regression: &Regression) -> Option<Note> {
    let text = "beside the covariates, the genes' cross-validated score got no weight, so the \
                model calls by the covariates alone";
    (regression.score.slope == 0.0).then(|| Note::warning(text).with_kind("unused-genes"))
}

pub(super) fn fit_notes(choice: &Choice<'_>, ensemble: &Ensemble) -> Vec<Note> {
    let shortfall =
        choice.request.method.shortfall_note(choice.candidate.genes, ensemble.genes.len());
    let mut notes = Vec::from_iter(shortfall);
    notes.extend(choice.folds.and_then(GeneSetOutcome::inner_folds_note));
    notes.extend(GeneSetOutcome::convergence_warning(ensemble.unconverged));
    notes
}

/// An inner fold needs a class on both of its sides.
pub(super) fn untuned_warning(
    choice: &Choice<'_>,
    labels: &Labels,
    class_names: &[String],
) -> Option<Note> {
    let sizes = labels.class_groups().into_iter().map(|groups| groups.len());
    let tiny: Vec<_> = class_names.iter().zip(sizes).filter(|it| it.1 < 2).map(|it| it.0).collect();
    (choice.folds == Some(0) && !tiny.is_empty() && class_names.len() > 2).then(|| {
        let text = format!(
            "a class of one sample or group ({}) costs all classes their tuning and their \
             probabilities; pool it with another by --merge-classes, or leave it out with --where",
            list_some(tiny)
        );
        Note::warning(text).with_kind("class-stops-tuning")
    })
}

/// A strong penalty can leave the scores in good order, and all on one side.
pub(super) fn uncalled_classes(
    choice: &Choice<'_>,
    ensemble: &Ensemble,
    rule: Rule,
    class_names: &[String],
) -> Option<Note> {
    let mut scores = EnsembleScores::default();
    scores.add(ensemble.training_scores.as_ref()?, &choice.thresholds);
    let predictions = scores.by_rule(rule);
    let classes = class_names.iter().enumerate();
    let uncalled: Vec<&String> =
        classes.filter(|(class, _)| !predictions.calls().contains(class)).map(|it| it.1).collect();
    (!uncalled.is_empty()).then(|| {
        let text = format!(
            "the model calls none of its own training samples {}, since its penalty shrinks the \
             scores so far; try more genes, --threshold tuned or --class-weights",
            list_some(uncalled)
        );
        Note::warning(text).with_kind("uncalled-class")
    })
}

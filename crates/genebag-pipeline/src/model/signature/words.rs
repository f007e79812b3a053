//! The words that go with a signature's table.

use std::collections::HashSet;

use genebag_bagging::Rule;
use genebag_core::{counted, list_some, occurrences, quoted};

use super::recipe::{before_the_prep, instructions};
use super::rows::Signature;
use super::scaling::Scaling;
use super::{covariates, history};
use crate::Error;
use crate::learner::Classifier;
use crate::model::fitted::Model;

pub(super) fn explanation(
    model: &Model,
    signature: &Signature,
    scaling: &Scaling<'_>,
) -> Result<Vec<String>, Error> {
    let mut lines = history::lines(model);
    lines.push(String::new());
    match &model.classifier {
        Classifier::Pairs(_) => lines.extend(sum(model, signature, "vote", PAIR_VOTE)),
        _ if signature.intercepts.is_empty() => lines.push(why_no_weights(model)),
        _ => lines.extend(weighted_sum(model, signature, scaling)?),
    }
    if let Some(known) = &model.batches {
        let sizes = known.batches.iter().map(|it| format!("{} ({})", quoted(&it.name), it.size));
        lines.push(format!(
            "Use only the rows of the sample's batch, by column {}; the k training samples of each \
             gave its mean and sd, and sd includes the factor sqrt(1 + 1/k): {}. For any other \
             batch, run genebag adapt.",
            quoted(&known.column),
            list_some(sizes)
        ));
    }
    if !matches!(model.classifier, Classifier::Pairs(_)) {
        lines.extend(how_to_get_x(model, scaling)?);
    }
    lines.extend(model.clinical.iter().flat_map(covariates::lines));
    lines.push(String::new());
    lines.extend(genes_needed(model, signature));
    if let Some(regression) = &model.clinical {
        lines
            .push(format!("Beside genes, it needs the columns {}.", regression.columns_in_words()));
    }
    Ok(lines)
}

const PAIR_VOTE: &str = "A pair's vote is 1 where the sample's value of gene is above that of \
                         other_gene, -1 where it is below, and 0 for a tie or an empty cell. The \
                         values are compared as they are in the file.";

fn weighted_sum(
    model: &Model,
    signature: &Signature,
    scaling: &Scaling<'_>,
) -> Result<Vec<String>, Error> {
    if scaling.is_last() {
        return Ok(sum(model, signature, "(x - mean) / sd", "An empty cell adds 0."));
    }
    let meaning = "z starts as (x - mean) / sd, or 0 for an empty cell, and then takes the steps \
                   that follow gene-z:";
    let mut lines = sum(model, signature, "z", meaning);
    let end = model.prep.steps().len();
    lines.extend(numbered(instructions(model, end - scaling.after.len()..end)?));
    Ok(lines)
}

/// The formula in which each row's weight multiplies a `term`, and then what that term means.
fn sum(model: &Model, signature: &Signature, term: &str, meaning: &str) -> Vec<String> {
    let mut lines = Vec::new();
    if let ([intercept], [negative, positive]) = (&signature.intercepts[..], &model.class_names[..])
    {
        lines.push(format!("score = intercept + the sum over the rows of weight * {term}"));
        lines.push(format!("intercept = {intercept}"));
        lines.push(format!("A score above 0 calls {positive}, and any other {negative}."));
    } else {
        lines.push(format!(
            "A class's score = its intercept + the sum over its rows of weight * {term}"
        ));
        for (class, intercept) in model.class_names.iter().zip(&signature.intercepts) {
            lines.push(format!("intercept of {class} = {intercept}"));
        }
        lines.push("The class with the highest score is called.".into());
    }
    lines.extend(remarks_on_weights(model));
    lines.push(meaning.into());
    lines
}

fn remarks_on_weights(model: &Model) -> Vec<String> {
    let bags = model.classifier.member_counts()[0] - 1;
    let mut remarks = Vec::new();
    match model.rule {
        _ if bags == 0 => {}
        Rule::Single => {}
        Rule::Avg => {
            remarks.push(format!("The weights are the mean over {}.", counted(bags, "bag")))
        }
        rule => remarks.push(format!(
            "The weights are the mean over {}, and give the score of --rule avg. This model's rule \
             is {rule}, which is no weighted sum, so predict gives other scores and may make other \
             calls. For a model that the table reproduces, fit with --rule avg.",
            counted(bags, "bag")
        )),
    }
    if !model.stages.is_empty() {
        remarks.push("The reduction is linear, and is part of the weights.".into());
    }
    if !model.thresholds.is_empty() {
        remarks.push("The moved threshold is part of the intercept.".into());
    }
    remarks
}

fn why_no_weights(model: &Model) -> String {
    let cause = match &model.classifier {
        Classifier::Kernel { vectors, .. } => format!(
            "its {} kernel compares a sample with {}",
            model.record.method.kernel,
            counted(vectors.rows(), "training sample")
        ),
        _ => "NMF finds each sample's factors by a search".into(),
    };
    format!(
        "The score is no weighted sum of genes, because {cause}. So the weights are NA, and only \
         predict gives the scores. The table lists the genes, with the mean and sd of their x."
    )
}

fn how_to_get_x(model: &Model, scaling: &Scaling<'_>) -> Result<Vec<String>, Error> {
    let mut steps = before_the_prep(model);
    steps.extend(instructions(model, 0..scaling.before.len())?);
    let mut lines = vec![match steps.is_empty() {
        true => "x is the sample's value of the gene, as it is in the file.".into(),
        false => "To get x, start from the sample's value of the gene in the file:".into(),
    }];
    lines.extend(numbered(steps));
    if !scaling.is_standardised {
        lines.push("The model does not standardise its genes, so every sd is given as 1.".into());
    }
    Ok(lines)
}

fn numbered(steps: Vec<String>) -> impl Iterator<Item = String> {
    steps.into_iter().zip(1..).map(|(step, number)| format!("  {number}. {step}"))
}

fn genes_needed(model: &Model, signature: &Signature) -> Vec<String> {
    let used = model.used_genes();
    let mut lines = vec![match (model.all_genes_note(), &signature.references[..]) {
        (Some(note), _) => format!("No panel: {}.", note.text()),
        _ if signature.needs_all_genes => {
            "Predicting needs all genes, which the classifier uses and the prep looks at.".into()
        }
        (None, []) => format!("Predicting needs only the model's {}.", counted(used.len(), "gene")),
        (None, references) => format!(
            "Predicting needs only the model's {}, and the references: {}.",
            counted(used.len(), "gene"),
            references.join(", ")
        ),
    }];

    if model.provenance().own_logs && model.adapted.is_none() && !signature.needs_all_genes {
        lines.push(
            "Give a panel as logarithms: how raw values are logged depends on all genes.".into(),
        );
    }

    let ids = &model.gene_ids;
    let repeats = ids.iter().zip(occurrences(ids)).filter(|(_, occurrence)| *occurrence == 2);
    let used: HashSet<&String> = used.iter().map(|&gene| &ids[gene]).collect();
    let repeated: Vec<&String> = repeats.map(|(id, _)| id).filter(|id| used.contains(id)).collect();
    if !repeated.is_empty() {
        lines.push(format!(
            "Several genes of the training data share an id: {}. occurrence says which of them a \
             row means, so a file needs all of them, in the order of the training data.",
            list_some(repeated)
        ));
    }
    lines
}

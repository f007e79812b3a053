//! Fitted prep steps as instructions for a person with a spreadsheet.

use std::ops::Range;

use genebag_core::quoted;
use genebag_prep::{FittedPrep, FittedStep};

use crate::Error;
use crate::model::fitted::Model;

/// What `predict` does to a file ahead of the model's prep.
pub(super) fn before_the_prep(model: &Model) -> Vec<String> {
    let (provenance, mut sentences) = (model.provenance(), Vec::new());
    if !provenance.namings.is_empty() {
        sentences
            .push("If the gene has several rows, take their mean, or the sum of counts.".into());
    }
    if provenance.own_logs && model.adapted.is_none() {
        sentences.push(format!(
            "If the file does not hold logarithms, take them as each training cohort did. Counts \
             become log2(1 + counts per million), over all {} genes. Other values are raised to \
             the file's floor, as by --prep floor, and then take log2.",
            model.gene_ids.len()
        ));
    }
    sentences
}

/// One sentence for each thing to do, with every number in full. The `range` is of the model's steps.
pub(super) fn instructions(model: &Model, range: Range<usize>) -> Result<Vec<String>, Error> {
    let (steps, gene_ids) = (&model.prep.steps()[..range.end], &model.gene_ids);
    let (mut sentences, mut at) = (Vec::new(), range.start);
    while at < steps.len() {
        sentences.extend(pairing(model, at));
        if let Some(floor) = floor_before_log(&steps[at..]) {
            sentences.push(raising(floor));
            sentences.extend(instruction(&steps[at + 1], &[], ""));
            at += 3;
            continue;
        }
        let genes = FittedPrep::new(gene_ids.len(), steps[..at].to_vec())?.genes();
        let ids: Vec<&str> = genes.iter().map(|&gene| gene_ids[gene].as_str()).collect();
        let all = match genes.iter().filter(|&&gene| !model.is_dropped(gene)).count() {
            count if count == ids.len() => format!("all {count} genes"),
            count => format!("all {count} genes that the two cohorts share"),
        };
        let needs_whole_sample = steps[at..].iter().any(FittedStep::mixes_genes);
        let is_idle = matches!(&steps[at], FittedStep::Keep(kept)
            if !needs_whole_sample || kept.len() == ids.len());
        if !is_idle {
            sentences.extend(instruction(&steps[at], &ids, &all));
        }
        at += 1;
    }
    // The step that holds the genes' means is not among those that give x.
    if range.start == 0 {
        sentences.extend(pairing(model, range.end));
    }
    Ok(sentences)
}

/// For a paired model, what comes before the step at this place, if it is the first that holds the
/// genes' means.
fn pairing(model: &Model, place: usize) -> Option<String> {
    let column = model.provenance().paired_by.as_ref()?;
    (model.prep.steps().iter().position(FittedStep::holds_means) == Some(place)).then(|| {
        format!(
            "Subtract the gene's mean over all samples with the same {}, this one included, each \
             taken through the same steps. Leave empty cells out of the mean.",
            quoted(column)
        )
    })
}

/// A model takes the log ahead of `floor`, and keeps the floor as a log. By hand, the order that
/// was asked for is simpler.
fn floor_before_log(steps: &[FittedStep]) -> Option<f64> {
    use FittedStep::{Clip, Log2, Log10};
    let [Clip { low: f64::MIN_POSITIVE, .. }, log, Clip { low, high: f64::MAX }, ..] = steps else {
        return None;
    };
    let floor = match log {
        Log2 => low.exp2(),
        Log10 => 10_f64.powf(*low),
        _ => return None,
    };
    // The way through the log leaves 99.99999999999997 of 100.
    format!("{floor:.12e}").parse().ok()
}

fn raising(low: f64) -> String {
    format!("Raise values below {low} to {low}.")
}

/// `ids` are of the genes that reach the step, and `all` says how many of them are read.
fn instruction(step: &FittedStep, ids: &[&str], all: &str) -> Option<String> {
    Some(match step {
        &FittedStep::Clip { low, high: f64::MAX } => raising(low),
        FittedStep::Clip { low, high } => {
            format!("Raise values below {low} to {low}, and lower those above {high} to {high}.")
        }
        FittedStep::Keep(kept) => {
            format!("Keep the {} genes that `Keep` numbers from 0 in the model file.", kept.len())
        }
        FittedStep::Log2 => "Take the logarithm to base 2.".into(),
        FittedStep::Log10 => "Take the logarithm to base 10.".into(),
        FittedStep::Negate => "Reverse the sign.".into(),
        FittedStep::LogCpm => format!(
            "Divide by the sample's sum over {all}, multiply by 1000000, add 1, and take the \
             logarithm to base 2."
        ),
        FittedStep::SampleZ => format!(
            "Subtract the sample's mean over {all}, and divide by its standard deviation over \
             them (STDEV.S)."
        ),
        FittedStep::Rank => format!(
            "Take the value's rank among {all} of the sample, from 1 for the lowest and with the \
             mean rank for ties (RANK.AVG), and divide it by 1 + the number of values."
        ),
        FittedStep::Quantile(_) => format!(
            "Rank the value among {all} of the sample, from 1 for the lowest, and take the number \
             at that place of `Quantile` in the model file; ties interpolate at their mean rank."
        ),
        FittedStep::Reference { genes, means } => subtracting(genes, means, ids),
        FittedStep::GeneZ { .. } => {
            "Subtract the gene's entry in `means` of the first `GeneZ` in the model file, and \
             multiply by that in `factors`."
                .into()
        }
        FittedStep::Impute(_) => return None,
        other => format!("Apply the step {other:?}."),
    })
}

fn subtracting(genes: &[usize], means: &[f64], ids: &[&str]) -> String {
    let names: Vec<&str> = genes.iter().map(|&gene| ids[gene]).collect();
    if let [only] = names[..] {
        return format!("Subtract the sample's value of {only}, taken through the same steps.");
    }
    let means: Vec<String> = means.iter().map(f64::to_string).collect();
    format!(
        "Subtract the sample's mean of {}, taken through the same steps. An empty one counts as \
         its training mean ({}) plus the others' mean difference from theirs.",
        names.join(", "),
        means.join(", ")
    )
}

//! What a model was trained on, and what was done to it since.

use genebag_core::{counted, quoted};

use crate::model::fitted::Model;

pub(super) fn lines(model: &Model) -> Vec<String> {
    let record = &model.record;
    let hash: String = record.data_sha256.chars().take(12).collect();
    let mut lines = vec![
        format!("Model: {}.", model.description()),
        format!(
            "Fitted by genebag {} with --genes {} and seed {}, on {} whose SHA-256 starts with {hash}.",
            record.genebag,
            record.method.genes.as_deref().unwrap_or("all"),
            record.seed,
            counted(model.training_size(), "sample"),
        ),
    ];
    lines.extend(of_the_data(model));
    if let Some(cohort) = &record.adaptation {
        let threshold = if model.class_names.len() == 2 { ", as is the threshold" } else { "" };
        lines.push(format!(
            "Adapted to {cohort}. The weights are those of training, without the genes that this \
             cohort lacks. The steps that give x and the means are this cohort's{threshold}."
        ));
    }
    lines
}

fn of_the_data(model: &Model) -> Vec<String> {
    let (provenance, mut lines) = (model.provenance(), Vec::new());
    if !provenance.cohorts.is_empty() {
        let names: Vec<String> = provenance.cohorts.iter().map(|name| quoted(name)).collect();
        lines.push(format!("The cohorts {} were joined on their shared genes.", names.join(", ")));
    }
    if let Some(assay) = &provenance.assay {
        lines.push(format!("Its values were those of the assay {}.", quoted(assay)));
    }
    for pool in provenance.pooling.pools() {
        let members: Vec<String> = pool.members.iter().map(|name| quoted(name)).collect();
        lines.push(format!("The class {} stands for {}.", quoted(&pool.name), members.join(", ")));
    }
    for naming in &provenance.namings {
        let rule = if naming.summed { "sum" } else { "mean" };
        let line = format!(
            "The genes were named by {}. A gene's value is the {rule} of its rows.",
            naming.in_words()
        );
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    lines
}

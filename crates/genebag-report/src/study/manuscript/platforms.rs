use genebag_study::ProfileResults;

use crate::words::{count, list};

/// The sentences on how probes became genes, which genes were kept, and which cohorts were joined.
pub(super) fn in_words(profile: &ProfileResults) -> Vec<String> {
    let (provenance, mut sentences) = (&profile.provenance, Vec::new());
    if !provenance.namings.is_empty() {
        let rule = match provenance.namings.iter().filter(|naming| naming.summed).count() {
            0 => "averaged",
            summed if summed == provenance.namings.len() => "summed",
            _ => "summed for counts, and otherwise averaged",
        };
        sentences.push(format!(
            "Probes with no gene or with several were dropped, and those of one gene were {rule}."
        ));
    }
    if profile.notes.iter().any(|note| note.kind() == "only-genes") {
        sentences.push("Only the genes of a given list were kept.".into());
    }
    if provenance.cohorts.len() > 1 {
        let logs = match provenance.own_logs {
            true => ", after each was taken to the log scale if it was not on it",
            false => "",
        };
        sentences.push(format!(
            "We joined {} ({}) on their shared genes{logs}.",
            count(provenance.cohorts.len(), "cohort"),
            list(provenance.cohorts.iter().cloned())
        ));
    }
    sentences
}

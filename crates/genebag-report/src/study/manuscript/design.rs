//! The sentences on pooled classes and paired samples.

use genebag_study::ProfileResults;

use crate::words::list;

pub(super) fn in_words(profile: &ProfileResults) -> Vec<String> {
    let mut sentences = Vec::new();
    for pool in profile.provenance.pooling.pools() {
        sentences.push(format!("The class {} pooled {}.", pool.name, list(pool.members)));
    }
    if let Some(column) = &profile.provenance.paired_by {
        sentences.push(format!(
            "Samples were compared within each {column}: after any steps that treat each sample \
             alone, the mean of its samples was subtracted from them, without regard to their labels."
        ));
    }
    sentences
}

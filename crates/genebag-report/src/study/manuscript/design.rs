//! The sentences on pooled classes and paired samples.

use genebag_study::ProfileResults;

use crate::words::list;

pub(super) fn in_words(profile: &ProfileResults) -> Vec<String> {
    let (pooling, mut sentences) = (&profile.provenance.pooling, Vec::new());
    for pool in &pooling.merged {
        let members = list(pool.members.iter().cloned());
        sentences.push(format!("The class {} pooled {members}.", pool.name));
    }
    if !pooling.rest.is_empty() {
        sentences.push(format!("The class rest pooled {}.", list(pooling.rest.iter().cloned())));
    }
    if let Some(column) = &profile.provenance.paired_by {
        sentences.push(format!(
            "Samples were compared within each {column}: after any steps that treat each sample \
             alone, the mean of its samples was subtracted from them, without regard to their labels."
        ));
    }
    sentences
}

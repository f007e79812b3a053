//! Sequencing depth, or the overall level of an array, that follows the class.
//!
//! Such a difference moves nearly all genes of like abundance the same way, and biology does not.

mod remainder;
mod shift;
mod signs;

use genebag_prep::{Prep, Scale};

use super::check::Check;
use crate::data::{Data, PreparedValues};
use crate::finding::Finding;
use remainder::keeps_a_shift;

pub(super) const CHECK: Check =
    Check::new("depth-follows-class", look).unless(&["mixed-scales", "zeros-for-missing"]);

fn look(data: &Data<'_>) -> Option<Finding> {
    let sign = signs::of_depth(data)?;
    if !keeps_a_shift(data, data.prepared()?) {
        return None;
    }
    let what = if data.scale.is_of_reads() {
        "sequencing depth"
    } else {
        "depth or overall level of the samples"
    };
    let seen = format!(
        "the {what} follows the class: {sign}, and the prep steps {} let that reach the classifier",
        data.prep
    );
    let cures = cures(data.scale);
    let works = |steps: &&&str| {
        let prep = steps.parse::<Prep>().ok().filter(|prep| *prep != data.prep);
        let prepared = prep.and_then(|prep| PreparedValues::new(&prep, data.values));
        prepared.is_some_and(|prepared| !keeps_a_shift(data, &prepared))
    };
    let finding = match cures.iter().find(works) {
        Some(&steps) => Finding::new(seen, "remove it with").cured_by("prep", [steps]),
        None if data.scale == Scale::Counts => Finding::new(
            seen,
            "log-cpm removes only a part of it, so thin all samples to one depth",
        ),
        None => Finding::new(
            seen,
            format!(
                "{} removes only a part of it, so give the raw counts or intensities",
                cures[0]
            ),
        ),
    };
    Some(finding.inflating())
}

/// From the mildest. Genes of few reads keep a trace of the depth after any rescaling.
fn cures(scale: Scale) -> &'static [&'static str] {
    const UPPER_RANKS: [&str; 2] = ["rank,clip=0.25:1,gene-z", "rank,clip=0.5:1,gene-z"];
    if scale.is_of_reads() {
        &[
            "log-cpm,gene-z",
            "vary=0:30,log-cpm,gene-z",
            "vary=0:100,log-cpm,gene-z",
            "vary=0:300,log-cpm,gene-z",
            "vary=0:1000,log-cpm,gene-z",
        ]
    } else if scale.needs_log() {
        &["floor,log2,sample-z,gene-z", UPPER_RANKS[0], UPPER_RANKS[1]]
    } else {
        &["sample-z,gene-z", UPPER_RANKS[0], UPPER_RANKS[1]]
    }
}

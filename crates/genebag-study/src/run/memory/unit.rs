//! The memory of one split or permutation.

use genebag_core::{Need, Purpose};
use genebag_pipeline::Sizes;

use super::summary::scorecard;
use crate::plan::{Profile, Unit, Work};

const SPLITS: Purpose = Purpose {
    what: "each permutation's own splits",
    remedy: "choose a --cv scheme with fewer splits",
};

/// The sizes that bound some units of a profile.
pub(super) struct LargestUnit<'a> {
    profile: &'a Profile,
    /// The training and test sizes of the splits with the most of either.
    sides: [(usize, usize); 2],
    permutes: bool,
}

impl<'a> LargestUnit<'a> {
    pub(super) fn of(profile: &'a Profile, units: &[Unit]) -> Self {
        let sides = profile.splits.iter().map(|split| (split.train().len(), split.test().len()));
        let everyone = (profile.labels.len(), profile.labels.len());
        let resubstitutes = units.iter().any(|unit| matches!(unit.work, Work::Resubstitution));
        let sides = sides.chain(resubstitutes.then_some(everyone));
        let sides = [sides.clone().max(), sides.max_by_key(|&(train, test)| (test, train))];
        let permutes = units.iter().any(|unit| matches!(unit.work, Work::Permutation(_)));
        Self { profile, sides: sides.map(Option::unwrap_or_default), permutes }
    }

    pub(super) fn memory(&self, threads: usize) -> Need {
        let Profile { input, pipeline, labels, splits, .. } = self.profile;
        let [one, other] = self.sides.map(|(train, test)| {
            let genes = input.gene_ids.len();
            pipeline
                .split_memory(input, Sizes::new(train, test, genes, labels.class_count(), threads))
        });
        if !self.permutes {
            return one.max(other);
        }
        // Their lists grow by doubling.
        let drawn = Need::values(2.0 * splits.len() as f64 * (labels.len() + 8) as f64).of(&SPLITS);
        one.max(other) + drawn + scorecard(self.profile)
    }
}

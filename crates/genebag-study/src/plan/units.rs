//! A plan's work, cut into numbered units.

use super::{Plan, Step};

/// What one thread does at a time, and what a journal stores.
#[derive(Clone, Copy)]
pub(crate) struct Unit {
    /// The numbers run on from one profile to the next.
    pub(crate) number: usize,
    pub(crate) profile: usize,
    pub(crate) work: Work,
}

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Split(usize),
    /// Training and testing on all samples, for the .632+ estimate.
    Resubstitution,
    /// All splits, with permuted labels.
    Permutation(usize),
    /// One split of the learning curve, with a part of its training set.
    Learning(Step, usize),
}

impl Plan {
    pub(crate) fn units(&self) -> Vec<Unit> {
        let mut units = Vec::new();
        for (index, profile) in self.profiles.iter().enumerate() {
            let splits = (0..profile.splits.len()).map(Work::Split);
            let resubstitution = profile.validation.is_bootstrap().then_some(Work::Resubstitution);
            let permutations = (0..self.study.permutations).map(Work::Permutation);
            let steps = profile.learning_curve.iter().flat_map(|curve| &curve.steps);
            let learning = steps.flat_map(|&step| {
                (0..profile.splits.len()).map(move |at| Work::Learning(step, at))
            });
            for work in splits.chain(resubstitution).chain(permutations).chain(learning) {
                units.push(Unit { number: units.len(), profile: index, work });
            }
        }
        units
    }

    /// How many splits a unit fits, which is what progress counts.
    pub(crate) fn split_count(&self, unit: Unit) -> usize {
        match unit.work {
            Work::Permutation(_) => self.profiles[unit.profile].splits.len(),
            Work::Split(_) | Work::Resubstitution | Work::Learning(..) => 1,
        }
    }
}

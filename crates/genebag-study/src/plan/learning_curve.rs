//! The smaller training sets of a learning curve.

use std::collections::{BTreeMap, BTreeSet};

use genebag_core::{Labels, Seed};
use genebag_cv::Split;
use genebag_pipeline::Pipeline;

const QUARTERS: usize = 4;
/// No learner can tell a class's spread from fewer.
const FEWEST_GROUPS: usize = 2;

/// What a profile fits beside its whole training sets.
#[derive(Debug)]
pub(crate) struct LearningCurve {
    /// Gives the headline result alone.
    pub(crate) pipeline: Pipeline,
    /// The smallest first. A step that would be as large as the next is left out.
    pub(crate) steps: Vec<Step>,
    seed: Seed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    quarters: usize,
    /// The mean over the splits, rounded.
    pub(crate) training_samples: usize,
}

impl LearningCurve {
    pub(super) fn new(pipeline: &Pipeline, labels: &Labels, splits: &[Split], seed: Seed) -> Self {
        let mut curve = Self { pipeline: pipeline.headline_alone(), steps: Vec::new(), seed };
        let mut next_size = mean_training_size(splits);
        for quarters in (1..QUARTERS).rev() {
            let step = Step { quarters, training_samples: 0 };
            let smaller: Vec<Split> =
                splits.iter().enumerate().map(|split| curve.shrink(step, labels, split)).collect();
            let training_samples = mean_training_size(&smaller);
            if training_samples < next_size {
                curve.steps.insert(0, Step { training_samples, ..step });
                next_size = training_samples;
            }
        }
        curve
    }

    /// The split with a part of its training set. Each step's part holds those of the earlier steps.
    pub(crate) fn shrink(
        &self,
        step: Step,
        labels: &Labels,
        (number, split): (usize, &Split),
    ) -> Split {
        let mut draws = self.seed.child("learning curve", number).draws();
        let mut is_kept = vec![false; labels.group_count()];
        for mut groups in strata(labels, split.train()) {
            draws.shuffle(&mut groups);
            let share = (groups.len() * step.quarters + QUARTERS / 2) / QUARTERS;
            groups.iter().take(share.max(FEWEST_GROUPS)).for_each(|&group| is_kept[group] = true);
        }
        let train = split.train().iter().copied().filter(|&at| is_kept[labels.groups()[at]]);
        Split::new(split.repeat(), train.collect(), split.test().to_vec())
    }
}

pub(crate) fn mean_training_size(splits: &[Split]) -> usize {
    let total: usize = splits.iter().map(|split| split.train().len()).sum();
    (total as f64 / splits.len() as f64).round() as usize
}

/// The samples' groups, sorted by the classes that they hold.
fn strata(labels: &Labels, samples: &[usize]) -> Vec<Vec<usize>> {
    let mut classes: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for &sample in samples {
        classes.entry(labels.groups()[sample]).or_default().insert(labels.classes()[sample]);
    }
    let mut strata: BTreeMap<BTreeSet<usize>, Vec<usize>> = BTreeMap::new();
    for (group, classes) in classes {
        strata.entry(classes).or_default().push(group);
    }
    strata.into_values().collect()
}

#[cfg(test)]
mod tests {
    use genebag_prep::Prep;

    use super::*;

    fn training_sets(labels: &Labels, train: usize) -> Vec<Vec<usize>> {
        let split = Split::new(0, (0..train).collect(), (train..labels.len()).collect());
        let pipeline = Pipeline::new(Prep::default(), Vec::new());
        let curve =
            LearningCurve::new(&pipeline, labels, std::slice::from_ref(&split), Seed::new(1));
        let mut sets = Vec::new();
        for &step in &curve.steps {
            let smaller = curve.shrink(step, labels, (0, &split));
            assert_eq!(
                (smaller.test(), smaller.train().len()),
                (split.test(), step.training_samples)
            );
            sets.push(smaller.train().to_vec());
        }
        sets
    }

    #[test]
    fn the_sets_are_nested_and_keep_the_classes_shares_and_whole_groups() {
        let positive: Vec<bool> = (0..70).map(|sample| sample < 16).collect();
        let patients: Vec<usize> = (0..70).map(|sample| sample / 2).collect();
        let labels = Labels::from_positive(&positive).with_groups(&patients).unwrap();
        let sets = training_sets(&labels, 64);
        let sizes: Vec<_> =
            sets.iter().map(|set| labels.pick(set).unwrap().class_sizes()).collect();
        assert_eq!(sizes, [[12, 4], [24, 8], [36, 12]]);
        assert!(sets.windows(2).all(|pair| pair[0].iter().all(|it| pair[1].contains(it))));
        assert!(sets.iter().all(|set| set.iter().all(|sample| set.contains(&(sample ^ 1)))));
    }

    #[test]
    fn a_class_keeps_two_samples_and_equal_steps_come_once() {
        let labels = Labels::from_positive(&(0..10).map(|it| it % 2 == 0).collect::<Vec<_>>());
        assert_eq!(training_sets(&labels, 8).iter().map(Vec::len).collect::<Vec<_>>(), [4, 6]);
        assert!(training_sets(&labels, 4).is_empty());
    }
}

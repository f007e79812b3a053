//! The labels and the splits of one permutation.
//!
//! Splits must suit the permuted labels as they suit the real ones. Folds that are stratified for the
//! real labels alone would lower the permuted results, and make noise look significant.

use std::collections::BTreeMap;

use genebag_core::{Labels, Seed};
use genebag_cv::{Split, permuted};

use crate::plan::Validation;

const ATTEMPTS: usize = 1000;

/// `None` if no attempt leaves every class in every training set, as the real labels do.
pub(crate) fn draw(
    validation: &Validation,
    labels: &Labels,
    splits: &[Split],
    seed: Seed,
) -> Option<(Labels, Vec<Split>)> {
    (0..ATTEMPTS).find_map(|attempt| {
        let own = seed.child("labels", attempt);
        let (labels, splits) = match validation {
            Validation::Drawn(scheme) => {
                let labels = permuted(labels, own);
                return Validation::draw(*scheme, &labels, seed)
                    .ok()
                    .map(|splits| (labels, splits));
            }
            Validation::Column(_) | Validation::By(_) => {
                (within_test_sets(labels, splits, own)?, splits.to_vec())
            }
            Validation::File(_) => with_their_roles(labels, splits, own),
        };
        splits.iter().all(|split| split.check(&labels).is_ok()).then_some((labels, splits))
    })
}

/// Permutes within each test set and within the rest, so that a site keeps its shares of the classes.
/// Sets that hold one class exchange their labels as wholes.
fn within_test_sets(labels: &Labels, splits: &[Split], seed: Seed) -> Option<Labels> {
    let mut sets = vec![None; labels.len()];
    for (index, split) in splits.iter().enumerate() {
        split.train().iter().for_each(|&sample| _ = sets[sample].get_or_insert(splits.len()));
        split.test().iter().for_each(|&sample| sets[sample] = Some(index));
    }
    let by_set = labels.clone().with_groups(&sets).ok()?;
    let mut classes = permuted(&by_set, seed).classes().to_vec();
    for (index, members) in by_set.group_members().iter().enumerate() {
        let own = labels.pick(members).ok()?;
        if own.classes().iter().any(|&class| class != own.classes()[0]) {
            let dealt = permuted(&own, seed.child("set", index));
            members
                .iter()
                .zip(dealt.classes())
                .for_each(|(&sample, &class)| classes[sample] = class);
        }
    }
    Labels::new(classes, labels.class_count()).ok()?.with_groups(labels.groups()).ok()
}

/// A group that takes another's label also takes its place in every split.
fn with_their_roles(labels: &Labels, splits: &[Split], seed: Seed) -> (Labels, Vec<Split>) {
    let dealt = permuted(labels, seed);
    let members = labels.group_members();
    let by_class = |labels: &Labels| {
        let mut groups = BTreeMap::<usize, Vec<&Vec<usize>>>::new();
        for group in &members {
            let class = labels.classes()[group[0]];
            if group.iter().all(|&sample| labels.classes()[sample] == class) {
                groups.entry(class).or_default().push(group);
            }
        }
        groups.into_values()
    };
    let mut heirs: Vec<Vec<usize>> = (0..labels.len()).map(|sample| vec![sample]).collect();
    let mut draws = seed.child("roles", 0).draws();
    for (givers, mut takers) in by_class(labels).zip(by_class(&dealt)) {
        draws.shuffle(&mut takers);
        for (giver, taker) in givers.into_iter().zip(takers) {
            for (at, &sample) in giver.iter().enumerate() {
                heirs[sample] = taker.iter().skip(at).step_by(giver.len()).copied().collect();
            }
        }
    }
    let inherit = |side: &[usize]| {
        let mut side: Vec<usize> =
            side.iter().flat_map(|&sample| &heirs[sample]).copied().collect();
        side.sort_unstable();
        side
    };
    let moved =
        |split: &Split| Split::new(split.repeat(), inherit(split.train()), inherit(split.test()));
    (dealt, splits.iter().map(moved).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class_sizes(labels: &Labels, splits: &[Split]) -> Vec<[Vec<usize>; 2]> {
        let sizes = |side| labels.pick(side).unwrap().class_sizes();
        splits.iter().map(|split| [split.train(), split.test()].map(sizes)).collect()
    }

    #[test]
    fn given_splits_keep_their_class_sizes_and_their_groups() {
        let positive: Vec<bool> = (0..48).map(|sample| sample < 18).collect();
        let patients: Vec<usize> = (0..48).map(|sample| sample / 2).collect();
        let labels = Labels::from_positive(&positive).with_groups(&patients).unwrap();
        for (validation, scheme) in
            [("file:a", "kfold:4x3"), ("by:a", "kfold:3x1"), ("column:a", "holdout:0.3x1")]
        {
            let splits = Validation::draw(scheme.parse().unwrap(), &labels, Seed::new(1)).unwrap();
            let validation: Validation = validation.parse().unwrap();
            for seed in (0..20).map(Seed::new) {
                let (dealt, moved) = draw(&validation, &labels, &splits, seed).unwrap();
                assert_ne!(dealt, labels);
                assert_eq!(class_sizes(&dealt, &moved), class_sizes(&labels, &splits));
                assert!(dealt.classes().chunks(2).all(|patient| patient[0] == patient[1]));
            }
        }
    }

    #[test]
    fn sites_of_one_class_exchange_their_labels_whole() {
        let labels = Labels::from_positive(&(0..30).map(|sample| sample < 15).collect::<Vec<_>>());
        let sites: Vec<usize> = (0..30).map(|sample| sample / 3).collect();
        let splits = genebag_cv::leave_one_level_out(&sites);
        let (dealt, _) = draw(&"by:site".parse().unwrap(), &labels, &splits, Seed::new(1)).unwrap();
        assert_ne!(dealt, labels);
        assert!(dealt.classes().chunks(3).all(|site| site == [site[0]; 3]));
    }
}

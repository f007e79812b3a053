use std::collections::HashMap;

use genebag_core::{Labels, Seed};
use genebag_cv::permuted;

use crate::designs::{grouped, random, renumbered};

/// Asserts that exactly the expected arrangements come up, each about equally often.
fn assert_uniform_over(labels: &Labels, expected: &[[usize; 4]]) {
    let mut counts: HashMap<Vec<usize>, usize> = HashMap::new();
    for index in 0..500 * expected.len() {
        let labels = permuted(labels, Seed::new(1).child("permutation", index));
        *counts.entry(labels.classes().to_vec()).or_default() += 1;
    }
    assert_eq!(counts.len(), expected.len());
    assert!(expected.iter().all(|classes| counts[&classes[..]].abs_diff(500) < 80), "{counts:?}");
}

#[test]
fn groups_with_one_label_exchange_it_as_wholes() {
    let labels = grouped(&[1, 1, 0, 0], &[0, 0, 1, 2]);
    assert_uniform_over(&labels, &[[1, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]);
}

#[test]
fn pairs_exchange_labels_within_themselves() {
    let labels = grouped(&[0, 1, 0, 1], &[0, 0, 1, 1]);
    assert_uniform_over(&labels, &[[0, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 1, 0]]);
}

#[test]
fn one_pair_does_not_pin_the_labels_of_the_other_groups() {
    let labels = grouped(&[0, 1, 0, 1], &[0, 0, 1, 2]);
    assert_uniform_over(&labels, &[[0, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 1, 0]]);
}

#[test]
fn permutations_keep_the_design_and_ignore_class_numbers() {
    let units = |labels: &Labels| labels.class_groups().iter().map(Vec::len).collect::<Vec<_>>();
    for labels in (0..200).map(random) {
        let shuffled = permuted(&labels, Seed::new(3));
        assert_eq!(shuffled.groups(), labels.groups());
        assert_eq!(units(&shuffled), units(&labels));
        assert_eq!(permuted(&renumbered(&labels), Seed::new(3)), renumbered(&shuffled));
    }
}

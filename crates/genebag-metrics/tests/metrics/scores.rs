use genebag_core::Seed;
use genebag_metrics::{Separation, Sigmoid, balanced_threshold, roc_curve};

use crate::assert_close;

/// Scores of both classes, rounded so that many tie.
fn random(case: u64) -> (Vec<f64>, Vec<bool>) {
    let mut draws = Seed::new(case).draws();
    let count = 2 + draws.below(if case.is_multiple_of(2) { 6 } else { 100 });
    let positive: Vec<bool> = (0..count).map(|s| s == 0 || s > 1 && draws.below(3) == 0).collect();
    (positive.iter().map(|&is| (2.0 * draws.normal() + f64::from(is)).round()).collect(), positive)
}

fn of_class(scores: &[f64], positive: &[bool], class: bool) -> Vec<f64> {
    scores.iter().zip(positive).filter(|(_, is)| **is == class).map(|(score, _)| *score).collect()
}

#[test]
fn the_auc_counts_the_pairs_in_order() {
    for (scores, positive) in (0..500).map(random) {
        let [high, low] = [true, false].map(|class| of_class(&scores, &positive, class));
        let pairs =
            high.iter().flat_map(|a| low.iter().map(move |b| f64::from(a > b) + f64::from(a >= b)));
        let expected = pairs.sum::<f64>() / (2 * high.len() * low.len()) as f64;
        assert_eq!(Separation::of(&scores, &positive).auc, Ok(expected));
    }
}

#[test]
fn naming_the_other_class_positive_changes_only_the_sign_of_the_threshold() {
    let mirrored = (vec![-3.0, -1.0, 1.0, 3.0], vec![false, true, false, true]);
    for (scores, positive) in (0..2000).map(random).chain([mirrored]) {
        let negated: Vec<f64> = scores.iter().map(|score| -score).collect();
        let swapped: Vec<bool> = positive.iter().map(|is| !is).collect();
        assert_eq!(Separation::of(&scores, &positive), Separation::of(&negated, &swapped));
        let threshold = balanced_threshold(&scores, &positive);
        assert_eq!(balanced_threshold(&negated, &swapped), threshold.map(|t| -t));
    }
}

#[test]
fn a_classifier_worse_than_chance_is_not_flipped() {
    let found = Separation::of(&[f64::MAX, f64::MIN], &[false, true]);
    assert_eq!([found.auc, found.extremal_margin, found.median_margin], [0.0, -1.0, -1.0].map(Ok));
}

#[test]
fn no_threshold_among_the_scores_is_better_than_the_balanced_one() {
    for (scores, positive) in (1..400).step_by(2).map(random) {
        let [high, low] = [true, false].map(|class| of_class(&scores, &positive, class));
        let merit = |threshold: f64| {
            high.iter().filter(|&&score| score > threshold).count() * low.len()
                + low.iter().filter(|&&score| score <= threshold).count() * high.len()
        };
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        let best = scores.iter().filter(|&&score| score < top).map(|&score| merit(score)).max();
        assert_eq!(balanced_threshold(&scores, &positive).ok().map(merit), best);
    }
}

#[test]
fn among_equal_thresholds_the_widest_gap_wins() {
    let threshold = balanced_threshold(&[0.0, 1.0, 2.0, 6.0], &[false, true, false, true]);
    assert_close(threshold.unwrap(), 4.0, 0.0);
}

#[test]
fn equal_scores_have_an_auc_but_no_margin() {
    let (scores, positive) = ([0.0, -0.0], [true, false]);
    let found = Separation::of(&scores, &positive);
    assert_eq!(found.auc, Ok(0.5));
    assert!(found.extremal_margin.is_err() && found.median_margin.is_err());
    assert!(balanced_threshold(&scores, &positive).is_err());
    assert_eq!(roc_curve(&scores, &positive), [(0.0, 0.0), (1.0, 1.0)]);
}

#[test]
fn unusable_scores_are_undefined() {
    for (scores, positive) in [
        (&[][..], &[][..]),
        (&[1.0, 2.0], &[true, true]),
        (&[1.0], &[true, false]),
        (&[1.0, f64::NAN], &[true, false]),
        (&[1.0, f64::INFINITY], &[true, false]),
    ] {
        let found = Separation::of(scores, positive);
        assert!(
            found.auc.is_err() && found.extremal_margin.is_err() && found.median_margin.is_err()
        );
        assert!(roc_curve(scores, positive).is_empty());
        assert!(balanced_threshold(scores, positive).is_err());
        assert!(Sigmoid::fit(scores, positive).is_err());
    }
}

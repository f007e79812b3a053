use genebag_core::Seed;
use genebag_metrics::{Calibration, Error, Sigmoid};

use crate::assert_close;

#[test]
fn two_distinct_scores_reach_platts_targets_in_any_unit() {
    let positive = [true, true, true, false];
    for (unit, origin) in [(1.0, 0.0), (1e-200, 0.0), (1e200, 0.0), (1.0, 1e6)] {
        let scores = positive.map(|is| origin + if is { unit } else { -unit });
        let sigmoid = Sigmoid::fit(&scores, &positive).unwrap();
        assert_close(sigmoid.probability(scores[0]), 4.0 / 5.0, 1e-9);
        assert_close(sigmoid.probability(scores[3]), 1.0 / 3.0, 1e-9);
    }
}

#[test]
fn useless_scores_give_the_prevalence() {
    for scores in [[0.0; 4], [7.0; 4], [-1.0, -2.0, -3.0, 5.0]] {
        let sigmoid = Sigmoid::fit(&scores, &[true, true, true, false]).unwrap();
        assert_eq!(sigmoid.slope(), 0.0);
        assert_close(sigmoid.probability(9.0), (3.0 * 0.8 + 1.0 / 3.0) / 4.0, 1e-12);
    }
}

#[test]
fn the_fit_is_optimal_with_rare_classes_and_wild_scores() {
    for case in 0..500 {
        let mut draws = Seed::new(case).draws();
        let (positives, negatives) = (1 + draws.below(20), 1 + draws.below(200));
        let positive: Vec<bool> = (0..positives + negatives).map(|s| s < positives).collect();
        let (shift, wildness) = (10.0 * draws.uniform(), 4.0 * draws.uniform());
        let mut score = |is| {
            (draws.normal() + shift * (f64::from(is) - 0.5)) * (wildness * draws.normal()).exp()
        };
        let scores: Vec<f64> = positive.iter().map(|&is| score(is)).collect();
        let sigmoid = Sigmoid::fit(&scores, &positive).unwrap();

        let targets = [1.0 / (negatives + 2) as f64, 1.0 - 1.0 / (positives + 2) as f64];
        let (mut pull, mut score_pull) = (0.0, 0.0);
        for (&score, &is) in scores.iter().zip(&positive) {
            let residual = targets[usize::from(is)] - sigmoid.probability(score);
            pull += residual;
            score_pull += residual * score / scores.iter().map(|s| s.abs()).sum::<f64>();
        }
        assert_close(pull, 0.0, 1e-7);
        assert!(score_pull < 1e-7 && (score_pull > -1e-7 || sigmoid.slope() == 0.0), "case {case}");
    }
}

#[test]
fn parameters_are_checked_and_extreme_scores_are_safe() {
    for (slope, intercept) in [(-1.0, 0.0), (f64::NAN, 0.0), (1.0, f64::INFINITY)] {
        assert_eq!(Sigmoid::new(slope, intercept), Err(Error::Parameters));
    }
    let sigmoid = Sigmoid::new(2.0, -2.0).unwrap();
    assert_eq!([f64::MIN, 1.0, f64::MAX].map(|score| sigmoid.probability(score)), [0.0, 0.5, 1.0]);
}

#[test]
fn the_calibration_error_weighs_bins_by_their_counts() {
    let mut calibration = Calibration::default();
    assert!(calibration.brier().is_err() && calibration.bins().is_empty());
    for (probability, happened) in [(0.25, false), (0.75, true), (0.75, false), (0.75, true)] {
        calibration.add(probability, happened);
    }
    assert_close(calibration.error().unwrap(), 0.25 * 0.25 + 0.75 * (0.75 - 2.0 / 3.0), 1e-15);
    assert_eq!(calibration.bins().iter().map(|bin| bin.count).collect::<Vec<_>>(), [1, 3]);
    calibration.add(f64::NAN, true);
    assert!(calibration.brier().is_err() && calibration.error().is_err());
}

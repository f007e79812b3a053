//! Calibration against R's glm, from fixtures/peers/calibration.R; predictive values; net benefit.

use genebag_metrics::{Calibration, Forecasts, PredictiveValue, wilson};
use serde_json::{Value, from_value};

use crate::assert_close;

#[test]
fn the_calibration_fit_is_that_of_glm() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/peers/calibration.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(cases.len(), 5);
    for case in cases {
        let numbers = |name: &str| from_value::<Vec<f64>>(case[name].clone()).unwrap();
        let outcomes = numbers("outcomes").into_iter().map(|outcome| outcome == 1.0);
        let events: Vec<(f64, bool)> = numbers("probabilities").into_iter().zip(outcomes).collect();
        let prevalence = case["prevalence"].as_f64();
        let forecasts = Forecasts::new(&events, prevalence);
        let fits = [forecasts.calibration_slope(), forecasts.calibration_intercept()];
        for (fit, name) in fits.map(Result::unwrap).into_iter().zip(["slope", "intercept"]) {
            let interval = fit.interval(events.len() as f64).unwrap();
            for (found, expected) in
                [fit.value, interval.low, interval.high].iter().zip(numbers(name))
            {
                assert_close(*found, expected, 1e-7);
            }
        }
        let mut calibration = Calibration::default();
        calibration.weigh_to(prevalence);
        events.iter().for_each(|&(probability, happened)| calibration.add(probability, happened));
        assert_close(calibration.brier().unwrap(), case["brier"].as_f64().unwrap(), 1e-12);
    }
}

#[test]
fn a_slope_without_a_finite_best_value_says_why() {
    let why =
        |events: &[(f64, bool)]| Forecasts::new(events, None).calibration_slope().unwrap_err();
    assert!(
        why(&[(0.2, false), (0.5, false), (0.5, true), (1.0, true)]).reason().contains("separate")
    );
    assert!(why(&[(0.3, false), (0.3, true)]).reason().contains("equal"));
    assert!(why(&[(0.3, true), (0.6, true)]).reason().contains("the same"));
    assert!(why(&[(1.5, true), (0.6, false)]).reason().contains("out of range"));
}

#[test]
fn the_intercept_is_found_however_far_off_the_probabilities_are() {
    for probability in [0.5, 1e-3, 1e-12] {
        let events = [true, true, true, false].map(|happened| (probability, happened));
        let found = Forecasts::new(&events, None).calibration_intercept().unwrap().value;
        assert_close(found, (3.0 * (1.0 - probability) / probability).ln(), 1e-8);
    }
}

#[test]
fn weighting_to_a_prevalence_is_like_repeating_a_class() {
    let events = [(0.9, true), (0.35, true), (0.32, false), (0.1, false)];
    let repeated = [&events[..], &events[2..], &events[2..]].concat();
    let [weighted, plain] =
        [(&events[..], Some(0.25)), (&repeated[..], None)].map(|(all, share)| {
            let mut calibration = Calibration::default();
            calibration.weigh_to(share);
            all.iter().for_each(|&(probability, happened)| calibration.add(probability, happened));
            let (bin, benefit) =
                (calibration.bins()[1], Forecasts::new(all, share).net_benefit(0.2));
            [calibration.error().unwrap(), bin.predicted, bin.observed, benefit.unwrap()]
        });
    weighted.into_iter().zip(plain).for_each(|(one, other)| assert_close(one, other, 1e-12));
    // Of 8 samples, 2 are found and 3 are false alarms, which weigh a quarter each.
    assert_close(plain[3], (2.0 - 3.0 / 4.0) / 8.0, 1e-12);
}

fn binomial(size: usize, rate: f64) -> Vec<f64> {
    let mut chances = vec![(1.0 - rate).powi(size as i32)];
    for hits in 0..size {
        chances
            .push(chances[hits] * (size - hits) as f64 / (hits + 1) as f64 * rate / (1.0 - rate));
    }
    chances
}

#[test]
fn a_predictive_value_s_interval_covers_it_over_all_possible_tables() {
    for (sizes, recall, other_recall) in
        [([20, 60], 0.9, 0.6), ([15, 15], 0.7, 0.95), ([40, 100], 0.5, 0.99)]
    {
        let truth = 0.1 * recall / (0.1 * recall + 0.9 * (1.0 - other_recall));
        let mut coverage = 0.0;
        for (hits, chance) in binomial(sizes[0], recall).into_iter().enumerate() {
            for (others, other_chance) in binomial(sizes[1], other_recall).into_iter().enumerate() {
                let [own, other] = sizes.map(|size| size as f64);
                let (recall, other_recall) = (hits as f64 / own, others as f64 / other);
                let interval = PredictiveValue { prevalence: 0.1, recall, other_recall }
                    .interval(wilson(recall, own).unwrap(), wilson(other_recall, other).unwrap());
                if interval.is_some_and(|it| it.low <= truth && truth <= it.high) {
                    coverage += chance * other_chance;
                }
            }
        }
        assert!((0.92..0.99).contains(&coverage), "{sizes:?}: {coverage}");
    }
}

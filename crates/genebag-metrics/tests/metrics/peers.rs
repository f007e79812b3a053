//! Values from scikit-learn and SciPy, which fixtures/peers/metrics.py writes.

use genebag_metrics::{Calibration, Confusion, Difference, Interval, Separation, Sigmoid};
use genebag_metrics::{roc_curve, wilson};
use serde_json::{Value, from_value};

use crate::assert_close;

fn cases(name: &str) -> Vec<Value> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/peers/metrics.json");
    let mut groups: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let cases: Vec<Value> = from_value(groups[name].take()).unwrap();
    assert!(!cases.is_empty());
    cases
}

fn numbers(value: &Value) -> Vec<f64> {
    from_value(value.clone()).unwrap()
}

fn counts(value: &Value) -> Vec<usize> {
    from_value(value.clone()).unwrap()
}

fn flags(value: &Value) -> Vec<bool> {
    from_value(value.clone()).unwrap()
}

#[track_caller]
fn agree(found: f64, expected: &Value) {
    assert_close(found, expected.as_f64().unwrap(), 1e-8);
}

#[track_caller]
fn all_agree(found: impl IntoIterator<Item = f64>, expected: &Value) {
    let (found, expected) = (Vec::from_iter(found), expected.as_array().unwrap());
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.into_iter().zip(expected) {
        agree(found, expected);
    }
}

fn ends(interval: Interval) -> [f64; 2] {
    [interval.low, interval.high]
}

#[test]
fn rates() {
    for case in cases("confusion") {
        let classes = numbers(&case["recalls"]).len();
        let mut table = Confusion::new(classes);
        for (truth, call) in counts(&case["truth"]).into_iter().zip(counts(&case["calls"])) {
            table.add(truth, call);
        }
        agree(table.success().unwrap(), &case["success"]);
        all_agree((0..classes).map(|class| table.recall(class).unwrap()), &case["recalls"]);
        agree(table.balanced_accuracy().unwrap(), &case["balanced_accuracy"]);
        agree(table.mcc().unwrap(), &case["mcc"]);
        agree(table.no_information_error().unwrap(), &case["no_information_error"]);
    }
}

#[test]
fn auc_margins_and_roc_curves() {
    for case in cases("scored") {
        let (scores, positive) = (numbers(&case["scores"]), flags(&case["positive"]));
        let separation = Separation::of(&scores, &positive);
        agree(separation.auc.unwrap(), &case["auc"]);
        agree(separation.extremal_margin.unwrap(), &case["extremal_margin"]);
        agree(separation.median_margin.unwrap(), &case["median_margin"]);
        let curve = roc_curve(&scores, &positive);
        all_agree(curve.iter().map(|point| point.0), &case["false_rates"]);
        all_agree(curve.iter().map(|point| point.1), &case["true_rates"]);
    }
}

#[test]
fn sigmoids() {
    for case in cases("scored") {
        let sigmoid = Sigmoid::fit(&numbers(&case["scores"]), &flags(&case["positive"])).unwrap();
        if case["slope"].as_f64().unwrap() < 0.0 {
            assert_eq!(sigmoid.slope(), 0.0);
        } else {
            agree(sigmoid.slope(), &case["slope"]);
            agree(sigmoid.intercept(), &case["intercept"]);
        }
    }
}

#[test]
fn calibration() {
    for case in cases("calibration") {
        let mut calibration = Calibration::default();
        for (p, happened) in
            numbers(&case["probabilities"]).into_iter().zip(flags(&case["happened"]))
        {
            calibration.add(p, happened);
        }
        agree(calibration.brier().unwrap(), &case["brier"]);
        all_agree(calibration.bins().iter().map(|bin| bin.predicted), &case["predicted"]);
        all_agree(calibration.bins().iter().map(|bin| bin.observed), &case["observed"]);
    }
}

#[test]
fn wilson_intervals() {
    for case in cases("wilson") {
        let [right, total] = ["right", "total"].map(|name| case[name].as_f64().unwrap());
        all_agree(ends(wilson(right / total, total).unwrap()), &case["interval"]);
    }
}

#[test]
fn mcnemar_tests() {
    for case in cases("mcnemar") {
        let counts = counts(&case["counts"]);
        let difference = Difference::mcnemar(counts[0], counts[1], counts[2]).unwrap();
        all_agree(ends(difference.interval), &case["interval"]);
        agree(difference.p_value, &case["p_value"]);
    }
}

#[test]
fn corrected_t_tests() {
    for case in cases("corrected") {
        let values = numbers(&case["pattern"]).repeat(case["copies"].as_u64().unwrap() as usize);
        let difference = Difference::corrected(&values, case["ratio"].as_f64().unwrap()).unwrap();
        all_agree(ends(difference.interval), &case["interval"]);
        agree(difference.p_value, &case["p_value"]);
    }
}

//! The AUC's intervals and the tests across sites, against pROC and by hand.

use genebag_metrics::{delong, fisher_lower, jackknife_size, newcombe};
use serde_json::{Value, from_value};

use crate::assert_close;

#[test]
fn delongs_interval_is_that_of_proc() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/peers/delong.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(cases.len(), 4);
    for case in cases {
        let numbers = |name: &str| from_value::<Vec<f64>>(case[name].clone()).unwrap();
        let positive = numbers("outcomes").into_iter().map(|outcome| outcome == 1.0).collect();
        let interval = delong(&[(numbers("scores"), positive)]).unwrap();
        assert_close(interval.low, numbers("interval")[0], 1e-12);
        assert_close(interval.high, numbers("interval")[1], 1e-12);
    }
}

#[test]
fn a_perfect_auc_has_newcombes_interval_only() {
    assert!(delong(&[(vec![1.0, 2.0, 3.0, 4.0], vec![false, false, true, true])]).is_err());
    let interval = newcombe(1.0, &[[10.0, 10.0]]).unwrap();
    let low = interval.low;
    let variance =
        low * (1.0 - low) * (1.0 + 9.0 * ((1.0 - low) / (2.0 - low) + low / (1.0 + low))) / 100.0;
    assert_close(1.0 - low, 1.959964 * variance.sqrt(), 1e-6);
    assert!(interval.high == 1.0 && low < 0.9);
}

#[test]
fn the_jackknife_of_equal_sites_is_the_variance_of_their_mean() {
    // Rates of 0.2, 0.4, 0.6 and 0.8 have a variance of 1/15, and Student's point for 3 is 3.182446.
    let without_each = [0.2, 0.4, 0.6, 0.8].map(|own| (2.0 - own) / 3.0);
    let expected = 0.25 / (1.0 / 15.0 / 4.0) * (1.959964_f64 / 3.182446).powi(2);
    assert_close(jackknife_size(0.5, &without_each).unwrap(), expected, 1e-4);
    assert_eq!(jackknife_size(0.5, &[0.5; 4]), None);
}

#[test]
fn fishers_test_counts_the_tables_of_the_lady_tasting_tea() {
    assert_close(fisher_lower((0.0, 4.0), (1.0, 4.0)), 1.0 / 70.0, 1e-12);
    assert_close(fisher_lower((0.25, 4.0), (0.75, 4.0)), 17.0 / 70.0, 1e-12);
}

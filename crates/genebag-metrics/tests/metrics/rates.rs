use genebag_metrics::{Confusion, Mean, bootstrap_632_plus, permutation_p_value, wilson};

use crate::assert_close;

#[test]
fn missing_both_positives_among_forty_shows_beside_the_success() {
    let mut table = Confusion::new(2);
    (0..40).for_each(|sample| table.add(usize::from(sample < 2), 0));
    assert_eq!((table.success(), table.majority_success()), (Ok(0.95), Ok(0.95)));
    assert_eq!((table.sensitivity(), table.specificity()), (Ok(0.0), Ok(1.0)));
    assert_eq!(table.balanced_accuracy(), Ok(0.5));
    assert_eq!(table.mcc().unwrap_err().reason(), "all samples are called as one class");
}

#[test]
fn tables_merge_and_clear() {
    let (mut table, mut other) = (Confusion::new(2), Confusion::new(2));
    table.add(0, 1);
    assert!(table.sensitivity().is_err() && table.balanced_accuracy().is_err());
    other.add(0, 1);
    other.add(1, 1);
    table.merge(&other);
    assert_eq!((table.count(0, 1), table.count(1, 0), table.total()), (2, 0, 3));
    table.clear();
    assert_eq!(table, Confusion::new(2));
    assert!(table.success().is_err() && table.mcc().is_err() && table.majority_success().is_err());
}

#[test]
fn classes_that_do_not_fit_make_the_measures_undefined() {
    let mut table = Confusion::new(3);
    table.add(1, 1);
    assert!(table.success().is_ok() && table.sensitivity().is_err() && table.recall(7).is_err());
    let mut merged = table.clone();
    merged.merge(&Confusion::new(2));
    table.add(0, 3);
    assert!(table.success().is_err() && merged.success().is_err());
    assert_eq!(table.count(0, 4), 0);
}

#[test]
fn the_mean_is_stable_and_equal_values_have_no_spread() {
    let far: Mean = [4.0, 7.0, 13.0, 16.0].into_iter().map(|value| value + 1e12).collect();
    assert_eq!((far.count(), far.mean(), far.sd()), (4, Ok(1e12 + 10.0), Ok(30_f64.sqrt())));
    let equal: Mean = std::iter::repeat_n(0.1, 1000).collect();
    assert_eq!((equal.mean(), equal.sd()), (Ok(0.1), Ok(0.0)));
    assert!(Mean::default().mean().is_err() && Mean::from_iter([1.0]).sd().is_err());
    assert!(Mean::from_iter([1.0, f64::NAN]).mean().is_err());
}

#[test]
fn wilson_stays_among_the_rates() {
    for size in (1..300).map(|thirds| f64::from(thirds) / 3.0) {
        assert_eq!((wilson(0.0, size).unwrap().low, wilson(1.0, size).unwrap().high), (0.0, 1.0));
    }
    for (rate, size) in [(1.1, 5.0), (f64::NAN, 5.0), (0.5, 0.0), (0.5, f64::NAN)] {
        assert!(wilson(rate, size).is_err());
    }
}

#[test]
fn the_632_plus_estimate_follows_the_overfitting() {
    assert_close(bootstrap_632_plus(0.0, 0.5, 0.5), 0.5, 1e-15);
    assert_close(bootstrap_632_plus(0.0, 0.25, 0.5), 0.25 * 0.632 / 0.816, 1e-15);
    assert_close(bootstrap_632_plus(0.0, 0.6, 0.5), 0.632 * 0.6 + 0.368 * 0.5, 1e-15);
    assert_close(bootstrap_632_plus(0.2, 0.1, 0.5), 0.368 * 0.2 + 0.632 * 0.1, 1e-15);
    assert_close(bootstrap_632_plus(0.3, 0.3, 0.3), 0.3, 1e-15);
}

#[test]
fn a_permutation_that_ties_is_a_hit() {
    assert_eq!(permutation_p_value(0.1 + 0.2, &[0.3, 0.2999, 0.9]), 0.75);
    assert_eq!(permutation_p_value(0.9, &[0.5; 99]), 0.01);
    assert_eq!(permutation_p_value(0.9, &[]), 1.0);
    assert_eq!(permutation_p_value(f64::NAN, &[0.5]), 1.0);
}

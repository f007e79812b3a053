//! The indices against cases worked out by hand.

use genebag_core::Seed;
use genebag_stability::{GeneTally, Success, delta_a, delta_r};

fn profiles(pairs: &[(f64, f64)]) -> Vec<Success> {
    pairs.iter().map(|&(mean, sd)| Success { mean, sd }).collect()
}

fn tally(gene_count: usize, lists: &[&[usize]]) -> GeneTally {
    let mut tally = GeneTally::new(gene_count);
    lists.iter().for_each(|list| tally.add(list).unwrap());
    tally
}

#[test]
fn the_indices_of_three_profiles() {
    let method = profiles(&[(0.8, 0.04), (0.6, 0.06), (0.9, 0.135)]);
    let reference = profiles(&[(0.9, 0.01), (0.57, 0.0), (0.9, 0.2)]);
    // (0.95 + 0.90 + 0.85) / 3
    assert!((delta_a(&method).unwrap() - 0.9).abs() < 1e-12);
    // (2.5 − 0.5 + 0) / 3
    assert!((delta_r(&method, &reference).unwrap() - 2.0 / 3.0).abs() < 1e-12);
}

#[test]
fn no_spread_is_perfectly_stable_but_has_no_relative_stability() {
    let steady = profiles(&[(0.65, 0.0)]);
    assert_eq!(delta_a(&steady), Ok(1.0));
    for reference in [profiles(&[(0.9, 0.1)]), steady.clone()] {
        assert!(delta_r(&steady, &reference).unwrap_err().reason().contains("does not vary"));
    }
}

#[test]
fn bad_rates_are_undefined() {
    let good = profiles(&[(0.8, 0.1)]);
    assert!(delta_a(&[]).is_err());
    assert!(delta_a(&profiles(&[(0.0, 0.0)])).is_err());
    assert!(delta_r(&[], &[]).is_err());
    assert!(delta_r(&good, &[]).is_err());
    assert!(delta_r(&profiles(&[(0.5, 1e-320)]), &good).is_err());
    for bad in [(f64::NAN, 0.1), (0.5, f64::INFINITY), (0.5, -0.1)] {
        assert!(delta_a(&profiles(&[bad])).is_err());
        assert!(delta_r(&profiles(&[bad]), &good).is_err());
        assert!(delta_r(&good, &profiles(&[bad])).is_err());
    }
}

#[test]
fn nogueira_of_nested_lists() {
    // Two genes have variance 1/3, and random lists of 4 in 10 have 10 · 0.4 · 0.6 in all.
    let nested = tally(10, &[&[1, 2, 3], &[1, 2, 3, 4], &[5, 4, 3, 2, 1]]);
    assert!((nested.nogueira().unwrap() - 13.0 / 18.0).abs() < 1e-12);
    let frequencies: Vec<_> = nested.frequencies().collect();
    assert_eq!(frequencies, [(1, 1.0), (2, 1.0), (3, 1.0), (4, 2.0 / 3.0), (5, 1.0 / 3.0)]);
    assert_eq!(nested.lists(), 3);
}

#[test]
fn nogueira_is_one_for_equal_lists_and_near_zero_for_random_ones() {
    assert_eq!(tally(usize::MAX, &[&[7, 9], &[9, 7, 7]]).nogueira(), Ok(1.0));

    let mut draws = Seed::new(1).draws();
    let mut genes: Vec<usize> = (0..200).collect();
    let mut random = GeneTally::new(200);
    for _ in 0..100 {
        draws.shuffle(&mut genes);
        random.add(&genes[..60]).unwrap();
    }
    assert!(random.nogueira().unwrap().abs() < 0.005);
}

#[test]
fn nogueira_is_undefined_without_a_choice() {
    assert!(tally(3, &[&[1]]).nogueira().is_err());
    assert!(tally(3, &[&[], &[]]).nogueira().is_err());
    assert!(tally(2, &[&[0, 1], &[1, 0]]).nogueira().is_err());
}

#[test]
fn a_list_with_an_unknown_gene_is_not_counted() {
    let mut counted = tally(3, &[&[1]]);
    assert!(counted.add(&[0, 3]).is_err());
    assert_eq!((counted.lists(), counted.frequencies().collect()), (1, vec![(1, 1.0)]));
}

use genebag_core::Seed;

use super::advice::{WITH_SHEET, assert_cured, evaluate, finding, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// Poisson counts with no signal, of which class `b` has half as many.
fn half_depth() -> Cohort {
    let mut draws = Seed::new(5).draws();
    let levels: Vec<f64> = (0..600).map(|_| 2.0 * draws.normal() + 4.0).collect();
    let mut cohort = Cohort::noise(&[30, 30], levels.len(), 6);
    for sample in &mut cohort.samples {
        let depth = 0.1 * draws.normal() - f64::from(sample.label == "b");
        for (value, level) in sample.values.iter_mut().zip(&levels) {
            let mut left = (level + depth + 0.5 * (*value - 8.0)).exp2();
            *value = -1.0;
            while left > 0.0 {
                left += (1.0 - draws.uniform()).ln();
                *value += 1.0;
            }
        }
    }
    cohort
}

#[test]
fn estimated_counts_are_counts() {
    let sandbox = Sandbox::with_case("fractional-counts");
    let (outcome, accuracy) = evaluate(&sandbox, WITH_SHEET);
    outcome.assert_says("note:", &["look like counts", "log-cpm"]);
    outcome.assert_no_warning();
    assert!(accuracy < 0.68, "{accuracy}");

    let (outcome, accuracy) = evaluate(&sandbox, &format!("{WITH_SHEET} --prep gene-z"));
    outcome.assert_says("warning:", &["depth follows the class", "--prep log-cpm,gene-z"]);
    assert!(accuracy > 0.9, "{accuracy}");
}

#[test]
fn depth_is_found_and_cured_in_logged_counts() {
    let sandbox = half_depth().map_values(|count| (count + 1.0).log2()).save();
    assert_cured(&sandbox, DATA, "depth-follows-class");
}

#[test]
fn depth_is_found_and_cured_in_counts_without_zeros() {
    assert_cured(&half_depth().map_values(|count| count + 1.0).save(), DATA, "depth-follows-class");
}

#[test]
fn standardising_the_samples_leaves_the_depth_in_the_zeros() {
    let options = format!("{DATA} --prep floor,log2,sample-z,gene-z");
    let (outcome, accuracy) = evaluate(&half_depth().save(), &options);
    outcome.assert_says("warning:", &["depth follows the class", "log-cpm"]);
    assert!(accuracy > 0.8, "{accuracy}");
}

#[test]
fn arrays_that_are_brighter_in_one_class_are_standardised() {
    let mut cohort = Cohort::noise(&[30, 30], 200, 7);
    for sample in &mut cohort.samples[30..] {
        sample.values.iter_mut().for_each(|value| *value += 0.7);
    }
    let sandbox = cohort.save();
    assert_cured(&sandbox, DATA, "depth-follows-class");
    evaluate(&sandbox, DATA)
        .0
        .assert_says("warning:", &["higher in `b`", "--prep sample-z,gene-z"]);
}

#[test]
fn strong_markers_that_raise_the_mean_are_no_depth() {
    let mut cohort = Cohort::noise(&[30, 30], 200, 8);
    for sample in &mut cohort.samples[30..] {
        sample.values[..50].iter_mut().for_each(|value| *value += 3.0);
    }
    assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
}

#[test]
fn depth_is_found_in_the_floor_of_vooms_logs() {
    let mut cohort = half_depth();
    for sample in &mut cohort.samples {
        let total: f64 = sample.values.iter().sum();
        sample.values.iter_mut().for_each(|count| *count = (1e6 * (*count + 0.5) / total).log2());
    }
    let found = finding(&cohort.save(), DATA, "depth-follows-class");
    assert_eq!(found["option"], "--prep rank,clip=0.25:1,gene-z");
}

#[test]
fn markers_that_take_reads_from_all_other_genes_are_no_depth() {
    let mut cohort = half_depth();
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.values = sample.values.iter().map(|count| (count + 1.0) * 50.0).collect();
        sample.values.iter_mut().step_by(6).for_each(|count| *count *= [1.0, 8.0][index / 30]);
        let total: f64 = sample.values.iter().sum();
        let depth = 1e5 * (1.0 + (index % 5) as f64 / 10.0);
        sample
            .values
            .iter_mut()
            .for_each(|count| *count = (*count * depth / total - 3.0).max(0.0).round());
    }
    assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
}

//! A larger fault never gets a weaker warning.

use super::{FIT_CASE, fitted, new_samples, predict};
use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

const WARNINGS: [&str; 3] = ["cohort is shifted", "unlike the training data", "another scale"];

#[test]
fn a_cohort_with_one_far_sample_is_still_shifted() {
    let sandbox = Sandbox::with_case("shift-warning-lost");
    sandbox.run(FIT_CASE);
    sandbox.run("predict model.ron new.tsv").assert_says("warning:", &["cohort is shifted"]);
}

/// Gives each fault in turn, and expects a warning that has appeared to stay. Returns the last ones.
#[track_caller]
fn warnings_grow(sandbox: &Sandbox, faults: impl Iterator<Item = Cohort>) -> [bool; 3] {
    let mut before = [false; 3];
    for (step, cohort) in faults.enumerate() {
        let said = predict(sandbox, &cohort, "").stderr;
        let now = WARNINGS.map(|words| said.contains(words));
        assert!(before.iter().zip(now).all(|(&before, now)| now || !before), "{step}: {said}");
        assert!(said.lines().all(|line| line.len() < 400), "{said}");
        before = now;
    }
    before
}

#[test]
fn no_warning_vanishes_as_a_shift_or_a_factor_grows() {
    let sandbox = fitted(&Cohort::easy(), "--genes 8");
    for sign in [1.0, -1.0] {
        let shifts = [0.0, 2.0, 3.0, 3.5, 4.0, 10.0, 1e6, 1e160].into_iter();
        let shifted = shifts.map(|shift| new_samples().map_values(|value| value + sign * shift));
        assert_eq!(warnings_grow(&sandbox, shifted), [true; 3]);
    }
    for power in [1, -1] {
        let factors = [1.0, 1.5, 20.0, 1e100, 1e160, 1e290].map(|it: f64| it.powi(power));
        let scaled = factors.into_iter().map(|by| new_samples().map_values(|value| value * by));
        assert_eq!(warnings_grow(&sandbox, scaled), [true; 3]);
    }
}

#[test]
fn a_model_of_counts_notices_any_larger_scale() {
    let counts = |cohort: Cohort| cohort.map_values(|it| (it.exp2() - 100.0).max(0.0).round());
    let sandbox = fitted(&counts(Cohort::easy()), "--genes 8");
    let factors = [1.0, 100.0, 1e160, 1e300].into_iter();
    let scaled = factors.map(|by| counts(new_samples()).map_values(|count| count * by));
    assert!(warnings_grow(&sandbox, scaled)[2]);
}

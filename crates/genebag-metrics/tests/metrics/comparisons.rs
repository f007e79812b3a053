use genebag_core::{Labels, Seed, Undefined};
use genebag_metrics::{Difference, Interval, Mean, Verdict};

use crate::assert_close;

fn bootstrap_mean(values: &[f64], labels: &Labels) -> Difference {
    let mean = |samples: &[usize]| samples.iter().map(|&s| values[s]).collect::<Mean>().mean();
    Difference::bootstrap(labels, Seed::new(1), mean).unwrap()
}

fn independent(count: usize) -> Labels {
    Labels::from_positive(&vec![true; count])
}

#[test]
fn claims_get_all_three_verdicts() {
    let verdicts = |differences: &[f64]| {
        let difference = Difference::corrected(differences, 0.25).unwrap();
        [difference.better(), difference.no_gain()].map(|verdict| verdict.to_string())
    };
    assert_eq!(verdicts(&[0.10, 0.11, 0.12]), ["holds", "does not hold"]);
    assert_eq!(verdicts(&[-0.10, -0.11, -0.12]), ["does not hold", "holds"]);
    assert_eq!(verdicts(&[0.10, -0.05, 0.12]), ["too close to call", "holds"]);
    assert_eq!(verdicts(&[0.0; 3]), ["too close to call", "holds"]);
}

#[test]
fn equal_differences_give_a_point() {
    for (value, p_value) in [(0.1, 0.0), (0.0, 1.0)] {
        let difference = Difference::corrected(&[value; 7], 1.0).unwrap();
        assert_eq!(difference.interval, Interval { low: value, high: value });
        assert_eq!(difference.p_value, p_value);
    }
}

#[test]
fn mcnemars_interval_agrees_with_its_test() {
    for (first, second) in (0..50).flat_map(|first| (0..50).map(move |second| (first, second))) {
        let found = Difference::mcnemar(first, second, 100).unwrap();
        assert_eq!(found.better() != Verdict::TooCloseToCall, found.p_value < 0.05);
        assert!((found.interval.low..=found.interval.high).contains(&found.mean));
    }
    assert_eq!(Difference::mcnemar(0, 0, 10).unwrap().p_value, 1.0);
}

#[test]
fn mcnemars_interval_covers_when_disagreements_are_rare() {
    let mut draws = Seed::new(1).draws();
    for (first_rate, second_rate) in [(0.03, 0.0), (0.08, 0.01), (0.2, 0.05)] {
        let covers = |_: &usize| {
            let samples: Vec<f64> = (0..34).map(|_| draws.uniform()).collect();
            let first = samples.iter().filter(|&&draw| draw < first_rate).count();
            let second = samples.iter().filter(|&&draw| draw >= 1.0 - second_rate).count();
            let interval = Difference::mcnemar(first, second, 34).unwrap().interval;
            (interval.low..=interval.high).contains(&(first_rate - second_rate))
        };
        assert!((0..1000).filter(covers).count() >= 940, "{first_rate} and {second_rate}");
    }
}

#[test]
fn the_bootstrap_of_a_mean_matches_normal_theory() {
    let mut draws = Seed::new(2).draws();
    let values: Vec<f64> = (0..200).map(|_| draws.normal()).collect();
    let summary: Mean = values.iter().copied().collect();
    let (mean, reach) = (summary.mean().unwrap(), 1.96 * summary.sd().unwrap() / 200_f64.sqrt());
    let found = bootstrap_mean(&values, &independent(200));
    assert_eq!(found.mean, mean);
    assert_close(found.interval.low, mean - reach, 0.1 * reach);
    assert_close(found.interval.high, mean + reach, 0.1 * reach);
}

#[test]
fn the_bootstraps_interval_agrees_with_its_p_value() {
    let values = [0.3, -0.8, 1.1, 0.9, 0.2, -0.1, 1.7, 0.6].map(f64::sin);
    let shifted = |by: f64| bootstrap_mean(&values.map(|value| value - by), &independent(8));
    let Interval { low, high } = shifted(0.0).interval;
    for (by, decided) in [(low - 1e-9, true), (low + 1e-9, false), (high + 1e-9, true)] {
        let found = shifted(by);
        assert_eq!(
            (found.better() != Verdict::TooCloseToCall, found.p_value < 0.05),
            (decided, decided)
        );
    }
}

#[test]
fn copies_within_groups_do_not_narrow_the_bootstrap() {
    let values = [0.3, -0.8, 1.1, 0.9, 0.2, -0.1];
    let groups: Vec<usize> = (0..30).map(|sample| sample % 6).collect();
    let copied = bootstrap_mean(&values.repeat(5), &independent(30).with_groups(&groups).unwrap());
    let single = bootstrap_mean(&values, &independent(6));
    assert_close(copied.interval.low, single.interval.low, 1e-12);
    assert_close(copied.interval.high, single.interval.high, 1e-12);
}

#[test]
fn undefined_resamples_are_skipped_unless_they_are_nearly_all() {
    let needing = |count: usize| {
        Difference::bootstrap(&independent(12), Seed::new(1), |samples| {
            let present = (0..count).all(|needed| samples.contains(&needed));
            present.then_some(1.0).ok_or(Undefined::because("a sample is missing"))
        })
    };
    assert_eq!(needing(1).unwrap().interval, Interval { low: 1.0, high: 1.0 });
    assert!(needing(12).is_err());
}

#[test]
fn too_little_evidence_is_undefined() {
    assert!(Difference::corrected(&[0.1], 1.0).is_err());
    assert!(Difference::corrected(&[0.1, f64::NAN], 1.0).is_err());
    assert!(Difference::corrected(&[0.1, 0.2], -1.0).is_err());
    assert!(Difference::mcnemar(0, 0, 0).is_err());
    assert!(Difference::mcnemar(usize::MAX, 2, 5).is_err());
    assert!(Difference::bootstrap(&independent(1), Seed::new(1), |_| Ok(1.0)).is_err());
}

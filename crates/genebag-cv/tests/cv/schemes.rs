use std::collections::HashSet;

use genebag_core::{Labels, Seed};
use genebag_cv::{Error, Scheme, Split, possible_folds};

use crate::designs::{grouped, random, renumbered, sized};

const SCHEMES: [&str; 5] = ["kfold:2x2", "kfold:3x2", "holdout:0.4x4", "loo", "bootstrap:4"];

fn draw(scheme: &str, labels: &Labels) -> Result<Vec<Split>, Error> {
    scheme.parse::<Scheme>()?.splits(labels, Seed::new(1))
}

fn tested(split: &Split, labels: &Labels) -> Vec<usize> {
    labels.pick(split.test()).unwrap().class_sizes()
}

#[test]
fn every_split_divides_whole_groups_and_trains_on_every_class() {
    for (case, scheme) in (0..300).flat_map(|case| SCHEMES.map(|scheme| (case, scheme))) {
        let labels = random(case);
        for split in draw(scheme, &labels).unwrap() {
            assert_eq!(split.check(&labels), Ok(()), "{scheme}, case {case}");
            assert!(split.train().is_sorted() && split.test().is_sorted());
            assert!(!labels.pick(split.train()).unwrap().class_sizes().contains(&0));
            let role = |sample: &usize| {
                let drawn = split.train().iter().filter(|&other| other == sample).count();
                assert_eq!(drawn == 0, split.test().contains(sample));
                drawn
            };
            for members in labels.group_members() {
                assert!(members.iter().all(|sample| role(sample) == role(&members[0])));
            }
        }
    }
}

#[test]
fn renumbering_the_classes_changes_no_split() {
    for (case, scheme) in (0..300).flat_map(|case| SCHEMES.map(|scheme| (case, scheme))) {
        let labels = random(case);
        assert_eq!(draw(scheme, &labels).unwrap(), draw(scheme, &renumbered(&labels)).unwrap());
    }
}

#[test]
fn a_repeat_depends_on_the_seed_and_its_number_only() {
    let labels = sized(&[20, 15]);
    for name in ["kfold:5x", "holdout:0.5x", "bootstrap:"] {
        let few = draw(&format!("{name}2"), &labels).unwrap();
        let many = draw(&format!("{name}6"), &labels).unwrap();
        assert_eq!(few, many[..few.len()]);
        assert_eq!(many.last().unwrap().repeat(), 5);
        assert_eq!(many.iter().map(Split::test).collect::<HashSet<_>>().len(), many.len());
        let scheme: Scheme = format!("{name}2").parse().unwrap();
        assert_ne!(few, scheme.splits(&labels, Seed::new(2)).unwrap());
    }
}

#[test]
fn folds_and_leave_one_out_test_each_sample_once_per_repeat() {
    for labels in (0..100).map(random) {
        for (scheme, count) in [("kfold:3x2", 3), ("loo", labels.group_count())] {
            for (repeat, splits) in draw(scheme, &labels).unwrap().chunks(count).enumerate() {
                assert!(splits.iter().all(|split| split.repeat() == repeat));
                let mut samples: Vec<usize> =
                    splits.iter().flat_map(Split::test).copied().collect();
                samples.sort_unstable();
                assert!(samples.into_iter().eq(0..labels.len()));
            }
        }
    }
}

#[test]
fn folds_differ_by_at_most_one_sample_in_each_class_and_in_all() {
    let sizes = [22, 41, 7];
    let labels = sized(&sizes);
    for split in draw("kfold:5x20", &labels).unwrap() {
        assert_eq!(split.test().len(), 14);
        for (count, size) in tested(&split, &labels).into_iter().zip(sizes) {
            assert!((size / 5..=size.div_ceil(5)).contains(&count));
        }
    }
}

#[test]
fn unequal_groups_give_even_folds_that_differ_between_repeats() {
    let groups: Vec<usize> = (1..=24).flat_map(|size| vec![size; size]).collect();
    let labels = grouped(&groups.iter().map(|group| group % 2).collect::<Vec<_>>(), &groups);
    let splits = draw("kfold:3x10", &labels).unwrap();
    assert!(splits.iter().map(Split::test).collect::<HashSet<_>>().len() > 25);
    let miss = |split: &Split| {
        let counts = tested(split, &labels);
        counts[0].abs_diff(52).max(counts[1].abs_diff(48))
    };
    assert!(splits.iter().all(|split| miss(split) <= 8));
    // A hold-out takes groups in random order, so it can miss by half of the largest.
    assert!(draw("holdout:0.3334x30", &labels).unwrap().iter().all(|split| miss(split) <= 12));
}

#[test]
fn holdout_rounds_the_share_of_each_class_down() {
    let labels = sized(&[100, 199]);
    for percent in 1..100 {
        let split = &draw(&format!("holdout:0.{percent:02}"), &labels).unwrap()[0];
        assert_eq!(tested(split, &labels), [percent, 199 * percent / 100]);
    }
}

#[test]
fn holdout_tests_a_class_whose_groups_all_exceed_the_share() {
    let groups: Vec<usize> = (0..40).map(|sample| sample / 10).collect();
    let labels = grouped(&groups.iter().map(|group| group % 2).collect::<Vec<_>>(), &groups);
    for split in draw("holdout:0.1x10", &labels).unwrap() {
        assert_eq!(tested(&split, &labels), [10, 10]);
    }
}

#[test]
fn each_sample_is_tested_as_often_as_theory_says() {
    let labels = sized(&[10, 10]);
    for (scheme, chance) in [("holdout:0.3x3000", 0.3), ("bootstrap:3000", 0.9_f64.powi(10))] {
        let splits = draw(scheme, &labels).unwrap();
        for sample in 0..20 {
            let count = splits.iter().filter(|split| split.test().contains(&sample)).count();
            assert!((count as f64 / 3000.0 - chance).abs() < 0.035, "{scheme}: {count}");
        }
    }
}

#[test]
fn the_bootstrap_keeps_the_class_sizes() {
    let labels = sized(&[38, 2]);
    for split in draw("bootstrap:50", &labels).unwrap() {
        assert_eq!(labels.pick(split.train()).unwrap().class_sizes(), [38, 2]);
    }
}

#[test]
fn the_bootstrap_tests_the_only_group_of_mixed_classes_too() {
    let labels = grouped(&[0, 1, 0, 0, 1, 1], &[0, 0, 1, 2, 3, 4]);
    assert!(draw("bootstrap:50", &labels).unwrap().iter().any(|split| split.test().contains(&0)));
}

#[test]
fn a_class_that_is_too_small_is_named_with_what_it_needs() {
    let small = |class, units, needed| Err(Error::ClassTooSmall { class, units, needed });
    let rare = sized(&[38, 2]);
    assert_eq!(draw("kfold:5x10", &rare), small(1, 2, 5));
    assert_eq!(draw("holdout:0.3x10", &rare), small(1, 2, 4));
    assert_eq!(possible_folds(&rare), 2);
    assert!(draw("kfold:2", &rare).unwrap().iter().all(|split| tested(split, &rare) == [19, 1]));

    let one_patient = grouped(&[0, 0, 1, 1], &[0, 0, 1, 2]);
    assert_eq!(possible_folds(&one_patient), 1);
    for scheme in ["kfold:2", "holdout:0.5", "loo", "bootstrap:5"] {
        assert_eq!(draw(scheme, &one_patient), small(0, 1, 2));
        assert_eq!(draw(scheme, &Labels::from_positive(&[])), small(0, 0, 2));
        assert_eq!(draw(scheme, &Labels::new(vec![], 0).unwrap()), Err(Error::EmptyTest));
    }
}

#[test]
fn groups_that_allow_no_folds_are_an_error() {
    // Of three groups, two share a fold, and any two hold a whole class.
    let labels = grouped(&[0, 1, 1, 2, 2, 0], &[0, 0, 1, 1, 2, 2]);
    assert_eq!(draw("kfold:2", &labels), Err(Error::NoValidSplit));
    assert_eq!(draw("loo", &labels).unwrap().len(), 3);
}

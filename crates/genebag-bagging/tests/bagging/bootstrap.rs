use genebag_bagging::{Bags, Bootstrap, Error, Rule};
use genebag_core::{Labels, Seed};

fn draw(bags: usize, balanced: bool, labels: &Labels) -> Bags {
    Bootstrap::new(bags).balanced(balanced).draw(labels, Seed::new(1)).unwrap()
}

fn first_positive(positives: usize, samples: usize) -> Labels {
    Labels::from_positive(&(0..samples).map(|sample| sample < positives).collect::<Vec<_>>())
}

fn class_totals(counts: &[u32], labels: &Labels) -> Vec<u32> {
    let mut totals = vec![0; labels.class_count()];
    for (count, &class) in counts.iter().zip(labels.classes()) {
        totals[class] += count;
    }
    totals
}

#[test]
fn counts_follow_the_binomial_distribution() {
    let bags = draw(4000, false, &first_positive(15, 30));
    assert!(bags.iter().all(|counts| counts.iter().sum::<u32>() == 30));
    let miss = 29.0_f64 / 30.0;
    for sample in 0..30 {
        for (count, chance) in [(0, miss.powi(30)), (1, miss.powi(29))] {
            let share =
                bags.iter().filter(|counts| counts[sample] == count).count() as f64 / 4000.0;
            assert!((share - chance).abs() < 0.03, "sample {sample}: {share}");
        }
    }
}

#[test]
fn two_positives_among_forty_are_in_every_bag_and_not_favoured() {
    let labels = first_positive(2, 40);
    let drawn: Vec<u32> =
        draw(4000, false, &labels).iter().map(|c| class_totals(c, &labels)[1]).collect();
    assert!(drawn.iter().all(|&count| (1..40).contains(&count)));
    let expected_if_any = 2.0 / (1.0 - 0.95_f64.powi(40));
    assert!((f64::from(drawn.iter().sum::<u32>()) / 4000.0 - expected_if_any).abs() < 0.07);
}

#[test]
fn balanced_bags_hold_as_much_of_each_class() {
    let labels = first_positive(2, 40);
    assert!(draw(50, true, &labels).iter().all(|counts| class_totals(counts, &labels) == [20, 20]));
}

#[test]
fn many_tiny_classes_are_all_drawn() {
    let labels = Labels::new((0..70).map(|sample| sample % 60).collect(), 60).unwrap();
    for counts in draw(20, false, &labels).iter() {
        assert!(!class_totals(counts, &labels).contains(&0));
        assert_eq!(counts.iter().sum::<u32>(), 70);
    }
}

#[test]
fn bags_keep_groups_whole_and_ignore_class_numbers_and_other_bags() {
    for case in 0..200 {
        let mut draws = Seed::new(case).draws();
        let class_count = 2 + draws.below(12);
        let classes: Vec<usize> =
            (0..class_count + draws.below(20)).map(|s| s % class_count).collect();
        let groups: Vec<usize> = classes.iter().map(|_| draws.below(15)).collect();
        let label =
            |classes| Labels::new(classes, class_count).unwrap().with_groups(&groups).unwrap();
        let renumbered = label(classes.iter().map(|class| class_count - 1 - class).collect());
        let (labels, balanced) = (label(classes), case % 2 == 0);

        let bags = draw(6, balanced, &labels);
        assert_eq!(bags, draw(6, balanced, &renumbered));
        assert!(draw(3, balanced, &labels).iter().eq(bags.iter().take(3)));
        for counts in bags.iter() {
            assert!(!class_totals(counts, &labels).contains(&0));
            for members in labels.group_members() {
                assert!(members.iter().all(|&sample| counts[sample] == counts[members[0]]));
            }
        }
    }
}

#[test]
fn impossible_bags_are_errors() {
    let error = |bags, labels| Bootstrap::new(bags).draw(&labels, Seed::new(1)).unwrap_err();
    assert_eq!(error(1, first_positive(0, 5)), Error::ClassAbsent { class: 1 });
    assert_eq!(error(1, first_positive(0, 0)), Error::NoSamples);
    assert!(matches!(error(usize::MAX, first_positive(2, 5)), Error::TooManyBags { .. }));
}

#[test]
fn an_ensemble_has_a_member_for_each_bag() {
    let labels = first_positive(3, 8);
    let bags = draw(5, false, &labels);
    let copy = |counts: &[u32]| Ok::<_, ()>(counts.to_vec());
    let ensemble = bags.fit(copy).unwrap();
    assert!(ensemble.members().iter().eq(bags.iter()));
    let decision = ensemble.decide(|counts| counts.iter().sum::<u32>().into()).unwrap();
    assert_eq!(decision.score(Rule::Avg), Some(8.0));
    assert_eq!(bags.fit(|_| Err::<(), _>("failed")), Err("failed"));

    let none = draw(0, false, &labels);
    assert!(none.is_empty() && none.fit(copy).unwrap().decide(|_| 1.0).is_none());
}

//! Bags and votes that come a batch at a time, against the same all at once.

use genebag_bagging::{Bootstrap, Decision, Votes};
use genebag_core::{Labels, Seed};

#[test]
fn batches_hold_the_same_bags_in_the_same_order() {
    let labels = Labels::from_positive(&[true, false, false, true, false, false, false]);
    for (bags, size) in [(0, 4), (3, 4), (8, 4), (9, 4), (5, 0)] {
        let bootstrap = Bootstrap::new(bags).balanced(bags == 9);
        let whole = bootstrap.draw(&labels, Seed::new(3)).unwrap();
        let batches: Vec<_> =
            bootstrap.batches(size).map(|it| it.draw(&labels, Seed::new(3)).unwrap()).collect();
        assert!(!batches.is_empty() && batches.iter().all(|batch| batch.len() <= size.max(1)));
        assert!(batches.iter().flat_map(|batch| batch.iter()).eq(whole.iter()));
    }
}

#[test]
fn votes_in_batches_of_eights_keep_every_bit() {
    let mut draws = Seed::new(1).draws();
    let scores: Vec<f64> = (0..1003).map(|_| draws.normal()).collect();
    let mut votes = Votes::default();
    assert_eq!(votes.decision(), None);
    scores.chunks(256).for_each(|batch| votes.add(batch));
    assert_eq!(votes.decision(), Decision::from_scores(&scores));
}

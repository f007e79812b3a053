//! What a test batch with no training sample may and may not change.

use super::{ADJUSTED, in_sites, is_tested, predictions, shifted, site_of};
use crate::cohort::Cohort;

const OPTIONS: &str = "--prep gene-z --cv column:split --genes 4,16,tuned --bags 3";

/// So many of the 18 test samples are from the site `new`.
fn with_new_site(size: usize) -> Cohort {
    let is_new = move |sample: usize| sample.is_multiple_of(4) && sample / 4 * 5 % 18 < size;
    shifted(in_sites(&[36, 36], |at| if is_new(at) { "new" } else { ["A", "B"][at / 4 % 2] }))
}

/// The test samples whose results change with the values of one sample of `new`.
fn reached_from_a_new_sample(size: usize) -> Vec<String> {
    let mut cohort = with_new_site(size);
    let before = predictions(&cohort, &format!("{ADJUSTED} {OPTIONS}"));
    assert_eq!(site_of(&cohort.samples[0]), "new");
    cohort.samples[0].values.iter_mut().for_each(|value| *value += 4.0);
    let after = predictions(&cohort, &format!("{ADJUSTED} {OPTIONS}"));

    let tested = cohort.samples.iter().filter(|sample| is_tested(sample));
    let changed = tested.filter(|sample| {
        let own = format!("sample={}", sample.id);
        before.only(&own) != after.only(&own)
    });
    changed.map(|sample| site_of(sample).into()).collect()
}

#[test]
fn its_values_reach_only_its_own_samples_and_below_ten_no_other_sample() {
    assert_eq!(reached_from_a_new_sample(10), ["new"; 10]);
    assert_eq!(reached_from_a_new_sample(9), ["new"]);
}

#[test]
fn its_labels_change_no_call() {
    let mut cohort = with_new_site(12);
    let before = predictions(&cohort, &format!("{ADJUSTED} {OPTIONS}"));
    for sample in cohort.samples.iter_mut().filter(|sample| site_of(sample) == "new") {
        sample.label = "a".into();
    }
    let after = predictions(&cohort, &format!("{ADJUSTED} {OPTIONS}"));
    assert_ne!(before, after);
    for column in ["call", "score", "probability"] {
        assert_eq!(before.texts(column), after.texts(column));
    }
}

#[test]
fn its_threshold_follows_its_share_of_positives() {
    let is_new = |sample: usize| !(40..115).contains(&sample);
    let cohort = Cohort::noise(&[80, 40], 40, 2)
        .with_signal(1.5)
        .with_column("site", |sample| if is_new(sample) { "new" } else { "old" }.into())
        .with_column("split", |sample| if is_new(sample) { "test" } else { "train" }.into());
    let options = format!("{ADJUSTED} --prep gene-z --cv column:split --genes 10 --bags 300");
    let calls = predictions(&shifted(cohort), &options);
    for rule in ["single", "avg", "vote"] {
        let own = calls.only(&format!("rule={rule}"));
        let positive: Vec<bool> = own.texts("call").iter().map(|&call| call == "b").collect();
        assert_eq!(positive[40..], [true; 5], "{rule}");
        let false_positives = positive[..40].iter().filter(|&&is| is).count();
        let scores = calls.only("rule=avg").numbers("score");
        let middle = scores.iter().sum::<f64>() / 45.0;
        let above_middle = scores[..40].iter().filter(|&&score| score > middle).count();
        assert!(false_positives < above_middle, "{rule}: {false_positives}, {above_middle}");
    }
}

//! Does it work for everyone?

use super::PLAIN;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::assert_close;

/// At the fifth of five sites, the samples of class `a` look like `b`.
fn with_a_failing_site() -> Cohort {
    let mut cohort = Cohort::noise(&[50, 50], 30, 2).with_signal(2.0);
    for sample in cohort.samples[..50].iter_mut().skip(4).step_by(5) {
        sample.values[..10].rotate_left(5);
    }
    cohort.with_column("site", |sample| format!("s{}", sample % 5 + 1))
}

#[test]
fn a_failing_site_is_named_and_its_rates_are_those_of_its_calls() {
    let sandbox = with_a_failing_site().save();
    let outcome =
        sandbox.run(&format!("evaluate {DATA} --by site --cv kfold:5x2 --method dlda {PLAIN}"));
    outcome.assert_says("warning:", &["fails where site = s5 (specificity 0%, n = 10),"]);
    assert!(outcome.stdout.contains("It fails where site = s5 (specificity 0%, n = 10)."));

    let (table, calls) = (sandbox.table("out/subgroups.tsv"), sandbox.table("out/predictions.tsv"));
    assert_eq!(
        table.header,
        ["profile", "column", "value", "metric", "mean", "low", "high", "n", "note"]
    );
    for site in 0..5 {
        let mut right = 0.0;
        for sample in (site..100).step_by(5) {
            let own = calls.only(&format!("sample=s{sample:03}"));
            right += own.texts("call").iter().filter(|&&call| call == own.texts("truth")[0]).count()
                as f64;
        }
        let found = table.mean(&format!("value=s{} metric=success", site + 1));
        assert_close(&[found], &[right / 40.0], 1e-12);
    }
    assert!(sandbox.read("out/subgroups.svg").contains("site = s5 (fails)"));
}

#[test]
fn predict_gives_subgroups_too() {
    let sandbox = Cohort::noise(&[20, 20], 30, 7).with_signal(2.0).save();
    sandbox.run(&format!("fit {DATA} --genes 10 --bags 0 --out m.ron"));
    with_a_failing_site().save_in(&sandbox);
    let outcome = sandbox.run(&format!("predict m.ron {DATA} --by site --out out"));
    outcome.assert_says("warning:", &["fails where site = s5"]);
    assert_eq!(sandbox.table("out/subgroups.tsv").mean("value=s5 metric=specificity"), 0.0);
}

#[test]
fn a_subgroup_of_one_class_has_what_it_can_have() {
    let cohort = Cohort::easy().with_column("ward", |sample| match sample {
        ..6 => "only-a".into(),
        6..10 => String::new(),
        _ => "mixed".into(),
    });
    let sandbox = cohort.save();
    sandbox.run(&format!("evaluate {DATA} --by ward {PLAIN}")).assert_no_warning();
    let table = sandbox.table("out/subgroups.tsv");
    assert_eq!(
        table.mean("value=only-a metric=specificity"),
        table.mean("value=only-a metric=success")
    );
    for metric in ["sensitivity", "balanced_accuracy", "auc"] {
        let row = table.only(&format!("value=only-a metric={metric}"));
        assert!(row.texts("mean") == ["NA"] && row.texts("note") != [""]);
    }
    assert_eq!(table.number("value=NA metric=success", "n"), 4.0);
}

#[test]
fn a_column_that_makes_no_subgroups_is_refused() {
    let sandbox = Cohort::easy().with_column("age", |sample| (30 + sample).to_string()).save();
    sandbox.refuse(&format!("evaluate {DATA} --by age {PLAIN}"), &["`age`", "40 values"]);
    sandbox.refuse(&format!("evaluate {DATA} --by sex {PLAIN}"), &["`sex`"]);
}

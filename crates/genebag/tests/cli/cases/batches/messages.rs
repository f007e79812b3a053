//! Refusals, notes and the report.

use super::{ADJUSTED, in_sites, in_three_sites, site};
use crate::cohort::{Cohort, DATA};

const COMMANDS: [&str; 2] = [
    "evaluate --cv kfold:3x1 --genes 8 --bags 0 --out out",
    "fit --genes 8 --bags 0 --out model.ron",
];

#[test]
fn every_sample_needs_a_batch_and_some_must_share_one() {
    let complete = in_three_sites().with_column("tube", |sample| format!("t{sample}")).save();
    let with_gap = in_sites(&[36, 36], |sample| if sample == 7 { "" } else { site(sample) }).save();
    for command in COMMANDS {
        complete.refuse(&format!("{command} {DATA} --adjust-batch"), &["with --batch"]);
        complete.refuse(&format!("{command} {DATA} --adjust-batch --batch tube"), &["of its own"]);
        with_gap.refuse(&format!("{command} {ADJUSTED}"), &["`site` is empty", "s007"]);
    }
}

#[test]
fn pairs_have_no_use_for_it() {
    let sandbox = in_sites(&[36, 36], |sample| ["A", "B"][usize::from(sample > 30)]).save();
    for command in COMMANDS {
        let outcome = sandbox.run(&format!("{command} {ADJUSTED} --method tsp"));
        outcome.assert_says("note:", &["tsp has no use for --adjust-batch"]);
        assert!(!outcome.stderr.contains("removes real signal"));
    }
    sandbox.run("predict model.ron matrix.tsv");
}

#[test]
fn batches_that_follow_the_class_get_a_warning_with_the_loss() {
    // 90% of one site and 10% of the other are positive, so 0.8² of the variance is between them.
    let is_second = |sample: usize| (sample >= 40) != sample.is_multiple_of(10);
    let following = in_sites(&[40, 40], |sample| ["A", "B"][usize::from(is_second(sample))]).save();
    for command in COMMANDS {
        let outcome = following.run(&format!("{command} {ADJUSTED}"));
        outcome.assert_says("warning:", &["removes real signal", "64%"]);
        let unadjusted = following.run(&format!("{command} {DATA} --batch site"));
        assert!(!unadjusted.stderr.contains("removes real signal"));
        in_three_sites().save().run(&format!("{command} {ADJUSTED}")).assert_no_warning();
    }
}

#[test]
fn it_is_never_offered_for_batches_that_are_the_classes() {
    let sandbox = in_sites(&[36, 36], |sample| ["A", "B"][sample / 36]).save();
    let outcome = sandbox.run(&format!("{} {DATA} --batch site", COMMANDS[0]));
    outcome.assert_says("warning:", &["coincide"]);
    assert!(!outcome.stderr.contains("--adjust-batch"));
}

#[test]
fn the_notes_and_the_methods_paragraph_say_what_was_done() {
    let options = "--genes 8 --bags 0 --out out";
    let sandbox = in_three_sites().save();
    let outcome = sandbox.run(&format!("evaluate {ADJUSTED} --cv by:site {options}"));
    outcome.assert_says("note:", &["without its labels", "`Bonn`, `Lund`, `Oslo`", "both classes"]);
    let page = sandbox.read("out/report.html");
    for words in ["standardised within each batch", "except the adaptation", "site (3 values)"] {
        assert!(page.contains(words), "{words}");
    }

    let sandbox = in_sites(&[36, 36], site).save();
    let outcome = sandbox.run(&format!("evaluate {ADJUSTED} --cv column:split {options}"));
    outcome.assert_says("note:", &["keeps its shift: `new`"]);
    assert!(!sandbox.read("out/report.html").contains("except the adaptation"));
}

#[test]
fn a_level_that_goes_with_the_batch_is_no_finding_once_it_is_adjusted_for() {
    // 30% of the first site and 70% of the second are positive.
    let is_second = |sample: usize| (sample >= 60) != (sample % 10 < 3);
    let cohort = Cohort::noise(&[60, 60], 100, 4)
        .with_column("site", |sample| ["A", "B"][usize::from(is_second(sample))].into());
    let raised = |is_raised: &dyn Fn(usize) -> bool| {
        let mut cohort = cohort.clone();
        for (_, sample) in cohort.samples.iter_mut().enumerate().filter(|it| is_raised(it.0)) {
            sample.values.iter_mut().for_each(|value| *value += 3.0);
        }
        cohort.save()
    };
    let (by_site, by_class) = (raised(&is_second), raised(&|sample| sample >= 60));
    for command in COMMANDS {
        by_site.run(&format!("{command} {DATA} --batch site")).assert_says("warning:", &["level"]);
        assert!(!by_site.run(&format!("{command} {ADJUSTED}")).stderr.contains("level"));
        by_class.run(&format!("{command} {ADJUSTED}")).assert_says("warning:", &["level"]);
    }
}

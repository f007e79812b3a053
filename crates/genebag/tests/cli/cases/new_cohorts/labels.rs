//! The labels of new samples.

use super::{FIT_CASE, fitted, new_samples, predict};
use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

fn relabelled(mut cohort: Cohort, names: &[&str]) -> Cohort {
    for sample in &mut cohort.samples {
        sample.label = names[usize::from(sample.label.as_bytes()[0] - b'a')].into();
    }
    cohort
}

#[test]
fn decimal_labels_are_scored() {
    let sandbox = Sandbox::with_case("labels-as-decimals");
    sandbox.run(FIT_CASE);
    let outcome = sandbox.run("predict model.ron m.tsv --samples decimal.tsv --out decimal");
    outcome.assert_says("note:", &["on the 30 labelled samples"]);
    sandbox.run("predict model.ron m.tsv --samples s.tsv --out whole");
    assert_eq!(sandbox.read("decimal/summary.tsv"), sandbox.read("whole/summary.tsv"));
}

#[test]
fn whole_numbers_match_in_any_notation_and_other_numbers_do_not() {
    let sandbox = fitted(&relabelled(Cohort::easy(), &["-1.0", "1.0"]), "--genes 8");
    let scored = |names: [&str; 2]| {
        predict(
            &sandbox,
            &relabelled(new_samples(), &names),
            "--samples new-sheet.tsv --positive 1",
        )
    };
    for names in [["-1", "1"], ["-1.00", "+1"]] {
        scored(names).assert_says("note:", &["on the 12 labelled", "success 100.0%"]);
    }
    scored(["-1", "1.5"]).assert_says("warning:", &["labelled 1.5 are called but left out"]);
}

#[test]
fn a_sheet_without_labels_says_that_nothing_was_scored() {
    let sandbox = fitted(&Cohort::easy(), "--genes 8");
    assert!(!predict(&sandbox, &new_samples(), "").stderr.contains("scored"));
    let line = "predict model.ron new.tsv --samples other.tsv";

    sandbox.write("other.tsv", new_samples().sheet().replacen("label", "tissue", 1));
    sandbox.run(line).assert_says("note:", &["nothing was scored", "in `tissue`", "--label"]);
    let advised = sandbox.run(&format!("{line} --label tissue"));
    advised.assert_says("note:", &["on the 12 labelled"]);
    assert!(!advised.stderr.contains("nothing was scored"));

    let sites = relabelled(new_samples(), &["Oslo", "Rome"]).sheet();
    sandbox.write("other.tsv", sites.replacen("label", "site", 1));
    sandbox.run(line).assert_says("note:", &["nothing was scored", "--label", "`site`"]);

    sandbox.write("other.tsv", relabelled(new_samples(), &["NA", "NA"]).sheet());
    sandbox.run(line).assert_says("note:", &["`label` is empty", "nothing was scored"]);
}

#[test]
fn the_summary_keeps_a_class_that_is_named_like_a_metric() {
    let names = ["core", "tumour margin", "median_margin"];
    let cohort = |seed| relabelled(Cohort::noise(&[8, 8, 8], 60, seed).with_signal(3.0), &names);
    let outcome = predict(&fitted(&cohort(1), "--genes 16"), &cohort(2), "--samples new-sheet.tsv");
    outcome
        .assert_says("note:", &["labelled samples", ":core", ":tumour margin", ":median_margin"]);
}

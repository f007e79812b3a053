//! What kind of values a matrix holds.

use super::advice::{WITH_SHEET, assert_cured, evaluate, finding, follow, inspected, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn logged_and_raw_samples_are_named() {
    let sandbox = Sandbox::with_case("mixed-scales");
    assert_eq!(
        finding(&sandbox, WITH_SHEET, "mixed-scales")["samples"].as_array().unwrap().len(),
        15
    );
    assert_cured(&sandbox, WITH_SHEET, "mixed-scales");
}

#[test]
fn so_are_samples_logged_to_another_base() {
    let mut cohort = Cohort::noise(&[30, 30], 100, 1);
    for sample in &mut cohort.samples[30..] {
        sample.values.iter_mut().for_each(|value| *value *= 2_f64.log10());
    }
    assert_cured(&cohort.save(), DATA, "mixed-scales");
}

#[test]
fn low_fpkm_are_no_logarithms() {
    let found = inspected(&Sandbox::with_case("low-fpkm"), WITH_SHEET);
    assert_eq!([&found["scale"], &found["prep"]], ["rescaled counts", "log-cpm,gene-z"]);
}

#[test]
fn whole_percentages_are_no_counts() {
    let sandbox = Sandbox::with_case("whole-percentages");
    let (outcome, accuracy) = evaluate(&sandbox, "m.csv");
    outcome.assert_says("note:", &["look like percentages"]);
    outcome.assert_no_warning();
    assert_eq!(accuracy, evaluate(&sandbox, "m.csv --prep gene-z").1);
}

#[test]
fn zeros_for_missing_become_missing() {
    let sandbox = Sandbox::with_case("zeros-for-missing");
    assert_eq!(inspected(&sandbox, WITH_SHEET)["scale"], "intensities");
    assert_eq!(finding(&sandbox, WITH_SHEET, "zeros-for-missing")["option"], "--zeros-missing");
    let (outcome, accuracy) = evaluate(&sandbox, &format!("{WITH_SHEET} --zeros-missing"));
    assert!(!outcome.stderr.contains("may be missing"), "{}", outcome.stderr);

    let cell = |cell| if cell == "0" { "NA" } else { cell };
    let matrix = sandbox.read("m.tsv");
    let lines =
        matrix.lines().map(|line| line.split('\t').map(cell).collect::<Vec<_>>().join("\t"));
    sandbox.write("na.tsv", lines.collect::<Vec<_>>().join("\n"));
    assert_eq!(accuracy, evaluate(&sandbox, "na.tsv --samples s.tsv").1);
}

#[test]
fn zeros_among_logarithms_hide_a_signal_until_they_are_missing() {
    let mut cohort = Cohort::easy().map_values(|value| value + 50.0 / 3.0);
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.values.iter_mut().skip(index % 7).step_by(7).for_each(|value| *value = 0.0);
    }
    let (before, after) = follow(&cohort.save(), DATA, "zeros-for-missing");
    assert!(before < 0.75 && after > 0.85, "{before} before and {after} after");
}

#[test]
fn a_sample_of_zeros_is_named() {
    let mut cohort = Cohort::easy();
    cohort.samples[3].values.fill(0.0);
    let sandbox = cohort.save();
    let found = finding(&sandbox, DATA, "empty-samples");
    assert_eq!([&found["samples"][0], &found["option"]], ["s003", "--zeros-missing"]);
    let (outcome, accuracy) = evaluate(&sandbox, &format!("{DATA} --zeros-missing"));
    assert!(accuracy > 0.85 && !outcome.stderr.contains("every value is 0"));
}

#[test]
fn negated_cycles_rank_as_abundance() {
    let sandbox = Sandbox::with_case("ct-direction");
    let data = "m.csv --positive amplified";
    let option = finding(&sandbox, data, "cycles")["option"].clone();
    let before = sandbox.run(&format!("rank {data}"));
    before.assert_says("note:", &["qPCR cycles", "negate"]);
    before.assert_no_warning();
    let after = sandbox.run(&format!("rank {data} {}", option.as_str().unwrap()));
    assert!(!after.stderr.contains("cycles"));
    let score =
        |outcome: crate::sandbox::Outcome| outcome.table().number("gene=Ct_target1", "score");
    assert!(score(before) < -1.0 && score(after) > 1.0);
}

#[test]
fn the_zeros_of_a_small_panel_per_million_are_true_ones() {
    let mut cohort =
        Cohort::noise(&[20, 20], 12, 1).map_values(|z| (2.0 * (z - 7.0)).exp().floor());
    for sample in &mut cohort.samples {
        let total: f64 = sample.values.iter().sum();
        sample.values.iter_mut().for_each(|count| *count *= 1e6 / total);
    }
    assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
    assert_eq!(kinds(&cohort.map_values(|value| (value + 1.0).log2()).save(), DATA), [""; 0]);
}

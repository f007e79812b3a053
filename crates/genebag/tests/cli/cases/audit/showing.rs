//! Where findings appear, and what else a result says of itself.

use super::advice::{QUICKLY, WITH_SHEET, evaluate, finding, inspected, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn every_command_that_learns_gives_the_same_finding() {
    let sandbox = Sandbox::with_case("mixed-scales");
    let found = finding(&sandbox, WITH_SHEET, "mixed-scales");
    let text = found["text"].as_str().unwrap();
    let notes = inspected(&sandbox, WITH_SHEET)["notes"].clone();
    assert!(notes.as_array().unwrap().contains(&format!("warning: {text}").into()));
    for line in [
        format!("inspect {WITH_SHEET}"),
        format!("rank {WITH_SHEET}"),
        format!("fit {WITH_SHEET} --out model.ron"),
        format!("evaluate {WITH_SHEET} {QUICKLY} --out out"),
        "run out/study.ron --shard 1/1 --out shard".into(),
        "merge shard --out merged".into(),
    ] {
        assert_eq!(sandbox.run(&line).stderr.matches(text).count(), 1, "{line}");
    }
    assert!(sandbox.read("merged/report.html").contains("may be too good"));
}

#[test]
fn a_finding_that_can_inflate_the_result_qualifies_the_verdict() {
    let sandbox = Sandbox::with_case("mixed-scales");
    let (outcome, _) = evaluate(&sandbox, WITH_SHEET);
    assert!(outcome.stdout.contains("may be too good (mixed-scales)"));
    let page = sandbox.read("out/report.html");
    assert!(!page.contains("beats this baseline"));
    let places =
        ["may be too good", "on another scale", "<dl>"].map(|text| page.find(text).unwrap());
    assert!(places.is_sorted(), "{places:?}");
}

#[test]
fn the_bundled_profiles_get_only_what_is_true() {
    for (name, expected) in [
        ("colon", &[][..]),
        ("prostate", &[]),
        ("lymphoma", &[]),
        ("breast", &[]),
        ("srbct", &["duplicate-samples"]),
        ("leukemia", &["control-probes"]),
        ("bcr-abl", &["control-is-positive"]),
    ] {
        let sandbox = Sandbox::with_profile(name);
        let data = "matrix.tsv.gz --samples sheet.tsv";
        assert_eq!(kinds(&sandbox, data), expected, "{name}");
        let outcome = sandbox.run(&format!("evaluate {data} --cv kfold:3x1 --bags 0 --out out"));
        assert_eq!(outcome.stderr.matches("warning:").count(), expected.len(), "{name}");
    }
}

#[test]
fn a_tiny_p_value_is_not_printed_as_zero() {
    let options = "--genes all --bags 0 --method dlda --cv kfold:3x1 --permutations 25000";
    let sandbox = Sandbox::with_case("p-printed-as-zero");
    let outcome = sandbox.run(&format!("evaluate {WITH_SHEET} {options} --out out"));
    assert!(outcome.stdout.contains("p < 0.0001") && !outcome.stdout.contains("0.0000"));
}

#[test]
fn the_genes_chosen_are_the_median() {
    let sandbox = Cohort::noise(&[20, 20], 500, 1).save();
    sandbox.run(&format!("evaluate {DATA} --genes tuned --bags 0 --cv kfold:5x3 --out out"));
    let page = sandbox.read("out/report.html");
    let after = |text: &str| -> String {
        let rest =
            page.split_once(text).unwrap().1.trim_start_matches(|c: char| !c.is_ascii_digit());
        rest.chars().take_while(char::is_ascii_digit).collect()
    };
    let mean = sandbox.table("out/summary.tsv").mean("metric=gene_count").round().to_string();
    assert_eq!(after("Genes chosen"), after("with a median of"));
    assert_eq!(after("the mean is"), mean);
    assert_ne!(after("Genes chosen"), mean);
}

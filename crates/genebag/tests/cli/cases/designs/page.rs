//! What the page says of the samples, and for a reviewer.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

const COLUMNS: &str = "--covariates 'age,<b>grade' --by ward";

/// Ages are 20 to 59, and the last sample has no label.
fn described(seed: u64) -> Cohort {
    let mut cohort = Cohort::noise(&[20, 20], 30, seed)
        .with_signal(1.5)
        .with_column("age", |sample| (20 + 7 * sample % 40).to_string())
        .with_column("<b>grade", |sample| ["1", "2", "3", ""][sample % 4].into())
        .with_column("ward", |sample| ["=1+1", "<i>x"][sample % 2].into());
    cohort.samples[39].label = String::new();
    cohort
}

/// The page's text, with a bar for each run of tags.
fn prose(sandbox: &Sandbox) -> String {
    let page = sandbox.read("out/report.html");
    assert!(!page.contains("<b>grade") && !page.contains("<i>x"));
    let texts = page.split('<').filter_map(|part| Some(part.split_once('>')?.1.trim()));
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("|").replace("&#62;", ">")
}

#[track_caller]
fn assert_has(page: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(page.contains(phrase), "no {phrase:?} in {page}"));
}

#[test]
fn a_study_counts_and_describes_its_samples() {
    let sandbox = described(1).save();
    sandbox
        .run(&format!("evaluate {DATA} {COLUMNS} --where 'age>=22' --genes 8 --bags 0 --out out"));
    let phrases = [
        "tells b from a. It has 37 samples (19 a and 18 b), chosen by age>=22. Of the 40 samples that were read, 3 were left out.",
        "|Read|40|Left out: not age>=22|2|Left out: no value for label, the class|1|Used|37|",
        // Class a has the ages 20 + 7i mod 40 for i from 1 to 19.
        "|age: median (quartiles)|38 (30 to 49)|",
        "grade: missing|5 (26%)|3 (17%)|",
        "|ward: =1+1|9 (47%)|10 (56%)|",
        "This page answers items 12a–b, 12e, 13, 21 and 23a",
        "|22|The model itself|",
    ];
    assert_has(&prose(&sandbox), &phrases);
    assert!(!sandbox.read("out/subgroups.tsv").contains("\t=1+1"));
}

#[test]
fn a_lower_brier_score_is_better() {
    let sandbox = described(1).save();
    sandbox.run(&format!("evaluate {DATA} --covariates age --genes 8 --bags 0 --out out"));
    let page = prose(&sandbox);
    let row = page.split("|svm+clinical|Brier score|").nth(1).unwrap();
    assert!(row.starts_with('−') && row.split('|').nth(4) == Some("better"), "{row}");
}

#[test]
fn an_external_validation_gets_the_same() {
    let sandbox = described(1).save();
    sandbox.run(&format!("fit {DATA} --covariates 'age,<b>grade' --genes 8 --bags 0 --out m.ron"));
    described(2).save_in(&sandbox);
    sandbox.run(&format!("predict m.ron {DATA} --by ward --where 'age>=22' --out out"));
    let phrases = [
        "trained on 39 samples tells b from a in new ones, of which there are 19 a and 18 b",
        "|Read|40|Left out: not age>=22|2|Called and not scored: no class that the model knows|1|Used|37|",
        "|age: median (quartiles)|38 (30 to 49)|",
        "We applied a saved model",
        "DeLong",
        "|12g|How the predictions were made|",
    ];
    assert_has(&prose(&sandbox), &phrases);
    assert!(!prose(&sandbox).contains("The model itself"));
}

#[test]
fn a_section_with_nothing_to_say_is_left_out() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("evaluate {DATA} --genes 8 --bags 0 --out out"));
    let page = sandbox.read("out/report.html");
    assert!(page.contains("No sample that was read was left out."));
    for heading in ["Who took part", "Subgroups", "Learning curve", "Which calls can be trusted"] {
        assert!(!page.contains(&format!("<h2>{heading}")), "{heading}");
    }
}

//! Users' text in file names and in markup.

use std::collections::HashSet;

use genebag_report::{prediction_files, study_file_names, study_files};

use crate::cohort::{Cohort, add_method};
use crate::reading::{assert_says, file, prose, texts};

#[test]
fn file_names_are_safe_and_distinct() {
    let long = "é".repeat(300) + &"x".repeat(300);
    let profiles = ["../a", "A", "a", "a b", "a/b", "腫瘍", "腫", "", "CON", "-1", &long];
    let names = study_file_names(&profiles);
    assert_eq!(names.iter().collect::<HashSet<_>>().len(), names.len());
    for name in &names {
        let (stem, _) = name.rsplit_once('.').unwrap();
        assert!(stem.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'-')), "{name}");
        assert!(name.len() < 70 && !name.starts_with('-'), "{name}");
    }
    assert!(names.contains(&"4-a-b-roc.svg".into()) && names.contains(&"6-roc.svg".into()));
}

#[test]
fn names_stay_text_in_every_file() {
    let cohort = Cohort::oddly_named();
    let results = cohort.study(|study| {
        add_method(study, "dlda");
        study.methods[1].name = Some("<s>".into());
    });
    let study = study_files(&results).unwrap();
    let model = cohort.model();
    let (predictions, notes) = cohort.predicted_by(&model);
    let truth = cohort.truth();
    let calls = prediction_files(&model, &cohort.ids, &predictions, Some(&truth), &notes).unwrap();
    for own in study.iter().chain(&calls) {
        for raw in ["<script", "<i>", "<u>", "<em>", "<s>", "]]>", "\u{1}", "\u{202e}", "\u{ffff}"]
        {
            assert!(!own.text.contains(raw), "{raw:?} in {}", own.name);
        }
    }
    assert_says(&prose(&study), &["</title><u>|", "|]]><em>|", "|<s>|"]);
    for files in [&study, &calls] {
        assert_says(&prose(files), &["|<script>|", "<i>a&b", "腫瘍'\u{fffd}x", &cohort.ids[1]]);
        let labels = texts(file(files, "scores.svg"));
        assert!(labels.iter().any(|it| it.starts_with("long") && it.contains('…')), "{labels:?}");
    }
}

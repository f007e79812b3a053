//! Operating points, predictive values and confident calls.

mod confident;
mod operating_point;
mod prevalence;

use crate::cohort::Cohort;
use crate::sandbox::Sandbox;

fn weak_signal() -> Cohort {
    Cohort::noise(&[48, 32], 60, 4).with_signal(0.6).with_split()
}

#[test]
fn shards_with_groups_merge_to_the_bytes_of_a_single_run() {
    let sandbox = weak_signal().with_column("patient", |sample| (sample / 2).to_string()).save();
    let study = r#"(
        profiles: [(matrix: "matrix.tsv", samples: "sheet.tsv", group: "patient")],
        methods: [(genes: "4,16,tuned", bags: 3, threshold: "sensitivity=0.8")],
        cv: "kfold:3x2", permutations: 2, prevalence: 0.1, min_probability: 0.8,
    )"#;
    sandbox.assert_shards_and_saved_study_agree(study);
    assert_has_sections(&sandbox, "merged");
}

#[track_caller]
fn assert_has_sections(sandbox: &Sandbox, dir: &str) {
    let page = sandbox.read(&format!("{dir}/report.html"));
    for words in ["What a call means", "Which calls can be trusted", "a sensitivity of 0.8"] {
        assert!(page.contains(words), "{words}");
    }
    let files = sandbox.files(dir);
    assert!(files.contains_key("decision-curve.svg") && files.contains_key("confidence.svg"));
}

#[test]
fn the_page_of_predict_has_the_same_sections_where_there_are_labels() {
    let sandbox = weak_signal().save();
    let data = crate::cohort::DATA;
    sandbox.run(&format!("fit {data} --where split=train --threshold sensitivity=0.8 --out m.ron"));
    sandbox
        .run(&format!("predict m.ron {data} --where split=test --min-probability 0.7 --out out"));
    assert_has_sections(&sandbox, "out");
    sandbox.run("predict m.ron matrix.tsv --min-probability 0.7 --out bare");
    let page = sandbox.read("bare/report.html");
    assert!(page.contains("Confident") && !page.contains("What a call means"));
}

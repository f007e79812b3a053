//! Which format a model is written in, and what is said of a file from a later release.

use std::fs;

use genebag_pipeline::Model;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close, checkout};

fn classes(count: usize) -> Sandbox {
    Cohort::noise(&vec![12; count], 40, 1).with_signal(2.0).with_split().save()
}

fn fit(sandbox: &Sandbox, options: &str) -> String {
    sandbox.run(&format!("fit {DATA} --genes all --bags 3 {options} --out model.ron"));
    sandbox.read("model.ron")
}

#[test]
fn format_2_is_written_only_where_it_is_needed() {
    for (count, options, version) in [
        (2, "--threshold tuned", 2),
        (2, "--kernel rbf", 1),
        (2, "--prep negate,gene-z", 2),
        (3, "--kernel poly", 2),
        (3, "--method pca-lda --class-weights", 1),
    ] {
        let sandbox = classes(count);
        let text = fit(&sandbox, options);
        assert!(text.contains(&format!("version: {version},")), "{options}");
        assert!(Model::from_ron(&text).unwrap().to_ron().unwrap() == text, "{options}");
        // `fit` replaces the file only if it knows it for a model.
        assert!(fit(&sandbox, options) == text);
    }
}

#[test]
fn a_kernel_model_of_two_classes_stays_in_format_1_though_samples_repeat() {
    let mut cohort = Cohort::easy();
    cohort.samples[39].values = cohort.samples[0].values.clone();
    assert!(fit(&cohort.save(), "--kernel rbf").contains("version: 1,"));
}

#[test]
fn a_released_model_is_written_again_byte_for_byte() {
    for name in ["linear", "gaussian", "nmf-polynomial", "mica-three-classes"] {
        let path = checkout().join(format!("fixtures/stored/1/models/{name}.ron"));
        let text = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(Model::from_ron(&text).unwrap().to_ron().unwrap() == text, "{name}");
    }
}

#[test]
fn negate_is_saved_and_applied() {
    let sandbox = classes(2);
    let scores = |prep: &str, cohort: Cohort| {
        cohort.save_in(&sandbox);
        fit(&sandbox, &format!("--prep {prep}"));
        sandbox.run(&format!("predict model.ron {DATA}")).table().numbers("score")
    };
    let cycles = Cohort::easy().map_values(|value| -value);
    assert_close(
        &scores("negate,log2,gene-z", cycles),
        &scores("log2,gene-z", Cohort::easy()),
        1e-9,
    );
}

#[test]
fn each_support_vector_is_saved_once_and_gives_the_scores_of_its_split() {
    let cohort = Cohort::noise(&[8; 6], 40, 1).with_signal(2.0).with_split();
    let sandbox = cohort.save();
    for kernel in ["--kernel rbf", "--kernel poly --degree 2"] {
        let options = format!("--prep none {kernel}");
        let text = fit(&sandbox, &format!("{options} --where split=train"));
        let copies =
            cohort.samples.iter().map(|it| text.matches(&it.values[0].to_string()).count());
        assert_eq!(copies.max(), Some(1));

        let found = sandbox.run(&format!("predict model.ron {DATA} --where split=test")).table();
        sandbox.run(&format!(
            "evaluate {DATA} --genes all --bags 3 {options} --cv column:split --out out"
        ));
        let expected = sandbox.table("out/predictions.tsv").only("rule=avg");
        for column in ["score:a", "score:c", "score:f"] {
            assert_close(&found.numbers(column), &expected.numbers(column), 1e-6);
        }
    }
}

#[test]
fn an_unknown_part_at_any_depth_is_from_a_newer_genebag() {
    let sandbox = classes(3);
    let refuse = |text: String, part: &str| {
        sandbox.write("other.ron", text);
        sandbox.refuse(&format!("predict other.ron {DATA}"), &["other.ron", "newer genebag", part]);
    };
    for options in ["--kernel rbf --threshold tuned", "--threshold tuned", ""] {
        let text = fit(&sandbox, &format!("--method pca-svm {options}"));
        let openings: Vec<usize> = text.match_indices("(\n").map(|(at, _)| at + 1).collect();
        assert!(openings.len() >= 10);
        for at in openings {
            refuse(format!("{}novelty: [1.0],{}", &text[..at], &text[at..]), "`novelty`");
        }
        refuse(text.replacen("GeneZ(", "Novelty(", 1), "`Novelty`");
        refuse(text.replacen("version: ", "version: 3", 1), "version 3");
    }
}

#[test]
fn a_file_in_format_2_is_damaged_by_a_lost_field_or_a_cut() {
    let sandbox = classes(2);
    let text = fit(&sandbox, "--threshold tuned");
    let (start, end) = (text.find("thresholds:").unwrap(), text.find("sigmoid:").unwrap());
    for (changed, word) in [
        (format!("{}{}", &text[..start], &text[end..]), "checksum"),
        (text.replacen("version: 2,", "version: 0,", 1), "version 0"),
        (text[..end].into(), "damaged"),
    ] {
        sandbox.write("other.ron", changed);
        sandbox.refuse(&format!("predict other.ron {DATA}"), &["damaged", word]);
    }
}

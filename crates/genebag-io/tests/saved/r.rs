use genebag_io::{Format, Source};

use crate::same::*;

#[test]
fn matrices_and_data_frames_hold_what_the_text_does() {
    let counts = ["integers.rds", "by-column.rds", "by-row.rds", "by-entry.rds", "tibble.rds"];
    assert_all_hold("counts.tsv", &counts);
    let logged = ["doubles.rds", "version-2.rds", "native.rds", "dense-matrix.rds", "frame.rds"];
    assert_all_hold("logged.tsv", &logged);
    assert_all_hold("logged.tsv", &["samples-in-rows.rds"]);
    assert_same_values(&with_sheet("turned.rds", "samples.tsv"), &source("logged.tsv"));
}

#[test]
fn text_in_an_ascii_file_is_unescaped() {
    let contents = read(&source("samples-in-rows.rds"));
    let sites = contents.annotations().column("site").unwrap().levels();
    assert_eq!(sites, [("Köln", 6), ("Tromsø", 6)]);
}

#[test]
fn an_experiment_gives_its_counts_its_sheet_and_its_map() {
    let objects = [
        ("experiment.rds", "counts.tsv"),
        ("deseq.rds", "counts.tsv"),
        ("single-cell.rds", "counts.tsv"),
        ("dge-list.rds", "counts.tsv"),
        ("expression-set.rds", "logged.tsv"),
    ];
    for (name, text) in objects {
        assert_all_hold(text, &[name]);
        assert_has_the_sheet(&source(name));
        assert_has_the_sheet(&with_sheet("logged.tsv", name));
        assert_has_the_map(name, text);
    }
}

#[test]
fn an_assay_is_chosen_by_its_name() {
    assert_all_hold("logged.tsv", &["experiment.rds:Logged"]);
    assert_all_hold("counts.tsv", &["experiment.rds:sparse"]);
    assert_refused(&source("experiment.rds:tpm"), &["no assay `tpm`", "`logged`, `counts`"]);
    assert_refused(&source("doubles.rds:tpm"), &["only one matrix"]);
    assert_refused(&source("logged.tsv:tpm"), &["only one matrix"]);
    let contents = read(&source("experiment.rds"));
    assert!(contents.notes()[0].text().starts_with("took the assay `counts` out of"));
}

#[test]
fn a_workspace_gives_its_one_matrix_and_its_sheet() {
    let both = with_sheet("workspace.RData", "workspace.RData");
    assert_eq!(read(&both).format(), Format::RData);
    assert_same_values(&both, &source("counts.tsv"));
    assert_has_the_sheet(&both);
    assert_refused(&source("workspace.RData:halve"), &["class `function`"]);
    assert_refused(&source("workspace.RData:tpm"), &["no object or assay `tpm`", "`counts`"]);
}

#[test]
fn among_several_objects_one_has_to_be_named() {
    assert_refused(&source("several.RData"), &["`logged`, `experiment`", "--assay"]);
    assert_all_hold("logged.tsv", &["several.RData:logged", "several.RData:experiment/logged"]);
    assert_all_hold("counts.tsv", &["several.RData:experiment"]);
}

#[test]
fn a_data_frame_or_a_named_vector_is_a_sheet() {
    assert_has_the_sheet(&with_sheet("logged.tsv", "sheet.rds"));
    let cohort = read(&with_sheet("logged.tsv", "labels.rds")).into_cohort().unwrap();
    assert_eq!(cohort.labels.classes(), [0, 1].repeat(6));
}

#[test]
fn vectors_that_r_stores_by_a_rule_are_written_out() {
    let data = read(&source("by-rule.rds")).dataset().clone();
    assert_eq!(data.sample_ids(), ["101", "102", "103", "104"]);
    assert_eq!(data.values().row(2), [3.0, 7.0, 2_f64.powi(40)]);
    assert_eq!(data.values().row(3), [4.0, 9.0, -3.0]);
    assert!(data.values().row(1)[2].is_nan());
}

#[test]
fn another_object_limits_the_genes() {
    let mut limited = source("layers.h5ad.gz:raw");
    limited.only_genes = ["experiment.rds", "pandas.parquet", "frame.rds"].map(fixture).into();
    assert_same_values(&limited, &source("layers.h5ad.gz:raw"));
}

#[test]
fn other_classes_and_objects_past_the_limits_are_refused() {
    assert_refused(&source("model.rds"), &["class `lm`", "SummarizedExperiment"]);
    assert_refused(&source("labels.rds"), &["class `factor`"]);
    assert_refused(&source("deep.rds"), &["more than 300 deep"]);
    assert_refused(&with_sheet("logged.tsv", "doubles.rds"), &["class `array`", "data frame"]);
}

#[test]
fn a_length_that_a_file_only_claims_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("claim.rds");
    for kind in [13, 14, 16, 19, 24] {
        for length in [&[i32::MAX][..], &[-1, 1 << 20, 0], &[-2]] {
            let words = [2, 0x40202, 0x20300, kind].into_iter().chain(length.iter().copied());
            let bytes = b"X\n".iter().copied().chain(words.flat_map(i32::to_be_bytes));
            std::fs::write(&path, Vec::from_iter(bytes)).unwrap();
            assert_refused(&Source::new(&path), &["claim.rds"]);
        }
    }
}

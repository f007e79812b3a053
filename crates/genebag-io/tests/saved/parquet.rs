use crate::same::*;

#[test]
fn each_writer_and_each_type_holds_what_the_text_does() {
    let logged = ["pandas.parquet", "polars.parquet", "samples-in-rows.parquet", "halves.parquet"];
    assert_all_hold("logged.tsv", &logged);
    assert_all_hold("counts.tsv", &["arrow.parquet"]);
}

#[test]
fn a_table_is_a_sheet_or_has_its_own_labels() {
    assert_has_the_sheet(&with_sheet("logged.tsv", "sheet.parquet"));
    let cohort = read(&source("samples-in-rows.parquet")).into_cohort().unwrap();
    assert_eq!(cohort.labels.classes(), [0, 1].repeat(6));
}

#[test]
fn an_index_that_is_only_described_gives_the_ids() {
    let contents = read(&source("range.parquet"));
    assert_eq!(contents.dataset().sample_ids()[..2], ["101", "102"]);
    assert_eq!(contents.dataset().gene_ids(), ["G01", "G02"]);
}

#[test]
fn lists_are_refused() {
    assert_refused(&source("lists.parquet"), &["column `values` holds lists"]);
}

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

#[test]
fn a_table_in_long_form_is_refused() {
    assert_refused(&source("long.parquet"), &["long form", "`gene` and `sample`"]);
}

#[test]
fn records_that_nest_too_deep_for_the_stack_are_refused() {
    let (record, leaf) = (b"\x35\x00\x18\x01a\x15\x02\x00", b"\x15\x0a\x25\x00\x18\x01x\x00");
    // Version 1, a schema of 2^17 elements, no rows, and no groups of rows.
    let (start, end) = (b"\x15\x02\x19\xfc\x80\x80\x08", b"\x16\x00\x19\x0c\x00");
    let footer = [&start[..], &record.repeat((1 << 17) - 1), leaf, end].concat();
    let length = (footer.len() as u32).to_le_bytes();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [b"PAR1", &footer[..], &length, b"PAR1"].concat()).unwrap();
    assert_refused(&genebag_io::Source::new(file.path()), &["more than 100 deep"]);
}

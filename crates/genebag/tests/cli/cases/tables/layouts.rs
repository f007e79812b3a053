use super::{inspect, sizes};
use crate::sandbox::Sandbox;

#[test]
fn row_numbers_with_gaps_do_not_classify_noise() {
    let sandbox = Sandbox::with_case("row-number-with-gaps");
    let outcome = sandbox.run("rank m.csv");
    outcome.assert_says("note:", &["row numbers", "`X`"]);
    assert!(!outcome.table().texts("gene").contains(&"X"));
}

#[test]
fn rows_that_lack_trailing_text_are_read() {
    let sandbox = Sandbox::with_case("short-trailing-text");
    assert_eq!(sizes(&sandbox, "m.tsv --samples s.tsv"), [12, 20]);
    assert_eq!(sizes(&sandbox, "m.tsv"), [12, 20]);
}

#[test]
fn names_show_the_orientation() {
    assert_eq!(sizes(&Sandbox::with_case("named-axes"), "m.csv"), [20, 40]);
}

#[test]
fn a_corner_that_says_sample_may_stand_above_genes() {
    let sandbox = Sandbox::with_case("xena-corner");
    assert_eq!(sizes(&sandbox, "m.tsv --samples c.cls"), [12, 20]);
    sandbox.write("plain.tsv", sandbox.read("m.tsv").replace("ENSG", "x"));
    assert_eq!(inspect(&sandbox, "plain.tsv --samples c.cls")["samples_in"], "columns");
}

#[test]
fn a_first_row_of_counts_is_a_gene() {
    let sandbox = Sandbox::with_case("counts-without-header");
    assert_eq!(sizes(&sandbox, "m.tsv --samples c.cls"), [12, 20]);
    sandbox.refuse("inspect m.tsv", &["line 1", "header"]);
}

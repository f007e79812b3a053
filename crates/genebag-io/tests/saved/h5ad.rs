use crate::same::*;

#[test]
fn every_layer_holds_what_the_text_does() {
    assert_all_hold("logged.tsv", &["layers.h5ad.gz:X", "gzip.h5ad", "lzf.h5ad"]);
    let counts = ["layers.h5ad.gz", "layers.h5ad.gz:by_gene", "layers.h5ad.gz:narrow"];
    assert_all_hold("counts.tsv", &counts);
}

#[test]
fn raw_has_genes_of_its_own() {
    let mut first_ten = source("logged.tsv");
    first_ten.exclude = (11..=20).map(|gene| format!("G{gene}")).collect();
    assert_same_values(&source("layers.h5ad.gz:raw"), &first_ten);
}

#[test]
fn obs_is_the_sheet_and_var_the_map() {
    assert_has_the_sheet(&source("layers.h5ad.gz"));
    assert_has_the_sheet(&with_sheet("logged.tsv", "layers.h5ad.gz"));
    assert_has_the_map("layers.h5ad.gz", "counts.tsv");
}

#[test]
fn texts_may_be_plain_or_nullable_and_a_name_may_hold_a_slash() {
    let contents = read(&source("gzip.h5ad"));
    let levels = |name| contents.annotations().column(name).unwrap().levels();
    assert_eq!(levels("site"), [("Köln", 6), ("Tromsø", 6)]);
    assert_eq!(levels("on/off"), [("False", 4), ("True", 4)]);
    assert_eq!(levels("day").len(), 12);
}

#[test]
fn other_hdf5_is_refused() {
    assert_refused(&source("other.h5"), &["HDF5 file but no AnnData"]);
}

//! The rows in which quantifiers count the reads that belong to no gene.

use crate::scratch::*;

fn with_row(id: &str) -> Files {
    Files::new(format!("{MATRIX}{id}\t900\t800\t700\t600\n"))
}

#[test]
fn counters_are_left_out_in_each_spelling() {
    for id in [
        "no_feature",
        "__too_low_aQual",
        "X__ambiguous",
        "N_noFeature",
        "Unassigned_NoFeatures",
        "*",
    ] {
        let contents = with_row(id).read();
        assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"], "{id}");
        noted(contents.notes(), &["reads without a gene", id]);
    }
    for id in ["Unassigned_12", "ambiguous1", "N_ras"] {
        assert_eq!(with_row(id).read().dataset().gene_ids().len(), 3, "{id}");
    }
}

#[test]
fn a_model_that_was_trained_on_a_counter_still_gets_it() {
    let genes = ["g1", "g2", "no_feature"];
    let files =
        with_row("no_feature").with(|source| source.known_genes = genes.map(String::from).into());
    assert_eq!(files.read().dataset().gene_ids(), genes);
}

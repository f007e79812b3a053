use genebag_io::Orientation::{self, SamplesInColumns, SamplesInRows};

use super::{cls, kinds, table, transposed};
use crate::scratch::*;

/// `#` in a name stands for its number.
fn matrix(corner: &str, (row, rows): (&str, usize), (column, columns): (&str, usize)) -> String {
    let name = |pattern: &str, index: usize| pattern.replace('#', &index.to_string());
    let header: String = (0..columns).map(|index| format!(",{}", name(column, index))).collect();
    table(&format!("{corner}{header}"), rows, |index| name(row, index) + &",1.5".repeat(columns))
}

#[track_caller]
fn is_settled(files: &Files, orientation: Orientation) {
    let contents = files.read();
    assert_eq!(contents.orientation(), orientation);
    assert!(!kinds(&contents).contains(&"guessed-orientation"));
}

#[test]
fn the_form_of_the_ids_on_either_side_shows_the_orientation() {
    for (samples, genes) in [
        ("sample#", "gene#"),
        ("Patient_#", "x#"),
        ("GSM10#", "x#"),
        ("TCGA-A1-000#", "x#"),
        ("x#", "ENSMUSG000#.4"),
        ("x#", "20#_s_at"),
        ("x#", "hsa-miR-#-5p"),
        ("x#", "miR-#"),
        ("x#", "cg0000002#"),
        ("x#", "NM_00054#"),
    ] {
        for corner in ["", "sample"] {
            let text = matrix(corner, (samples, 4), (genes, 6));
            is_settled(&Files::new(&text), SamplesInRows);
            is_settled(&Files::new(transposed(&text)), SamplesInColumns);
        }
    }
}

#[test]
fn a_heading_yields_only_to_the_ids_of_both_sides() {
    is_settled(&Files::new(matrix("gene", ("GSM#", 4), ("ENSG#", 6))), SamplesInRows);
    is_settled(&Files::new(matrix("gene", ("x#", 4), ("probe#", 6))), SamplesInColumns);
}

#[test]
fn the_number_of_labels_shows_the_orientation() {
    for (samples, genes) in [(4, 6), (6, 4), (30, 3000)] {
        for corner in ["", "sample"] {
            let text = matrix(corner, ("a#", samples), ("b#", genes));
            is_settled(&Files::new(&text).sheet(cls(samples)), SamplesInRows);
            is_settled(&Files::new(transposed(&text)).sheet(cls(samples)), SamplesInColumns);
        }
    }
}

#[test]
fn the_number_of_labels_leaves_a_square_matrix_a_guess() {
    for size in [4, 200] {
        let contents = Files::new(matrix("", ("a#", size), ("b#", size))).sheet(cls(size)).read();
        assert!(kinds(&contents).contains(&"guessed-orientation"));
    }
}

#[test]
fn a_label_too_few_does_not_turn_the_matrix() {
    let files = Files::new(matrix("", ("a#", 2000), ("b#", 40))).sheet(cls(39));
    files.fails(&["39 labels", "40 samples"]);
}

#[test]
fn samples_with_the_letters_of_an_accession_do_not_turn_the_matrix() {
    for samples in ["CG#", "NM_#", "miR21_#"] {
        let contents = Files::new(matrix("", ("x#", 6), (samples, 4))).read();
        assert_eq!(contents.orientation(), SamplesInColumns, "{samples}");
    }
}

#[test]
fn the_number_of_labels_outweighs_the_ids_of_one_side() {
    let files = Files::new(matrix("", ("x#", 6), ("protein#", 4))).sheet(cls(4));
    is_settled(&files, SamplesInColumns);
}

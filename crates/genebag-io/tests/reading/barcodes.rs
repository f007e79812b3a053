//! TCGA's barcodes, where the matrix and the sheet cut them at different lengths.

use crate::scratch::*;

fn files(samples: &[&str], sheet: &str) -> Files {
    let values = vec!["1.5"; samples.len()].join(",");
    Files::new(format!("gene,{}\ng1,{values}\n", samples.join(","))).sheet(sheet)
}

fn kinds(files: &Files) -> Vec<&'static str> {
    files.read().notes().iter().map(|note| note.kind()).collect()
}

#[test]
fn any_two_lengths_match_in_any_spelling() {
    let ends = ["", "-01", "-01A", "-01A-11", "-01A-11R", "-01A-11R-A034", "-01A-11R-A034-07"];
    for (in_matrix, in_sheet) in ends.iter().flat_map(|one| ends.map(|other| (one, other))) {
        let sheet = format!("id,label\nTCGA-A1-0002{in_sheet},b\nTCGA-A1-0001{in_sheet},a\n");
        for mark in ["-", ".", "_"] {
            let id = |patient| format!("TCGA-A1-000{patient}{in_matrix}").replace('-', mark);
            let contents = files(&[&id(1), &id(2).to_lowercase()], &sheet).read();
            assert_eq!(labels(&contents), ["a", "b"], "{in_matrix} {in_sheet}");
            assert!(contents.notes().iter().all(|note| !note.is_warning()));
        }
    }
    let target = files(&["TARGET-20-PABGKN-09A-01R"], "id,label\nTARGET-20-PABGKN,a\n").read();
    noted(target.notes(), &["matched 1 barcode", "with `TARGET-20-PABGKN`"]);
}

#[test]
fn a_field_that_differs_keeps_barcodes_apart() {
    let samples = ["TCGA-A1-0001-01A", "TCGA-A1-0002-01A", "TCGA-A1-0003-06A", "TCGA-A1-00041"];
    let sheet =
        "id,label\nTCGA-A1-0001-01,a\nTCGA-A1-0002-01B,b\nTCGA-A1-0003-01,c\nTCGA-A1-0004,d\n";
    assert_eq!(labels(&files(&samples, sheet).read()), ["a", "?", "?", "?"]);
    files(&["GTEX-A1-0001-01A"], "id,label\nGTEX-A1-0001,a\n").fails(&["none of its ids"]);
}

#[test]
fn normal_tissue_does_not_take_the_label_of_the_tumour() {
    let samples = ["TCGA-A1-0001-01A", "TCGA-A1-0001-11A", "TCGA-A1-0002-10A", "TCGA-A1-0003-11A"];
    let sheet = "id,label\nTCGA-A1-0001,LumA\nTCGA-A1-0002,LumB\nTCGA-A1-0003,Her2\nTCGA-A1-0003-11,normal\n";
    let contents = files(&samples, sheet).read();
    assert_eq!(labels(&contents), ["LumA", "?", "?", "normal"]);
    noted(contents.notes(), &["warning", "2 samples of normal tissue", "`TCGA-A1-0001-11A`"]);

    let blood = files(&samples[1..3], sheet).read();
    assert_eq!(labels(&blood), ["LumA", "LumB"]);
    noted(blood.notes(), &["warning", "only normal tissue"]);
}

#[test]
fn the_column_with_the_most_fields_in_common_is_joined() {
    let sheet = "patient,aliquot,label\nTCGA-A1-0001,TCGA-A1-0001-11,normal\nTCGA-A1-0001,TCGA-A1-0001-01,tumor\n";
    let contents = files(&["TCGA-A1-0001-01A-11R", "TCGA-A1-0001-11A-11R"], sheet).read();
    assert_eq!(labels(&contents), ["tumor", "normal"]);
}

#[test]
fn a_patient_takes_several_rows_only_if_they_agree() {
    let sheet = |second| format!("id,label\nTCGA-A1-0001-01A,tumor\nTCGA-A1-0001-{second}\n");
    assert_eq!(labels(&files(&["TCGA-A1-0001"], &sheet("01B,tumor")).read()), ["tumor"]);
    files(&["TCGA-A1-0001"], &sheet("11A,normal")).fails(&["`TCGA-A1-0001`", "`normal`"]);
}

#[test]
fn vials_that_share_a_row_get_a_pattern_that_groups_them() {
    for other in ["TCGA.A1.0002.01A", "TARGET-20-PABGKN-09A", "HeLa"] {
        let samples = ["TCGA.A1.0001.01A", "TCGA.A1.0001.01B", other];
        let files = files(&samples, &format!("id,label\nTCGA-A1-0001,a\n{other},b\n"));
        assert!(kinds(&files).contains(&"samples-share-a-row"));
        let notes = files.read().notes().to_vec();
        let advice = notes.iter().find_map(|note| note.text().split_once("--group-pattern "));
        let pattern = advice.unwrap().1.trim_matches('\'');
        let files = files.with(|source| source.group_pattern = Some(pattern.into()));
        assert!(!kinds(&files).contains(&"samples-share-a-row"));
        let mut groups = files.read().into_cohort().unwrap().labels.groups().to_vec();
        groups.dedup();
        assert_eq!(groups.len(), 2, "{other}");
    }
}

#[test]
fn vials_that_a_model_calls_need_no_group() {
    let files = files(&["TCGA-A1-0001-01A", "TCGA-A1-0001-01B"], "id,label\nTCGA-A1-0001,a\n");
    let files = files.with(|source| source.known_genes = vec!["g1".into()]);
    assert!(!kinds(&files).contains(&"samples-share-a-row"));
}

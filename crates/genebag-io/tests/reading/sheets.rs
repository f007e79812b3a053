//! Joining a sample sheet, and making a cohort.

use crate::scratch::*;

const CLASSES: [&str; 4] = ["tumor", "normal", "tumor", "normal"];

#[test]
fn a_sheet_is_joined_by_id_however_it_is_laid_out() {
    for sheet in [
        "sample,label\nD,normal\nA,tumor\nC,tumor\nB,normal\n",
        "Label;Array\nnormal;B\ntumor;A\ntumor;C\nnormal;D\n",
        "\"label\"\n\"Z\" \"x\"\n\"A\" \"tumor\"\n\"B\" \"normal\"\n\"C\" \"tumor\"\n\"D\" \"normal\"\n",
        "Biopsies,\nBy,lab 2\n\nid,label\nA,tumor\n,\nB,normal\nC,tumor\nD,normal\nTotal,4\n",
        "A\ttumor\nB\tnormal\nC\ttumor\nD\tnormal\n",
    ] {
        assert_eq!(labels(&Files::new(MATRIX).sheet(sheet).read()), CLASSES, "{sheet}");
    }
}

#[test]
fn row_numbers_do_not_pass_for_numeric_ids() {
    let files = Files::new("gene,1,2,3\ng1,5,6,7\n").sheet(",patient,label\n1,3,c\n2,1,a\n3,2,b\n");
    assert_eq!(labels(&files.read()), ["a", "b", "c"]);
}

#[test]
fn ids_rewritten_by_r_match_where_that_is_one_to_one() {
    let matrix = "gene,X101,A.1,B.1\ng1,1,2,3\n";
    let contents = Files::new(matrix).sheet("id,label\nA-1,b\n101,a\nB-1,c\nB 1,d\n").read();
    assert_eq!(labels(&contents), ["a", "b", "?"]);
    noted(contents.notes(), &["note", "`A.1` with `A-1`", "`X101` with `101`"]);
}

#[test]
fn ids_that_only_look_alike_are_shown_from_both_sides() {
    let files = Files::new("gene,treated1,treated2\ng1,1,2\n");
    files.sheet("file,label\ntreated1fb,a\ntreated2fb,b\n").fails(&["`treated1fb`", "`treated1`"]);
}

#[test]
fn samples_on_one_side_or_without_a_label_are_left_out_and_named() {
    let contents =
        Files::new(MATRIX).sheet("sample,label\nA,tumor\nB,NA\nD,normal\nE,tumor\n").read();
    assert_eq!(labels(&contents), ["tumor", "?", "?", "normal"]);
    let cohort = contents.into_cohort().unwrap();
    assert_eq!(cohort.dataset.sample_ids(), ["A", "D"]);
    assert_eq!(cohort.dataset.values().as_slice(), [1.5, 5.0, 4.0, 1234.5]);
    noted(&cohort.notes, &["sheet lacks 1 sample", "`C`"]);
    noted(&cohort.notes, &["1 sample of the sheet", "`E`"]);
    noted(&cohort.notes, &["2 samples with no label", "`B`, `C`"]);
}

#[test]
fn spellings_of_a_class_are_one_class_in_any_order() {
    for sheet in
        ["A,Tumor\nB,tumor \nC,TUMOR\nD,normal\n", "C,TUMOR\nD,normal\nB,tumor \nA,Tumor\n"]
    {
        let contents = Files::new(MATRIX).sheet(format!("sample,label\n{sheet}")).read();
        assert_eq!(contents.label_column().unwrap().levels(), [("normal", 1), ("tumor", 3)]);
        noted(contents.notes(), &["note", "`TUMOR`", "one value"]);
    }
    let signs = Files::new(MATRIX).sheet("sample,label\nA,ER+\nB,ER-\nC,1\nD,1.0\n").read();
    assert_eq!(labels(&signs), ["ER+", "ER-", "1", "1"]);
}

#[test]
fn a_cohort_is_sorted_by_id_and_its_positive_class_is_last() {
    let text =
        "sample,label,g1,g2\nd,Tumor,4,40\nB,normal,1,10\ne,,9,90\na,Tumor,2,20\nc,normal,3,30\n";
    let cohort = Files::new(text).read().into_cohort().unwrap();
    assert_eq!(cohort.dataset.sample_ids(), ["B", "a", "c", "d"]);
    assert_eq!(cohort.dataset.values().as_slice(), [1.0, 10.0, 2.0, 20.0, 3.0, 30.0, 4.0, 40.0]);
    assert_eq!(cohort.class_names, ["normal", "Tumor"]);
    assert_eq!(cohort.labels.classes(), [0, 1, 0, 1]);
    assert_eq!(cohort.annotations.column("SAMPLE").unwrap().values()[1].as_deref(), Some("a"));

    let positive = |name: &str| {
        Files::new(text).with(|source| source.positive = Some(name.into())).read().into_cohort()
    };
    assert_eq!(positive("NORMAL").unwrap().labels.classes(), [1, 0, 1, 0]);
    fails(positive("sick"), &["`sick`", "`normal`, `Tumor`"]);
}

#[test]
fn filters_add_up_within_a_column_and_narrow_across_columns() {
    let sheet = "sample,label,site\nA,x,1\nB,y,1\nC,z,1\nD,x,2\n";
    let filtered = |filters: &[(&str, &str)]| {
        let filters =
            filters.iter().map(|&(column, value)| (column.into(), value.into())).collect();
        Files::new(MATRIX).sheet(sheet).with(|source| source.filters = filters)
    };
    let contents = filtered(&[("label", "x"), ("LABEL", "Z"), ("site", "1")]).read();
    assert_eq!(values(&contents), "[[1.5, 5.0], [3.0, 7.0]]");
    assert_eq!(labels(&contents), ["x", "z"]);
    filtered(&[("label", "w")]).fails(&["`w`", "`x`, `y`, `z`"]);
    filtered(&[("ward", "1")]).fails(&["no column `ward`", "`site`"]);
    filtered(&[("label", "y"), ("site", "2")]).fails(&["no sample meets"]);
    fails(filtered(&[("label", "x")]).read().into_cohort(), &["only one class"]);
    let three = filtered(&[]).with(|source| source.positive = Some("x".into()));
    assert_eq!(three.read().into_cohort().unwrap().class_names, ["rest", "x"]);
}

#[test]
fn what_a_cohort_lacks_is_named() {
    fails(Files::new(MATRIX).read().into_cohort(), &["no labels", "--samples"]);
    let files = Files::new(MATRIX).sheet("sample,label,donor\nA,x,1\nB,y,\nC,x,2\nD,y,2\n");
    let files = files.with(|source| source.group = Some("donor".into()));
    fails(files.read().into_cohort(), &["`donor`", "`B`"]);
    Files::new(MATRIX).sheet("sample,label\nA,x\nB,y, mild\nC,x\n").fails(&["line 3", "quotes"]);
    Files::new(MATRIX).sheet("sample,label,Label\nA,x,y\n").fails(&["two columns"]);
}

//! Several matrices.

use genebag_io::Contents;

use crate::scratch::{Files, fails, labels, noted, values};

const LOGGED: &str = "gene\tA\tB\nESR1\t1.5\t2\nMYC\t3\t4\nTP53\t5\tNA\n";
const RAW: &str = "gene\tC\tD\nTP53\t256\tNA\nKRAS\t700\t800\nmyc\t1024\t64\n";
const SHEET: &str =
    "sample,label,file\nA,tumor,a.cel\nB,normal,b.cel\nC,Tumor,c.cel\nD,normal,d.cel\n";

fn two(second: &str) -> Files {
    Files::new(LOGGED).file("other.tsv", second, |source, path| source.further_matrices.push(path))
}

fn with_two_sheets(second: &str) -> Files {
    let files = two(RAW).sheet("sample,label\nA,tumor\nB,normal\n");
    files.file("second", second, |source, path| source.further_samples.push(path))
}

fn column(contents: &Contents, name: &str) -> String {
    let values = contents.annotations().column(name).unwrap().values();
    Vec::from_iter(values.iter().map(|value| value.as_deref().unwrap_or("?"))).join(" ")
}

fn filter(files: Files, conditions: &[(&str, &str)]) -> Files {
    files.with(|it| it.filters = conditions.iter().map(|&(a, b)| (a.into(), b.into())).collect())
}

#[test]
fn cohorts_are_joined_on_shared_genes_each_on_its_own_log_scale() {
    let contents = two(RAW).sheet(SHEET).read();
    assert_eq!(contents.dataset().gene_ids(), ["MYC", "TP53"]);
    assert_eq!(values(&contents), "[[3.0, 5.0], [4.0, NaN], [10.0, 8.0], [6.0, NaN]]");
    assert_eq!(labels(&contents), ["tumor", "normal", "tumor", "normal"]);
    assert_eq!(column(&contents, "file"), "matrix matrix other other");
    assert_eq!(column(&contents, "file.2"), "a.cel b.cel c.cel d.cel");
    noted(contents.notes(), &["joined 2 cohorts on 2 shared genes"]);
    noted(contents.notes(), &["in `other`", "intensities", "floor,log2"]);
    assert!(contents.notes().iter().all(|note| note.kind() != "samples-not-in-matrix"));
    assert_eq!(contents.into_cohort().unwrap().roles.batch.unwrap(), "file");
}

#[test]
fn counts_are_taken_per_million_of_the_shared_genes() {
    let counts = "gene\tC\tD\nTP53\t750\t0\nKRAS\t9000\t3\nMYC\t250\t80\n";
    let contents = two(counts).read();
    let expected = [250_001.0_f64.log2(), 750_001.0_f64.log2(), 1_000_001.0_f64.log2(), 0.0];
    for (found, expected) in contents.dataset().values().as_slice()[4..].iter().zip(expected) {
        assert!((found - expected).abs() < 1e-9, "{found} for {expected}");
    }
}

#[test]
fn each_cohort_may_have_its_own_sheet_and_map() {
    let contents = with_two_sheets("id;age;LABEL\nD;50;tumor\nC;60;normal\n").read();
    assert_eq!(labels(&contents), ["tumor", "normal", "normal", "tumor"]);
    assert_eq!(column(&contents, "age"), "? ? 60 50");

    let files = two("probe\tC\tD\nq1\t1.5\t2\nq2\t2.5\t4\n").gene_id("entrez");
    let files =
        files.gene_map("symbol,entrez\nMYC,4609\n").gene_map("probe,entrez\nq1,4609\nq2,4609\n");
    assert_eq!(values(&files.read()), "[[3.0], [4.0], [2.0], [3.0]]");
}

#[test]
fn one_map_serves_a_cohort_of_probes_beside_one_of_symbols() {
    let files =
        two("probe\tC\tD\nq1\t1.5\t2\n").gene_map("probe,symbol\nq1,MYC\n").gene_id("symbol");
    assert_eq!(values(&files.read()), "[[3.0], [4.0], [1.5], [2.0]]");
}

#[test]
fn conditions_hold_across_the_cohorts() {
    let contents = filter(two(RAW).sheet(SHEET), &[("file", "matrix")]).read();
    assert_eq!(contents.dataset().sample_ids(), ["A", "B"]);
    assert_eq!(contents.dataset().gene_ids().len(), 3);
    filter(two(RAW), &[("file", "third")]).fails(&["no sample has `third`", "`matrix`, `other`"]);
}

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let files = Files::new("").file("oslo/values.tsv", LOGGED, |source, path| source.matrix = path);
    let files =
        files.file("rome/values.csv", RAW, |source, path| source.further_matrices.push(path));
    assert_eq!(files.read().cohorts(), ["oslo/values", "rome/values"]);
    let twice = Files::new(LOGGED).with(|it| it.further_matrices.push(it.matrix.clone()));
    twice.fails(&["given twice"]);
}

#[test]
fn classes_must_have_the_same_names() {
    let cohort = |files: Files| files.read().into_cohort();
    let respelt = "sample,label\nC,tumour\nD,normal\n";
    fails(cohort(with_two_sheets(respelt)), &["classes differently", "`tumour`", "--where"]);
    fails(
        cohort(with_two_sheets("sample,type\nC,a\nD,b\n")),
        &["no sample of `other` has a label"],
    );
    fails(cohort(two(RAW)), &["no labels", "--samples"]);
    let one_class = cohort(with_two_sheets("sample,label\nC,tumor\nD,tumor\n"));
    assert_eq!(one_class.unwrap().class_names, ["normal", "tumor"]);
    let picked = [("label", "normal"), ("label", "tumor"), ("label", "tumour")];
    assert_eq!(cohort(filter(with_two_sheets(respelt), &picked)).unwrap().class_names.len(), 3);
}

#[test]
fn cohorts_that_cannot_be_joined_are_refused() {
    two("gene\tC\tD\nq1\t1\t2\n").fails(&["share no gene", "`ESR1`", "`q1`", "--gene-map"]);
    two("gene\tB\tD\nMYC\t1\t2\n").fails(&["in both `matrix` and `other`: `B`"]);
    two(RAW).gene_id("symbol").fails(&["no column `symbol`"]);
    let map = "probe,symbol\nq1,MYC\n";
    two(RAW).gene_map(map).gene_map(map).gene_map(map).fails(&["3 times for 2 matrices"]);
    with_two_sheets("sample,label\nC,a\nD,b\n")
        .with(|source| source.further_samples.push("third".into()))
        .fails(&["--samples is given 3 times for 2 matrices"]);
    with_two_sheets("sample,type\nC,a\nD,b\n")
        .with(|source| source.label = Some("label".into()))
        .fails(&["second", "no column `label`"]);
    two(RAW).with(|source| source.keeps_scale = true).fails(&["suits `other` but not `matrix`"]);
}

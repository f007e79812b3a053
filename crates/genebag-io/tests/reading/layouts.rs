//! Which rows and columns of a plain table are samples, genes and annotations.

use genebag_io::Orientation::{SamplesInColumns, SamplesInRows};

use crate::scratch::*;

fn strings(items: &[&str]) -> Vec<String> {
    items.iter().map(|&item| item.into()).collect()
}

#[test]
fn a_short_header_or_an_empty_corner_shifts_nothing() {
    let clean = Files::new(MATRIX).read();
    let rows = MATRIX.split_once('\n').unwrap().1;
    for header in ["A\tB\tC\tD", "\tA\tB\tC\tD", "A\tB\tC\tD\t", "#gene\tA\tB\tC\tD"] {
        assert_eq!(
            Files::new(format!("{header}\n{rows}")).read().dataset(),
            clean.dataset(),
            "{header}"
        );
    }
    let numbered = "gene A B C D\n1 g1 1.5 2 3 4\n2 g2 5 -6.25 7 1234.5\n";
    assert_eq!(Files::new(numbered).read().dataset(), clean.dataset());
    let entrez = Files::new("A\tB\n7157\t1\t2\n672\t3\t4\n").read();
    assert_eq!(entrez.dataset().gene_ids(), ["7157", "672"]);
}

#[test]
fn both_orientations_give_the_same_cohort() {
    let clean = Files::new(MATRIX).sheet(SHEET).read();
    let rows = "x,g1,g2\nA,1.5,5\nB,2,-6.25\nC,3,7\nD,4,1234.5\n";
    let labelled =
        "x,g1,g2,Label\nA,1.5,5,tumor\nB,2,-6.25,normal\nC,3,7,tumor\nD,4,1234.5,normal\n";
    let label_row = "label\ttumor\tnormal\ttumor\tnormal\n";
    let two_level = MATRIX.replace("gene", "sample").replacen('\n', "\ngene\t\t\t\t\n", 1);
    let cornerless = MATRIX.replace("gene", "x");
    for (files, orientation) in [
        (Files::new(rows).sheet(SHEET), SamplesInRows),
        (Files::new(labelled), SamplesInRows),
        (Files::new(MATRIX.replace("gene", "sample")).sheet(SHEET), SamplesInColumns),
        (Files::new(format!("{cornerless}{label_row}")), SamplesInColumns),
        (Files::new(cornerless.replacen('\n', &format!("\n{label_row}"), 1)), SamplesInColumns),
        (Files::new(format!("{label_row}{MATRIX}")), SamplesInColumns),
        (Files::new(format!("{label_row}{two_level}")), SamplesInColumns),
    ] {
        let contents = files.read();
        assert_eq!((contents.dataset(), contents.orientation()), (clean.dataset(), orientation));
        assert_eq!(labels(&contents), labels(&clean));
    }
    noted(Files::new(rows).read().notes(), &["--samples-in rows"]);
    let told = Files::new(rows).with(|source| source.orientation = Some(SamplesInRows)).read();
    assert_eq!(told.dataset(), clean.dataset());
}

#[test]
fn a_models_genes_settle_the_orientation_and_the_id_column() {
    let known =
        |text: &str| Files::new(text).with(|source| source.known_genes = strings(&["g2"])).read();
    for text in [
        "x,g1,g2\nA,1.5,5\n",
        "g1,g2\n1.5,5\n",
        "x,A\ng1,1.5\ng2,5\n",
        "probe,symbol,A\np,g1,1.5\nq,g2,5\n",
    ] {
        let contents = known(text);
        assert_eq!(values(&contents), "[[1.5, 5.0]]", "{text}");
        assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"]);
    }
    let far_down: String = (0..3000).map(|row| format!("p{row}\tx{row}\t1\n")).collect();
    let contents = known(&format!("sample\tname\tA\n{far_down}q\tg2\t5\n"));
    assert_eq!(contents.dataset().gene_ids()[3000], "g2");
}

#[test]
fn columns_about_genes_are_not_samples() {
    let text = "Description,Probe,Entrez ID,Length,A,call,A Detection Pval,B,call,Total\n\
                \"kinase, putative\",p1,7157,1200,1,P,0.01,2,A,3\n\
                ,p2,672,900,3,A,0.5,4,P,7\n";
    let contents = Files::new(text).read();
    assert_eq!(contents.dataset().sample_ids(), ["A", "B"]);
    assert_eq!(contents.dataset().gene_ids(), ["p1", "p2"]);
    assert_eq!(values(&contents), "[[1.0, 3.0], [2.0, 4.0]]");
}

#[test]
fn a_column_that_starts_empty_is_judged_by_all_of_it() {
    let rows: String = (0..3000).map(|row| format!("g{row}\t\t1\t\n")).collect();
    let contents = Files::new(format!("gene\tnote\tA\tB\n{rows}last\tpseudogene\t1\t2\n")).read();
    assert_eq!(contents.dataset().sample_ids(), ["A", "B"]);
    let text = format!("gene\tnote\tA\tB\n{rows}x\t\t1\toops\ny\t\t1\t2\n");
    Files::new(text).fails(&["line 3002", "sample `B`", "`oops`"]);
}

#[test]
fn design_columns_are_never_genes_and_clinical_ones_can_be_left_out() {
    let text =
        "id,y,unit,fold,age,AFFX-1,g1\n11,0,1,1,50,9,1.5\n12,1,1,2,unsure,9,2\n13,1,2,1,61,9,3\n";
    let files = Files::new(text).with(|source| {
        (source.label, source.group) = (Some("Y".into()), Some("unit".into()));
        source.columns = strings(&["fold"]);
    });
    files.fails(&["line 3", "`age`", "--exclude"]);
    let contents =
        files.with(|source| source.exclude = strings(&["Age", "AFFX-*", "ERCC-*"])).read();
    assert_eq!(contents.dataset().gene_ids(), ["g1"]);
    assert_eq!(contents.dataset().sample_ids(), ["11", "12", "13"]);
    noted(contents.notes(), &["note", "`AFFX-*` leaves out 1 gene"]);
    noted(contents.notes(), &["warning", "`ERCC-*` matches no gene"]);

    let kept = Files::new("sample,age,g1\nA,50,1\n");
    noted(kept.read().notes(), &["warning", "clinical", "`age`"]);
    kept.with(|source| source.exclude = strings(&["*"])).fails(&["no gene"]);
}

#[test]
fn samples_without_ids_are_numbered() {
    let contents = Files::new("g1,g2,kind\n7,2,average\n5,4,poor\n9,6,poor\n1,8,average\n").read();
    assert_eq!(contents.dataset().sample_ids(), ["1", "2", "3", "4"]);
    assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"]);
    fails(contents.into_cohort(), &["--label", "`kind` (`average`, `poor`)"]);
}

#[test]
fn repeated_gene_ids_are_kept_and_repeated_sample_ids_refused() {
    let contents = Files::new(MATRIX.replace("g2", "g1")).read();
    assert_eq!(contents.dataset().gene_ids(), ["g1", "g1"]);
    noted(contents.notes(), &["repeated", "`g1`"]);
    Files::new(MATRIX.replace('C', "A")).fails(&["repeated", "`A`"]);
    Files::new("sample,g1\nA,1\nA,2\n").fails(&["repeated", "`A`"]);
    Files::new(MATRIX).sheet(format!("{SHEET}B,tumor\n")).fails(&["sheet", "repeated", "`B`"]);
}

#[test]
fn symbols_turned_into_dates_stay_text_with_a_warning() {
    let contents = Files::new("gene,A\n2-Sep,1\nMARCH1,2\n2020-03-01,3\n").read();
    assert_eq!(contents.dataset().gene_ids(), ["2-Sep", "MARCH1", "2020-03-01"]);
    noted(contents.notes(), &["warning", "dates", "`2-Sep`, `2020-03-01`"]);
}

#[test]
fn an_empty_gene_id_is_taken_from_the_next_column_or_the_position() {
    let contents =
        Files::new("Hugo_Symbol\tEntrez_Gene_Id\tA\nMYC\t4609\t1\n\t672\t2\n\t\t3\n").read();
    assert_eq!(contents.dataset().gene_ids(), ["MYC", "672", "gene3"]);
}

#[test]
fn a_table_without_a_header_is_refused() {
    Files::new("g1\t1.5\t2\ng2\t3\t4\n").fails(&["line 1", "header"]);
    Files::new("gene,A,B\ng1,1,5,2,5\ng2,3,5,4,5\n").fails(&["line 1", "decimals"]);
}

//! What R, pandas, NumPy and the field's programs add to a table.

use crate::scratch::*;

#[test]
fn numbers_of_samples_are_never_genes() {
    for (header, ids) in [
        ("\"\",X", ["1,1", "2,2", "3,3", "4,4"]),
        ("Unnamed: 0.1,Unnamed: 0", ["0,7", "1,3", "2,9", "3,4"]),
        ("site,no", ["x,1", "x,2", "y,3", "y,4"]),
        ("case", ["101", "205", "307", "412"]),
    ] {
        let rows: String = ids.iter().map(|id| format!("{id},a,1.5,2.5\n")).collect();
        let contents = Files::new(format!("{header},label,g1,g2\n{rows}")).read();
        assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"], "{header}");
        noted(contents.notes(), &["columns of numbers are not genes"]);
    }
    let counts = Files::new("g1,g2,label\n10,5,a\n31,5,a\n22,0,b\n47,1,b\n").read();
    assert_eq!(counts.dataset().gene_ids(), ["g1", "g2"]);
}

#[test]
fn the_gene_ids_is_not_a_column_of_ids() {
    for gene in ["IDS", "Ids"] {
        let contents = Files::new(format!("mouse,label,{gene},MYC\nA,x,1.5,2\nB,y,3,4\n")).read();
        assert_eq!(contents.dataset().gene_ids(), [gene, "MYC"]);
    }
}

#[test]
fn labels_that_recur_as_a_gene_get_a_warning() {
    let row = |n: usize| format!("s{n},{},{},7,{}\n", ["no", "yes"][n % 2], n % 2, n % 4);
    let text = format!("sample,label,y,flat,g\n{}", (0..20).map(row).collect::<String>());
    let cohort = Files::new(text).read().into_cohort().unwrap();
    noted(&cohort.notes, &["warning", "another form: `y`;", "--exclude"]);
}

#[test]
fn extra_rows_and_columns_of_programs_are_left_out() {
    for text in [
        "gene\tA\tB\nN_unmapped\t90\t80\nN_noFeature\t9\t8\ng1\t1\t2\ng2\t3\t4\n",
        "gene\tA\tB\n__no_feature\t9\t8\ng1\t1\t2\ng2\t3\t4\n",
        "Hybridization REF\tA\tB\ngene_id\tcount\tcount\ng1\t1\t2\ng2\t3\t4\n",
        "UID\tNAME\tGWEIGHT\tA\tB\nEWEIGHT\t\t\t1\t1\ng1\tx\t1\t1\t2\ng2\ty\t1\t3\t4\n",
        "probe\tA\tA.BEAD_STDERR\tB\tB.Avg_NBEADS\ng1\t1\t9\t2\t9\ng2\t3\t9\t4\t9\n",
        "# gene A B\ng1 1.0e+00 2.0e+00\ng2 3.0e+00 4.0e+00\n",
        "...1,A,B\ng1,1,2\ng2,3,4\n",
    ] {
        let contents = Files::new(text).read();
        assert_eq!(contents.dataset().gene_ids(), ["g1", "g2"], "{text}");
        assert_eq!(values(&contents), "[[1.0, 3.0], [2.0, 4.0]]", "{text}");
    }
}

#[test]
fn classes_as_column_names_do_not_make_a_gene_the_header() {
    let text = "gene,t,t,t,n,n,n\ng1,1,2,3,4,5,6\ng2,7,8,9,10,11,12\n";
    Files::new(text).fails(&["repeated", "`t`, `n`"]);
}

#[test]
fn a_long_table_is_refused() {
    Files::new("sample,gene,value\nA,g1,1\nA,g2,2\nB,g1,3\nB,g2,4\n").fails(&["pivot"]);
}

#[test]
fn ids_match_without_leading_zeros_and_in_either_form_of_an_accent() {
    let files = Files::new("gene,01005,Rene\u{301}\ne\u{301},1,2\n");
    let contents = files.sheet("id,label\nRen\u{e9},b\n1005,a\n").read();
    assert_eq!(contents.dataset().sample_ids(), ["01005", "Ren\u{e9}"]);
    assert_eq!(contents.dataset().gene_ids(), ["\u{e9}"]);
    assert_eq!(labels(&contents), ["a", "b"]);
}

fn worksheet_rows(rows: &[Vec<String>]) -> String {
    let cell = |text: &String| match text.parse::<f64>() {
        Ok(_) => format!("<c><v>{text}</v></c>"),
        Err(_) => format!(r#"<c t="str"><v>{text}</v></c>"#),
    };
    rows.iter()
        .map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>()))
        .collect()
}

#[test]
fn a_class_merged_over_its_samples_holds_for_each() {
    let rows = [["sample", "label"], ["A", "x"], ["B", ""], ["C", ""], ["D", "y"]];
    let rows = worksheet_rows(&rows.map(|row| row.map(String::from).to_vec()));
    let merged = r#"<mergeCells count="1"><mergeCell ref="B2:B3"/></mergeCells>"#;
    let sheet = workbook_with(rows.as_bytes(), merged, "");
    assert_eq!(labels(&Files::new(MATRIX).sheet(sheet).read()), ["x", "x", "?", "y"]);
}

#[test]
fn a_worksheets_numbers_are_never_ambiguous() {
    let mut rows = vec![["g", "1.234", "567"].map(String::from).to_vec(); 30];
    rows[0] = ["gene", "A", "B"].map(String::from).to_vec();
    let contents = Files::new(workbook(worksheet_rows(&rows).as_bytes())).read();
    assert_eq!(contents.dataset().values().row(0)[0], 1.234);
}

#[test]
fn a_cell_given_twice_is_not_read_as_one_number() {
    let header = worksheet_rows(&[vec!["gene".into(), "A".into()]]);
    let cell = r#"<c r="B2"><v>1</v></c>"#;
    let rows = format!(r#"{header}<row><c t="str"><v>g</v></c>{cell}{cell}</row>"#);
    Files::new(workbook(rows.as_bytes())).fails(&["out of order"]);
}

use super::table;
use crate::scratch::*;

#[test]
fn rows_may_lack_their_last_cells_of_text() {
    let text = "sample,g1,label,remark\nA,1.5,x,redone\nB,2,y\nC,3\nD,4,x\n";
    for text in [text, text.trim_end()] {
        let contents = Files::new(text).read();
        assert_eq!(values(&contents), "[[1.5], [2.0], [3.0], [4.0]]");
        assert_eq!(labels(&contents), ["x", "y", "?", "x"]);
        noted(contents.notes(), &["note", "3 rows shorter than the header", "line 3"]);
    }
}

#[test]
fn a_column_that_is_never_filled_is_no_sample() {
    for header in ["gene,A,B,flag,sites", "gene,A,B,sites,flag"] {
        let gap = if header.ends_with("sites") { "," } else { "" };
        let contents = Files::new(format!("{header}\ng1,1,2\ng2,3,4,{gap}x\ng3,5,6\n")).read();
        assert_eq!(contents.dataset().sample_ids(), ["A", "B"]);
    }
}

#[test]
fn a_column_of_text_that_starts_empty_annotates_the_samples() {
    for empty in [",", ",NA", ""] {
        let text = table("sample,g1,therapy", 3000, |row| {
            let therapy = if row < 2990 { empty } else { [",None", ",drug"][row % 2] };
            format!("s{row},1.5{therapy}")
        });
        let contents = Files::new(text).read();
        assert_eq!(contents.dataset().gene_ids(), ["g1"]);
        let therapy = contents.annotations().column("therapy").unwrap();
        assert_eq!(therapy.levels(), [("drug", 5), ("None", 5)]);
        assert_eq!(therapy.values()[2999].as_deref(), Some("drug"));
    }
}

#[test]
fn a_row_that_may_have_lost_a_value_is_refused() {
    let late_numbers =
        table("gene,A,B", 1500, |row| format!("g{row},1{}", if row < 1400 { "" } else { ",2" }));
    for text in [
        "sample,g1,g2,label\nA,1,2,x\nB,3\nC,5,6,y\n",
        "sample,g1,g2,label\nA,1,2,x\nB,3,4.",
        "sample g1 g2 label\nA 1 2 0\nB 3 1\nC 5 6 1\n",
        "gene,note,A,B\ng1,1,2\ng2,3,4\n",
        &late_numbers,
    ] {
        Files::new(text).fails(&["line", "are expected"]);
    }
}

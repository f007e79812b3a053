use super::{kinds, table, transposed};
use crate::scratch::*;

/// A marker that is `word` in all but the last three samples.
fn cycles(word: &str, samples: usize) -> String {
    table("sample,label,marker,ACTB", samples, |row| {
        let marker = if row + 3 < samples { word.into() } else { format!("2{}.5", row % 10) };
        format!("s{row},{},{marker},18.25", ["ND", "T2D"][row % 2])
    })
}

fn reading_as(value: f64, text: &str) -> Files {
    Files::new(text).with(|source| source.undetected = Some(value))
}

#[test]
fn each_word_is_refused_until_it_has_a_value() {
    let words = "Undetermined|UNDET.|ND|n.d.|N/D|<LOD|< LLOQ|BDL|No Ct|No Cq|not detected|>35";
    for word in words.split('|') {
        for arrange in [str::to_owned, transposed] {
            let text = arrange(&cycles(word, 10));
            let error = Files::new(&text).source.read().unwrap_err().to_string();
            assert!(error.contains("--undetected") && error.contains("`marker`"), "{error}");
            assert!(!error.contains("write NA"), "{error}");

            let contents = reading_as(40.0, &text).read();
            assert_eq!(contents.dataset(), Files::new(cycles("40", 10)).read().dataset(), "{word}");
            assert_eq!(labels(&contents)[..2], ["ND", "T2D"]);
        }
    }
}

#[test]
fn numbers_far_down_still_make_the_column_a_gene() {
    let text = cycles("Undetermined", 1500);
    Files::new(&text).fails(&["line 2", "`marker`", "--undetected"]);
    assert_eq!(reading_as(40.0, &text).read().dataset().gene_ids(), ["marker", "ACTB"]);
}

#[test]
fn an_assay_that_never_amplifies_is_a_gene_once_it_has_a_value() {
    let text = "sample,label,never,ACTB\nA,x,Undetermined,18\nB,y,Undetermined,19\n";
    for text in [text.into(), transposed(text)] {
        assert_eq!(values(&reading_as(40.0, &text).read()), "[[40.0, 18.0], [40.0, 19.0]]");
    }
}

#[test]
fn other_text_among_the_words_and_numbers_is_an_error() {
    let text = cycles("ND", 20).replacen("ND,18", "failed,18", 5);
    reading_as(40.0, &text).fails(&["line 2", "`failed`", "`marker`"]);
}

#[test]
fn an_annotation_that_starts_with_such_a_word_stays_one() {
    let text = table("sample,diabetes,g1", 1500, |row| {
        format!("s{row},{},1.5", if row < 1200 { "ND" } else { "T2D" })
    });
    for files in [Files::new(&text), reading_as(40.0, &text)] {
        let contents = files.read();
        assert_eq!(contents.dataset().gene_ids(), ["g1"]);
        let levels = contents.annotations().column("diabetes").unwrap().levels();
        assert_eq!(levels, [("ND", 1200), ("T2D", 300)]);
    }
}

#[test]
fn a_limit_takes_only_a_value_on_its_own_side() {
    assert_eq!(reading_as(0.0, &cycles("<0.5", 6)).read().dataset().values().row(0)[0], 0.0);
    reading_as(0.0, &cycles(">5000", 6)).fails(&["`>5000`", "rules out"]);
    reading_as(40.0, &cycles("<0.5", 6)).fails(&["`<0.5`", "rules out"]);
}

#[test]
fn a_marker_among_unknown_words_gets_a_warning() {
    let contents = Files::new(cycles("kein Signal", 10)).read();
    noted(contents.notes(), &["warning", "`marker`", "--undetected"]);
    let stages = table("sample,stage,g1", 12, |row| {
        format!("s{row},{},1.5", ["1", "2", "3", "unstaged", "unstaged", "unstaged", "x"][row % 7])
            .replace(",1,", ",x,")
    });
    assert_eq!(kinds(&Files::new(stages).read()), ["guessed-orientation"]);
}

#[test]
fn a_first_or_last_row_of_such_words_is_not_skipped_as_text() {
    for text in ["sample,a1,a2\nA,ND,ND\nB,25,22\n", "gene,A,B\na1,25,22\na2,ND,ND\n"] {
        Files::new(text).fails(&["`ND`", "--undetected"]);
    }
}

#[test]
fn arff_and_libsvm_take_the_value_too() {
    let arff = "@relation r\n@attribute a numeric\n@attribute b numeric\n@data\nND,18.5\n25,>35\n";
    for text in [arff, "1 1:ND 2:18.5\n-1 1:25 2:>35\n"] {
        Files::new(text).fails(&["`ND`", "--undetected"]);
        assert_eq!(values(&reading_as(40.0, text).read()), "[[40.0, 18.5], [25.0, 40.0]]");
    }
}

//! Classes in CLS files and GEO's characteristics.

use crate::scratch::*;

/// The labels, and the warning if there is one.
fn cls(text: &str) -> (String, Option<String>) {
    let contents = Files::new(MATRIX).sheet(text).read();
    let warning = contents.notes().iter().find(|note| note.kind() == "ambiguous-cls-labels");
    (labels(&contents).join(" "), warning.map(|note| note.text().to_owned()))
}

#[test]
fn only_spaces_and_tabs_part_names_unless_a_spreadsheet_saved_them() {
    for (text, expected) in [
        ("4 2 1\n#a,b\tc;d\n0 0 1 1\n", "a,b a,b c;d c;d"),
        ("4 2 1\n# a,b c\na,b c c a,b\n", "a,b c c a,b"),
        ("4,2,1,\n#,a,b,\n0,0,1,1\n", "a a b b"),
        ("4 2 1,,\n# a b,,\n0 0 1 1,,\n", "a a b b"),
        ("4 2 0\n# a b\n# by hand\n0 0\n1 1\n# the end\n", "a a b b"),
        ("4 2 1\n# wt null\n0 0 1 1\n", "wt wt null null"),
        ("4 2 1\na NA b b\n", "a ? b b"),
    ] {
        assert_eq!(cls(text), (expected.into(), None), "{text}");
    }
}

#[test]
fn numbers_as_names_get_a_warning_where_readings_differ() {
    for (names_and_labels, expected, rival) in [
        ("0 1\n1 1 0 0", "1 1 0 0", None),
        ("1 2\n2 2 1 1", "2 2 1 1", None),
        ("1 0\n0 0 1 1", "1 1 0 0", Some("label `0` is read as the class `1`; if the labels")),
        ("1 0\n1 1 0 0", "1 1 0 0", Some("GenePattern")),
        ("a b\n2 2 1 1", "b b a a", Some("GSEA")),
    ] {
        let (labels, warning) = cls(&format!("4 2 1\n# {names_and_labels}\n"));
        assert_eq!(
            (&*labels, warning.is_some()),
            (expected, rival.is_some()),
            "{names_and_labels}"
        );
        assert!(warning.unwrap_or_default().contains(rival.unwrap_or_default()));
    }
}

#[test]
fn each_characteristic_is_read_alone_and_null_is_a_genotype() {
    let series = "!Sample_characteristics_ch1|frozen|genotype: null|genotype: NA\n\
                  !Sample_characteristics_ch1|genotype: wt|age: null|age: 4\n\
                  !Sample_characteristics_ch2|pool|source: a: b|\n\
                  !series_matrix_table_begin\nID_REF|GSM1|GSM2|GSM3\ng|1|2|3\n\
                  !series_matrix_table_end\n";
    let contents = Files::new(series.replace('|', "\t")).read();
    let levels = |name| contents.annotations().column(name).unwrap().levels();
    assert_eq!(levels("genotype"), [("null", 1), ("wt", 1)]);
    assert_eq!(levels("age"), [("4", 1)]);
    assert_eq!(levels("source:ch2"), [("a: b", 1)]);
    assert_eq!(levels("characteristics_ch1")[0], ("frozen", 1));
}

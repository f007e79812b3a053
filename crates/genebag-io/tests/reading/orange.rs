//! Orange's headers and rows, against what its own reader makes of them.

use genebag_io::{Format, Orientation};

use crate::scratch::*;

#[test]
fn every_prefix_marks_its_column() {
    for (prefix, cell, is_annotation) in [
        ("i", "9", false),
        ("iC", "9", false),
        ("w", "9", true),
        ("Cw", "9", true),
        ("m", "9", true),
        ("mN", "9", true),
        ("Dc", "9", true),
        ("D", "u", true),
        ("S", "u", true),
        ("T", "2020-01-01", true),
    ] {
        let text = format!("g,{prefix}#x,N#h\n1,{cell},2\n3,{cell},4\n");
        let contents = Files::new(&text).read();
        assert_eq!(contents.format(), Format::Orange, "{text}");
        assert_eq!(contents.dataset().gene_ids(), ["g", "h"], "{text}");
        assert_eq!(contents.annotations().column("x").is_ok(), is_annotation, "{text}");
    }
    assert_eq!(Files::new("C#g,N#h,D#y\n1,2,0\n3,4,1\n").read().dataset().gene_ids(), ["g", "h"]);
}

#[test]
fn samples_may_have_names_like_prefixes() {
    for header in ["gene,T#A,N#A", "gene,w#a,i#a", ",C#left,D#left", "id,S#1,S#2", "gene,cm#a,CD#4"]
    {
        let contents = Files::new(format!("{header}\ng1,1,2\ng2,3,4\n")).read();
        assert_eq!(contents.orientation(), Orientation::SamplesInColumns, "{header}");
    }
}

#[test]
fn genes_need_no_type() {
    for declarations in
        ["string\t\t\td\nmeta\t\t\tclass", "s\t\t\ta b\nm", "string\t\t\tdiscrete\n"]
    {
        let text = format!("name\tg1\tg2\tlabel\n{declarations}\nA\t1\t2\ta\nB\t3\t4\tb\n");
        let contents = Files::new(&text).read();
        assert_eq!(contents.format(), Format::Orange, "{text}");
        assert_eq!(values(&contents), "[[1.0, 2.0], [3.0, 4.0]]");
    }
    Files::new("hair\ttype\nd\td\n\tclass\n1\ta\n0\tb\n").fails(&["no column holds numbers"]);
}

#[test]
fn the_class_is_missing_where_orange_says_so() {
    let read = |kind: &str| {
        let rows = ["wt", "~", ".", "?", "NA", "null", "N/A"].map(|cell| format!("1\t{cell}\n"));
        let contents = Files::new(format!("g\ty\nc\t{kind}\n\tclass\n{}", rows.concat())).read();
        let levels = contents.label_column().unwrap().levels();
        levels.iter().map(|level| level.0).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(read("d"), "null wt");
    assert_eq!(read("wt null N/A"), "N/A null wt");
}

#[test]
fn a_flag_is_a_whole_word() {
    let text = "g\tz\ty\nc\td\td\ntitle=vitamin\\ c\tmeta class\tclass\n1\tu\ta\n";
    let contents = Files::new(text).read();
    assert_eq!((values(&contents), labels(&contents)), ("[[1.0]]".into(), vec!["a"]));
}

#[test]
fn short_rows_end_in_missing_values_unless_the_file_is_cut() {
    let header = "y\tg1\tg2\tremark\nd\tc\tc\ts\nclass\t\t\tmeta\n";
    let rows = "a\t1\t2\nb\t3\n\"a\"\n".repeat(20_000);
    let contents = Files::new(format!("{header}{rows}")).read();
    assert_eq!((contents.dataset().sample_ids().len(), contents.missing()), (60_000, 60_000));
    assert!(values(&contents).starts_with("[[1.0, 2.0], [3.0, NaN], [NaN, NaN], [1.0, 2.0]"));
    Files::new(format!("{header}a\t1\t2\nb\t3")).fails(&["line 5", "cut short"]);
}

#[test]
fn a_title_or_an_unknown_type_does_not_hide_the_header() {
    for header in [
        "Biopsies\nExported:\t2020\n\nid\tg1\ti#days\ttype",
        "Biopsies\t\t\t\nid\tg1\tdays\ttype\ns\t\t\td\nm\t\ti\tclass",
        "id\tg1\tdays\ttype\ns\tfloat\t\td\nm\t\ti\tclass",
    ] {
        let contents = Files::new(format!("{header}\nA\t1\t90\ta\nB\t2\t70\tb\n")).read();
        assert_eq!(values(&contents), "[[1.0], [2.0]]", "{header}");
    }
    let genes = Files::new("gene,note,A\ng1,,1\nc#g2,m#x,2\n").read();
    assert_eq!(genes.dataset().gene_ids(), ["g1", "c#g2"]);
}

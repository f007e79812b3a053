//! Rows of a sheet that repeat, end early or stand above its header.

use crate::scratch::*;

const CLASSES: [&str; 4] = ["tumor", "normal", "tumor", "normal"];

#[test]
fn repeated_rows_merge_in_any_order() {
    let mut rows = [
        "A,tumor,drug,p1",
        "B,normal,drug,p2",
        "A,Tumor,rays,p1",
        "C,NA,drug,p3",
        "C,tumor,,p3",
        "D,normal,rays,p4",
        "Z,tumor,drug,p9",
        "Z,normal,drug,p9",
    ];
    for _ in 0..2 {
        let sheet = format!("sample,label,therapy,donor\n{}\n", rows.join("\n"));
        let files =
            Files::new(MATRIX).sheet(sheet).with(|source| source.group = Some("donor".into()));
        let contents = files.read();
        assert_eq!(labels(&contents), CLASSES);
        let therapy = contents.annotations().column("therapy").unwrap();
        assert_eq!(therapy.values()[..3], [None, Some("drug".into()), Some("drug".into())]);
        noted(contents.notes(), &["note", "2 samples: `A`, `C`", "`therapy`"]);
        rows.reverse();
    }
}

#[test]
fn repeated_rows_must_agree_in_each_column_that_is_used() {
    let sheet = "sample,label,kind,site\nA,x,1,Oslo\nA,y,1,Rome\nB,x,2,Oslo\n";
    let files = || Files::new(MATRIX).sheet(sheet);
    files().fails(&["`A`", "repeated", "`label`", "`x` and `y`"]);
    let by_kind = || files().with(|source| source.label = Some("kind".into()));
    assert_eq!(labels(&by_kind().read()), ["1", "2", "?", "?"]);
    by_kind().with(|source| source.group = Some("site".into())).fails(&["`site`", "`Rome`"]);
    by_kind().with(|source| source.batch = Some("site".into())).fails(&["`site`"]);
    by_kind()
        .with(|source| source.filters = vec![("site".into(), "Oslo".into())])
        .fails(&["`site`"]);
}

#[test]
fn rows_may_lack_their_empty_cells_at_the_end() {
    for separator in ["\t", ",", ";"] {
        for remark in ["", ",,seen twice"] {
            let sheet = format!(
                "sample,label,site,remark,more,yet more\nA,tumor\nB,normal{remark}\nC,tumor\nD\n"
            );
            let contents = Files::new(MATRIX).sheet(sheet.replace(',', separator)).read();
            assert_eq!(labels(&contents), ["tumor", "normal", "tumor", "?"], "{sheet}");
        }
    }
}

#[test]
fn a_row_of_group_names_is_not_the_header() {
    for groups in ["Study,,Clinical", "Study,Class,Clinical", ",,Clinical", "Study,,Clinical,"] {
        for (id, label) in [("sample", "label"), ("array", "label"), ("sample", "tissue")] {
            let sheet = format!(
                "{groups}\n{id},{label},age,site\nA,tumor,1,x\nB,normal,2,y\nC,tumor,3,x\nD,normal,4,y\n"
            );
            let contents = Files::new(MATRIX).sheet(&sheet).read();
            let levels = contents.annotations().column(label).expect(&sheet).levels();
            assert_eq!(levels, [("normal", 2), ("tumor", 2)]);
        }
    }
}

#[test]
fn the_ids_are_refused_as_a_label() {
    let advice = ["holds the ids of the samples", "--label"];
    let by_sample = |files: Files| files.with(|source| source.label = Some("Sample".into()));
    by_sample(Files::new(MATRIX).sheet(SHEET)).fails(&advice);
    by_sample(Files::new("sample,label,g1\nA,x,1\nB,y,2\n")).fails(&advice);
    Files::new(MATRIX).sheet("label,kind\nA,x\nB,y\n").fails(&advice);
}

//! The same table as people, spreadsheets and locales save it.

use crate::scratch::*;

#[test]
fn saved_another_way_it_reads_the_same() {
    let clean = Files::new(MATRIX).read();
    let european = MATRIX.replace('\t', ";").replace('.', ",");
    let quoted = |line: &str| format!("\"{}\"\n", line.replace('\t', "\",\""));
    let utf16 = format!("\u{feff}{MATRIX}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        european.clone(),
        european.replace("1234,5", "1.234,5"),
        european.replace("1234,5", "1\u{a0}234,5"),
        format!("sep=;\n{european}"),
        MATRIX.replace("1234.5", "1,234.5").replace('-', "\u{2212}"),
        MATRIX.replace("1234.5", "+1.2345E3"),
        MATRIX.replace('\n', "\r\n"),
        MATRIX.replace('\n', "\r"),
        MATRIX.replace('\n', "\t\t\n\t\t\n\n"),
        MATRIX.replace('\t', " , "),
        MATRIX.replace('\t', "   "),
        MATRIX.trim_end().into(),
        MATRIX.lines().map(quoted).collect(),
        format!("\u{feff}{MATRIX}"),
        format!("Study 7, second run\t\t\t\t\nExported:\t2020\t\t\t\n\n{MATRIX}"),
        format!("\ttumors\t\tcontrols\t\n{MATRIX}"),
        format!("{}{MATRIX}", "# a comment\n".repeat(1500)),
        MATRIX.replacen('\n', "\n\tTPM\tTPM\tTPM\tTPM\n", 1),
        format!("{MATRIX}Total\t6.5\t-4.25\t10\t1238.5\n\n* measured twice\n"),
        format!("{MATRIX}__no_feature\t1\t1\t1\t1\n__ambiguous\t0\t0\t0\t0\n"),
    ];
    for bytes in texts.into_iter().map(String::into_bytes).chain([utf16]) {
        let text = String::from_utf8_lossy(&bytes);
        let contents =
            Files::new(&bytes).source.read().unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(contents.dataset(), clean.dataset(), "{text}");
    }
}

#[test]
fn other_encodings_must_be_named() {
    let files = Files::new(b"gene,A\ng1,1\ncaf\xe9,2\n");
    files.fails(&["line 3", "--encoding windows-1252"]);
    let files = files.with(|source| source.encoding = Some("windows-1252".into()));
    assert_eq!(files.read().dataset().gene_ids(), ["g1", "café"]);
    files.with(|source| source.encoding = Some("ansi".into())).fails(&["`ansi`"]);
    let unmarked: Vec<u8> = MATRIX.encode_utf16().flat_map(u16::to_le_bytes).collect();
    Files::new(unmarked).fails(&["--encoding utf-16le"]);
}

#[test]
fn a_mark_before_three_digits_is_read_by_the_rest_of_the_file() {
    let first = |text: &str| Files::new(text).read().dataset().values().row(0)[0];
    assert_eq!(first("gene\tA\tB\ng1\t1,234\t0,5\n"), 1.234);
    assert_eq!(first("gene\tA\tB\ng1\t1,234\t1,000.5\n"), 1234.0);
    assert_eq!(first("gene;A;B\ng1;1,234;7\n"), 1.234);
    assert_eq!(first("gene;A;B\ng1;1.234;1.000,5\n"), 1234.0);
    assert_eq!(first("gene\tA\tB\ng1\t1.234\t7\n"), 1.234);
    let many = |row: &str| format!("gene\tA\tB\n{}", row.repeat(30));
    assert_eq!(first(&many("g\t1,234\t567\n")), 1234.0);
    assert_eq!(first(&many("g\t1,234\t7,500\n")), 1.234);
    assert_eq!(first(&many("g\t1.234\t0\n")), 1.234);
    Files::new(many("g\t1.234\t567\n")).fails(&["line 2", "`1.234`", "thousands"]);
    Files::new(many("g\t1,234\t5\n")).fails(&["line 2", "`1,234`", "thousands"]);
    Files::new("gene;A;B\ng1;1.234;567\n").fails(&["line 2", "`1.234`", "thousands"]);
    Files::new("gene\tA\tB\ng1\t1,234\t7\n").fails(&["line 2", "`1,234`", "thousands"]);
    Files::new("gene\tA\tB\tC\ng1\t1.5\t2.5\t3,5\n").fails(&["`3,5`", "decimal comma"]);
}

#[test]
fn missing_values_are_counted_and_a_sparse_sample_is_named() {
    let contents =
        Files::new("gene,A,B\ng1,NA,1\ng2,NaN,2\ng3,null,3\ng4,,4\ng5,#N/A,5\ng6,1,6\n").read();
    assert_eq!(contents.missing(), 5);
    assert!(contents.dataset().values().row(0)[..5].iter().all(|value| value.is_nan()));
    noted(contents.notes(), &["warning", "1 sample: `A` (83%)"]);
}

#[test]
fn text_among_the_values_is_an_error_with_its_place() {
    for stray in ["high", "inf", "-Infinity", "1e999", "#DIV/0!", "<0.5", "(2)", "1.2.3", "-"] {
        let place = ["line 2", "gene `g1`", "sample `A`", stray];
        Files::new(MATRIX.replace("1.5", stray)).fails(&place);
        Files::new(format!("sample,g1,g2\nA,{stray},1\nB,2,3\n")).fails(&place);
    }
    let damaged = MATRIX.replace("g2", "g3\tx\ty\tz\tw\ng2");
    Files::new(damaged).fails(&["line 3", "`x`"]);
}

#[test]
fn quotes_hold_line_breaks_but_stray_ones_swallow_nothing() {
    let contents =
        Files::new("gene,description,A\ng1,\"two\nlines, \"\"quoted\"\"\",1\ng2,x,oops\ng3,x,2\n");
    contents.fails(&["line 4", "`oops`"]);
    let stray =
        Files::new("gene\tdescription\tA\ng1\t\"open\t1\ng2\tplain\t2\ng3\t5 \"\t3\n").read();
    assert_eq!(values(&stray), "[[1.0, 2.0, 3.0]]");
    let escaped = Files::new("\"A\"\n\"5\\\" UTR\" 1\n\"g2\" 2\n").read();
    assert_eq!(escaped.dataset().gene_ids(), ["5\" UTR", "g2"]);
}

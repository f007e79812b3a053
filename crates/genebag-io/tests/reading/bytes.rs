//! Packed files, encodings, and genebag's own files in the place of a table.

use genebag_io::{read_list, read_text};

use crate::scratch::*;

#[test]
fn only_zeros_may_follow_the_last_gzip_member() {
    let (first, second) = MATRIX.as_bytes().split_at(20);
    let packed = [gzip(first), gzip(b""), gzip(second)].concat();
    for zeros in [1, 512, 200_000] {
        let contents = Files::new([&packed[..], &vec![0; zeros]].concat()).read();
        assert_eq!(contents.dataset(), Files::new(MATRIX).read().dataset());
    }
    for tail in [&b"g3\t1\t2\t3\t4\n"[..], &[&[0; 9], &packed[..]].concat()] {
        Files::new([&packed, tail].concat()).fails(&["other bytes follow"]);
    }
    Files::new([&packed, &packed[..12]].concat()).fails(&["cut short"]);
    Files::new([&packed[..packed.len() - 8], &[0; 512]].concat()).fails(&["damaged"]);
}

#[test]
fn each_file_has_its_own_encoding_and_its_own_advice() {
    let files = Files::new(b"gene,A,B\ncaf\xe9,1,2\n").sheet(b"id,label\nA,\x90\xb3\nB,x\n");
    files.fails(&["sheet, line 2", "--samples-encoding windows-1252"]);
    let files = files.with(|source| source.samples_encoding = Some("shift_jis".into()));
    files.fails(&["matrix, line 2", "--matrix-encoding windows-1252"]);
    let files = files.with(|source| source.encoding = Some("latin1".into()));
    let contents = files.read();
    assert_eq!((&*contents.dataset().gene_ids()[0], labels(&contents)[0]), ("café", "正"));
    let files = files.with(|source| source.matrix_encoding = Some("euc-kr".into()));
    files.fails(&["line 2", "not EUC-KR text", "--matrix-encoding"]);
}

#[test]
fn broken_utf16_is_an_error_and_a_replacement_character_in_utf8_is_not() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files = Files::new([utf16("\u{feff}gene,A\ng"), vec![0, 0xd8], utf16(",1\n")].concat());
    let advice = ["line 2", "not UTF-16LE text", "save the file as UTF-8"];
    files.fails(&advice);
    fails(read_text(&files.source.matrix), &advice);

    let marked = Files::new("\u{feff}gene,A\ng\u{fffd},1\n");
    let marked = marked.with(|source| source.encoding = Some("gbk".into()));
    assert_eq!(marked.read().dataset().gene_ids(), ["g\u{fffd}"]);
}

#[test]
fn a_list_is_not_told_to_use_an_option_that_it_lacks() {
    fails(read_list(&Files::new(b"caf\xe9\n").source.matrix), &["save the file as UTF-8"]);
}

#[test]
fn a_study_is_known_by_its_fields_and_not_by_a_bracket() {
    Files::new("Study(profiles: [(matrix: \"m\")])").fails(&["study file"]);
    Files::new(MATRIX).sheet("// mine\n(\n  seed: 2,\n)\n").fails(&["study file"]);
    let titled = Files::new(format!("(version: 2, log scale)\n{MATRIX}")).read();
    assert_eq!(titled.dataset().gene_ids(), ["g1", "g2"]);
}

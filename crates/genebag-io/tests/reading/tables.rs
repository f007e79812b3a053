//! Tables that are written, and the small ones that are read back.

use genebag_io::{Table, read_columns, read_list, read_text, write_whole};

use crate::scratch::*;

#[test]
fn hostile_ids_are_guarded_and_read_back_unchanged() {
    let ids = ["=1+1", "@x", "-a", "+", "-5", "01005", "<script>", "a\"b", "two\nlines", "'x"];
    let mut table = Table::with_header(&["gene", "A"]);
    for id in ids {
        table.text(id).integer(1).end_row();
    }
    let text = std::str::from_utf8(table.as_bytes()).unwrap();
    assert!(
        text.starts_with("gene\tA\n'=1+1\t1\n'@x\t1\n'-a\t1\n'+\t1\n-5\t1\n01005\t1\n"),
        "{text}"
    );
    assert_eq!(Files::new(text).read().dataset().gene_ids(), ids);
}

#[test]
fn numbers_and_shared_cells_are_written_plainly() {
    let mut shared = Table::with_header(&["ignored"]);
    shared.text("").integer(usize::MAX);
    let mut table = Table::new();
    table.text("dropped").clear();
    table.cells(&shared).cells(&Table::new()).number(0.1 + 0.2).number(2.0).number(f64::NAN);
    table.number(f64::INFINITY).number(f64::NEG_INFINITY).integer(0).end_row();
    let expected = format!("\t{}\t0.30000000000000004\t2\tNA\tInf\t-Inf\t0\n", usize::MAX);
    assert_eq!(table.as_bytes(), expected.as_bytes());
}

#[test]
fn a_file_is_written_whole_with_ordinary_permissions() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plain) = (folder.path().join("table.tsv"), folder.path().join("plain"));
    write_whole(&path, b"old").unwrap();
    write_whole(&path, b"new").unwrap();
    std::fs::write(&plain, "").unwrap();
    assert_eq!(std::fs::read(&path).unwrap(), b"new");
    assert_eq!(path.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    fails(write_whole(&folder.path().join("absent/table.tsv"), b""), &["cannot write"]);
}

#[test]
fn named_columns_come_with_their_lines() {
    let files = Files::new("My splits\n\nRole;Sample;split\r\ntest; A ;1\r\n\r\ntrain;'=B;\r\n");
    let rows = read_columns(&files.source.matrix, &["sample", "split"], &["repeat"]).unwrap();
    let cell = |text: &str| Some(text.to_owned());
    assert_eq!(rows, [(4, vec![cell("A"), cell("1"), None]), (6, vec![cell("=B"), None, None])]);
    fails(read_columns(&files.source.matrix, &["sample", "fold"], &[]), &["`fold`", "`Role`"]);
}

#[test]
fn a_list_is_read_down_a_column_or_along_its_only_line() {
    for text in [
        "TP53\n\n HLA A \r\n",
        "TP53,1\n\"HLA A\",2\n",
        "TP53, HLA A\n",
        "# a signature\nGene\nTP53\nHLA A\n",
        "rank\tgene\tscore\n1\tTP53\t0.5\n2\tHLA A\t0.25\n",
        "\"\",\"x\"\n\"1\",\"TP53\"\n\"2\",\"HLA A\"\n",
        "\"x\"\n\"1\" \"TP53\"\n\"2\" \"HLA A\"\n",
        ",0\n0,TP53\n1,HLA A\n",
    ] {
        assert_eq!(
            read_list(&Files::new(text).source.matrix).unwrap(),
            ["TP53", "HLA A"],
            "{text}"
        );
    }
    for text in ["1\n2\n3\n", "gene,score\n1,0.5\n2,0.4\n3,0.3\n"] {
        assert_eq!(read_list(&Files::new(text).source.matrix).unwrap(), ["1", "2", "3"], "{text}");
    }
}

#[test]
fn a_list_over_several_lines_is_read_whole_or_called_ambiguous() {
    let read = |text: &str| read_list(&Files::new(text).source.matrix);
    assert_eq!(
        read("TP53, MYC, EGFR,\nKRAS, BRAF\n").unwrap(),
        ["TP53", "MYC", "EGFR", "KRAS", "BRAF"]
    );
    assert_eq!(read("TP53,up\nMYC,up\n").unwrap(), ["TP53", "MYC"]);
    let error = read("TP53,MYC\nKRAS,BRAF\n").unwrap_err().to_string();
    assert!(error.contains("one gene on each line"), "{error}");
}

#[test]
#[cfg(unix)]
fn a_link_or_a_pipe_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
    std::fs::write(&file, "old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    write_whole(&link, b"new").unwrap();
    assert_eq!(read_text(&file).unwrap(), "new");

    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || read_text(&pipe).unwrap()
    });
    write_whole(&pipe, b"piped").unwrap();
    assert!(!pipe.is_file());
    assert_eq!(reader.join().unwrap(), "piped");
}

#[test]
fn whole_text_is_read_as_windows_editors_save_it() {
    let text = "(name: \"café\")\r\n";
    let marked = format!("\u{feff}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
        assert_eq!(read_text(&Files::new(bytes).source.matrix).unwrap(), text);
    }
    fails(read_text(&Files::new(b"(\ncaf\xe9)").source.matrix), &["matrix, line 2", "UTF-8"]);
    fails(read_text("no such file".as_ref()), &["cannot read no such file"]);
    #[cfg(unix)]
    fails(read_text("/dev/zero".as_ref()), &["/dev/zero", "limit"]);
}

//! A matrix, a sample sheet and a list are all told apart by the same first bytes.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use genebag_io::{Format, Source, read_list};
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/formats").join(name)
}

#[test]
fn a_plain_table_is_named_by_its_bytes_whatever_was_asked() {
    for (file, found) in [("workbook.xlsx", Format::Xlsx), ("genes-in-rows.tsv", Format::Delimited)]
    {
        for asked in [None, Some(Format::Delimited), Some(Format::Xlsx)] {
            let mut source = Source::new(fixture(file));
            source.format = asked;
            assert_eq!(source.read().unwrap().format(), found);
        }
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_workbook_may_be_packed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, gzip(&std::fs::read(fixture("workbook.xlsx")).unwrap())).unwrap();
    let contents = Source::new(file.path()).read().unwrap();
    assert_eq!((contents.format(), contents.dataset().gene_ids().len()), (Format::Xlsx, 3));
}

#[test]
fn a_foreign_file_is_named_in_every_role() {
    let cases = [
        (gzip(&gzip(b"gene\tA\n")), "this is packed twice"),
        (b"%PDF-1.7".to_vec(), "this is a PDF file"),
    ];
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file");
    for (bytes, expected) in cases {
        std::fs::write(&path, bytes).unwrap();
        let mut as_sheet = Source::new(fixture("genes-in-rows.tsv"));
        as_sheet.samples = Some(path.clone());
        let errors = [
            Source::new(&path).read().unwrap_err(),
            as_sheet.read().unwrap_err(),
            read_list(&path).unwrap_err(),
        ];
        for error in errors {
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}

//! Files made for one test, and assertions on what reading them gives.

use std::fmt::Debug;
use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::{Compression, write::GzEncoder};
use genebag_core::Note;
use genebag_io::{Contents, Error, Source};
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

pub(crate) const MATRIX: &str = "gene\tA\tB\tC\tD\ng1\t1.5\t2\t3\t4\ng2\t5\t-6.25\t7\t1234.5\n";
pub(crate) const SHEET: &str = "sample,label\nA,tumor\nB,normal\nC,tumor\nD,normal\n";

/// A source whose files last as long as it does.
pub(crate) struct Files {
    pub(crate) source: Source,
    folder: TempDir,
}

impl Files {
    pub(crate) fn new(matrix: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let source = Source::new(folder.path().join("matrix"));
        std::fs::write(&source.matrix, matrix).unwrap();
        Self { source, folder }
    }

    pub(crate) fn sheet(mut self, sheet: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join("sheet");
        std::fs::write(&path, sheet).unwrap();
        self.source.samples = Some(path);
        self
    }

    /// Writes a further file, and hands its path to `name_it`.
    pub(crate) fn file(
        mut self,
        name: &str,
        content: impl AsRef<[u8]>,
        name_it: impl FnOnce(&mut Source, PathBuf),
    ) -> Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        name_it(&mut self.source, path);
        self
    }

    pub(crate) fn gene_map(self, map: impl AsRef<[u8]>) -> Self {
        let name = format!("map{}", self.source.gene_map.len() + 1);
        self.file(&name, map, |source, path| source.gene_map.push(path))
    }

    pub(crate) fn gene_id(self, column: &str) -> Self {
        self.with(|source| source.gene_id = Some(column.into()))
    }

    pub(crate) fn only_genes(self, genes: impl AsRef<[u8]>) -> Self {
        let name = format!("genes{}", self.source.only_genes.len() + 1);
        self.file(&name, genes, |source, path| source.only_genes.push(path))
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Source)) -> Self {
        change(&mut self.source);
        self
    }

    #[track_caller]
    pub(crate) fn read(&self) -> Contents {
        self.source.read().unwrap()
    }

    #[track_caller]
    pub(crate) fn fails(&self, parts: &[&str]) {
        fails(self.source.read(), parts);
    }
}

#[track_caller]
pub(crate) fn fails(result: Result<impl Debug, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} not in: {message}");
}

#[track_caller]
pub(crate) fn noted(notes: &[Note], parts: &[&str]) {
    let has_all = |note: &Note| parts.iter().all(|part| note.to_string().contains(part));
    assert!(notes.iter().any(has_all), "{parts:?} not in {notes:#?}");
}

/// Each sample's label, or `?`.
pub(crate) fn labels(contents: &Contents) -> Vec<&str> {
    let values = contents.label_column().expect("a label column").values();
    values.iter().map(|label| label.as_deref().unwrap_or("?")).collect()
}

/// The values as text, in which NaN equals itself.
pub(crate) fn values(contents: &Contents) -> String {
    format!("{:?}", contents.dataset().values().iter_rows().collect::<Vec<_>>())
}

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/formats").join(name)
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A workbook of one worksheet with this XML as its rows.
pub(crate) fn workbook(rows: &[u8]) -> Vec<u8> {
    workbook_with(rows, "", "")
}

pub(crate) fn workbook_with(rows: &[u8], after_rows: &str, shared_strings: &str) -> Vec<u8> {
    let relation = |id: &str, kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="{id}" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let book = r#"<workbook xmlns:r="r"><sheets><sheet name="Data" sheetId="1" r:id="s"/></sheets></workbook>"#;
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [
        ("_rels/.rels", relation("w", "officeDocument", "xl/workbook.xml").into_bytes()),
        ("xl/workbook.xml", book.into()),
        ("xl/sharedStrings.xml", format!("<sst>{shared_strings}</sst>").into()),
        ("xl/_rels/workbook.xml.rels", relation("s", "worksheet", "worksheets/sheet1.xml").into()),
        (
            "xl/worksheets/sheet1.xml",
            [
                b"<worksheet><sheetData>",
                rows,
                b"</sheetData>",
                after_rows.as_bytes(),
                b"</worksheet>",
            ]
            .concat(),
        ),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

use std::path::{Path, PathBuf};

use genebag_io::{Contents, Source};

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/saved").join(name)
}

/// A file, or a file and an assay as in `experiment.rds:logged`.
pub(crate) fn source(name: &str) -> Source {
    let (file, assay) = name.split_once(':').map_or((name, None), |(it, assay)| (it, Some(assay)));
    let mut source = Source::new(fixture(file));
    source.assay = assay.map(String::from);
    source
}

pub(crate) fn with_sheet(matrix: &str, sheet: &str) -> Source {
    let mut source = source(matrix);
    source.samples = Some(fixture(sheet));
    source
}

pub(crate) fn read(source: &Source) -> Contents {
    source.read().unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub(crate) fn assert_refused(source: &Source, words: &[&str]) {
    let error = source.read().map(|_| ()).unwrap_err().to_string();
    assert!(words.iter().all(|word| error.contains(word)), "{error}");
}

#[track_caller]
pub(crate) fn assert_same_values(own: &Source, text: &Source) {
    let facts = |source: &Source| {
        let data = read(source).dataset().clone();
        let bits = Vec::from_iter(data.values().as_slice().iter().map(|value| value.to_bits()));
        (data.sample_ids().to_vec(), data.gene_ids().to_vec(), bits)
    };
    assert_eq!(facts(own), facts(text), "{}", own.matrix.display());
}

#[track_caller]
pub(crate) fn assert_all_hold(text: &str, names: &[&str]) {
    for name in names {
        assert_same_values(&source(name), &source(text));
        let contents = read(&source(name));
        assert!(!contents.notes().iter().any(|note| note.is_warning()), "{:?}", contents.notes());
    }
}

/// Compared with samples.tsv, in any letter case.
#[track_caller]
pub(crate) fn assert_has_the_sheet(own: &Source) {
    let (own, text) = (read(own), read(&with_sheet("logged.tsv", "samples.tsv")));
    for name in ["label", "age", "site", "treated", "day"] {
        let cells = |contents: &Contents| {
            let cells = contents.annotations().column(name).unwrap().values().iter();
            Vec::from_iter(cells.map(|cell| cell.as_ref().map(|cell| cell.to_lowercase())))
        };
        assert_eq!(cells(&own), cells(&text), "{name}");
    }
}

/// The object's own table of genes does what genes.tsv does.
#[track_caller]
pub(crate) fn assert_has_the_map(name: &str, text: &str) {
    let (mut own, mut mapped, mut by_object) = (source(name), source(text), source(text));
    own.gene_id = Some("symbol".into());
    mapped.gene_map.push(fixture("genes.tsv"));
    by_object.gene_map.push(own.matrix.clone());
    by_object.gene_id = Some("symbol".into());
    assert_eq!(read(&own).dataset().gene_ids().len(), 19);
    assert_same_values(&own, &mapped);
    assert_same_values(&by_object, &mapped);
}

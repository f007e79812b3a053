//! Which files of a folder hold the samples.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use genebag_cohort::Error;
use genebag_core::{Note, counted, some_quoted};

use crate::error::Fault;
use crate::file_name::{
    JOINERS, OWN_FILE_NAMES, profile_name, sample_name, split_own_name, unpacked, without_folders,
};
use crate::limits::too_many;
use crate::source::Source;

/// As in `FOLDER/run/sample/salmon/quant.sf`.
const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 200_000;

/// What tables of text end in. A file may also have no extension.
const ENDINGS: [&str; 13] = [
    "",
    "txt",
    "tsv",
    "csv",
    "tab",
    "sf",
    "results",
    "counts",
    "count",
    "htseq",
    "featurecounts",
    "out",
    "xlsx",
];
/// Words in the names of the files that lie beside the samples'.
const OTHER_FILES: [&str; 13] = [
    "readme",
    "manifest",
    "annotations",
    "md5",
    "md5sums",
    "log",
    "summary",
    "samples",
    "samplesheet",
    "sheet",
    "metadata",
    "labels",
    "tx2gene",
];

/// The files in the order of their paths, and notes on those that were passed over.
pub(super) fn sample_files(
    folder: &Path,
    source: &Source,
) -> Result<(Vec<PathBuf>, Vec<Note>), Error> {
    let mut files = Vec::new();
    walk(folder, 1, &mut files, &mut 0)?;
    files.sort();
    let found = of_a_program(&files).or_else(|| by_ending(files, source));
    found.ok_or_else(|| {
        let problem = "this folder has no file of one sample, such as quant.sf, abundance.tsv or a \
                       table of counts; give the matrix file itself";
        Fault::new(problem).in_file(folder)
    })
}

/// Follows links, as workflows make them. It passes over hidden files and genebag's own results.
fn walk(
    folder: &Path,
    depth: usize,
    files: &mut Vec<PathBuf>,
    seen: &mut usize,
) -> Result<(), Error> {
    for entry in folder.read_dir().map_err(|cause| Error::read(folder.into(), cause))? {
        let path = entry.map_err(|cause| Error::read(folder.into(), cause))?.path();
        *seen += 1;
        if *seen > MOST_ENTRIES {
            return Err(too_many(MOST_ENTRIES, "files in a folder and below it").in_file(folder));
        }
        if without_folders(&path).starts_with(['.', '~']) || path.ends_with("__MACOSX") {
            continue;
        }
        if !path.is_dir() {
            // A link that leads nowhere stays, so that its sample is missed aloud. A pipe would hang.
            files.extend((path.is_file() || !path.exists()).then_some(path));
        } else if depth < MOST_DEPTH && !holds_results(&path) {
            walk(&path, depth + 1, files, seen)?;
        }
    }
    Ok(())
}

fn holds_results(folder: &Path) -> bool {
    folder.join("predictions.tsv").exists() && folder.join("report.html").exists()
}

/// Those that a known program has named. It may write two kinds, of genes and of transcripts.
fn of_a_program(files: &[PathBuf]) -> Option<(Vec<PathBuf>, Vec<Note>)> {
    let mut kinds: BTreeMap<usize, Vec<PathBuf>> = BTreeMap::new();
    for file in files {
        if let Some((_, kind)) = split_own_name(file) {
            kinds.entry(kind).or_default().push(file.clone());
        }
    }
    let (kind, taken) = kinds.pop_first()?;
    let samples: HashSet<String> = taken.iter().map(|it| sample_name(it)).collect();
    let note = |(other, files): (usize, Vec<PathBuf>)| {
        let text = format!(
            "took the files that end in `{}`, and passed over {} in `{}`; to read those, name them",
            OWN_FILE_NAMES[kind],
            files.len(),
            OWN_FILE_NAMES[other]
        );
        let loses_none = files.iter().all(|it| samples.contains(&sample_name(it)));
        if loses_none { Note::info(text) } else { Note::warning(text) }.with_kind(PASSED_OVER)
    };
    let notes = kinds.into_iter().map(note).collect();
    Some((taken, notes))
}

const PASSED_OVER: &str = "files-passed-over";

/// The tables with the commonest extension, other than those that the options name.
fn by_ending(files: Vec<PathBuf>, source: &Source) -> Option<(Vec<PathBuf>, Vec<Note>)> {
    let named = source.samples.iter().chain(&source.further_samples);
    let named = named.chain(&source.gene_map).chain(&source.only_genes);
    let named: HashSet<PathBuf> = named.filter_map(|path| path.canonicalize().ok()).collect();
    let (mut kinds, mut others) = (BTreeMap::<String, Vec<PathBuf>>::new(), Vec::new());
    for file in files {
        let ending =
            unpacked(&file).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !ENDINGS.contains(&&*ending) || file.canonicalize().is_ok_and(|it| named.contains(&it)) {
            continue;
        }
        let name = profile_name(&file).to_lowercase();
        let is_of_junctions = name.ends_with("sj.out");
        match is_of_junctions || name.split(JOINERS).any(|word| OTHER_FILES.contains(&word)) {
            true => others.push(file),
            false => kinds.entry(ending).or_default().push(file),
        }
    }
    let commonest = kinds.iter().max_by_key(|(_, files)| files.len())?.0.clone();
    let taken = kinds.remove(&commonest)?;
    others.extend(kinds.into_values().flatten());
    let note = (!others.is_empty()).then(|| {
        let names = some_quoted(others.iter().map(|path| without_folders(path)));
        let text = format!("passed over {} in the folder: {names}", counted(others.len(), "file"));
        Note::info(text).with_kind(PASSED_OVER)
    });
    Some((taken, Vec::from_iter(note)))
}

/// A file that was taken only for its extension may be at fault by being there.
pub(super) fn with_advice_on_strays(mut error: Error) -> Error {
    if let Error::Content { path, problem, .. } = &mut error
        && split_own_name(path).is_none()
    {
        *problem += ". If it is no sample's file, move it out of the folder, or name the others";
    }
    error
}

//! What a file's name says.

use std::path::{Path, PathBuf};

pub(crate) const JOINERS: [char; 3] = ['.', '_', '-'];
pub(crate) const STAR_FILE: &str = "ReadsPerGene.out.tab";

/// What the programs call their files, or put after the sample's name. Longer names come first,
/// and so does the kind that is taken from a folder with several.
pub(crate) const OWN_FILE_NAMES: [&str; 16] = [
    "quant.sf",
    "quant.genes.sf",
    "results.xprs",
    "abundance.tsv",
    "rsem.genes.results",
    "rsem.isoforms.results",
    "genes.results",
    "isoforms.results",
    "rna_seq.augmented_star_gene_counts.tsv",
    "mirbase21.mirnas.quantification.txt",
    "mirnas.quantification.txt",
    "htseq.counts",
    "t_data.ctab",
    "genes.fpkm_tracking",
    "isoforms.fpkm_tracking",
    STAR_FILE,
];

/// A file's name without its extensions.
///
/// ```
/// assert_eq!(genebag_io::profile_name("data/colon.tsv.gz".as_ref()), "colon");
/// assert_eq!(genebag_io::profile_name("cohort.v2.CSV".as_ref()), "cohort.v2");
/// ```
pub fn profile_name(path: &Path) -> String {
    match unpacked(path).file_stem() {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None if path.is_dir() => folder_name(path).unwrap_or_default(),
        None => String::new(),
    }
}

/// A file's whole name, for a note. A saved study spells the folders otherwise, and must repeat
/// the run with its notes.
pub(crate) fn without_folders(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The name of a file's one sample: what stands before the name that a program gives its files, or
/// the folder's name if nothing does, or else the file's without its extensions.
pub(crate) fn sample_name(path: &Path) -> String {
    match split_own_name(path) {
        Some((sample, _)) if !sample.is_empty() => sample,
        Some(_) => path.parent().and_then(folder_name).unwrap_or_else(|| profile_name(path)),
        None => profile_name(path),
    }
}

/// What stands before one of [`OWN_FILE_NAMES`], and the place of that.
pub(crate) fn split_own_name(path: &Path) -> Option<(String, usize)> {
    let file = without_folders(&unpacked(path));
    OWN_FILE_NAMES.iter().enumerate().find_map(|(place, own)| {
        let prefix = file.strip_suffix(own)?;
        let is_apart = prefix.ends_with(JOINERS) || own.starts_with(char::is_uppercase);
        (prefix.is_empty() || is_apart).then(|| (prefix.trim_end_matches(JOINERS).into(), place))
    })
}

pub(crate) fn unpacked(path: &Path) -> PathBuf {
    let last = path.extension().unwrap_or_default();
    let is_packed =
        ["gz", "bz2", "xz", "zst", "zstd"].iter().any(|it| last.eq_ignore_ascii_case(it));
    if is_packed { path.with_extension("") } else { path.to_owned() }
}

/// Also of `.` and `..`.
pub(crate) fn folder_name(folder: &Path) -> Option<String> {
    let name = match folder.file_name() {
        Some(name) => name.to_owned(),
        None => Path::new(".").join(folder).canonicalize().ok()?.file_name()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}

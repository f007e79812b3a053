use std::path::{Path, PathBuf};

/// A file's name without its extensions.
///
/// ```
/// assert_eq!(genebag_io::profile_name("data/colon.tsv.gz".as_ref()), "colon");
/// assert_eq!(genebag_io::profile_name("cohort.v2.CSV".as_ref()), "cohort.v2");
/// ```
pub fn profile_name(path: &Path) -> String {
    unpacked(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A file's whole name, for a note. A saved study spells the folders otherwise, and must repeat
/// the run with its notes.
pub(crate) fn without_folders(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The name of a file's one sample: what stands before one of the `own_names` that programs give
/// their files, or the folder's name if nothing does, or else the file's without its extensions.
pub(crate) fn sample_name(path: &Path, own_names: &[&str]) -> String {
    const JOINERS: [char; 3] = ['.', '_', '-'];
    let file = unpacked(path).file_name().unwrap_or_default().to_string_lossy().into_owned();
    let prefix = own_names.iter().find_map(|own| {
        let prefix = file.strip_suffix(own)?;
        let is_apart = prefix.ends_with(JOINERS) || own.starts_with(char::is_uppercase);
        (prefix.is_empty() || is_apart).then(|| prefix.trim_end_matches(JOINERS))
    });
    match prefix {
        Some("") => folder_name(path).unwrap_or_else(|| profile_name(path)),
        Some(sample) => sample.into(),
        None => profile_name(path),
    }
}

fn unpacked(path: &Path) -> PathBuf {
    let packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    if packed { path.with_extension("") } else { path.to_owned() }
}

fn folder_name(path: &Path) -> Option<String> {
    let folder = path.parent()?;
    let name = match folder.file_name() {
        Some(name) => name.to_owned(),
        None => Path::new(".").join(folder).canonicalize().ok()?.file_name()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}

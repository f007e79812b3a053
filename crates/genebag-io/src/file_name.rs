use std::path::Path;

/// A file's name without its extensions.
///
/// ```
/// assert_eq!(genebag_io::profile_name("data/colon.tsv.gz".as_ref()), "colon");
/// assert_eq!(genebag_io::profile_name("cohort.v2.CSV".as_ref()), "cohort.v2");
/// ```
pub fn profile_name(path: &Path) -> String {
    let packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let unpacked = if packed { &path.with_extension("") } else { path };
    unpacked.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

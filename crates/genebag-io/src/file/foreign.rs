//! Kinds of file that are not read, known only so that the user is told what to do with them.

use super::signature::{is_bzip2, is_hdf5, is_parquet, is_rdata, is_rds, is_xz, is_zstd};

/// The first bytes of files that are not read, with what they are and what to do.
const FOREIGN: [(&[u8], &str); 10] = [
    (b"\x1f\x8b", PACKED_TWICE),
    (b"<?xml", "an XML file; export the matrix as text, or save it as .xlsx"),
    (b"%PDF-", "a PDF file; export the matrix as text"),
    (b"ARROW1\0", "an Arrow or Feather file; write it as Parquet"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it"),
    (b"%%MatrixMarket", "a Matrix Market file, which holds no ids; export the matrix as a table"),
    (b"<!DOCTYPE html", "a web page; download the file that it links to"),
    (b"<html", "a web page; download the file that it links to"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the data with `git lfs pull`"),
    (b"genebag shard ", "a shard of a study; pass its folder to `genebag merge`"),
];

const PACKED_TWICE: &str = "packed twice, as some browsers save it; unpack it once";
const NOT_BUILT: &str = "of a kind that genebag-io reads only with its feature `binary`";

/// What a file with this start is, and what to do, if no reader of this build has taken it.
pub(super) fn describe(start: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| {
        start.get(at..at + magic.len()).is_some_and(|own| own.eq_ignore_ascii_case(magic))
    };
    if is_bzip2(start) || is_xz(start) || is_zstd(start) {
        Some(if cfg!(feature = "binary") { PACKED_TWICE } else { NOT_BUILT })
    } else if is_rds(start) || is_rdata(start) || is_hdf5(start) || is_parquet(start) {
        Some(NOT_BUILT)
    } else if has(257, b"ustar\0") || has(257, b"ustar  \0") {
        Some("a tar archive; unpack it")
    } else {
        FOREIGN
            .iter()
            .find(|(magic, _)| has(0, magic))
            .map(|&(_, what)| what)
            .or_else(|| model_or_study(start))
    }
}

/// Both are RON: comments and attributes, then named fields in brackets.
fn model_or_study(start: &[u8]) -> Option<&'static str> {
    const OF_A_STUDY: [&str; 6] =
        ["profiles:", "methods:", "cv:", "seed:", "permutations:", "reference:"];
    let text = String::from_utf8_lossy(start);
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let code: String =
        lines.filter(|line| !line.starts_with("//") && !line.starts_with("#![")).collect();
    let mut fields = code.trim_start_matches("Study").trim_start().strip_prefix('(')?.trim_start();
    if fields.starts_with("version:") {
        fields = fields.split_once(',')?.1.trim_start();
    }
    if OF_A_STUDY.iter().any(|field| fields.starts_with(field)) {
        Some("a study file, not a table; run it with `genebag run`")
    } else {
        let advice = "a saved model, not a table; use it with `genebag predict MODEL.ron MATRIX`";
        fields.starts_with("record:").then_some(advice)
    }
}

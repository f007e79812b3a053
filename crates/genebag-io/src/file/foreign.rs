//! Kinds of file that are not read, known only so that the user is told what to do with them.

use super::gzip::GZIP;

pub(super) const ZIP: &[u8] = b"PK\x03\x04";
pub(super) const PACKED_ZIP: &str = "a workbook or zip archive packed with gzip; unpack it";

/// The first bytes of files that are not read, with what they are and what to do.
const FOREIGN: [(&[u8], &str); 16] = [
    (GZIP, "packed with gzip twice, as some browsers save it; unpack it once"),
    (ZIP, PACKED_ZIP),
    (b"<?xml", "an XML file; export the matrix as text, or save it as .xlsx"),
    (b"\xd0\xcf\x11\xe0", "an old (.xls) or encrypted workbook; save it as plain .xlsx or CSV"),
    (b"\x89HDF", "an HDF5 file (.h5, .h5ad, .gctx); export the matrix as text"),
    (b"%PDF-", "a PDF file; export the matrix as text"),
    (b"\xfd7zXZ", "packed with xz; unpack it, or pack it with gzip"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it, or pack it with gzip"),
    (b"PAR1\x15", "a Parquet file; export the matrix as text"),
    (b"X\n\0\0\0", "an R data file; write the matrix with write.csv"),
    (b"RDX3\nX", "an R data file; write the matrix with write.csv"),
    (b"%%MatrixMarket", "a Matrix Market file, which holds no ids; export the matrix as a table"),
    (b"<!DOCTYPE html", "a web page; download the file that it links to"),
    (b"<html", "a web page; download the file that it links to"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the data with `git lfs pull`"),
    (b"genebag shard ", "a shard of a study; pass its folder to `genebag merge`"),
];

/// What a file with this start is, and what to do, if it is of such a kind.
pub(super) fn describe(start: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| {
        start.get(at..at + magic.len()).is_some_and(|own| own.eq_ignore_ascii_case(magic))
    };
    if has(0, b"BZh") && has(4, b"1AY&SY") {
        Some("packed with bzip2; unpack it, or pack it with gzip")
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

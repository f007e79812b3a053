//! From a file to lines, cells and numbers. Nothing here knows samples from genes.

pub(crate) mod cells;
pub(crate) mod decimal;
pub(crate) mod header;
pub(crate) mod lines;
pub(crate) mod notation;
pub(crate) mod number;
pub(crate) mod rows;
mod workbook;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Take};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use genebag_cohort::Error;
use genebag_core::quoted;

use crate::error::Fault;
use crate::limits;
use lines::Lines;

const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b";

/// The first bytes of files that are not read, with what they are and what to do.
const FOREIGN: [(&[u8], &str); 15] = [
    (GZIP, "packed with gzip twice, as some browsers save it; unpack it once"),
    (ZIP, "a workbook or zip archive packed with gzip; unpack it"),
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
];

/// How to get at a file's text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Opening<'a> {
    pub(crate) encoding: Option<&'a str>,
    pub(crate) worksheet: Option<&'a str>,
    /// Column names that mark the right worksheet, if none is named.
    pub(crate) headings: &'a [&'a str],
}

/// Hands the lines of a text file, a gzipped one or a worksheet to `parse`.
pub(crate) fn read<T>(
    path: &Path,
    opening: Opening<'_>,
    parse: impl FnOnce(&mut Lines<'_>) -> Result<T, Fault>,
) -> Result<T, Error> {
    let encoding = opening.encoding.map(encoding).transpose()?;
    let open_and_parse = || {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let start = file.fill_buf()?;
        if start.starts_with(ZIP) {
            return workbook::read(file, opening, parse);
        }
        let mut bytes: Box<dyn BufRead + Send> = if start.starts_with(GZIP) {
            let decoder = MultiGzDecoder::new(file.take(u64::MAX));
            Box::new(BufReader::new(Gunzip { decoder, unpacked: 0 }))
        } else {
            Box::new(file)
        };
        let start = bytes.fill_buf()?;
        if let Some(what) = foreign(start) {
            return Err(Fault::new(format!("this is {what}")));
        }
        parse(&mut Lines::new(decoded(bytes, encoding)))
    };
    open_and_parse().map_err(|fault| fault.in_file(path))
}

fn foreign(start: &[u8]) -> Option<&'static str> {
    let has = |at: usize, magic: &[u8]| {
        start.get(at..at + magic.len()).is_some_and(|own| own.eq_ignore_ascii_case(magic))
    };
    if has(0, b"BZh") && has(4, b"1AY&SY") {
        Some("packed with bzip2; unpack it, or pack it with gzip")
    } else if has(257, b"ustar\0") || has(257, b"ustar  \0") {
        Some("a tar archive; unpack it")
    } else {
        FOREIGN.iter().find(|(magic, _)| has(0, magic)).map(|&(_, what)| what)
    }
}

/// Reads all of a text file, such as a study or a model: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If the file is unreadable or in another encoding, or is a pipe or device that gives more than
/// 256 MiB.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let read = || {
        let file = File::open(path)?;
        let mut file = file.take(limits::STREAM_BYTES.max(path.metadata()?.len() + 1));
        let mut bytes = Vec::new();
        decoded(&mut file, None).read_to_end(&mut bytes)?;
        if file.limit() == 0 {
            return Err(limits::too_many(limits::STREAM_BYTES >> 20, "MiB of text"));
        }
        String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + memchr::memchr_iter(b'\n', valid).count() as u64;
            Fault::at(line, "this is not UTF-8 text; save the file as UTF-8")
        })
    };
    read().map_err(|fault| fault.in_file(path))
}

/// UTF-8 passes through undecoded, so that a bad byte is reported and not replaced.
fn decoded<R: Read>(bytes: R, encoding: Option<&'static Encoding>) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding.filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .bom_override(true)
        .strip_bom(true)
        .build(bytes)
}

/// Looks only at regular files, because a pipe can be read just once.
pub(crate) fn is_workbook(path: &Path) -> bool {
    let mut start = [0; ZIP.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == ZIP
}

fn encoding(label: &str) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::Setting(format!(
            "{} is not an encoding; some are utf-8, windows-1252, utf-16le, shift_jis and gbk",
            quoted(label)
        ))
    })
}

struct Gunzip {
    /// `Take` counts the packed bytes.
    decoder: MultiGzDecoder<Take<BufReader<File>>>,
    unpacked: u64,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|cause| {
            io::Error::other(Fault::new(format!(
                "the gzip data are damaged or cut short ({cause}); copy or download the file again"
            )))
        })?;
        self.unpacked += count as u64;
        let packed = u64::MAX - self.decoder.get_ref().limit();
        limits::check_unpacked(packed, self.unpacked).map_err(io::Error::other)?;
        Ok(count)
    }
}

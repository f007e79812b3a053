use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use genebag_cohort::Error;

use super::encoding::Decoding;
use crate::error::Fault;
use crate::limits;

/// Reads all of a text file, such as a study or a model: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If the file is unreadable or in another encoding, or is a pipe or device that gives more than
/// 256 MiB.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let read = || {
        let mut file = BufReader::new(File::open(path)?);
        let decoding = Decoding::default().of_file(file.fill_buf()?);
        let mut file = file.take(limits::STREAM_BYTES.max(path.metadata()?.len() + 1));
        limits::Memory::default().check(path.metadata()?.len())?;
        let mut bytes = Vec::new();
        decoding.reader(&mut file).read_to_end(&mut bytes)?;
        if file.limit() == 0 {
            return Err(limits::too_many(limits::STREAM_BYTES >> 20, "MiB of text"));
        }
        decoding.text(bytes).map_err(|bad| Fault::at(1 + bad.breaks_before, bad.problem))
    };
    read().map_err(|fault| fault.in_file(path))
}

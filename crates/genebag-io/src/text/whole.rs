use std::fs::File;
use std::io::Read;
use std::path::Path;

use genebag_cohort::Error;

use super::encoding::decoded;
use crate::error::Fault;
use crate::limits;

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

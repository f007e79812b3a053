//! From bytes in any encoding to UTF-8.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use genebag_cohort::Error;
use genebag_core::quoted;

/// The encoding with this WHATWG label.
pub(crate) fn named(label: &str) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::Setting(format!(
            "{} is not an encoding; some are utf-8, windows-1252, utf-16le, shift_jis and gbk",
            quoted(label)
        ))
    })
}

/// UTF-8 passes through undecoded, so that a bad byte is reported and not replaced.
pub(crate) fn decoded<R: Read>(
    bytes: R,
    encoding: Option<&'static Encoding>,
) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding.filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .bom_override(true)
        .strip_bom(true)
        .build(bytes)
}

//! From bytes in any encoding to UTF-8.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use genebag_cohort::Error;
use genebag_core::quoted;
use memchr::{memchr_iter, memmem};

/// The encoding with this WHATWG label.
fn named(label: &str) -> Result<&'static Encoding, Error> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::Setting(format!(
            "{} is not an encoding; some are utf-8, windows-1252, utf-16le, shift_jis and gbk",
            quoted(label)
        ))
    })
}

/// How a file's bytes become text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decoding {
    /// `None` is UTF-8.
    encoding: Option<&'static Encoding>,
    /// The option that names this file's encoding, if there is one.
    option: Option<&'static str>,
}

/// Where bytes stop being text, and what to say about it.
pub(crate) struct Undecodable {
    pub(crate) offset: usize,
    /// The line feeds before that.
    pub(crate) breaks_before: u64,
    pub(crate) problem: String,
}

impl Decoding {
    pub(crate) fn new(label: Option<&str>, option: &'static str) -> Result<Self, Error> {
        let encoding = label.map(named).transpose()?.filter(|&encoding| encoding != UTF_8);
        Ok(Self { encoding, option: Some(option) })
    }

    /// For text in an object, which may `declare` an encoding itself. An option overrides that.
    #[cfg(feature = "binary")]
    pub(crate) fn or_declared(self, declared: &[u8]) -> &'static Encoding {
        self.encoding.or(Encoding::for_label_no_replacement(declared)).unwrap_or(UTF_8)
    }

    /// A byte-order mark at the `start` of a file overrides any option.
    pub(crate) fn of_file(self, start: &[u8]) -> Self {
        match Encoding::for_bom(start) {
            Some((marked, _)) => {
                Self { encoding: (marked != UTF_8).then_some(marked), option: None }
            }
            None => self,
        }
    }

    /// UTF-8 passes through undecoded. [`Self::text`] checks what this gives.
    pub(crate) fn reader<R: Read>(self, bytes: R) -> impl Read + use<R> {
        DecodeReaderBytesBuilder::new()
            .encoding(self.encoding)
            .utf8_passthru(true)
            .bom_override(true)
            .strip_bom(true)
            .build(bytes)
    }

    /// Refuses bad UTF-8, and the U+FFFD that the decoder puts for bad bytes of other encodings.
    pub(crate) fn text(self, bytes: Vec<u8>) -> Result<String, Undecodable> {
        let refusal = |good: &[u8]| Undecodable {
            offset: good.len(),
            breaks_before: memchr_iter(b'\n', good).count() as u64,
            problem: self.problem(),
        };
        if self.encoding.is_some()
            && let Some(offset) = memmem::find(&bytes, "\u{fffd}".as_bytes())
        {
            return Err(refusal(&bytes[..offset]));
        }
        String::from_utf8(bytes)
            .map_err(|error| refusal(&error.as_bytes()[..error.utf8_error().valid_up_to()]))
    }

    pub(crate) fn problem(self) -> String {
        let advice = match (self.option, self.encoding) {
            (None, _) => "save the file as UTF-8".into(),
            (Some(option), Some(_)) => format!("name the file's own encoding with {option}"),
            (Some(option), None) => format!(
                "name its encoding, such as {option} windows-1252 for a file from Excel in a \
                 Western language"
            ),
        };
        format!("this is not {} text; {advice}", self.encoding.unwrap_or(UTF_8).name())
    }

    /// Refuses a first line that is full of zero bytes, which are valid UTF-8.
    pub(crate) fn check_first_line(self, line: &[u8]) -> Result<(), String> {
        if 3 * memchr_iter(0, line).count() <= line.len() {
            return Ok(());
        }
        Err(match self.option {
            Some(option) => {
                format!("this is not UTF-8 text; if it is UTF-16, pass {option} utf-16le")
            }
            None => self.problem(),
        })
    }
}

//! What a kind of file has to provide.

use super::bytes::Bytes;
use crate::error::Fault;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::object::held::Held;
use crate::parsed::Parsed;
use crate::text::encoding::Decoding;
use crate::text::lines::Lines;

/// The reader of one kind of file.
pub(crate) struct Reader {
    /// Whether a file whose unpacked bytes start like this is of this kind.
    pub(crate) recognises: fn(&[u8]) -> bool,
    pub(crate) read_matrix: ReadsMatrix,
    /// For a sample sheet or a list. A kind that cannot hold one says so in its fault.
    pub(crate) open_lines: OpensLines,
}

type ReadsMatrix = fn(Bytes, Opening<'_>, &Hints<'_>) -> Result<(Format, Parsed), Fault>;
type OpensLines = fn(Bytes, Opening<'_>) -> Result<Box<dyn LineSource>, Fault>;

/// An open file that can be read as lines. It stays apart from them because they may borrow it.
pub(crate) trait LineSource {
    fn lines(&mut self) -> Result<Lines<'_>, Fault>;
}

/// How to get at a file's contents.
#[derive(Clone, Copy, Default)]
pub(crate) struct Opening<'a> {
    pub(crate) decoding: Decoding,
    pub(crate) worksheet: Option<&'a str>,
    /// Column names that mark the right worksheet, if none is named.
    pub(crate) headings: &'a [&'a str],
    /// Whether a file that describes both its samples and its genes is to give the samples' table.
    #[cfg_attr(not(feature = "binary"), expect(dead_code))]
    pub(crate) is_sheet: bool,
    /// Where to look before the file system.
    pub(crate) held: Option<&'a Held>,
}

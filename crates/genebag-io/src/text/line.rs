/// A line that is not blank, without its line end. A quoted cell may hold line breaks.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) number: u64,
    pub(crate) text: &'a str,
    /// The same bytes and those after them, for a parser that loads whole words.
    pub(crate) onward: &'a [u8],
}

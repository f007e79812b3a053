use std::borrow::Cow;
use std::collections::HashMap;

use genebag_cohort::{MOST_GENES, unpadded};
use memchr::{memchr, memchr2};
use unicode_normalization::UnicodeNormalization;

use super::line::Line;
use crate::error::Fault;
use crate::limits;

/// What parts the cells of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Separator(pub(crate) u8);

impl Separator {
    pub(crate) const TAB: Self = Self(b'\t');
    pub(crate) const SEMICOLON: Self = Self(b';');
    pub(crate) const COMMA: Self = Self(b',');
    /// Any run of spaces and tabs.
    pub(crate) const SPACES: Self = Self(b' ');

    /// The separator that gives the most lines one width. Of equals, the one that is rarest inside
    /// cells wins, which keeps decimal commas and names with spaces whole.
    pub(crate) fn detect(lines: &[Line<'_>]) -> Self {
        let score = |separator: &Self| {
            let parted = lines.iter().filter(|line| {
                !line.text.starts_with('#') && memchr(separator.0, line.text.as_bytes()).is_some()
            });
            let widths: Vec<usize> =
                parted.map(|line| separator.split(line.text).count()).collect();
            let usual = commonest(widths.iter().copied().filter(|&width| width > 1))?;
            let fitting = widths.iter().filter(|&&width| width == usual).count();
            let ragged = match *separator {
                // Words part at spaces anyway, so only a short header is excused.
                Self::SPACES => usize::from(widths[0] + 1 == usual),
                _ => widths.iter().filter(|&&width| width > 1 && width != usual).count(),
            };
            Some(2 * fitting + ragged * if *separator == Self::TAB { 2 } else { 1 })
        };
        let candidates = [Self::SPACES, Self::COMMA, Self::SEMICOLON, Self::TAB];
        candidates.into_iter().max_by_key(score).unwrap_or(Self::TAB)
    }

    pub(crate) fn split(self, text: &str) -> Cells<'_> {
        Cells { text, at: 0, separator: self }
    }

    /// The names in a header, unless there are more than any matrix may have.
    pub(crate) fn bounded(self, header: &str) -> Result<Vec<String>, Fault> {
        const MOST: usize = MOST_GENES + 1000;
        if header.len() > MOST && self.split(header).nth(MOST).is_some() {
            return Err(limits::too_many(MOST_GENES, "columns"));
        }
        Ok(self.owned(header))
    }

    /// The cells up to the last that is not empty.
    pub(crate) fn owned(self, text: &str) -> Vec<String> {
        let mut cells: Vec<String> = self.split(text).map(String::from).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }
}

/// The most frequent of `counts`; of equals, the largest.
pub(crate) fn commonest(counts: impl Iterator<Item = usize>) -> Option<usize> {
    let mut frequencies: HashMap<usize, usize> = HashMap::new();
    for count in counts {
        *frequencies.entry(count).or_default() += 1;
    }
    frequencies.into_iter().max_by_key(|&(count, times)| (times, count)).map(|(count, _)| count)
}

/// The cells of a line, without their quotes and padding.
///
/// This stands in for a CSV library because the parser of numbers must move through the same line
/// without making cells, and because a stray quote must stay text.
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    text: &'a str,
    /// Where the next cell starts; past the end after the last one.
    pub(crate) at: usize,
    separator: Separator,
}

impl<'a> Cells<'a> {
    fn end_from(&self, start: usize) -> usize {
        let rest = &self.text.as_bytes()[start..];
        let offset = match self.separator {
            Separator::SPACES => memchr2(b' ', b'\t', rest),
            Separator(byte) => memchr(byte, rest),
        };
        start + offset.unwrap_or(rest.len())
    }

    /// The inside and the end of a cell whose quote at `open` is properly closed.
    fn quoted(&self, open: usize) -> Option<(Cow<'a, str>, usize)> {
        let bytes = self.text.as_bytes();
        let (mut inside, mut from) = (Cow::Borrowed(""), open + 1);
        loop {
            let quote = from + memchr(b'"', &bytes[from..])?;
            let end = self.end_from(quote + 1);
            let escaped = self.separator == Separator::SPACES && bytes[quote - 1] == b'\\';
            if !escaped && self.text[quote + 1..end].bytes().all(|byte| byte == b' ') {
                inside += &self.text[from..quote];
                return Some((inside, end));
            }
            // R's `write.table` puts a backslash before a quote; everything else doubles it.
            let (text_end, next) = match (bytes[quote - 1], bytes.get(quote + 1)) {
                (b'\\', _) => (quote - 1, quote + 1),
                (_, Some(b'"')) => (quote, quote + 2),
                _ => return None,
            };
            inside.to_mut().extend([&self.text[from..text_end], "\""]);
            from = next;
            if inside.len() > 1 << 12 {
                return None;
            }
        }
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        let spaced = self.separator == Separator::SPACES;
        let rest = self.text.as_bytes().get(self.at..)?;
        let padding = rest.iter().take_while(|&&byte| byte == b' ' || (spaced && byte == b'\t'));
        let start = self.at + padding.count();
        let first = self.text.as_bytes().get(start);
        if spaced && first.is_none() {
            return None;
        }
        let quoted = if first == Some(&b'"') { self.quoted(start) } else { None };
        let (cell, end) = quoted.unwrap_or_else(|| {
            let end = self.end_from(start);
            (Cow::Borrowed(&self.text[start..end]), end)
        });
        self.at = end + 1;
        Some(match cell {
            Cow::Borrowed(cell) if cell.is_ascii() => Cow::Borrowed(clean(cell)),
            // macOS stores an accent apart from its letter.
            cell => Cow::Owned(clean(&cell).nfc().collect()),
        })
    }
}

/// Removes padding, and the apostrophe that keeps a spreadsheet from running a cell.
fn clean(cell: &str) -> &str {
    unguarded(unpadded(cell))
}

pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell)
}

#[inline]
pub(crate) fn looks_like_formula(text: &str) -> bool {
    matches!(text.as_bytes().first(), Some(b'=' | b'+' | b'-' | b'@'))
        && !text.parse::<f64>().is_ok_and(f64::is_finite)
}

use std::fmt;

use crate::text::cells::{looks_like_formula, unguarded};

/// Tab-separated text, built in memory cell by cell.
///
/// ```
/// let mut table = genebag_io::Table::with_header(&["gene", "rank", "score"]);
/// table.text("=1+1").integer(1).number(0.25).end_row();
/// table.text("01005").integer(2).number(None).end_row();
///
/// assert_eq!(table.as_bytes(), b"gene\trank\tscore\n'=1+1\t1\t0.25\n01005\t2\tNA\n");
/// ```
#[derive(Clone, Default)]
pub struct Table {
    bytes: Vec<u8>,
    /// Where the unfinished row starts, once it has a cell.
    row: Option<usize>,
}

impl Table {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// A table whose first row holds `names`.
    pub fn with_header(names: &[&str]) -> Self {
        let mut table = Self::new();
        for name in names {
            table.text(name);
        }
        table.end_row();
        table
    }

    #[inline]
    fn cell(&mut self, bytes: &[u8]) -> &mut Self {
        match self.row {
            Some(_) => self.bytes.push(b'\t'),
            None => self.row = Some(self.bytes.len()),
        }
        self.bytes.extend_from_slice(bytes);
        self
    }

    /// Adds text. What a spreadsheet would run as a formula gets a leading `'`, which the readers
    /// of this crate remove. Text with a tab, a line break or a quote is quoted.
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        let guard = if looks_like_formula(text) { "'" } else { "" };
        if text.bytes().any(|byte| matches!(byte, b'\t' | b'\n' | b'\r' | b'"')) {
            return self.cell(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
        }
        self.cell(guard.as_bytes()).bytes.extend_from_slice(text.as_bytes());
        self
    }

    /// A cell's text without the `'` that [`Self::text`] may have put before it.
    #[doc(hidden)]
    pub fn unguarded(cell: &str) -> &str {
        unguarded(cell)
    }

    /// Adds a count.
    #[inline]
    pub fn integer(&mut self, value: usize) -> &mut Self {
        self.cell(itoa::Buffer::new().format(value).as_bytes())
    }

    /// Adds the shortest text that reads back as the same number, or `NA`, `Inf` or `-Inf`.
    #[inline]
    pub fn number(&mut self, value: impl Into<Option<f64>>) -> &mut Self {
        match value.into() {
            Some(value) if value.is_finite() => {
                let mut buffer = zmij::Buffer::new();
                let text = buffer.format_finite(value);
                self.cell(text.strip_suffix(".0").unwrap_or(text).as_bytes())
            }
            Some(f64::INFINITY) => self.cell(b"Inf"),
            Some(f64::NEG_INFINITY) => self.cell(b"-Inf"),
            _ => self.cell(b"NA"),
        }
    }

    /// Adds the cells of `other`'s unfinished row, so that what many rows share is formatted once.
    #[inline]
    pub fn cells(&mut self, other: &Table) -> &mut Self {
        match other.row {
            Some(start) => self.cell(&other.bytes[start..]),
            None => self,
        }
    }

    /// Finishes the row.
    #[inline]
    pub fn end_row(&mut self) -> &mut Self {
        self.bytes.push(b'\n');
        self.row = None;
        self
    }

    /// The text so far, as UTF-8.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Empties the table and keeps its memory.
    pub fn clear(&mut self) -> &mut Self {
        self.bytes.clear();
        self.row = None;
        self
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&String::from_utf8_lossy(&self.bytes)).finish()
    }
}

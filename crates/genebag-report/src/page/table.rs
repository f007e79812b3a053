use crate::words::integer;

/// A browser lays out this many rows without a pause.
const MOST_ROWS: usize = 1000;

pub(crate) struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
    /// For each column, whether it holds numbers and so aligns right.
    numeric: Vec<bool>,
    /// If set, the table is folded away under this title.
    pub(super) fold: Option<String>,
    pub(super) footnote: Option<String>,
}

impl Table {
    pub(crate) fn new(
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().collect();
        let is_numeric = |column: usize| {
            let mut cells = rows.iter().filter_map(|row| row.get(column));
            column > 0 && cells.all(|cell| is_number(cell))
        };
        let numeric = (0..header.len()).map(is_numeric).collect();
        Self { header, rows, numeric, fold: None, footnote: None }
    }

    /// The first rows only, with a pointer to the file that has the rest.
    pub(crate) fn excerpt(
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl ExactSizeIterator<Item = Vec<String>>,
        file: &str,
    ) -> Self {
        let footnote = (rows.len() > MOST_ROWS).then(|| {
            let (some, all) = (integer(MOST_ROWS), integer(rows.len()));
            format!("These are the first {some} of {all} rows. See {file} for the rest.")
        });
        Self { footnote, ..Self::new(header, rows.take(MOST_ROWS)) }
    }

    pub(crate) fn with_footnote(self, text: &str) -> Self {
        Self { footnote: Some(text.into()), ..self }
    }

    pub(crate) fn folded(self, title: impl Into<String>) -> Self {
        Self { fold: Some(title.into()), ..self }
    }

    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.numeric.get(column) == Some(&true)
    }
}

/// Also a range of numbers, a count out of another, and what stands in for a number.
fn is_number(cell: &str) -> bool {
    let part = |word: &str| {
        matches!(word, "to" | "of" | "NA")
            || word
                .chars()
                .all(|letter| letter.is_ascii_digit() || "+-−±<.,%e()[]/".contains(letter))
    };
    cell.split(' ').all(part)
}

//! A small table of rounded results, as plain text, as Markdown and as a part of the report.

use genebag_report::Section;

/// How a measure is rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Percent,
    Ratio,
    /// Standard deviations, as δr counts them.
    Deviations,
}

impl Unit {
    pub(crate) fn of(metric: &str) -> Self {
        if metric == genebag_metrics::Metric::SUCCESS.name { Self::Percent } else { Self::Ratio }
    }

    pub(crate) fn plain(self, value: f64) -> String {
        let (scale, decimals) = match self {
            Self::Percent => (100.0, 1),
            Self::Ratio => (1.0, 3),
            Self::Deviations => (1.0, 2),
        };
        let text = format!("{:.decimals$}", scale * value);
        if text.parse() == Ok(0.0) { text.replace('-', "") } else { text }
    }

    pub(crate) fn signed(self, value: f64) -> String {
        let text = self.plain(value);
        if text.parse().is_ok_and(|shown: f64| shown > 0.0) { format!("+{text}") } else { text }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// Follows the study's name in the names of the snapshot and of the block in the manual.
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) text: String,
    /// The header comes first.
    rows: Vec<Vec<String>>,
    /// Whether the first column heads groups of rows.
    grouped: bool,
}

impl Table {
    pub(crate) fn new(
        name: &'static str,
        title: &str,
        text: &str,
        header: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let rows = vec![header.into_iter().map(|cell| cell.to_string()).collect()];
        Self { name, title: title.into(), text: text.into(), rows, grouped: false }
    }

    pub(crate) fn grouped(self) -> Self {
        Self { grouped: true, ..self }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }

    /// The rows, with a group's heading in its first row only.
    fn shown_rows(&self) -> Vec<Vec<String>> {
        let mut shown = self.rows.clone();
        for (row, above) in shown[1..].iter_mut().zip(&self.rows) {
            if self.grouped && row[0] == above[0] {
                row[0].clear();
            }
        }
        shown
    }

    /// Aligned columns, with each group's heading on a line of its own.
    pub(crate) fn plain(&self) -> String {
        let first = usize::from(self.grouped);
        let width = |column: usize| {
            self.rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
        };
        let mut text = String::new();
        for (index, row) in self.shown_rows().iter().enumerate() {
            if self.grouped && index > 0 && !row[0].is_empty() {
                text += &format!("{}\n", row[0]);
            }
            text += &"  ".repeat(first);
            text += &format!("{:<1$}", row[first], width(first));
            for (column, cell) in row.iter().enumerate().skip(first + 1) {
                text += &format!("  {cell:>0$}", width(column));
            }
            text.push('\n');
        }
        text
    }

    pub(crate) fn markdown(&self) -> String {
        let mut rows = self.shown_rows();
        rows.insert(1, vec!["---".into(); rows[0].len()]);
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().map(|cell| cell.replace('|', "\\|")).collect();
            format!("| {} |\n", cells.join(" | "))
        };
        rows.iter().map(line).collect()
    }

    pub(crate) fn section(&self) -> Section {
        let mut section = Section::new(&self.title, &self.text);
        section.table = self.shown_rows();
        section
    }
}

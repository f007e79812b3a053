use crate::page::{Page, Table};

/// A part of a study's page that the caller writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Plain text. An empty line starts a new paragraph.
    pub text: String,
    /// Rows of plain text, of which the first is the header. It may be empty.
    pub table: Vec<Vec<String>>,
    /// A figure from [`curves_figure`](crate::curves_figure) or
    /// [`stability_figure`](crate::stability_figure). It is markup, and enters the page as it is.
    pub figure: Option<String>,
}

impl Section {
    /// A section with no table and no figure.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), table: Vec::new(), figure: None }
    }

    pub(crate) fn add_to(&self, page: &mut Page) {
        page.heading(&self.title);
        for paragraph in self.text.split("\n\n").filter(|text| !text.trim().is_empty()) {
            page.paragraph(paragraph);
        }
        if let Some(figure) = &self.figure {
            page.unsaved_figure(figure);
        }
        if let [header, rows @ ..] = &self.table[..] {
            page.table(Table::new(header, rows.iter().cloned()));
        }
    }
}

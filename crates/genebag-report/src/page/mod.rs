//! A page as a list of blocks. All text is escaped in one place, the template.

mod table;

use askama::Template;
use genebag_core::Note;

use crate::files::{Kind, PAGE};
use crate::words::printable;
use crate::{Error, File};
pub(crate) use table::Table;

enum Block {
    /// Starts one profile among several.
    Part(String),
    Heading(String),
    Lead(String),
    Paragraph(String),
    Quotation(Vec<String>),
    Tiles(Vec<Tile>),
    Warning(String),
    Notes(Vec<String>),
    Figures(Vec<Figure>),
    Table(Table),
}

/// A number set large.
pub(crate) struct Tile {
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) detail: String,
}

struct Figure {
    svg: String,
    caption: String,
    file_name: Option<String>,
}

#[derive(Template)]
#[template(path = "page.html", whitespace = "minimize")]
pub(crate) struct Page {
    title: String,
    subtitle: String,
    blocks: Vec<Block>,
    /// What the names of the next figures' files start with.
    prefix: String,
}

impl Page {
    pub(crate) fn new(title: impl Into<String>, subtitle: String) -> Self {
        Self { title: title.into(), subtitle, blocks: Vec::new(), prefix: String::new() }
    }

    pub(crate) fn part(&mut self, title: &str, prefix: String) {
        self.blocks.push(Block::Part(title.into()));
        self.prefix = prefix;
    }

    pub(crate) fn heading(&mut self, text: &str) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub(crate) fn lead(&mut self, text: String) {
        self.blocks.push(Block::Lead(text));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Paragraphs that are meant to be copied.
    pub(crate) fn quotation(&mut self, paragraphs: Vec<String>) {
        self.blocks.push(Block::Quotation(paragraphs));
    }

    pub(crate) fn tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.blocks.push(Block::Tiles(tiles.into_iter().collect()));
    }

    /// The warnings among the notes, each after `source`.
    pub(crate) fn warnings<'a>(&mut self, source: &str, notes: impl Iterator<Item = &'a Note>) {
        let warning = |note: &Note| Block::Warning(format!("{source}{}", sentence(note)));
        self.blocks.extend(notes.filter(|note| note.is_warning()).map(warning));
    }

    /// The notes that are no warnings.
    pub(crate) fn remarks<'a>(&mut self, notes: impl Iterator<Item = &'a Note>) {
        let remarks = notes.filter(|note| !note.is_warning());
        let remarks: Vec<String> = remarks.map(sentence).collect();
        if !remarks.is_empty() {
            self.blocks.push(Block::Notes(remarks));
        }
    }

    pub(crate) fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    /// Figures that follow one another stand side by side where they fit.
    pub(crate) fn figure(&mut self, kind: Kind, svg: String, caption: impl Into<String>) {
        let file_name = Some(kind.file_name(&self.prefix));
        let figure = Figure { svg, caption: caption.into(), file_name };
        match self.blocks.last_mut() {
            Some(Block::Figures(figures)) => figures.push(figure),
            _ => self.blocks.push(Block::Figures(vec![figure])),
        }
    }

    pub(crate) fn unsaved_figure(&mut self, svg: &str) {
        let figure = Figure { svg: svg.into(), caption: String::new(), file_name: None };
        self.blocks.push(Block::Figures(vec![figure]));
    }

    /// The page, and then its figures.
    pub(crate) fn into_files(self) -> Result<Vec<File>, Error> {
        let html = self.render().map_err(|cause| Error::Page(cause.to_string()))?;
        let mut files = vec![File { name: PAGE.into(), text: printable(html) }];
        for block in self.blocks {
            if let Block::Figures(figures) = block {
                let saved = |it: Figure| Some(File { name: it.file_name?, text: it.svg });
                files.extend(figures.into_iter().filter_map(saved));
            }
        }
        Ok(files)
    }

    /// The places and titles of the parts, for the links at the top.
    fn parts(&self) -> Vec<(usize, &str)> {
        let mut parts = Vec::new();
        for (place, block) in self.blocks.iter().enumerate() {
            if let Block::Part(title) = block {
                parts.push((place, title.as_str()));
            }
        }
        parts
    }
}

/// With a full stop, unless that would be copied as part of an option's value.
fn sentence(note: &Note) -> String {
    let text = note.text();
    let ends_in_option =
        text.ends_with('\'') || text.rsplit(' ').take(2).any(|it| it.starts_with("--"));
    if ends_in_option { text.into() } else { format!("{text}.") }
}

//! ARFF: `@attribute` lines, `@data`, then a sample on each line, dense or as `{index value, ...}`.

use std::borrow::Cow;
use std::collections::HashSet;

use genebag_cohort::{MOST_GENES, fold, is_unknown};
use genebag_core::{counted, quoted};

use super::series_matrix::after;
use super::sparse::{SparseRows, sort_entries};
use crate::error::Fault;
use crate::hints::Hints;
use crate::names::{Meaning, RawColumns};
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::notation::Notation;

enum Attribute {
    /// Its place among the genes.
    Gene(usize),
    /// Its place among the annotations, and the values that a nominal one may take, folded.
    Annotation(usize, HashSet<String>),
}

#[derive(Default)]
struct Header {
    attributes: Vec<Attribute>,
    gene_ids: Vec<String>,
    annotations: RawColumns,
    /// Each annotation's value where a sparse row leaves it out.
    defaults: Vec<String>,
    /// The nominal attribute called `class`, or else the last one, as Weka takes it.
    class: Option<String>,
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('%')
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    let mut first = head.iter().filter(|line| !is_comment(line.text)).take(5).peekable();
    first.peek().is_none()
        || first
            .any(|line| after(line.text, "@relation").or(after(line.text, "@attribute")).is_some())
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let mut header = Header::default();
    loop {
        let (number, line) = lines.expect_line("@data")?;
        if let Some(declaration) = after(line.trim_start(), "@attribute") {
            header.declare(declaration, hints).map_err(|problem| Fault::at(number, problem))?;
        } else if after(line.trim_start(), "@data").is_some() {
            break;
        }
    }
    let mut rows = SparseRows::default();
    rows.widen(header.gene_ids.len())?;
    let mut entries = Vec::new();
    while let Some(block) = lines.next_block()? {
        for line in block.lines().filter(|line| !is_comment(line.text)) {
            lines.charge(
                header.defaults.iter().map(|text| 1 + text.len() / size_of::<String>()).sum(),
            )?;
            for ((_, cells), default) in header.annotations.iter_mut().zip(&header.defaults) {
                cells.push(default.clone());
            }
            entries.clear();
            for (index, cell) in cells(line, header.attributes.len())? {
                match header.attributes[index] {
                    Attribute::Annotation(place, ref levels) => {
                        let (name, cells) = &mut header.annotations[place];
                        if !(levels.is_empty()
                            || is_unknown(&cell)
                            || levels.contains(&fold(&cell)))
                        {
                            let (cell, name) = (quoted(&cell), quoted(name));
                            let problem = format!(
                                "{cell} is not among the values that attribute {name} declares; the file may be cut short"
                            );
                            return Err(Fault::at(line.number, problem));
                        }
                        cells[rows.len()] = cell.into();
                    }
                    Attribute::Gene(gene) => {
                        let value = Notation::POINT.parse(&cell).map_err(|problem| {
                            let gene = quoted(&header.gene_ids[gene]);
                            Fault::at(line.number, format!("gene {gene}: {problem}"))
                        })?;
                        entries.push((gene, value));
                    }
                }
            }
            rows.push(&entries)?;
        }
    }
    let Header { gene_ids, annotations, class, .. } = header;
    Parsed::from_sample_rows(rows.into_grid()?, gene_ids, annotations, class, hints)
}

impl Header {
    fn declare(&mut self, declaration: &str, hints: &Hints<'_>) -> Result<(), String> {
        if self.attributes.len() > MOST_GENES {
            return Err(format!(
                "there are more than {} attributes, which is the limit",
                MOST_GENES
            ));
        }
        let mut words = Words(declaration);
        let name = words.next().ok_or("this attribute has no name")?.into_owned();
        let mut levels = HashSet::new();
        let default = if let Some(list) = words.0.trim_start().strip_prefix('{') {
            if self.class.as_deref().is_none_or(|class| fold(class) != "class") {
                self.class = Some(name.clone());
            }
            levels.extend(Words(list).map(|level| fold(&level)));
            Words(list).next().unwrap_or_default().into()
        } else {
            match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
                "numeric" | "real" | "integer" => {
                    if !hints.is_annotation(&name) && !Meaning::of(&name).is_id() {
                        self.attributes.push(Attribute::Gene(self.gene_ids.len()));
                        self.gene_ids.push(name);
                        return Ok(());
                    }
                    if fold(&name) == "class" {
                        self.class = Some(name.clone());
                    }
                    "0".into()
                }
                "string" | "date" => String::new(),
                other => {
                    return Err(format!(
                        "attribute {} has the type {}; expected numeric, string, date or a list \
                         of values in braces",
                        quoted(&name),
                        quoted(other)
                    ));
                }
            }
        };
        self.attributes.push(Attribute::Annotation(self.annotations.len(), levels));
        self.defaults.push(default);
        self.annotations.push((name, Vec::new()));
        Ok(())
    }
}

/// A row's cells with the indices of their attributes, in order. An instance weight is ignored.
fn cells(line: Line<'_>, attributes: usize) -> Result<Vec<(usize, Cow<'_, str>)>, Fault> {
    let Some(sparse) = line.text.trim_start().strip_prefix('{') else {
        let cells: Vec<_> = Words(line.text).take(attributes + 1).enumerate().collect();
        if cells.len() == attributes {
            return Ok(cells);
        }
        let found = counted(Words(line.text).count(), "value");
        let problem = format!(
            "this row has {found} for {attributes} attributes; the file may be cut short, and a \
             missing value is written as ?"
        );
        return Err(Fault::at(line.number, problem));
    };
    let (mut words, mut cells) = (Words(sparse), Vec::new());
    while cells.len() <= attributes
        && let Some(word) = words.next()
    {
        let index = word.parse().ok().filter(|&index| index < attributes).ok_or_else(|| {
            Fault::at(line.number, format!("{} is not an index below {attributes}", quoted(&word)))
        })?;
        let value = words.next().ok_or_else(|| {
            Fault::at(line.number, format!("index {index} has no value; the file may be cut short"))
        })?;
        cells.push((index, value));
    }
    sort_entries(&mut cells, line.number)?;
    if !words.0.starts_with('}') {
        return Err(Fault::at(
            line.number,
            "this row lacks its closing brace; the file may be cut short",
        ));
    }
    Ok(cells)
}

/// Words parted by commas or spaces, up to a brace or a comment. Either quote may enclose a word,
/// and a backslash escapes inside it.
struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = Cow<'a, str>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0 = self.0.trim_start_matches([',', ' ', '\t']);
        let quote = match self.0.chars().next()? {
            '{' | '}' | '%' => return None,
            quote @ ('\'' | '"') => quote,
            _ => {
                let end = self
                    .0
                    .bytes()
                    .position(|byte| matches!(byte, b',' | b' ' | b'\t' | b'{' | b'}' | b'%'));
                let (word, rest) = self.0.split_at(end.unwrap_or(self.0.len()));
                self.0 = rest;
                return Some(word.into());
            }
        };
        let (mut rest, mut word) = (self.0[1..].chars(), String::new());
        loop {
            word.push(match rest.next()? {
                character if character == quote => break,
                '\\' => match rest.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    other => other,
                },
                character => character,
            });
        }
        self.0 = rest.as_str();
        Some(word.trim().to_owned().into())
    }
}

//! The words of a line, as Weka's tokeniser finds them.

use std::borrow::Cow;

use genebag_core::{counted, quoted};

use crate::error::Fault;
use crate::format::sparse::sort_entries;
use crate::text::line::Line;

/// A row's cells with the indices of their attributes, in order. An instance weight is ignored.
pub(super) fn cells(
    line: Line<'_>,
    attributes: usize,
) -> Result<Vec<(usize, Cow<'_, str>)>, Fault> {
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
pub(super) struct Words<'a>(pub(super) &'a str);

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

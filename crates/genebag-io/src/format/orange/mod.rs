//! Orange's .tab: a row for each sample, under three header lines of names, types and flags, or
//! under one whose names have prefixes such as `cD#`.

mod declaration;
mod header;

use std::collections::HashMap;

use genebag_core::{Note, counted};

use self::declaration::{Declaration, split_prefix};
pub(super) use self::header::recognises;
use super::layout::{Layout, Role};
use super::tabular;
use crate::error::Fault;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::lines::Lines;
use crate::text::number::Kind;

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let notes = Vec::from_iter(skip_titles(lines)?);
    let separator = Separator::detect(&lines.head()?);
    let (names, mut declarations) = read_header(lines, separator)?;
    lines.pad_to(separator, names.len())?;
    type_by_cells(&mut declarations, &lines.head()?, separator);

    let role = |(declared, name): (&Declaration, &String)| match declared.numeric {
        _ if declared.ignored => Role::Skip,
        _ if declared.class || declared.meta || hints.is_annotation(name) => Role::Text,
        _ if Meaning::of(name).is_id() => Role::Text,
        Some(false) => Role::Text,
        Some(true) => Role::Value,
        None => Role::Unsure,
    };
    let roles = declarations.iter().zip(&names).map(role).collect();
    let class = declarations.iter().position(|declared| declared.class).map(|at| names[at].clone());
    let layout = Layout::new(Orientation::SamplesInRows, separator, names.clone(), roles);
    let mut parsed = tabular::read(Layout { class, ..layout }, lines, hints, Vec::new())?;

    parsed.notes.splice(..0, notes);

    let by_name: HashMap<&String, &Declaration> = names.iter().zip(&declarations).rev().collect();
    for (name, cells) in &mut parsed.annotations {
        by_name.get(name).unwrap_or(&&Declaration::default()).clear_missing(cells);
    }
    Ok(parsed)
}

fn skip_titles(lines: &mut Lines<'_>) -> Result<Option<Note>, Fault> {
    let head = lines.head()?;
    let Some(titles @ 1..) = header::titles(&head) else { return Ok(None) };
    let (skipped, number) = (counted(titles, "line"), head[titles].number);
    for _ in 0..titles {
        lines.next_line()?;
    }
    let text = format!("skipped {skipped} above the header, which is line {number}");
    Ok(Some(Note::info(text).with_kind("lines-above-header")))
}

/// Each column's name, without any prefix, and its declaration.
fn read_header(
    lines: &mut Lines<'_>,
    separator: Separator,
) -> Result<(Vec<String>, Vec<Declaration>), Fault> {
    let (typed, flagged) = header::declaring_lines(&lines.head()?, separator);
    let mut names = separator.bounded(&lines.expect_line("the header")?.1)?;
    let types = if typed { lines.expect_line("the types")?.1 } else { String::new() };
    let flags = if flagged { lines.expect_line("the flags")?.1 } else { String::new() };
    let (mut types, mut flags) = (separator.split(&types), separator.split(&flags));

    let mut declarations = Vec::new();
    for name in &mut names {
        if let Some((prefix, rest)) = split_prefix(name).filter(|_| !typed && !flagged) {
            declarations.push(Declaration::from_prefix(prefix));
            *name = rest.to_owned();
        } else {
            let (kind, flags) =
                (types.next().unwrap_or_default(), flags.next().unwrap_or_default());
            declarations.push(Declaration::new(&kind, &flags));
        }
    }
    Ok((names, declarations))
}

/// Takes a column without a type for an annotation if its first cells hold text and no number.
fn type_by_cells(declarations: &mut [Declaration], head: &[Line<'_>], separator: Separator) {
    let mut seen = vec![Kind::Missing; declarations.len()];
    for line in head {
        for (seen, cell) in seen.iter_mut().zip(separator.split(line.text)) {
            if *seen != Kind::Number && Kind::of(&cell) != Kind::Missing {
                *seen = Kind::of(&cell);
            }
        }
    }
    for (declaration, seen) in declarations.iter_mut().zip(seen) {
        declaration.numeric = declaration.numeric.or((seen == Kind::Text).then_some(false));
    }
}

//! Orange's .tab: a row for each sample, under three header lines of names, types and flags, or
//! under one whose names have prefixes such as `cD#`.

use super::Parsed;
use super::layout::{Layout, Role};
use crate::Orientation;
use crate::error::Fault;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::text::cells::Separator;
use crate::text::lines::{Line, Lines};

#[derive(Clone, Copy, Default)]
struct Declaration {
    /// `None` leaves the type to the cells.
    numeric: Option<bool>,
    class: bool,
    meta: bool,
    ignored: bool,
}

fn is_numeric_type(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "c" | "continuous" | "n" | "numeric" => Some(true),
        "d" | "discrete" | "categorical" | "s" | "string" | "text" | "t" | "time" => Some(false),
        _ => None,
    }
}

/// A type is a word, a list of values parted by spaces, or nothing.
fn is_type_line(line: &str, separator: Separator) -> bool {
    let mut types = separator.split(line);
    types
        .clone()
        .all(|word| word.is_empty() || word.contains(' ') || is_numeric_type(&word).is_some())
        && types.any(|word| is_numeric_type(&word) == Some(true))
}

/// A flag is a role, or `key=value`.
fn is_flag_line(line: &str, separator: Separator) -> bool {
    const ROLES: [&str; 8] = ["class", "c", "meta", "m", "ignore", "i", "weight", "w"];
    let is_role = |word: &str| ROLES.iter().any(|role| role.eq_ignore_ascii_case(word));
    separator.split(line).all(|cell| cell.contains('=') || cell.split_whitespace().all(is_role))
}

fn split_prefix(name: &str) -> Option<(&str, &str)> {
    name.split_once('#').filter(|(prefix, _)| {
        (1..=2).contains(&prefix.len()) && prefix.chars().all(|letter| "cmiCDST".contains(letter))
    })
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    [Separator::TAB, Separator::COMMA, Separator::SEMICOLON].into_iter().any(|separator| {
        let marks =
            |name: &str| split_prefix(name).is_some_and(|(prefix, _)| prefix.contains(['c', 'm']));
        head.get(1).is_some_and(|line| is_type_line(line.text, separator))
            || (head[0].text.contains('#')
                && separator.split(head[0].text).any(|name| marks(&name)))
    })
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let head = lines.head()?;
    let separator = Separator::detect(&head);
    let typed = head.get(1).is_some_and(|line| is_type_line(line.text, separator));
    // A line without any flag is blank, and so is not among the lines.
    let flagged = head.get(2).is_some_and(|line| is_flag_line(line.text, separator));

    let mut names = separator.bounded(&lines.expect_line("the header")?.1)?;
    let mut declarations = vec![Declaration::default(); names.len()];
    if typed {
        let (_, types) = lines.expect_line("the types")?;
        for (declaration, word) in declarations.iter_mut().zip(separator.split(&types)) {
            declaration.numeric = (!word.is_empty()).then(|| is_numeric_type(&word) == Some(true));
        }
        let flags = if flagged { lines.expect_line("the flags")?.1 } else { String::new() };
        for (declaration, flags) in declarations.iter_mut().zip(separator.split(&flags)) {
            let has = |words: &[&str]| {
                flags.split(' ').any(|flag| words.contains(&flag.to_ascii_lowercase().as_str()))
            };
            declaration.class = has(&["class", "c"]);
            declaration.meta = has(&["meta", "m", "weight", "w"]);
            declaration.ignored = has(&["ignore", "i"]);
        }
    } else {
        for (declaration, name) in declarations.iter_mut().zip(&mut names) {
            let Some((prefix, rest)) = split_prefix(name) else { continue };
            *declaration = Declaration {
                numeric: prefix.contains(['C', 'D', 'S', 'T']).then(|| prefix.contains('C')),
                class: prefix.contains('c'),
                meta: prefix.contains('m'),
                ignored: prefix.contains('i'),
            };
            *name = rest.to_owned();
        }
    }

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
    let layout = Layout::new(Orientation::SamplesInRows, separator, names, roles);
    Layout { class, ..layout }.read(lines, hints, Vec::new())
}

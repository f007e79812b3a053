//! Orange's .tab: a row for each sample, under three header lines of names, types and flags, or
//! under one whose names have prefixes such as `cD#`.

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
    let is_type =
        |word: &str| word.is_empty() || word.contains(' ') || is_numeric_type(word).is_some();
    types.clone().any(|word| word.eq_ignore_ascii_case("continuous"))
        || (types.clone().all(|word| is_type(&word))
            && types.any(|word| is_numeric_type(&word) == Some(true)))
}

/// A flag is a role, or `key=value`. Orange passes over any other.
fn is_flag_line(line: &str, separator: Separator) -> bool {
    const ROLES: [&str; 8] = ["class", "c", "meta", "m", "ignore", "i", "weight", "w"];
    let is_role = |word: &str| ROLES.iter().any(|role| role.eq_ignore_ascii_case(word));
    let mut cells = separator.split(line);
    cells.clone().all(|cell| cell.contains('=') || cell.split_whitespace().all(is_role))
        || (cells.clone().any(|cell| cell == "class")
            && cells.clone().any(|cell| cell.is_empty())
            && cells.all(|cell| Kind::of(&cell) != Kind::Number))
}

/// Whether lines of types and of flags follow the names. A blank one is not among the lines.
fn declaring_lines(head: &[Line<'_>], separator: Separator) -> (bool, bool) {
    let is_flags = |at: usize| head.get(at).is_some_and(|line| is_flag_line(line.text, separator));
    if head.get(1).is_some_and(|line| is_type_line(line.text, separator)) {
        return (true, is_flags(2));
    }
    let unflagged = |line: &Line<'_>| separator.split(line.text).any(|cell| cell.is_empty());
    (false, follows_blank(head, 1) && unflagged(&head[1]) && is_flags(1))
}

fn follows_blank(head: &[Line<'_>], at: usize) -> bool {
    head.get(at).is_some_and(|line| line.number == head[at - 1].number + 2)
}

fn split_prefix(name: &str) -> Option<(&str, &str)> {
    name.split_once('#').filter(|(prefix, _)| {
        (1..=2).contains(&prefix.len()) && prefix.chars().all(|letter| "cmiCDST".contains(letter))
    })
}

pub(super) fn recognises(head: &[Line<'_>]) -> bool {
    [Separator::TAB, Separator::COMMA, Separator::SEMICOLON].into_iter().any(|separator| {
        // `m#1` is more likely a mouse than a column of meta data.
        let marks = |name: &str| {
            split_prefix(name).is_some_and(|(prefix, rest)| {
                prefix.contains(['c', 'm']) && rest.parse::<u32>().is_err()
            })
        };
        let spelled_out = |word: &str| word.len() > 1 && is_numeric_type(word) == Some(true);
        let declared = match declaring_lines(head, separator) {
            (_, true) => true,
            // Letters alone may be labels, as `T` and `N` are for tumour and normal.
            (true, false) => {
                let mut types = separator.split(head[1].text);
                types.clone().all(|word| word == "c")
                    || types
                        .any(|word| spelled_out(&word) || (word == "c" && follows_blank(head, 2)))
            }
            (false, false) => false,
        };
        declared
            || (head[0].text.contains('#')
                && separator.split(head[0].text).any(|name| marks(&name)))
    })
}

pub(super) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<Parsed, Fault> {
    let head = lines.head()?;
    let separator = Separator::detect(&head);
    let (typed, flagged) = declaring_lines(&head, separator);

    let mut names = separator.bounded(&lines.expect_line("the header")?.1)?;
    let mut declarations = vec![Declaration::default(); names.len()];
    if typed || flagged {
        let types = if typed { lines.expect_line("the types")?.1 } else { String::new() };
        for (declaration, word) in declarations.iter_mut().zip(separator.split(&types)) {
            declaration.numeric = is_numeric_type(&word).or(word.contains(' ').then_some(false));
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
    let layout = Layout::new(Orientation::SamplesInRows, separator, names, roles);
    tabular::read(Layout { class, ..layout }, lines, hints, Vec::new())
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

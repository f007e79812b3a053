//! Tells Orange's headers from the first rows of a plain table.

use super::declaration::{is_numeric_type, split_prefix};
use crate::names::Meaning;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::number::Kind;

/// A type is a word, a list of values parted by spaces, or nothing.
fn is_type(word: &str) -> bool {
    word.is_empty() || word.contains(' ') || is_numeric_type(word).is_some()
}

fn holds_only_types(line: &str, separator: Separator) -> bool {
    separator.split(line).all(|word| is_type(&word))
}

/// Allows for a type that Orange does not know. A plain table starts such a row with its name.
fn holds_mostly_types(line: &str, separator: Separator) -> bool {
    let words = separator.split(line);
    let unknown = words.clone().filter(|word| !is_type(word)).count();
    words.clone().next().is_some_and(|first| is_type(&first))
        && 4 * unknown <= words.clone().count()
        && !has_numbers(line, separator)
}

fn has_numbers(line: &str, separator: Separator) -> bool {
    separator.split(line).any(|cell| Kind::of(&cell) == Kind::Number)
}

/// Whether this line of types shows itself by a numeric one.
fn is_type_line(line: &str, separator: Separator) -> bool {
    let mut types = separator.split(line);
    types.clone().any(|word| word.eq_ignore_ascii_case("continuous"))
        || (holds_only_types(line, separator)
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
pub(super) fn declaring_lines(head: &[Line<'_>], separator: Separator) -> (bool, bool) {
    let is_flags = |at: usize| head.get(at).is_some_and(|line| is_flag_line(line.text, separator));
    if head.get(1).is_some_and(|line| is_type_line(line.text, separator)) {
        return (true, is_flags(2));
    }
    // The genes may be left without a type. Then it takes the third line to be sure.
    if let Some(second) = head.get(1).filter(|_| !is_flags(1)) {
        let is_spelled = || separator.split(second.text).any(|word| is_spelled_out(&word));
        if is_flags(2) && holds_mostly_types(second.text, separator) {
            return (true, true);
        }
        if follows_blank(head, 2) && holds_only_types(second.text, separator) && is_spelled() {
            return (true, false);
        }
    }
    let unflagged = |line: &Line<'_>| separator.split(line.text).any(|cell| cell.is_empty());
    (false, follows_blank(head, 1) && unflagged(&head[1]) && is_flags(1))
}

fn follows_blank(head: &[Line<'_>], at: usize) -> bool {
    head.get(at).is_some_and(|line| line.number == head[at - 1].number + 2)
}

fn is_spelled_out(word: &str) -> bool {
    word.len() > 1 && is_numeric_type(word).is_some()
}

pub(in crate::format) fn recognises(head: &[Line<'_>]) -> bool {
    titles(head).is_some()
}

/// The number of lines above the header, if there is one of Orange's.
pub(super) fn titles(head: &[Line<'_>]) -> Option<usize> {
    const MOST_TITLES: usize = 5;
    const SEPARATORS: [Separator; 3] = [Separator::TAB, Separator::COMMA, Separator::SEMICOLON];
    let on_top = |separator| has_declaring_lines(head, separator) || has_prefixes(head, separator);
    if SEPARATORS.into_iter().any(on_top) {
        return Some(0);
    }
    // Orange allows no titles, so below one it takes more to be sure.
    (1..head.len().min(1 + MOST_TITLES)).find(|&titles| {
        let rest = &head[titles..];
        SEPARATORS.into_iter().any(|separator| {
            let filled = |line: &Line<'_>| {
                separator.split(line.text).filter(|cell| !cell.is_empty()).count()
            };
            (declaring_lines(rest, separator) == (true, true) || has_prefixes(rest, separator))
                && head[..titles].iter().all(|title| filled(title) < filled(&rest[0]))
                && !has_numbers(rest[0].text, separator)
        })
    })
}

fn has_declaring_lines(head: &[Line<'_>], separator: Separator) -> bool {
    match declaring_lines(head, separator) {
        (_, true) => true,
        // Letters alone may be labels, as `T` and `N` are for tumour and normal.
        (true, false) => {
            let mut types = separator.split(head[1].text);
            types.clone().all(|word| word == "c")
                || types
                    .any(|word| is_spelled_out(&word) || (word == "c" && follows_blank(head, 2)))
        }
        (false, false) => false,
    }
}

/// Samples can have such names too: `m#1` is a mouse, and `T#A` is a tumour.
fn has_prefixes(head: &[Line<'_>], separator: Separator) -> bool {
    if !head[0].text.contains('#') {
        return false;
    }
    let names: Vec<_> = separator.split(head[0].text).collect();
    let mut first_row = separator.split(head.get(1).map_or("", |line| line.text));
    let names_genes = names.iter().any(|name| Meaning::of(name) == Meaning::GeneId);
    let mut prefixed = 0;
    for name in &names {
        let holds_text = first_row.next().is_some_and(|cell| Kind::of(&cell) == Kind::Text);
        let Some((prefix, rest)) = split_prefix(name) else { continue };
        if rest.parse::<u32>().is_ok() {
            continue;
        }
        prefixed += 1;
        let fits = prefix.contains(['i', 'w']) || (holds_text && prefix.contains(['D', 'S', 'T']));
        if prefix.contains(['c', 'm']) || (fits && !names_genes) {
            return true;
        }
    }
    prefixed > 1 && prefixed == names.len()
}

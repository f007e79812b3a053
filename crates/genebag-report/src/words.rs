//! Numbers and names as a reader sees them.

use genebag_core::of_class;
use genebag_pipeline::{Genes, Rule};
use genebag_study::Key;

/// Replaces the characters that XML forbids, and those that would reverse the text after them.
pub(crate) fn printable(text: String) -> String {
    let unfit = |letter: char| match letter {
        '\n' | '\t' => false,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => letter.is_control(),
    };
    if text.contains(unfit) { text.replace(unfit, "\u{fffd}") } else { text }
}

/// With a true minus sign, and none before a value that rounds to zero.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    if value < 0.0 && !is_zero { format!("−{digits}") } else { digits }
}

pub(crate) fn percent(rate: f64) -> String {
    fixed(100.0 * rate, 1) + "%"
}

pub(crate) fn whole_percent(rate: f64) -> String {
    fixed(100.0 * rate, 0) + "%"
}

pub(crate) fn decimal(value: f64) -> String {
    fixed(value, 3)
}

/// Scores have no fixed scale: on raw intensities they can be tiny or huge.
pub(crate) fn score(value: f64) -> String {
    if value == 0.0 || (1e-3..1e5).contains(&value.abs()) {
        decimal(value)
    } else {
        format!("{value:.1e}").replace('-', "−")
    }
}

pub(crate) fn p_value(p: f64) -> String {
    if p < 1e-4 { "< 0.0001".into() } else { fixed(p, if p < 0.01 { 4 } else { 3 }) }
}

pub(crate) fn or_na(value: Option<f64>, show: impl Fn(f64) -> String) -> String {
    value.map_or("NA".into(), show)
}

/// With commas between the thousands.
pub(crate) fn integer(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", integer(number / 1000), number % 1000),
    }
}

/// As in "1 gene" and "2,000 genes".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", integer(number), if number == 1 { "" } else { "s" })
}

/// As in "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    match &items.into_iter().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{} and {last}", rest.join(", ")),
    }
}

/// A class's name within a sentence, where a bare number would read as a count.
pub(crate) fn class(name: &str) -> String {
    if name.parse::<f64>().is_ok() { format!("class {name}") } else { name.into() }
}

/// The conditions of `--where`. Those with `=` on one column are alternatives.
pub(crate) fn conditions(filters: &[String]) -> String {
    let column = |filter: &String| {
        let column = filter.split_once('=')?.0.trim().to_lowercase();
        (!column.ends_with(['!', '<', '>'])).then_some(column)
    };
    let mut sorted = filters.to_vec();
    sorted.sort_by_key(column);
    let alike = sorted.chunk_by(|one, next| column(one).is_some() && column(one) == column(next));
    list(alike.map(|alternatives| alternatives.join(" or ")))
}

/// As in "22 normal and 40 tumor".
pub(crate) fn class_sizes(sizes: &[usize], names: &[String]) -> String {
    list(sizes.iter().zip(names).map(|(&size, name)| of_class(integer(size), name)))
}

pub(crate) fn genes(genes: Genes) -> String {
    match genes {
        Genes::Count(number) => count(number, "gene"),
        Genes::Blend => "blended counts".into(),
        Genes::Smallest => "smallest set".into(),
        named => format!("{named} genes"),
    }
}

pub(crate) fn rule(rule: Rule) -> String {
    if rule == Rule::Single { rule.to_string() } else { format!("bagged ({rule})") }
}

/// Each result's method, with its genes and its rule only where that method's results differ in them.
pub(crate) fn labels(keys: &[&Key]) -> Vec<String> {
    let label = |key: &&Key| {
        let siblings = || keys.iter().filter(|other| other.method == key.method);
        let mut parts = vec![key.method.clone()];
        if siblings().any(|other| other.genes != key.genes) {
            parts.push(genes(key.genes));
        }
        if siblings().any(|other| other.rule != key.rule) {
            parts.push(rule(key.rule));
        }
        parts.join(", ")
    };
    keys.iter().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_in_print() {
        assert_eq!([fixed(-0.0004, 3), fixed(-0.26, 1)], ["0.000", "−0.3"]);
        assert_eq!([count(1, "gene"), count(1_002_003, "gene")], ["1 gene", "1,002,003 genes"]);
        assert_eq!([score(-2.5e-7), score(0.25), score(3e9)], ["−2.5e−7", "0.250", "3.0e9"]);
        assert_eq!([p_value(1e-9), p_value(1.0 / 201.0)], ["< 0.0001", "0.0050"]);
    }
}

//! Tells a header of numeric ids from the first row of a table that has no header.

use std::collections::HashSet;

use super::id_style::stem;
use super::survey::Survey;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::text::number::Kind;
use crate::text::undetected::is_undetected;

/// What the row is that stands in the header's place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FirstRow {
    Header,
    /// Taken for the header, though it could be a gene and its counts.
    Doubtful,
    Values,
}

pub(super) fn judge(survey: &Survey<'_>, hints: &Hints<'_>) -> FirstRow {
    let (corner, below) = (survey.names[survey.first].as_str(), survey.cells(survey.first));
    let same_stem = below.iter().filter(|id| stem(id).is_some() && stem(id) == stem(corner));
    if 2 * same_stem.count() > below.len() && names_at_most_one_column(survey) {
        return FirstRow::Values;
    }
    let Some(numbers) = numbers_as_below(survey) else {
        return if cannot_be_ids(survey, hints) { FirstRow::Values } else { FirstRow::Header };
    };
    let is_id = |name: &&&str| hints.is_in_sheet(name) || hints.is_known_gene(name);
    let known = numbers.iter().filter(is_id).count();
    let is_surely_a_gene = corner == "N_unmapped"
        || (hints.resembles_known_gene(corner)
            && !numbers.iter().all(|name| hints.is_known_gene(name)));
    let is_spelled_as_a_gene =
        !is_plain_word(corner) && below.iter().any(|id| spelling(id) == spelling(corner));

    if is_surely_a_gene || cannot_be_ids(survey, hints) {
        FirstRow::Values
    } else if numbers.len() == 1 {
        // Any count is the Entrez id of some gene, and one of 0 or 1 is in any sheet that codes its
        // classes so.
        let is_known = hints.is_in_sheet(numbers[0]) || hints.model_genes == numbers;
        let is_named = is_known && !(is_spelled_as_a_gene && Kind::of(corner) == Kind::Text);
        let is_pandas_default = (corner, numbers[0]) == ("0", "1");
        if is_named || is_pandas_default { FirstRow::Header } else { FirstRow::Values }
    } else if 2 * known > numbers.len() || survey.is_fractional() || are_in_order(&numbers) {
        FirstRow::Header
    } else if is_spelled_as_a_gene {
        FirstRow::Values
    } else {
        FirstRow::Doubtful
    }
}

/// One cell of text above numbers may be a damaged value, and is then reported as such.
fn names_at_most_one_column(survey: &Survey<'_>) -> bool {
    let is_name = |&column: &usize| {
        let name = &survey.names[column];
        !survey.cell_counts[column].is_text()
            && Kind::of(name) == Kind::Text
            && !is_undetected(name)
    };
    (survey.first + 1..survey.names.len()).filter(is_name).nth(1).is_none()
}

/// The numbers after the row's first cell, if it has no heading and has them where the rows below do.
fn numbers_as_below<'a>(survey: &'a Survey<'_>) -> Option<Vec<&'a str>> {
    if survey.meanings[survey.first] != Meaning::Unknown || has_word_for_ids(survey) {
        return None;
    }
    let mut numbers = Vec::new();
    for column in survey.first + 1..survey.names.len() {
        let name = survey.names[column].as_str();
        if survey.cell_counts[column].is_text() {
            if !name.is_empty() && survey.meanings[column] != Meaning::Unknown {
                return None;
            }
        // A sample may be called `ND`.
        } else if Kind::of(name) == Kind::Number || (name.len() > 3 && is_undetected(name)) {
            numbers.push(name);
        } else {
            return None;
        }
    }
    (!numbers.is_empty()).then_some(numbers)
}

/// Whether the first cell is like `GENE_SYM` or `miRNA`, and the ids below it are not.
fn has_word_for_ids(survey: &Survey<'_>) -> bool {
    const WORDS: [&str; 10] = [
        "gene",
        "id",
        "name",
        "symbol",
        "probe",
        "protein",
        "transcript",
        "mirna",
        "orf",
        "refseq",
    ];
    let has_word = |cell: &str| {
        let mut parts = cell.split(|character: char| !character.is_alphanumeric());
        parts.any(|part| WORDS.iter().any(|word| word.eq_ignore_ascii_case(part)))
    };
    has_word(&survey.names[survey.first])
        && !survey.cells(survey.first).iter().any(|id| has_word(id))
}

/// Whether the row is one of measurements. Whole numbers can be ids, unless they repeat.
fn cannot_be_ids(survey: &Survey<'_>, hints: &Hints<'_>) -> bool {
    let names = &survey.names[survey.first..];
    let mut seen = HashSet::new();
    let mut numbers = names.iter().filter(|name| Kind::of(name) == Kind::Number);
    survey.meanings.iter().all(|&meaning| meaning == Meaning::Unknown)
        && names.iter().skip(1).filter(|name| Kind::of(name) == Kind::Text).nth(1).is_none()
        && !names.iter().skip(1).all(|name| hints.is_in_sheet(name) || hints.is_known_gene(name))
        && numbers.any(|name| name.parse::<u64>().is_err() || !seen.insert(name))
}

/// As a heading is, in any language.
fn is_plain_word(cell: &str) -> bool {
    matches!(spelling(cell), [true, _, false])
}

/// Whether it has small letters, capitals and digits.
fn spelling(cell: &str) -> [bool; 3] {
    [char::is_lowercase, char::is_uppercase, char::is_numeric].map(|kind| cell.contains(kind))
}

/// Numbered samples rise. Two counts do so half of the time, so they have to be neighbours.
fn are_in_order(numbers: &[&str]) -> bool {
    let numbers: Option<Vec<u64>> = numbers.iter().map(|number| number.parse().ok()).collect();
    match numbers.as_deref() {
        None => false,
        Some([first, second]) => second.checked_sub(*first) == Some(1),
        Some(numbers) => numbers.is_sorted_by(|a, b| a < b),
    }
}

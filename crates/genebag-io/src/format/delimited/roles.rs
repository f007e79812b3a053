//! Tells the columns of values from those that describe the rows.

use std::cmp::Reverse;
use std::collections::HashSet;

use genebag_core::{Note, quoted, some_quoted};

use super::row_numbers::Heading;
use super::survey::Survey;
use crate::format::layout::Role;
use crate::hints::Hints;
use crate::names::{Meaning, RawColumns, are_row_numbers};
use crate::text::number::Reading;

pub(super) fn for_samples_in_rows(
    survey: &Survey<'_>,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Vec<Role> {
    let role = |column: usize| {
        let (name, counts) = (&survey.names[column], survey.cell_counts[column]);
        match survey.meanings[column] {
            _ if name.is_empty() && counts.is_empty() => Role::Skip,
            Meaning::Unnamed if column == survey.first => Role::Text,
            Meaning::Id | Meaning::SampleId | Meaning::PatientId => Role::Text,
            _ if hints.is_wanted(name) => Role::Text,
            _ if hints.is_known_gene(name) => Role::Value,
            Meaning::SampleDetail | Meaning::Total => Role::Text,
            _ if counts.is_text() || numbers_the_samples(survey, column, hints) => Role::Text,
            _ if counts.is_empty() || hints.is_excluded(name) => Role::Unsure,
            _ => Role::Value,
        }
    };
    let roles: Vec<Role> = (0..survey.names.len()).map(role).collect();

    let is_unexpected = |&column: &usize| {
        let expected = survey.meanings[column].is_id()
            || survey.names[column].is_empty()
            || hints.is_wanted(&survey.names[column]);
        !survey.cell_counts[column].is_text() && !expected
    };
    let texts = (0..roles.len()).filter(|&column| roles[column] == Role::Text);
    let numeric: Vec<&String> = texts.filter(is_unexpected).map(|at| &survey.names[at]).collect();
    if !numeric.is_empty() {
        let numeric = some_quoted(numeric);
        let text = format!("these columns of numbers are not genes: {numeric}");
        notes.push(Note::info(text).with_kind("columns-not-genes"));
    }
    roles
}

/// Whether a column holds row numbers or numeric ids. As a gene it would give the classes away
/// in any file that is sorted by class.
fn numbers_the_samples(survey: &Survey<'_>, column: usize, hints: &Hints<'_>) -> bool {
    const LEADING: usize = 8;
    if column >= survey.first + LEADING
        || !survey.holds_distinct_integers(column)
        || survey.is_named_like_the_next(column)
    {
        return false;
    }
    let cells = survey.cells(column);
    let padded = |cell: &str| cell.len() > 1 && cell.starts_with('0');
    let in_sheet = || cells.iter().filter(|cell| hints.is_in_sheet(cell)).count();
    let unnamed = survey.meanings[column] == Meaning::Unnamed;
    (cells.len() > 3 && (unnamed || are_row_numbers(&cells)))
        || cells.iter().any(|cell| padded(cell))
        || (column == survey.first
            && (2 * in_sheet() > cells.len() || (cells.len() > 3 && survey.is_fractional())))
}

/// Warns of columns of text that look like measurements among a word or two for none.
pub(super) fn measurements_among_text(columns: &RawColumns, hints: &Hints<'_>) -> Option<Note> {
    let mut suspects = Vec::new();
    for (name, cells) in columns {
        let (mut fractions, mut words) = (HashSet::new(), HashSet::new());
        for cell in cells {
            match Reading::of(cell) {
                Reading::Text => _ = words.insert(cell),
                Reading::Missing => {}
                _ => fractions.extend(cell.contains(['.', ',']).then_some(cell)),
            }
        }
        let is_settled = Meaning::of(name) != Meaning::Unknown
            || hints.is_wanted(name)
            || hints.is_excluded(name);
        if fractions.len() > 2 && (1..=2).contains(&words.len()) && !is_settled {
            suspects.push(name);
        }
    }
    (!suspects.is_empty()).then(|| {
        let text = format!(
            "these columns hold numbers among their text, and are not used as genes: {}; to use \
             one whose text means that nothing was detected, write ND for it and pass --undetected",
            some_quoted(suspects)
        );
        Note::warning(text).with_kind("numbers-among-text")
    })
}

pub(super) fn for_samples_in_columns(
    survey: &Survey<'_>,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Vec<Role> {
    let is_sample = |column: usize| hints.is_in_sheet(&survey.names[column]);
    let mut candidates: Vec<usize> = survey.id_candidates().collect();
    candidates.retain(|&column| survey.cell_counts[column].is_text() || !is_sample(column));
    if candidates.is_empty() && survey.meanings[survey.first] == Meaning::Unnamed {
        candidates.push(survey.first);
    }
    candidates.sort_by_cached_key(|&column| Reverse(id_rank(survey, column, hints)));
    let id = candidates.first().copied();
    let is_rival = |column: usize| {
        let could_stand_in = survey.meanings[column] == Meaning::GeneId || hints.knows_genes();
        could_stand_in && candidates.iter().take(4).any(|&candidate| candidate == column)
    };

    let role = |column: usize| {
        let counts = survey.cell_counts[column];
        match survey.meanings[column] {
            _ if Some(column) == id => Role::GeneId,
            Meaning::Unknown if is_sample(column) && counts.has_numbers() => Role::Value,
            _ if is_rival(column) => Role::Text,
            _ if counts.is_text() || candidates.contains(&column) => Role::Skip,
            Meaning::Unnamed if counts.is_empty() || column == survey.first => Role::Skip,
            Meaning::Id | Meaning::GeneId | Meaning::Description => Role::Skip,
            Meaning::GeneDetail | Meaning::Total => Role::Skip,
            _ if counts.is_empty() => Role::Unsure,
            _ => Role::Value,
        }
    };
    let roles: Vec<Role> = (0..survey.names.len()).map(role).collect();

    let others = survey.names.iter().zip(&roles);
    let others =
        others.filter(|(name, role)| matches!(role, Role::Skip | Role::Text) && !name.is_empty());
    let mut others: Vec<&String> = others.map(|(name, _)| name).collect();
    others.dedup();
    if !others.is_empty() {
        let is_renamed = survey.names.iter().any(|name| hints.is_name_column(name));
        let id = id.map(|id| &survey.names[id]).filter(|name| !name.is_empty() && !is_renamed);
        let ids = id
            .map_or(String::new(), |name| format!("the gene ids are in column {}; ", quoted(name)));
        let text = format!("{ids}these columns are not samples: {}", some_quoted(others));
        notes.push(Note::info(text).with_kind("columns-not-samples"));
    }
    roles
}

/// A model's own ids come first; row numbers and descriptions last; of equals, the leftmost.
fn id_rank(survey: &Survey<'_>, column: usize, hints: &Hints<'_>) -> impl Ord + use<> {
    let (cells, meaning) = (survey.cells(column), survey.meanings[column]);
    let known = hints.known_genes_among(&cells);
    let row_numbers = (!meaning.is_id() && are_row_numbers(&cells))
        || (Heading::of(&survey.names[column]) == Some(Heading::Sure)
            && !survey.cell_counts[column].is_text());
    let detail = matches!(meaning, Meaning::Description | Meaning::GeneDetail);
    let named = meaning.is_id() || meaning == Meaning::Unnamed;
    (known, !cells.is_empty(), !row_numbers, !detail, named)
}

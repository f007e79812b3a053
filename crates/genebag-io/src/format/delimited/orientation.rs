use std::collections::HashSet;

use genebag_core::Note;

use super::survey::Survey;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::orientation::Orientation::{self, SamplesInColumns, SamplesInRows};

/// Where the samples are, by the strongest evidence that there is. A guess is noted.
pub(super) fn infer(
    survey: &Survey<'_>,
    labelled_above: bool,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Orientation {
    let samples_on = |side| if side == Side::Rows { SamplesInRows } else { SamplesInColumns };
    let genes_on = |side| if side == Side::Rows { SamplesInColumns } else { SamplesInRows };
    let known = hints
        .orientation
        .or_else(|| side_with(survey, |id| hints.is_in_sheet(id)).map(samples_on))
        .or_else(|| side_with(survey, |id| hints.is_known_gene(id)).map(genes_on))
        .or_else(|| side_with(survey, |name| hints.is_annotation(name)).map(genes_on))
        .or_else(|| labelled_above.then_some(SamplesInColumns))
        .or_else(|| by_column_names(survey));
    known.unwrap_or_else(|| {
        let guess = guess(survey, hints);
        let (own, other) = guess.samples_and_genes("rows", "columns");
        let text = format!(
            "the samples are taken to be the {own}; pass --samples-in {other} if they are not"
        );
        notes.push(Note::info(text).with_kind("guessed-orientation"));
        guess
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Header,
    Rows,
}

/// Which names clearly hold the larger share of hits. Small numbers as ids can hit on both sides.
fn side_with(survey: &Survey<'_>, is_hit: impl Fn(&str) -> bool) -> Option<Side> {
    let share = |names: &mut dyn ExactSizeIterator<Item = &str>| {
        let count = names.len().max(1) as f64;
        names.filter(|name| is_hit(name)).count() as f64 / count
    };
    let in_header = share(&mut survey.names.iter().map(String::as_str));
    let in_rows = survey
        .id_candidates()
        .map(|column| share(&mut survey.cells(column).iter().map(AsRef::as_ref)))
        .fold(0.0, f64::max);
    if in_header > 2.0 * in_rows {
        Some(Side::Header)
    } else {
        (in_rows > 2.0 * in_header).then_some(Side::Rows)
    }
}

fn by_column_names(survey: &Survey<'_>) -> Option<Orientation> {
    let telling = |(column, meaning): (usize, &Meaning)| match meaning {
        Meaning::GeneId => Some(SamplesInColumns),
        _ if column == survey.first => None,
        Meaning::SampleId | Meaning::PatientId => Some(SamplesInRows),
        Meaning::GeneDetail => Some(SamplesInColumns),
        _ => None,
    };
    survey.meanings.iter().enumerate().find_map(telling)
}

fn guess(survey: &Survey<'_>, hints: &Hints<'_>) -> Orientation {
    let holds_classes = |column: usize| {
        let cells = survey.cells(column);
        let levels: HashSet<&str> = cells.iter().map(AsRef::as_ref).collect();
        let calls = levels.iter().all(|level| matches!(*level, "P" | "M" | "A"));
        levels.len() > 1 && 2 * levels.len() <= cells.len() && !calls
    };
    // UCSC Xena puts `sample` above its genes. A model's genes, if the header has none of them,
    // can only be in rows that have not been seen yet.
    let corner = matches!(survey.meanings[survey.first], Meaning::SampleId | Meaning::PatientId)
        && !(hints.knows_genes() && survey.may_go_on());
    let wider_than_a_cohort = survey.names.len() > 12_000 && !hints.knows_genes();
    if corner || wider_than_a_cohort || survey.id_candidates().any(holds_classes) {
        SamplesInRows
    } else {
        SamplesInColumns
    }
}

use std::collections::HashSet;

use genebag_core::Note;

use super::id_style::{self, Named};
use super::roles;
use super::row_numbers::Heading;
use super::survey::Survey;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::orientation::Orientation::{self, SamplesInColumns, SamplesInRows};
use crate::parsed::Parsed;

/// What an orientation rests on.
#[derive(Clone, Copy)]
pub(super) enum Basis {
    Names,
    LabelCount,
    Guess,
}

impl Basis {
    /// The note for a guess. A count of labels is no more than that if the matrix is square.
    pub(super) fn doubt(self, parsed: &Parsed) -> Option<Note> {
        match self {
            Self::Names => return None,
            Self::LabelCount if parsed.sample_ids.len() != parsed.gene_ids.len() => return None,
            Self::LabelCount | Self::Guess => {}
        }
        let (own, other) = parsed.orientation.samples_and_genes("rows", "columns");
        let text = format!(
            "the samples are taken to be the {own}; pass --samples-in {other} if they are not"
        );
        Some(Note::info(text).with_kind("guessed-orientation"))
    }
}

/// Where the samples are, by the strongest evidence that there is.
pub(super) fn infer(
    survey: &Survey<'_>,
    labelled_above: bool,
    hints: &Hints<'_>,
) -> (Orientation, Basis) {
    let samples_on = |side| if side == Side::Rows { SamplesInRows } else { SamplesInColumns };
    let genes_on = |side| if side == Side::Rows { SamplesInColumns } else { SamplesInRows };
    let (by_header, by_rows) = by_form_of_ids(survey);
    let by_names = hints
        .orientation
        .or_else(|| side_with(survey, |id| hints.is_in_sheet(id)).map(samples_on))
        .or_else(|| side_with(survey, |id| hints.is_known_gene(id)).map(genes_on))
        .or_else(|| side_with(survey, |name| hints.is_annotation(name)).map(genes_on))
        .or_else(|| labelled_above.then_some(SamplesInColumns))
        .or_else(|| side_with(survey, |id| hints.has_patient_in_sheet(id)).map(samples_on))
        .or_else(|| side_with(survey, |id| hints.resembles_known_gene(id)).map(genes_on))
        .or_else(|| {
            let mut headings = survey.names.iter().skip(survey.first + 1);
            headings.any(|name| hints.is_name_column(name)).then_some(SamplesInColumns)
        })
        // A spreadsheet that transposes a table leaves its corner as it was, so the ids of both
        // sides together outweigh a heading.
        .or_else(|| by_header.filter(|_| by_header == by_rows))
        .or_else(|| by_column_names(survey));
    if let Some(orientation) = by_names {
        return (orientation, Basis::Names);
    }
    match (by_label_count(survey, hints), by_header.xor(by_rows)) {
        (Some(counted), by_one_side) if by_one_side != Some(counted) => {
            (counted, Basis::LabelCount)
        }
        (_, Some(orientation)) => (orientation, Basis::Names),
        _ => (guess(survey, hints), Basis::Guess),
    }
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

/// What the ids in the header say, and what those of the rows say.
fn by_form_of_ids(survey: &Survey<'_>) -> (Option<Orientation>, Option<Orientation>) {
    let is_numeric = |&column: &usize| survey.cell_counts[column].has_numbers();
    let names: Vec<&String> =
        (0..survey.names.len()).filter(is_numeric).map(|column| &survey.names[column]).collect();
    let by_header = id_style::of(&names).map(|named| match named {
        Named::Genes => SamplesInRows,
        Named::Samples => SamplesInColumns,
    });
    let ids = survey.id_candidates().find(|&column| survey.cell_counts[column].is_text());
    let by_rows = ids.and_then(|ids| id_style::of(&survey.cells(ids))).map(|named| match named {
        Named::Genes => SamplesInColumns,
        Named::Samples => SamplesInRows,
    });
    (by_header, by_rows)
}

/// The side that has as many samples as a CLS file has labels, or alone can have.
fn by_label_count(survey: &Survey<'_>, hints: &Hints<'_>) -> Option<Orientation> {
    let labels = hints.sample_count?;
    let roles = roles::for_samples_in_columns(survey, hints, &mut Vec::new());
    let names = survey.names.iter().zip(roles).filter(|(_, role)| role.is_value());
    let most = names.clone().count();
    let fewest = names.filter(|(name, _)| Heading::of(name).is_none()).count();
    let rows = survey.rows_of_values;
    match (labels == most || labels == fewest, labels == rows) {
        (true, true) => None,
        (true, false) => Some(SamplesInColumns),
        (false, true) => Some(SamplesInRows),
        // A CLS file that is a few labels off is a mistake to report as such.
        _ => (survey.may_go_on() && rows < labels && most > 2 * labels).then_some(SamplesInRows),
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

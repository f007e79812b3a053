//! From an [`Object`] to what every reader gives.

use genebag_cohort::{GeneNaming, check_limits, not_finite};
use genebag_core::{Note, counted, quoted};

use super::frame::Frame;
use super::matrix::{Container, Object};
use super::{numeric_columns, orientation};
use crate::error::Fault;
use crate::format::gene_ids;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::long_form;
use crate::names::{Meaning, RawColumns, numbered};
use crate::parsed::{GeneNames, Parsed, id_column};
use crate::symbols::symbol_column;

pub(crate) fn parse(
    mut object: Object,
    holdings: Option<Holdings>,
    hints: &Hints<'_>,
) -> Result<Parsed, Fault> {
    let (height, width) = object.values.shape();
    object.rows.check_length(height).and(object.columns.check_length(width)).map_err(Fault::new)?;
    (object.rows, object.columns) = (object.rows.cleaned(), object.columns.cleaned());
    let mut notes = Vec::from_iter(holdings.as_ref().and_then(|it| it.note(hints.assay)));
    let orientation = orientation::choose(&object, hints, &mut notes);

    let Object { values, mut rows, mut columns, container, .. } = object;
    let mut grid = values.into_grid();
    if container == Container::DataFrame {
        numeric_columns::check_texts(&rows, hints)?;
        if hints.orientation.is_none() {
            long_form::check_frame(&rows.columns, width)?;
        }
        if let Some(names) = &mut columns.ids {
            notes.extend(numeric_columns::set_apart(
                &mut grid,
                names,
                &mut rows,
                orientation,
                hints,
            ));
        }
    }
    let (samples, genes) = orientation.samples_and_genes(rows, columns);
    let (sample_count, gene_count) =
        orientation.samples_and_genes(grid.row_count(), grid.column_count());
    check_size(sample_count, gene_count)?;

    let own_ids = sample_ids(&samples, container, hints);
    let lacks_sample_ids = own_ids.is_none();
    let sample_ids = own_ids.unwrap_or_else(|| padded_numbers(sample_count));
    let (gene_ids, gene_names) = ids_and_names(genes, gene_count, container, hints, &mut notes)?;
    if let Some((row, column, value)) = grid.first_infinite() {
        let (sample, gene) = orientation.samples_and_genes(row, column);
        let (sample, gene) = (quoted(&sample_ids[sample]), quoted(&gene_ids[gene]));
        let problem = not_finite(&value.to_string());
        return Err(Fault::new(format!("sample {sample}, gene {gene}: {problem}")));
    }
    Ok(Parsed {
        orientation,
        grid,
        sample_ids,
        lacks_sample_ids,
        gene_ids,
        gene_names,
        annotations: samples.columns,
        class: None,
        holdings,
        notes,
    })
}

fn check_size(samples: usize, genes: usize) -> Result<(), Fault> {
    if samples == 0 || genes == 0 {
        let (samples, genes) = (counted(samples, "sample"), counted(genes, "gene"));
        return Err(Fault::new(format!("there are no values: it has {samples} and {genes}")));
    }
    check_limits(samples, genes).map_err(Fault::TooLarge)
}

/// A data frame may have them in any column, as a file may.
fn sample_ids(samples: &Frame, container: Container, hints: &Hints<'_>) -> Option<Vec<String>> {
    if container != Container::DataFrame {
        return samples.ids.clone();
    }
    id_column(&samples.clone().into_columns(), None, hints).map(|(_, ids)| ids.clone())
}

/// The zeros keep the samples in their order when they are sorted.
fn padded_numbers(count: usize) -> Vec<String> {
    let width = count.to_string().len();
    (1..=count).map(|number| format!("{number:0width$}")).collect()
}

fn ids_and_names(
    mut genes: Frame,
    count: usize,
    container: Container,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Result<(Vec<String>, GeneNames), Fault> {
    let names = other_names(&genes.columns, hints);
    if container == Container::DataFrame {
        genes.ids = ids_of_frame(&genes);
    }
    let own = match genes.ids {
        Some(ids) => ids,
        None if names.naming.is_some() => numbered(count),
        None => ids_by_position(count, hints, notes)?,
    };
    Ok((gene_ids::of_rows(Some(own), genes.columns, count, hints, notes), names))
}

/// The row names, unless they are numbers beside a column of ids, as after taking a subset.
fn ids_of_frame(genes: &Frame) -> Option<Vec<String>> {
    let named = genes.columns.iter().find(|(name, _)| Meaning::of(name).is_id());
    let are_numbers = |ids: &[String]| ids.iter().all(|id| id.parse::<u64>().is_ok());
    match &genes.ids {
        Some(ids) if named.is_none() || !are_numbers(ids) => Some(ids.clone()),
        _ => named.or(genes.columns.first()).map(|(_, cells)| cells.clone()),
    }
}

/// Numbers or, for a model, its own genes.
fn ids_by_position(
    count: usize,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Result<Vec<String>, Fault> {
    let (numbers, known) = (numbered(count), hints.model_genes);
    if known.is_empty() || known == numbers {
        return Ok(numbers);
    }
    if known.len() != count {
        return Err(Fault::Setting(format!(
            "it has {} without ids, and the model has {}; give the genes their ids, or set \
             --samples-in if those are the samples",
            counted(count, "gene"),
            known.len()
        )));
    }
    let text = "the genes have no ids, so they are taken to be the model's, in its order";
    notes.push(Note::warning(text).with_kind("genes-by-position"));
    Ok(known.to_vec())
}

/// The column that `--gene-id` names, and that of symbols.
fn other_names(columns: &RawColumns, hints: &Hints<'_>) -> GeneNames {
    let headings: Vec<String> = columns.iter().map(|(name, _)| name.clone()).collect();
    let symbols = symbol_column(headings.iter().map(String::as_str));
    let symbols = symbols.map_or(Vec::new(), |column| columns[column].1.clone());
    let mut names = GeneNames { symbols, headings, ..GeneNames::default() };
    if let Some((heading, cells)) = columns.iter().find(|(name, _)| hints.is_name_column(name)) {
        names.naming = Some(GeneNaming { column: Some(heading.clone()), ..GeneNaming::default() });
        names.cells = cells.iter().cloned().map(Some).collect();
    }
    names
}

//! `--only-genes`, whose file is a list, another matrix, or a table of ids.

use std::path::Path;

use genebag_cohort::{Error, GeneMap, GeneNaming, fold, gene_in, keep_genes, shared_count};
use genebag_core::{Dataset, Note};

use crate::error::Fault;
use crate::file::open;
use crate::file_name::without_folders;
use crate::format::choose;
use crate::hints::Hints;
use crate::list::{list_rows, listed_genes};
use crate::parsed::Parsed;
use crate::per_sample::Stack;
use crate::selection::drop_counters;
use crate::source::Source;
use crate::text::lines::Lines;
use crate::text::number::Kind;

/// How many rows may stand above a table's header, and how many of its columns are tried.
const MOST_TRIED: usize = 100;

/// Drops the genes that one of the files lacks. `namings` say which probes the genes were made of.
pub(crate) fn keep_listed(
    mut data: Dataset,
    source: &Source,
    namings: &[GeneNaming],
    notes: &mut Vec<Note>,
) -> Result<Dataset, Error> {
    for path in &source.only_genes {
        let listed = read_genes(path, source, data.gene_ids())?;
        let listed = as_genes(listed, namings, data.gene_ids());
        let list = format!("--only-genes {}", without_folders(path));
        let (kept, note) = keep_genes(data, &listed, &list).map_err(Error::Setting)?;
        notes.push(note);
        data = kept;
    }
    Ok(data)
}

/// The matrix's `own` ids show where the file has its genes.
fn read_genes(path: &Path, source: &Source, own: &[String]) -> Result<Vec<String>, Error> {
    let (opening, column) = (source.table_opening()?, source.gene_id.as_deref());
    if open::has_no_lines(path) {
        return of_object(path, source, own).or_else(|error| match path.is_dir() {
            true => Err(error),
            false => open::read_lines(path, opening, |lines| of_table(lines, column, own)),
        });
    }
    let genes = open::read_lines(path, opening, |lines| match holds_values(lines)? {
        true => of_matrix(lines, path, source, own),
        false => of_table(lines, column, own),
    });
    match genes {
        // A table of test statistics has numbers too. A pipe cannot be read a second time.
        Err(_) if path.is_file() || source.held.has(path) => {
            open::read_lines(path, opening, |lines| of_table(lines, column, own))
        }
        genes => genes,
    }
}

fn holds_values(lines: &mut Lines<'_>) -> Result<bool, Fault> {
    let separator = lines.separator()?;
    let head = lines.head()?;
    let mut rows_of_numbers = 0;
    for line in &head {
        let cells = separator.split(line.text).skip(1).take(MOST_TRIED);
        rows_of_numbers += usize::from(cells.filter(|it| Kind::of(it) == Kind::Number).count() > 1);
    }
    Ok(head.len() > 1 && (choose::is_declared(&head) || 2 * rows_of_numbers >= head.len()))
}

fn of_matrix(
    lines: &mut Lines<'_>,
    path: &Path,
    source: &Source,
    own: &[String],
) -> Result<Vec<String>, Fault> {
    let other = other_matrix(path, source, own);
    choose::read(lines, &Hints::new(&other, std::iter::empty())).map(|(_, parsed)| genes_of(parsed))
}

/// For a folder or a saved object.
fn of_object(path: &Path, source: &Source, own: &[String]) -> Result<Vec<String>, Error> {
    let other = other_matrix(path, source, own);
    let hints = Hints::new(&other, std::iter::empty());
    let (_, parsed) = match Stack::of(&other)? {
        Some(stack) => stack.named(&hints)?,
        None => open::read_matrix(path, source.table_opening()?, &hints)?,
    };
    Ok(genes_of(parsed))
}

fn other_matrix(path: &Path, source: &Source, own: &[String]) -> Source {
    let mut other = Source::new(path);
    other.known_genes = own.to_vec();
    other.gene_id.clone_from(&source.gene_id);
    // Its values are not used, so any number will do.
    other.undetected = Some(0.0);
    other
}

fn genes_of(mut parsed: Parsed) -> Vec<String> {
    drop_counters(&mut parsed, &[]);
    match parsed.gene_names.naming {
        Some(_) => single_genes(parsed.gene_names.cells.iter().flatten()),
        None => parsed.gene_ids,
    }
}

/// The `column` if there is one, or else the list. If that has none of the `own` ids, the column
/// that has the most.
fn of_table(
    lines: &mut Lines<'_>,
    column: Option<&str>,
    own: &[String],
) -> Result<Vec<String>, Fault> {
    let rows = list_rows(lines)?;
    let best_of = |rows: &[Vec<String>], columns: std::ops::Range<usize>| {
        let genes = |column: usize| single_genes(rows.iter().filter_map(|row| row.get(column)));
        columns.rev().map(genes).max_by_key(|genes| shared_count(genes, own)).unwrap_or_default()
    };
    for (index, row) in rows.iter().enumerate().take(MOST_TRIED) {
        if let Some(place) = row.iter().position(|cell| Some(fold(cell)) == column.map(fold)) {
            // R's `write.table` gives the column of row names no heading, which shifts the others.
            return Ok(best_of(&rows[index + 1..], place..place + 2));
        }
    }
    let listed = listed_genes(rows.clone());
    if !listed.as_ref().is_ok_and(|genes| shared_count(genes, own) > 0) {
        let width = rows.iter().map(Vec::len).max().unwrap_or(0).min(MOST_TRIED);
        let (best, all) = (best_of(&rows, 0..width), rows.concat());
        // Genes in several columns are a list that runs over the lines.
        if shared_count(&best, own) > 0 {
            return Ok(if listed.is_ok() { best } else { single_genes(all.iter()) });
        }
    }
    Ok(listed?.into_iter().filter(|gene| !gene.is_empty()).collect())
}

fn single_genes<'a>(cells: impl Iterator<Item = &'a String>) -> Vec<String> {
    cells.filter_map(|cell| gene_in(cell)).map(String::from).collect()
}

/// A list of the matrix's probes stands for their genes.
fn as_genes(mut listed: Vec<String>, namings: &[GeneNaming], own: &[String]) -> Vec<String> {
    let as_given = listed.clone();
    for naming in namings {
        let map = GeneMap::new(naming.probes.iter().map(|(probe, gene)| (probe, gene)));
        let genes = single_genes(map.cells_for(&as_given).iter().flatten());
        if shared_count(&genes, own) > shared_count(&listed, own) {
            listed = genes;
        }
    }
    listed
}

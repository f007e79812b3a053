//! Decides where the names of a matrix's genes come from.

use genebag_cohort::{Error, fold, shared_count};
use genebag_core::{quoted, some_quoted};

use super::map_file::MapFile;
use crate::error::Fault;
use crate::names::are_measurements;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::source::Source;

/// Settles [`Parsed::gene_names`]: those of the map, or else those of the matrix's own column.
pub(crate) fn choose_names(
    parsed: &mut Parsed,
    map: Option<&MapFile>,
    source: &Source,
) -> Result<(), Error> {
    let in_matrix = parsed.gene_names.naming.is_some();
    let is_only_in_matrix =
        |map: &MapFile| in_matrix && source.gene_id.as_ref().is_some_and(|it| !map.has_column(it));
    if let Some(map) = map.filter(|map| !is_only_in_matrix(map)) {
        return map.name_rows(parsed, source);
    }
    if let Some(asked) = source
        .gene_id
        .as_ref()
        .filter(|_| are_measurements(parsed.gene_names.cells.iter().flatten()))
    {
        let problem = format!(
            "column {} holds values, not names; give --gene-id a column of ids, such as {}",
            quoted(asked),
            some_quoted(parsed.gene_names.headings.iter().filter(|it| fold(it) != fold(asked)))
        );
        return Err(Fault::Setting(problem).in_file(&source.matrix));
    }
    // A model's column may head another kind of id in this file.
    if in_matrix && source.gene_id.is_none() {
        let names: Vec<String> = parsed.gene_names.cells.iter().flatten().cloned().collect();
        let known = |ids: &[String]| shared_count(&source.known_genes, ids);
        if known(&names) < known(&parsed.gene_ids).max(1) {
            parsed.gene_names.naming = None;
            parsed.gene_names.cells.clear();
        }
    }
    Ok(())
}

/// For a matrix that lacks the column of `--gene-id`.
pub(crate) fn no_such_column(asked: &str, parsed: &Parsed) -> Fault {
    let headings = &parsed.gene_names.headings;
    let instead = match parsed.orientation {
        Orientation::SamplesInRows if headings.is_empty() => {
            "the genes are this file's columns".into()
        }
        _ if headings.is_empty() => "no column of ids has a heading".into(),
        _ => format!("the columns that describe the genes are {}", some_quoted(headings)),
    };
    Fault::Setting(format!(
        "there is no column {} for --gene-id; {instead}. For other names, give a table that has \
         them with --gene-map",
        quoted(asked)
    ))
}

//! Which column of a matrix or a gene map holds the genes' symbols.

use std::collections::{BTreeMap, HashSet};

use genebag_cohort::gene_in;

use crate::names::word_of;
use crate::parsed::GeneNames;

/// The longest human symbols, those of read-through genes, are a little shorter.
const LONGEST_SYMBOL: usize = 30;

/// The place of the heading that is surest to be that of symbols; of equals, the first.
pub(crate) fn symbol_column<'a>(headings: impl Iterator<Item = &'a str>) -> Option<usize> {
    let ranked = headings.enumerate().filter_map(|(place, heading)| Some((doubt(heading)?, place)));
    ranked.min().map(|(_, place)| place)
}

/// GEO's data sets have their symbols under `IDENTIFIER`, and GTEx under `Description`.
fn doubt(heading: &str) -> Option<usize> {
    match word_of(heading).as_str() {
        word if word.ends_with("symbol") || word.ends_with("symbols") => Some(0),
        "genename" | "externalgenename" | "geneshortname" => Some(1),
        "gene" | "identifier" => Some(2),
        "description" => Some(3),
        _ => None,
    }
}

/// The symbols of a matrix's genes, by the ids that they have once they are named.
pub(crate) fn of_genes(ids: &[String], names: &GeneNames) -> BTreeMap<String, String> {
    let final_id = |row: usize| match names.naming {
        Some(_) => gene_in(names.cells.get(row)?.as_ref()?),
        None => ids.get(row).map(String::as_str),
    };
    let cells = names.symbols.iter().enumerate();
    symbols_by_id(cells.filter_map(|(row, cell)| Some((final_id(row)?, cell.as_str()))))
}

/// Each id's symbol, from pairs of an id and a cell of that column. An id whose rows disagree has
/// none, and a column of sentences or of a few kinds gives none at all.
fn symbols_by_id<'a>(rows: impl Iterator<Item = (&'a str, &'a str)>) -> BTreeMap<String, String> {
    let rows: Vec<(&str, &str)> =
        rows.filter_map(|(id, cell)| Some((id, gene_in(cell)?))).collect();
    let mut symbols: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    let mut fitting = 0;
    for &(id, symbol) in rows.iter().filter(|(_, cell)| is_symbol(cell)) {
        fitting += 1;
        let known = symbols.entry(id).or_insert(Some(symbol));
        *known = known.filter(|&known| known == symbol);
    }
    let distinct: HashSet<&str> = symbols.values().flatten().copied().collect();
    // An exon array has dozens of probes for a gene.
    let are_kinds =
        50 * distinct.len() < symbols.len() || (distinct.len() == 1 && symbols.len() > 1);
    if 2 * fitting <= rows.len() || are_kinds {
        return BTreeMap::new();
    }
    let named = symbols.into_iter().filter_map(|(id, symbol)| Some((id, symbol?)));
    named.filter(|(id, symbol)| id != symbol).map(|(id, it)| (id.into(), it.into())).collect()
}

fn is_symbol(text: &str) -> bool {
    let is_ensembl = text.starts_with("ENS") && text.contains("000");
    text.len() <= LONGEST_SYMBOL
        && text.contains(char::is_alphabetic)
        && !text.contains(char::is_whitespace)
        && !is_ensembl
}

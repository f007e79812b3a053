//! A table of ids, such as a platform's probes with their symbols.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use genebag_cohort::{Error, GeneMap, GeneNaming, fold, shared_count};
use genebag_core::{Note, quoted, some_quoted};

use crate::error::Fault;
use crate::file::open;
use crate::file::reader::Opening;
use crate::file_name::without_folders;
use crate::names::{Meaning, are_measurements, are_row_numbers};
use crate::parsed::Parsed;
use crate::source::Source;
use crate::symbols::symbol_column;
use crate::text::rows::Rows;

/// Which column has the matrix's ids is found only once those are known.
pub(crate) struct MapFile {
    path: PathBuf,
    /// Each has its heading first, which is a cell like any other in a table without a header.
    columns: Vec<Vec<String>>,
}

impl MapFile {
    pub(crate) fn read(path: &Path, source: &Source) -> Result<Self, Error> {
        let headings = source.name_columns();
        let opening = Opening { headings: &headings, ..source.table_opening()? };
        open::read_lines(path, opening, |lines| {
            let mut rows = Rows::read(lines)?;
            let header = rows.take_header(rows.len(), &headings)?;
            let mut columns = Vec::new();
            for (index, heading) in header.into_iter().enumerate() {
                let cells = rows.iter().map(|row| row.cell(index).to_owned());
                columns.push(Vec::from_iter([heading].into_iter().chain(cells)));
            }
            columns.retain(|column| column.iter().any(|cell| !cell.is_empty()));
            if columns.len() < 2 {
                return Err(Fault::new(
                    "a gene map needs two columns, such as probes and symbols; give a list of \
                     genes to --only-genes",
                ));
            }
            Ok(Self { path: path.to_owned(), columns })
        })
    }

    /// The first column of ids, which is most often that of the probes.
    pub(crate) fn likely_probes(&self) -> &[String] {
        let column = self.columns.iter().find(|column| !numbers_the_rows(column));
        &column.unwrap_or(&self.columns[0])[1..]
    }

    pub(crate) fn has_column(&self, heading: &str) -> bool {
        self.column(heading).is_some()
    }

    /// Gives the rows of the matrix their names.
    pub(super) fn name_rows(&self, parsed: &mut Parsed, source: &Source) -> Result<(), Error> {
        let ids = &Vec::from_iter(parsed.gene_ids.iter().map(|id| transcript_of(id).to_owned()));
        let Some(key) = self.key_column(ids) else {
            return Err(self.unsuited(format!(
                "the gene map has none of the ids of {}: it has {}, and the matrix has {}; give \
                 the map of this platform",
                source.matrix.display(),
                some_quoted(self.likely_probes()),
                some_quoted(ids)
            )));
        };
        let names = self.name_column(key, source)?;
        if are_measurements(&names[1..]) {
            return Err(self.unsuited(format!(
                "column {} holds values, not names; choose a column of ids with --gene-id or, to \
                 keep the genes of another matrix, give that to --only-genes",
                quoted(&names[0])
            )));
        }
        let cells = GeneMap::new(key.iter().zip(names)).cells_for(ids);
        let symbols = symbol_column(self.columns.iter().map(|column| column[0].as_str()));
        if let Some(symbols) = symbols.map(|column| &self.columns[column]) {
            let cells = GeneMap::new(key.iter().zip(symbols)).cells_for(ids);
            parsed.gene_names.symbols = cells.into_iter().map(Option::unwrap_or_default).collect();
        }
        let has_header = !ids.contains(&key[0]) || source.gene_id.is_some();
        parsed.gene_names.naming = Some(GeneNaming {
            column: Some(names[0].clone()).filter(|heading| has_header && !heading.is_empty()),
            map: Some(without_folders(&self.path)),
            ..GeneNaming::default()
        });
        if key == names {
            // The matrix has such names already, also for genes that the map's platform lacks.
            parsed.gene_names.cells = ids.iter().cloned().map(Some).collect();
        } else {
            parsed.notes.extend(self.few_matches_warning(&cells));
            parsed.gene_names.cells = cells;
        }
        Ok(())
    }

    fn column(&self, heading: &str) -> Option<&[String]> {
        self.columns.iter().find(|column| fold(&column[0]) == fold(heading)).map(Vec::as_slice)
    }

    /// The column that has the most of these ids; of equals, the first.
    fn key_column(&self, ids: &[String]) -> Option<&[String]> {
        let ids_once: HashSet<&String> = ids.iter().collect();
        let equal = |column: &[String]| {
            column.iter().filter(|cell| ids_once.contains(cell)).collect::<HashSet<_>>().len()
        };
        // Other spellings take long to try on every column of a whole platform's table.
        match self.best_column(equal) {
            Some((column, count)) if 2 * count > ids_once.len() => Some(column),
            _ => self.best_column(|column| shared_count(ids, column)).map(|(column, _)| column),
        }
    }

    /// Row numbers match numeric ids by chance, so they come last.
    fn best_column(&self, count: impl Fn(&[String]) -> usize) -> Option<(&[String], usize)> {
        let counted = self.columns.iter().rev().map(|column| (&column[..], count(column)));
        let matching = counted.filter(|&(_, count)| count > 0);
        matching.max_by_key(|&(column, count)| (!numbers_the_rows(column), count))
    }

    /// The column that is asked for, or else the one with a model's genes, or else the first other.
    fn name_column<'a>(
        &'a self,
        key: &'a [String],
        source: &Source,
    ) -> Result<&'a [String], Error> {
        let headings = || some_quoted(self.columns.iter().map(|column| &column[0]));
        if let Some(asked) = &source.gene_id {
            return self.column(asked).ok_or_else(|| {
                self.unsuited(format!(
                    "there is no column {} for --gene-id; the columns are {}",
                    quoted(asked),
                    headings()
                ))
            });
        }
        let known = &source.known_genes;
        if !known.is_empty()
            && let Some((column, _)) = self.best_column(|column| shared_count(known, column))
        {
            return Ok(column);
        }
        let mut others = self.columns.iter().filter(|column| column[1..] != key[1..]);
        let other = others.find(|column| !numbers_the_rows(column)).ok_or_else(|| {
            self.unsuited(format!("none of {} has other names for the ids; add one", headings()))
        })?;
        Ok(if leads_to(other, key) { key } else { other })
    }

    /// Two platforms of one maker share their control probes.
    fn few_matches_warning(&self, cells: &[Option<String>]) -> Option<Note> {
        let (found, rows) = (cells.iter().flatten().count(), self.columns[0].len() - 1);
        (4 * found < cells.len().min(rows)).then(|| {
            let text = format!(
                "{} has only {found} of the matrix's {} ids among its {rows} rows; it may be the \
                 map of another platform",
                without_folders(&self.path),
                cells.len()
            );
            Note::warning(text).with_kind("few-ids-in-map")
        })
    }

    fn unsuited(&self, problem: String) -> Error {
        Fault::Setting(problem).in_file(&self.path)
    }
}

/// GENCODE's sequences are headed `ENST…|ENSG…|…|`, and the quantifiers keep all of it.
fn transcript_of(id: &str) -> &str {
    id.split_once('|').filter(|_| id.starts_with("ENS") && id.ends_with('|')).map_or(id, |it| it.0)
}

/// Whether many of the `genes` have several of the `parts`, as in a table of transcripts. A matrix
/// of those genes has nothing to gain from it.
fn leads_to(parts: &[String], genes: &[String]) -> bool {
    let distinct = |column: &[String]| column.iter().collect::<HashSet<_>>().len();
    let named = genes.iter().filter(|cell| !cell.is_empty()).count();
    distinct(parts) == parts.len() && 4 * distinct(genes) <= 3 * named
}

fn numbers_the_rows(column: &[String]) -> bool {
    Meaning::of(&column[0]) == Meaning::Unnamed && are_row_numbers(&column[1..])
}

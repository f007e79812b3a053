use std::collections::HashSet;
use std::path::{Path, PathBuf};

use genebag_cohort::{DEFAULT_LABEL, Error, check_distinct_columns, check_distinct_samples, fold};
use genebag_core::{Note, counted, some_quoted};

use crate::error::Fault;
use crate::file::reader::Opening;
use crate::file::{open, workbook};
use crate::format::cls;
use crate::join;
use crate::names::{Meaning, RawColumns, are_row_numbers, loose_id};
use crate::source::Source;
use crate::text::rows::Rows;

/// A file that describes the samples. Its header and its column of ids are found only once the
/// matrix's sample ids are known.
pub(crate) struct Sheet {
    path: PathBuf,
    body: Body,
    notes: Vec<Note>,
}

enum Body {
    /// A CLS file's classes, in the matrix's order.
    Classes(Vec<String>),
    Table(Rows),
}

impl Sheet {
    /// A matrix that has worksheets keeps the one that `opening` names to itself.
    pub(crate) fn read(path: &Path, opening: Opening<'_>, source: &Source) -> Result<Self, Error> {
        let headings: Vec<&str> = source.wanted_columns().collect();
        let opening = Opening {
            encoding: opening.encoding,
            worksheet: opening.worksheet.filter(|_| !workbook::is_workbook(&source.matrix)),
            headings: &headings,
        };
        open::read_lines(path, opening, |lines| {
            let mut notes = lines.take_notes();
            let body = if cls::recognises(&lines.head()?) {
                Body::Classes(cls::read(lines, &mut notes)?)
            } else {
                Body::Table(Rows::read(lines)?)
            };
            Ok(Self { path: path.to_owned(), body, notes })
        })
    }

    pub(crate) fn possible_ids(&self) -> impl Iterator<Item = &str> {
        let rows = match &self.body {
            Body::Classes(_) => &[][..],
            Body::Table(rows) => rows,
        };
        let cells = rows.iter().flat_map(|row| &row.cells).map(String::as_str);
        cells.filter(|cell| Meaning::of(cell) == Meaning::Unknown)
    }

    /// The sheet's columns, with a cell for each of `samples`.
    pub(crate) fn join(
        mut self,
        samples: &[String],
        source: &Source,
        notes: &mut Vec<Note>,
    ) -> Result<RawColumns, Error> {
        notes.append(&mut self.notes);
        let joined = match self.body {
            Body::Table(rows) => join_table(rows, samples, source, notes),
            Body::Classes(classes) if classes.len() == samples.len() => {
                Ok(vec![(DEFAULT_LABEL.into(), classes)])
            }
            Body::Classes(classes) => Err(Fault::new(format!(
                "it has {}, but {} has {}; a CLS file needs one label for each sample, in order",
                counted(classes.len(), "label"),
                source.matrix.display(),
                counted(samples.len(), "sample")
            ))),
        };
        joined.map_err(|fault| fault.in_file(&self.path))
    }
}

fn join_table(
    mut rows: Rows,
    samples: &[String],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    let keys: HashSet<String> = samples.iter().map(|id| loose_id(id)).collect();
    let is_sample = |cell: &String| !cell.is_empty() && keys.contains(&loose_id(cell));
    let wanted: Vec<&str> = source.wanted_columns().collect();
    let is_wanted = |name: &String| wanted.iter().any(|own| fold(own) == fold(name));

    let first = rows.iter().position(|row| row.cells.iter().any(is_sample));
    let named = rows.iter().position(|row| row.cells.iter().any(is_wanted));
    let header = match (first, named) {
        (Some(0), None) if rows.iter().all(|row| row.cells.len() <= 2) => {
            let text = "the sheet has no header; it is read as sample id, then label";
            notes.push(Note::info(text).with_kind("sheet-without-header"));
            vec!["sample".into(), DEFAULT_LABEL.into()]
        }
        (Some(0), None) => {
            let problem = "this names samples where the header should be; the sheet needs a row \
                           of column names, then a row for each sample";
            return Err(Fault::at(rows[0].number, problem));
        }
        // A number in a title can pass for a sample's id.
        (Some(first), Some(named)) => rows.take_header(first.max(named + 1), &wanted)?,
        _ => rows.take_header(first.unwrap_or(rows.len()), &wanted)?,
    };
    let keyed: Vec<String> =
        header.iter().filter(|name| is_wanted(name)).map(|n| fold(n)).collect();
    check_distinct_columns(&keyed).map_err(Fault::new)?;

    let column = |index: usize| rows.iter().map(|row| row.cell(index).to_owned()).collect();
    let columns: RawColumns = header.into_iter().zip((0..).map(column)).collect();
    let label = fold(source.label.as_deref().unwrap_or(DEFAULT_LABEL));
    let Some(ids) = id_column(&columns, &keys, &label) else {
        let likely = columns.iter().find(|(name, _)| Meaning::of(name).is_id()).or(columns.first());
        return Err(Fault::new(format!(
            "none of its ids is a sample of {}: the sheet has {}, the matrix has {}; give the \
             sheet a column of the same ids, or set --samples-in if those are genes",
            source.matrix.display(),
            some_quoted(likely.into_iter().flat_map(|(_, cells)| cells)),
            some_quoted(samples)
        )));
    };
    check_distinct_samples(ids.iter().filter(|id| !id.is_empty())).map_err(Fault::new)?;
    let places = join::pair(samples, ids, notes);
    let arranged = |cells: &[String]| {
        places.iter().map(|place| place.map_or(String::new(), |row| cells[row].clone())).collect()
    };
    Ok(columns.iter().map(|(name, cells)| (name.clone(), arranged(cells))).collect())
}

/// The column that names the most samples.
fn id_column<'a>(
    columns: &'a RawColumns,
    samples: &HashSet<String>,
    label: &str,
) -> Option<&'a [String]> {
    let ranked = columns.iter().enumerate().rev().filter_map(|(index, (name, cells))| {
        let keys = cells.iter().filter(|cell| !cell.is_empty()).map(|cell| loose_id(cell));
        let found = keys.filter(|key| samples.contains(key)).collect::<HashSet<_>>().len();
        let meaning = Meaning::of(name);
        // Ages and row numbers match numeric ids by chance.
        let credible = index == 0 || meaning.is_id() || 2 * found > samples.len().min(cells.len());
        let row_numbers = meaning == Meaning::Unnamed && are_row_numbers(cells);
        let rank = (!row_numbers, found, meaning == Meaning::SampleId, meaning.is_id());
        (found > 0 && credible && fold(name) != label).then_some((rank, &cells[..]))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, cells)| cells)
}

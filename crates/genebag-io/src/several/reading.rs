//! Reads each matrix as it would be read alone, and joins them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use genebag_cohort::{
    Error, FILE_COLUMN, Joined, LeftOut, Part, Selection, check_no_shared_sample, stack_annotations,
};
use genebag_core::{Note, quoted};

use super::files::{check_file_counts, one_for_each};
use super::names::cohort_names;
use crate::contents::Contents;
use crate::genes::{MapFile, keep_listed, no_such_column};
use crate::matrix_file::{MatrixFile, check_assay};
use crate::names::RawColumns;
use crate::per_sample::Stack;
use crate::selection::UNMATCHED_PATTERN;
use crate::sheet::Sheet;
use crate::source::Source;

/// Each is read once, however many matrices it serves.
type Sheets<'a> = BTreeMap<&'a Path, Sheet>;

pub(crate) fn read(source: &Source) -> Result<Contents, Error> {
    check_file_counts(source)?;
    let pattern = source.checked_group_pattern()?;
    let (names, sources) = (cohort_names(&source.matrices())?, one_for_each(source));
    let (mut files, sheets) = parse_all(&sources)?;
    check_are_cohorts(&files, &names)?;
    check_assay(&files, source)?;
    check_gene_id(&mut files, source)?;

    let mut notes = Vec::new();
    let columns = sheet_columns(&mut files, &sources, sheets, &mut notes)?;
    for ((file, name), mut columns) in files.iter_mut().zip(&names).zip(columns) {
        columns.insert(0, (FILE_COLUMN.into(), vec![name.clone(); file.parsed.sample_ids.len()]));
        file.annotate(columns, pattern.as_ref())?;
    }
    let left_out = filter_samples(&mut files, source, &mut notes)?;
    let facts = files[0].facts();
    let label = files.iter().find_map(|file| file.label.clone());

    let mut joined = Joined::new(parts(files, names)?).map_err(Error::Setting)?;
    let namings = &joined.provenance.namings;
    joined.dataset = keep_listed(joined.dataset, source, namings, &mut joined.notes)?;
    if source.keeps_scale {
        joined.check_none_is_logged().map_err(Error::Setting)?;
    } else {
        joined = joined.take_logs().map_err(Error::Setting)?;
    }
    if let Some(pattern) = pattern {
        let note = pattern.check(joined.dataset.sample_ids(), &joined.annotations);
        notes.push(note.map_err(Error::Setting)?);
    }
    let mut whole = Part::new("", joined.dataset, joined.annotations);
    whole.notes = [joined.notes, notes].concat();
    whole.gene_symbols = joined.gene_symbols;
    Ok(Contents::new(source, facts, label, whole, joined.provenance, left_out))
}

fn parse_all(sources: &[Source]) -> Result<(Vec<MatrixFile<'_>>, Sheets<'_>), Error> {
    let (mut files, mut sheets, mut maps) = (Vec::new(), Sheets::new(), BTreeMap::new());
    for source in sources {
        let (sheet_path, map_path) = (source.samples.as_deref(), source.gene_map.first());
        if let Some(Entry::Vacant(entry)) = sheet_path.map(|path| sheets.entry(path)) {
            let sheet = Sheet::read(entry.key(), source.sheet_opening()?, source)?;
            entry.insert(sheet);
        }
        if let Some(Entry::Vacant(entry)) = map_path.map(|path| maps.entry(path)) {
            let map = MapFile::read(entry.key(), source)?;
            entry.insert(map);
        }
        let sheet = sheet_path.map(|path| &sheets[path]);
        let map = map_path.map(|path| &maps[path]);
        let is_own = sources.iter().filter(|other| other.samples == source.samples).count() == 1;
        let sample_count = sheet.filter(|_| is_own).and_then(Sheet::label_count);
        files.push(MatrixFile::parse(
            source,
            Stack::of(source)?,
            sheet.as_slice(),
            sample_count,
            map,
        )?);
    }
    Ok((files, sheets))
}

fn check_are_cohorts(files: &[MatrixFile<'_>], names: &[String]) -> Result<(), Error> {
    if files.iter().all(|file| file.parsed.sample_ids.len() == 1) {
        let problem = "each of these holds one sample, but only tables in files are put side by side; \
                       join the samples in one object";
        return Err(Error::Setting(problem.into()));
    }
    let ids = files.iter().map(|file| &file.parsed.sample_ids[..]);
    check_no_shared_sample(names.iter().map(String::as_str).zip(ids)).map_err(Error::Setting)
}

/// A cohort that lacks the column may well have such ids already.
fn check_gene_id(files: &mut [MatrixFile<'_>], source: &Source) -> Result<(), Error> {
    let Some(asked) = &source.gene_id else { return Ok(()) };
    if files.iter().all(|file| file.parsed.gene_names.naming.is_none()) {
        return Err(no_such_column(asked, &files[0].parsed).in_file(&source.matrix));
    }
    for file in files.iter_mut().filter(|file| file.parsed.gene_names.naming.is_none()) {
        let text = format!("there is no column {}, so the genes keep their ids", quoted(asked));
        file.parsed.notes.push(Note::info(text).with_kind("own-gene-ids"));
    }
    Ok(())
}

/// Each matrix's columns from its sheet. A sheet meets all its matrices at once, or it would seem
/// to have samples too many.
fn sheet_columns(
    files: &mut [MatrixFile<'_>],
    sources: &[Source],
    sheets: Sheets<'_>,
    notes: &mut Vec<Note>,
) -> Result<Vec<RawColumns>, Error> {
    let mut columns = vec![RawColumns::new(); files.len()];
    for (path, sheet) in sheets {
        let mut served: Vec<usize> = (0..files.len()).collect();
        served.retain(|&index| sources[index].samples.as_deref() == Some(path));
        let mut source = sources[served[0]].clone();
        source.further_matrices =
            served[1..].iter().map(|&it| sources[it].matrix.clone()).collect();
        let ids: Vec<String> =
            served.iter().flat_map(|&index| files[index].parsed.sample_ids.clone()).collect();
        let notes =
            if served.len() == 1 { &mut files[served[0]].parsed.notes } else { &mut *notes };
        let mut all = sheet.join(&ids, &source, notes)?;
        for index in served {
            let count = files[index].parsed.sample_ids.len();
            for (name, cells) in &mut all {
                columns[index].push((name.clone(), cells.drain(..count).collect()));
            }
        }
    }
    Ok(columns)
}

fn filter_samples(
    files: &mut [MatrixFile<'_>],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<Vec<LeftOut>, Error> {
    let conditions = source.conditions();
    if conditions.is_empty() {
        return Ok(Vec::new());
    }
    let annotations = stack_annotations(files.iter().map(|file| &file.annotations));
    let Selection { mut keep, left_out, notes: own_notes } =
        Selection::new(&annotations, &conditions).map_err(Error::Setting)?;
    notes.extend(own_notes);
    for file in files {
        file.keep_samples(&Vec::from_iter(keep.drain(..file.parsed.sample_ids.len())));
    }
    Ok(left_out)
}

/// A cohort of which `--where` keeps no sample has no say in the shared genes.
fn parts(files: Vec<MatrixFile<'_>>, names: Vec<String>) -> Result<Vec<Part>, Error> {
    let mut parts = Vec::new();
    for (file, name) in files.into_iter().zip(names) {
        if !file.parsed.sample_ids.is_empty() {
            let mut part = file.into_part()?;
            part.name = name;
            parts.push(part);
        }
    }
    // A pattern may be meant for the controls of one platform.
    let all_notes: Vec<Vec<Note>> = parts.iter().map(|part| part.notes.clone()).collect();
    let is_in_all = |note: &Note| all_notes.iter().all(|notes| notes.contains(note));
    for part in &mut parts {
        part.notes.retain(|note| note.kind() != UNMATCHED_PATTERN || is_in_all(note));
    }
    Ok(parts)
}

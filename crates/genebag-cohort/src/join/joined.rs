use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use genebag_core::{Dataset, Matrix, Note, quoted, some_quoted};
use genebag_prep::Scale;

use super::genes::{SharedGenes, about};
use super::part::Part;
use crate::annotations::Annotations;
use crate::limits::check_limits;
use crate::provenance::Provenance;
use crate::scale::{scale_of, take_logs};
use crate::spelling::fold;

/// The annotation that names each sample's cohort.
#[doc(hidden)]
pub const FILE_COLUMN: &str = "file";

/// The samples of several cohorts, one cohort after another, on their shared genes.
#[doc(hidden)]
#[derive(Debug)]
pub struct Joined {
    /// Genes may be dropped from it before the logs are taken.
    pub dataset: Dataset,
    /// By gene id. Where cohorts differ, the first one's counts.
    pub gene_symbols: BTreeMap<String, String>,
    /// Those of all cohorts.
    pub annotations: Annotations,
    /// The cohorts' own, and then those on the join.
    pub notes: Vec<Note>,
    /// For a model to keep.
    pub provenance: Provenance,
    /// Each cohort's rows, and its scale as all its genes show it.
    spans: Vec<(Range<usize>, Scale)>,
}

impl Joined {
    /// The parts' annotations have the column [`FILE_COLUMN`], and their sample ids all differ.
    ///
    /// # Errors
    /// If they share no gene, or are too large together.
    pub fn new(parts: Vec<Part>) -> Result<Self, String> {
        let mut notes = notes_of(&parts);
        let genes = SharedGenes::of(&parts, &mut notes)?;
        let annotations = stack_annotations(parts.iter().map(|part| &part.annotations));
        let samples: usize = parts.iter().map(|part| part.dataset.sample_ids().len()).sum();
        check_limits(samples, genes.ids.len()).map_err(|it| format!("the joined matrix: {it}"))?;
        let mut values = Vec::new();
        values.try_reserve_exact(samples * genes.ids.len()).map_err(
            |_| "there is not enough memory to join the cohorts; use fewer samples or genes",
        )?;

        let (mut sample_ids, mut spans) = (Vec::new(), Vec::new());
        let (mut provenance, mut gene_symbols) = (Provenance::default(), BTreeMap::new());
        for (part, columns) in parts.into_iter().zip(&genes.columns) {
            for row in part.dataset.values().iter_rows() {
                values.extend(columns.iter().map(|&column| row[column]));
            }
            let first = sample_ids.len();
            sample_ids.extend_from_slice(part.dataset.sample_ids());
            spans.push((first..sample_ids.len(), scale_of(&part.dataset)));
            provenance.cohorts.push(part.name);
            provenance.namings.extend(part.namings);
            for (id, symbol) in part.gene_symbols {
                gene_symbols.entry(id).or_insert(symbol);
            }
        }
        let dataset = Matrix::new(samples, genes.ids.len(), values)
            .and_then(|values| Dataset::new(sample_ids, genes.ids, values))
            .map_err(|error| error.to_string())?;
        Ok(Self { dataset, gene_symbols, annotations, notes, provenance, spans })
    }

    /// Takes each cohort to the log scale by its own steps.
    ///
    /// # Errors
    /// If a value does not suit those steps.
    pub fn take_logs(mut self) -> Result<Self, String> {
        for (name, (rows, scale)) in self.provenance.cohorts.iter().zip(&self.spans) {
            let (dataset, note) = take_logs(self.dataset, rows.clone(), *scale)
                .map_err(|problem| format!("in {}, {problem}", quoted(name)))?;
            self.dataset = dataset;
            self.notes.extend(note.map(|note| about(&quoted(name), &note)));
        }
        self.provenance.own_logs = true;
        Ok(self)
    }

    /// For prep steps that take the logarithm themselves, which must then suit every cohort.
    ///
    /// # Errors
    /// If some cohorts are raw and others logged.
    pub fn check_none_is_logged(&self) -> Result<(), String> {
        let named = |needs_log: bool| -> Vec<&String> {
            let cohorts = self.provenance.cohorts.iter().zip(&self.spans);
            cohorts.filter(|(_, span)| span.1.needs_log() == needs_log).map(|it| it.0).collect()
        };
        let (raw, logged) = (named(true), named(false));
        if raw.is_empty() || logged.is_empty() {
            return Ok(());
        }
        Err(format!(
            "--prep takes a logarithm, which suits {} but not {}; leave that step out, and each \
             cohort is taken to the log scale by its own steps",
            some_quoted(raw),
            some_quoted(logged)
        ))
    }
}

/// What all cohorts say alike is said once.
fn notes_of(parts: &[Part]) -> Vec<Note> {
    let mut notes = Vec::new();
    for part in parts {
        for note in &part.notes {
            let is_general = parts.iter().all(|other| other.notes.contains(note));
            let place = if is_general { "each cohort".into() } else { quoted(&part.name) };
            let note = about(&place, note);
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

/// Refuses a sample id that two of the named cohorts have.
#[doc(hidden)]
pub fn check_no_shared_sample<'a>(
    cohorts: impl IntoIterator<Item = (&'a str, &'a [String])>,
) -> Result<(), String> {
    let mut owners: HashMap<&String, &str> = HashMap::new();
    for (name, ids) in cohorts {
        if let Some(owner) = ids.iter().find_map(|id| owners.get(id)) {
            return Err(format!(
                "sample ids are in both {} and {}: {}; leave out one copy of a sample, or give \
                 different samples different ids",
                quoted(owner),
                quoted(name),
                some_quoted(ids.iter().filter(|id| owners.get(id) == Some(owner)))
            ));
        }
        owners.extend(ids.iter().map(|id| (id, name)));
    }
    Ok(())
}

/// The annotations of one cohort after another, each of which has a column. Where a cohort lacks
/// one, its samples have no value there.
#[doc(hidden)]
pub fn stack_annotations<'a>(cohorts: impl IntoIterator<Item = &'a Annotations>) -> Annotations {
    let mut columns: Vec<(String, Vec<String>)> = Vec::new();
    let (mut places, mut samples) = (HashMap::new(), 0);
    for annotations in cohorts {
        for column in annotations.columns() {
            let place = *places.entry(fold(column.name())).or_insert(columns.len());
            if place == columns.len() {
                columns.push((column.name().into(), Vec::new()));
            }
            let cells = &mut columns[place].1;
            cells.resize(samples, String::new());
            cells.extend(column.values().iter().map(|value| value.clone().unwrap_or_default()));
        }
        samples += annotations.columns().first().map_or(0, |column| column.values().len());
    }
    columns.iter_mut().for_each(|(_, cells)| cells.resize(samples, String::new()));
    Annotations::from_read_columns(columns)
}

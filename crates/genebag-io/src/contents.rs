use std::collections::BTreeMap;

use genebag_cohort::{
    Annotations, Cohort, Column, DEFAULT_LABEL, Error, check_distinct_samples, fold, screen_dataset,
};
use genebag_core::{Dataset, Note, counted, quoted, some_quoted};
use wildmatch::WildMatch;

use crate::error::Fault;
use crate::format::Parsed;
use crate::sheet::Sheet;
use crate::{Format, Orientation, Source};

/// What was read: the values, the annotations, and notes on how the files were understood.
#[derive(Clone, Debug)]
pub struct Contents {
    format: Format,
    orientation: Orientation,
    missing: usize,
    label: Option<String>,
    dataset: Dataset,
    annotations: Annotations,
    notes: Vec<Note>,
    source: Source,
}

impl Contents {
    /// The format of the matrix file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How the matrix file lays out its samples.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The values, samples by genes, with NaN for a missing one.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The number of missing values.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// What was assumed, left out or found suspect.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The annotations. A sample that the sheet lacks has no value in the sheet's columns.
    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }

    /// The column named by [`Source::label`], or else `label`, or else the one that the format
    /// marks as the class.
    pub fn label_column(&self) -> Option<&Column> {
        self.annotations.require(self.label.as_ref()?).ok()
    }

    /// Leaves out the samples that have no label, sorts the others, and numbers their classes, as
    /// [`Cohort::new`] does.
    ///
    /// # Errors
    /// If there is no label column, if there are fewer than two classes, if the positive class is
    /// not one of exactly two, or if a labelled sample has no group.
    pub fn into_cohort(self) -> Result<Cohort, Error> {
        let Self { dataset, annotations, notes, label, source, .. } = self;
        let mut roles = source.roles();
        roles.label = label;
        Cohort::from_screened(dataset, annotations, roles, notes)
            .map_err(|problem| source.unsuited(problem))
    }

    pub(crate) fn assemble(
        source: &Source,
        format: Format,
        mut parsed: Parsed,
        sheet: Option<Sheet>,
    ) -> Result<Self, Error> {
        let in_matrix = |fault: Fault| fault.in_file(&source.matrix);
        check_distinct_samples(&parsed.sample_ids).map_err(Fault::new).map_err(in_matrix)?;
        let mut columns = std::mem::take(&mut parsed.annotations);
        if let Some(sheet) = sheet {
            let mut joined = sheet.join(&parsed.sample_ids, source, &mut parsed.notes)?;
            let names: Vec<String> = joined.iter().map(|(name, _)| fold(name)).collect();
            joined.extend(columns.into_iter().filter(|(name, _)| !names.contains(&fold(name))));
            columns = joined;
        }
        let annotations = Annotations::from_read_columns(columns);

        let unsuited = |problem: String| source.unsuited(problem);
        let mut used: Vec<&str> = source.named_columns().collect();
        for name in &used {
            annotations.require(name).map_err(unsuited)?;
        }
        let choices = [source.label.as_deref(), Some(DEFAULT_LABEL), parsed.class.as_deref()];
        let label = choices.into_iter().flatten().find_map(|name| annotations.require(name).ok());
        let label = label.map(|column| column.name().to_owned());
        used.extend(label.as_deref());
        parsed.notes.extend(annotations.spelling_notes(&used));

        let kept = filter(&mut parsed, &annotations, &source.filters).map_err(unsuited)?;
        drop_counters(&mut parsed);
        exclude(&mut parsed, &source.exclude).map_err(in_matrix)?;
        let Parsed { orientation, grid, sample_ids, gene_ids, mut notes, .. } = parsed;
        let values = grid.into_matrix(orientation).map_err(in_matrix)?;
        let dataset = Dataset::new(sample_ids, gene_ids, values)
            .map_err(|error| in_matrix(Fault::new(error.to_string())))?;
        let missing = screen_dataset(&dataset, &mut notes);
        let (annotations, source) = (annotations.pick(&kept), source.clone());
        Ok(Self { format, orientation, missing, label, dataset, annotations, notes, source })
    }
}

impl Source {
    /// An error about the annotations, which names the file that should hold them.
    pub(crate) fn unsuited(&self, problem: String) -> Error {
        Fault::Setting(problem).in_file(self.samples.as_ref().unwrap_or(&self.matrix))
    }
}

/// Drops the samples that the filters reject, and gives the positions of the others.
fn filter(
    parsed: &mut Parsed,
    annotations: &Annotations,
    filters: &[(String, String)],
) -> Result<Vec<usize>, String> {
    let mut allowed: BTreeMap<&str, (&Column, Vec<&str>)> = BTreeMap::new();
    for (name, value) in filters {
        let column = annotations.require(name)?;
        allowed.entry(column.name()).or_insert((column, Vec::new())).1.push(column.level(value)?);
    }
    let passes = |sample: usize| {
        allowed.values().all(|(column, values)| {
            column.values()[sample].as_deref().is_some_and(|own| values.contains(&own))
        })
    };
    let keep: Vec<bool> = (0..parsed.sample_ids.len()).map(passes).collect();
    let kept: Vec<usize> = (0..keep.len()).filter(|&sample| keep[sample]).collect();
    if kept.is_empty() {
        return Err("no sample meets all the --where conditions at once".into());
    }
    if !filters.is_empty() {
        let all = counted(keep.len(), "sample");
        let text = format!("--where keeps {} of {all}", kept.len());
        parsed.notes.push(Note::info(text).with_kind("filtered-samples"));
        parsed.keep_samples(&keep);
    }
    Ok(kept)
}

/// Drops the tallies of unassigned reads that htseq-count and STAR list among the genes.
fn drop_counters(parsed: &mut Parsed) {
    const COUNTERS: [&str; 9] = [
        "__no_feature",
        "__ambiguous",
        "__too_low_aQual",
        "__not_aligned",
        "__alignment_not_unique",
        "N_unmapped",
        "N_multimapping",
        "N_noFeature",
        "N_ambiguous",
    ];
    let is_counter = |id: &&String| COUNTERS.contains(&id.as_str());
    let counters: Vec<&String> = parsed.gene_ids.iter().filter(is_counter).collect();
    if (1..parsed.gene_ids.len()).contains(&counters.len()) {
        let note = format!("left out counts of reads without a gene: {}", some_quoted(counters));
        let keep: Vec<bool> = parsed.gene_ids.iter().map(|id| !is_counter(&id)).collect();
        parsed.notes.push(Note::info(note).with_kind("unassigned-reads"));
        parsed.keep_genes(&keep);
    }
}

fn exclude(parsed: &mut Parsed, patterns: &[String]) -> Result<(), Fault> {
    let mut keep = vec![true; parsed.gene_ids.len()];
    for pattern in patterns {
        let (glob, mut matched) = (WildMatch::new_case_insensitive(pattern), Vec::new());
        for (id, keep) in parsed.gene_ids.iter().zip(&mut keep) {
            if glob.matches(id) {
                *keep = false;
                matched.push(id);
            }
        }
        let pattern = quoted(pattern);
        parsed.notes.push(match matched.len() {
            0 => Note::warning(format!(
                "--exclude {pattern} matches no gene; a pattern must cover the whole id, as \
                 `AFFX-*` does"
            ))
            .with_kind("exclude-matches-nothing"),
            count => Note::info(format!(
                "--exclude {pattern} leaves out {}: {}",
                counted(count, "gene"),
                some_quoted(matched)
            ))
            .with_kind("excluded-genes"),
        });
    }
    if !keep.contains(&true) {
        return Err(Fault::Setting("--exclude leaves no gene".into()));
    }
    parsed.keep_genes(&keep);
    Ok(())
}

//! Recognises tables with a row for each pair of sample and gene, which are no matrices.

use std::borrow::Cow;
use std::collections::HashSet;

use genebag_core::quoted;

use super::measures;
use super::survey::Survey;
use crate::error::Fault;
use crate::hints::Hints;
use crate::long_form;
use crate::names::{Meaning, word_of};

/// An instrument's export has up to some thirty columns of numbers.
const MOST_NUMERIC_COLUMNS: usize = 40;
/// Without telling headings, more than these are taken for a panel of genes.
const FEW_NUMERIC_COLUMNS: usize = 8;
const MOST_REPLICATES: usize = 4;
const GENE_WORDS: [&str; 12] = [
    "target",
    "targetname",
    "assay",
    "assayname",
    "detector",
    "detectorname",
    "analyte",
    "marker",
    "protein",
    "mirna",
    "variable",
    "key",
];

/// These cross with the patients of any study that has repeated measures, and name no genes.
const DESIGN_WORDS: [&str; 12] = [
    "time",
    "timepoint",
    "visit",
    "day",
    "week",
    "treatment",
    "tissue",
    "site",
    "sex",
    "genotype",
    "diet",
    "replicate",
];

/// A column that could name the samples or the genes.
struct Key<'a> {
    column: usize,
    meaning: Meaning,
    cells: Vec<Cow<'a, str>>,
    levels: usize,
}

impl Key<'_> {
    fn repeats(&self) -> bool {
        2 * self.levels <= self.cells.len()
    }

    /// The number of distinct pairs, if nearly all that can occur do.
    fn crossed_with(&self, other: &Self) -> Option<usize> {
        let pairs = self.cells.iter().zip(&other.cells).collect::<HashSet<_>>().len();
        let both_vary = self.levels.min(other.levels) > 1 && self.levels.max(other.levels) > 2;
        (both_vary && 4 * pairs >= 3 * self.levels * other.levels).then_some(pairs)
    }
}

/// Refuses a table whose first rows show the long form.
///
/// With many genes those rows hold one sample only. Such a table gives the fault that applies if
/// its ids turn out to [recur evenly](long_form::recur_evenly).
pub(super) fn check(survey: &Survey<'_>, hints: &Hints<'_>) -> Result<Option<Fault>, Fault> {
    if let Some(columns) = by_usual_headings(survey) {
        return Err(Fault::at(survey.line, problem(survey, columns)));
    }
    let numeric = numeric_columns(survey);
    if hints.orientation.is_some() || numeric.len() > MOST_NUMERIC_COLUMNS {
        return Ok(None);
    }
    let has_measure = numeric.iter().any(|&at| measures::rank(&survey.names[at]).is_some());
    if !has_measure && numeric.len() != 1 {
        return Ok(None);
    }
    let keys = keys(survey, hints);
    if let Some(columns) = by_other_headings(survey, &keys, has_measure) {
        return Err(fault(survey, columns));
    }
    if numeric.len() > FEW_NUMERIC_COLUMNS {
        return Ok(None);
    }
    if let Some(columns) = by_crossing(&keys, if has_measure { MOST_REPLICATES } else { 1 }) {
        return Err(fault(survey, columns));
    }
    let (fewest, most) = (keys.iter().min_by_key(|key| key.levels), most_varied(&keys));
    let pair = fewest.zip(most).filter(|(fewest, most)| fewest.levels <= 2 && most.levels > 2);
    Ok(pair.map(|(fewest, most)| fault(survey, [fewest.column, most.column])))
}

fn numeric_columns(survey: &Survey<'_>) -> Vec<usize> {
    let is_numeric = |&column: &usize| {
        let counts = survey.cell_counts[column];
        survey.meanings[column] == Meaning::Unknown && !counts.is_text() && !counts.is_empty()
    };
    (0..survey.names.len()).filter(is_numeric).collect()
}

fn keys<'a>(survey: &Survey<'a>, hints: &Hints<'_>) -> Vec<Key<'a>> {
    let mut keys = Vec::new();
    for column in survey.id_candidates() {
        let meaning = survey.meanings[column];
        let describes = matches!(meaning, Meaning::GeneDetail | Meaning::Description)
            || DESIGN_WORDS.contains(&word_of(&survey.names[column]).as_str());
        if !describes && (meaning.is_id() || !hints.is_annotation(&survey.names[column])) {
            let cells = survey.column(column);
            let levels = cells.iter().collect::<HashSet<_>>().len();
            keys.push(Key { column, meaning, cells, levels });
        }
    }
    keys
}

fn most_varied<'k, 'a>(keys: &'k [Key<'a>]) -> Option<&'k Key<'a>> {
    keys.iter().filter(|key| key.meaning != Meaning::Unnamed).max_by_key(|key| key.levels)
}

/// A column of genes beside one that names each sample again and again.
fn by_usual_headings(survey: &Survey<'_>) -> Option<[usize; 2]> {
    let column = |meaning| survey.meanings.iter().position(|&own| own == meaning);
    let (genes, samples) = (column(Meaning::GeneId)?, column(Meaning::SampleId)?);
    let cells = survey.cells(samples);
    let repeats = 2 * cells.iter().collect::<HashSet<_>>().len() <= cells.len();
    (survey.cell_counts[samples].is_text() && repeats).then_some([samples, genes])
}

fn by_other_headings(
    survey: &Survey<'_>,
    keys: &[Key<'_>],
    has_measure: bool,
) -> Option<[usize; 2]> {
    let headed = |meaning| keys.iter().find(|key| key.meaning == meaning);
    let samples = headed(Meaning::SampleId).or(headed(Meaning::PatientId))?;
    let names_genes = |key: &&Key<'_>| {
        let word = word_of(&survey.names[key.column]);
        let beside_repeats = samples.meaning == Meaning::SampleId && samples.repeats();
        (key.meaning == Meaning::Id && beside_repeats) || GENE_WORDS.contains(&word.as_str())
    };
    let genes =
        headed(Meaning::GeneId).or(keys.iter().find(names_genes).filter(|_| has_measure))?;
    // Sorted by gene, the samples start again with the second gene.
    let samples_recur = samples.levels < samples.cells.len() || genes.levels == 1;
    (samples.repeats() || (genes.repeats() && samples_recur))
        .then_some([samples.column, genes.column])
}

/// Two columns whose values occur in all pairs, each pair at most `replicates` times.
fn by_crossing(keys: &[Key<'_>], replicates: usize) -> Option<[usize; 2]> {
    let names_the_rows = |key: &Key<'_>| {
        matches!(key.meaning, Meaning::GeneId | Meaning::SampleId) && key.levels == key.cells.len()
    };
    if keys.iter().any(names_the_rows) {
        return None;
    }
    for (index, one) in keys.iter().enumerate().filter(|(_, key)| key.repeats()) {
        for other in keys[index + 1..].iter().filter(|key| key.repeats()) {
            if one.crossed_with(other).is_some_and(|pairs| one.cells.len() <= replicates * pairs) {
                return Some([one.column, other.column]);
            }
        }
    }
    None
}

/// For a long form that is inferred from the cells, which a matrix can resemble.
fn fault(survey: &Survey<'_>, columns: [usize; 2]) -> Fault {
    let problem = problem(survey, columns);
    Fault::at(survey.line, format!("{problem}. If it is a matrix already, pass --samples-in"))
}

fn problem(survey: &Survey<'_>, columns: [usize; 2]) -> String {
    let [one, other] =
        columns.map(|column| format!("{} (column {})", quoted(&survey.names[column]), column + 1));
    long_form::problem(&one, &other)
}

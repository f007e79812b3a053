//! Notes on what is allowed, but may not be what the user meant.

use std::collections::HashMap;

use genebag_core::{Dataset, Labels, Note, counted, list_some, quoted, some_quoted};
use rayon::prelude::*;

use crate::clinical::clinical_columns;
use crate::column::Column;
use crate::ids::repeated;

/// Notes odd gene ids and missing values, and gives the number of those values.
#[doc(hidden)]
pub fn screen_dataset(dataset: &Dataset, notes: &mut Vec<Note>) -> usize {
    gene_ids(dataset.gene_ids(), notes);
    missing_values(dataset, notes)
}

fn gene_ids(ids: &[String], notes: &mut Vec<Note>) {
    let repeated = repeated(ids);
    if !repeated.is_empty() {
        let text = format!(
            "repeated gene ids ({}) are all kept, and told apart by their order: {}",
            repeated.len(),
            some_quoted(repeated)
        );
        notes.push(Note::info(text).with_kind("repeated-gene-ids"));
    }
    let dates: Vec<&String> = ids.iter().filter(|id| is_date(id)).collect();
    if !dates.is_empty() {
        let text = format!(
            "some gene ids look like symbols that a spreadsheet turned into dates, and are kept \
             as text: {}",
            some_quoted(dates)
        );
        notes.push(Note::warning(text).with_kind("dates-as-gene-ids"));
    }
    let clinical: Vec<&String> = clinical_columns(ids).into_iter().map(|gene| &ids[gene]).collect();
    if !clinical.is_empty() {
        let text = format!(
            "these look like clinical data but are used as genes: {}; --exclude leaves them out",
            some_quoted(clinical)
        );
        notes.push(Note::warning(text).with_kind("clinical-data-as-genes"));
    }
}

/// `2-Sep`, `Sep-02`, `2-Sep-20`, `2020-09-02` or `9/2/2020`; not `SEP2`, `MARCH1` or `1-2`.
fn is_date(id: &str) -> bool {
    const MONTHS: [&str; 13] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
    ];
    let id = id.strip_suffix(" 00:00:00").unwrap_or(id);
    if id.len() > 11 {
        return false;
    }
    let month = |part: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
    let day = |part: &str| part.len() <= 2 && part.parse::<u8>().is_ok_and(|day| day <= 31);
    let year = |part: &str| part.parse::<u16>().is_ok_and(|year| (1990..2100).contains(&year));
    let mut parts = id.split(['-', '/', '.', ' ']).filter(|part| !part.is_empty());
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(a), Some(b), None, _] => (day(a) && month(b)) || (month(a) && day(b)),
        [Some(a), Some(b), Some(c), None] => {
            (day(a) && month(b)) || (day(b) && ((year(a) && day(c)) || (day(a) && year(c))))
        }
        _ => false,
    }
}

/// Counts the missing values, and warns of samples that lack more than a fifth of theirs.
fn missing_values(dataset: &Dataset, notes: &mut Vec<Note>) -> usize {
    let (values, genes) = (dataset.values(), dataset.gene_ids().len());
    let count = |sample| values.row(sample).iter().filter(|value| value.is_nan()).count();
    let counts: Vec<usize> = (0..values.rows()).into_par_iter().map(count).collect();
    let total = counts.iter().sum();
    if total > 0 {
        let all = counted(values.as_slice().len(), "value");
        let text = format!("missing: {total} of {all}");
        notes.push(Note::info(text).with_kind("missing-values"));
    }
    let mut sparse: Vec<(&String, usize)> = dataset.sample_ids().iter().zip(counts).collect();
    sparse.retain(|&(_, count)| 5 * count > genes);
    sparse.sort_unstable();
    if !sparse.is_empty() {
        let shares = sparse.iter().map(|(id, count)| {
            format!("{} ({:.0}%)", quoted(id), 100.0 * *count as f64 / genes as f64)
        });
        let text = format!(
            "a large share of the values is missing in {}: {}",
            counted(sparse.len(), "sample"),
            list_some(shares)
        );
        notes.push(Note::warning(text).with_kind("incomplete-samples"));
    }
    total
}

/// Names the samples that are left out because they have no label.
pub(crate) fn unlabelled_samples(
    label: &Column,
    unlabelled: &[usize],
    ids: &[String],
) -> Option<Note> {
    (!unlabelled.is_empty()).then(|| {
        let text = format!(
            "left out {} with no label in column {}: {}",
            counted(unlabelled.len(), "sample"),
            quoted(label.name()),
            some_quoted(unlabelled.iter().map(|&sample| &ids[sample]))
        );
        Note::warning(text).with_kind("unlabelled-samples")
    })
}

/// Warns of the genes that [`class_codes`] finds.
pub(crate) fn coded_classes(dataset: &Dataset, labels: &Labels) -> Option<Note> {
    let genes = class_codes(dataset, labels);
    (!genes.is_empty()).then(|| {
        let text = format!(
            "these genes have one value for each class, and may be the labels in another form: {}; \
             --exclude leaves them out",
            some_quoted(genes.iter().map(|&gene| &dataset.gene_ids()[gene]))
        );
        Note::warning(text).with_kind("labels-as-genes")
    })
}

/// The genes with one value for each class, as a second, numeric column of labels has.
#[doc(hidden)]
pub fn class_codes(dataset: &Dataset, labels: &Labels) -> Vec<usize> {
    /// With fewer comparisons, low counts agree by chance.
    const FEWEST_REPEATS: usize = 18;
    if labels.len() < labels.class_count() + FEWEST_REPEATS {
        return Vec::new();
    }
    let mut genes: Vec<usize> = (0..dataset.gene_ids().len()).collect();
    let mut firsts: HashMap<usize, &[f64]> = HashMap::new();
    for (row, &class) in dataset.values().iter_rows().zip(labels.classes()) {
        let first = *firsts.entry(class).or_insert(row);
        genes.retain(|&gene| row[gene] == first[gene]);
    }
    let any_row = dataset.values().row(0);
    genes.retain(|&gene| firsts.values().filter(|row| row[gene] == any_row[gene]).count() == 1);
    genes
}

//! Which sheet and which map belong to which matrix.

use std::path::PathBuf;

use genebag_cohort::Error;

use crate::source::Source;

/// Sheets and maps are given once, or once for each matrix.
pub(crate) fn check_file_counts(source: &Source) -> Result<(), Error> {
    let matrices = source.matrices().len();
    if let Some(column) = source.held.columns().first().filter(|_| matrices > 1) {
        return Err(Error::Setting(format!(
            "{}: with several cohorts, give this as a column of --samples",
            column.display()
        )));
    }
    for (option, count) in
        [("--samples", sheets(source).len()), ("--gene-map", source.gene_map.len())]
    {
        if count > 1 && count != matrices {
            let cure = match matrices {
                1 => "one matrix; give it once".into(),
                _ => format!(
                    "{matrices} matrices; give it once for all, or once for each, in their order"
                ),
            };
            return Err(Error::Setting(format!("{option} is given {count} times for {cure}")));
        }
    }
    Ok(())
}

/// A source for each matrix. `--where` and `--only-genes` wait until the cohorts are together,
/// since one of them may lack a value or a gene.
pub(super) fn one_for_each(source: &Source) -> Vec<Source> {
    let pick = |files: &[PathBuf], index: usize| files.get(index).or(files.first()).cloned();
    let mut sources = Vec::new();
    for (index, matrix) in source.matrices().into_iter().enumerate() {
        let mut own = source.clone();
        own.matrix = matrix.to_owned();
        own.samples = pick(&sheets(source), index);
        own.gene_map = Vec::from_iter(pick(&source.gene_map, index));
        own.columns.extend(own.filters.drain(..).map(|(column, _)| column));
        (own.further_matrices, own.further_samples, own.only_genes) = Default::default();
        sources.push(own);
    }
    sources
}

fn sheets(source: &Source) -> Vec<PathBuf> {
    source.samples.iter().chain(&source.further_samples).cloned().collect()
}

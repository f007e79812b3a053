//! Keeps the genes of a list.

use std::collections::HashSet;

use genebag_core::{Dataset, Matrix, Note, counted, some_quoted};

use crate::gene_ids::find_each;

/// How many of the `ids` are among the `others`, in any spelling. A repeated id counts once.
#[doc(hidden)]
pub fn shared_count(ids: &[String], others: &[String]) -> usize {
    find_each(ids, others).into_iter().flatten().collect::<HashSet<usize>>().len()
}

/// The data with only the `listed` genes, in their own order. Messages call the list `list`.
#[doc(hidden)]
pub fn keep_genes(data: Dataset, listed: &[String], list: &str) -> Result<(Dataset, Note), String> {
    let places = find_each(data.gene_ids(), listed);
    let kept: Vec<usize> = (0..places.len()).filter(|&gene| places[gene].is_some()).collect();
    if listed.is_empty() {
        return Err(format!("{list} has no genes"));
    }
    if kept.is_empty() {
        return Err(format!(
            "{list} leaves no gene: it has {}, and the matrix has {}; name the genes of both \
             alike, with --gene-id or --gene-map",
            some_quoted(listed),
            some_quoted(data.gene_ids())
        ));
    }
    let mut text = format!("{list} keeps {} of {}", kept.len(), counted(places.len(), "gene"));
    let mut seen: HashSet<&String> = places.iter().flatten().map(|&place| &listed[place]).collect();
    let absent: Vec<&String> = listed.iter().filter(|&id| seen.insert(id)).collect();
    if !absent.is_empty() {
        text += &format!(", and has {} more: {}", absent.len(), some_quoted(absent));
    }
    let data = with_genes(data, &kept).map_err(|error| error.to_string())?;
    Ok((data, Note::info(text).with_kind("only-genes")))
}

/// The data with these genes, each given once, in this order. The values move in place.
#[doc(hidden)]
pub fn with_genes(data: Dataset, genes: &[usize]) -> Result<Dataset, genebag_core::Error> {
    let (sample_ids, gene_ids, matrix) = data.into_parts();
    let mut values = matrix.into_vec();
    let mut row = vec![0.0; gene_ids.len()];
    for sample in 0..sample_ids.len() {
        row.copy_from_slice(&values[sample * gene_ids.len()..][..gene_ids.len()]);
        for (value, &gene) in values[sample * genes.len()..].iter_mut().zip(genes) {
            *value = row[gene];
        }
    }
    values.truncate(sample_ids.len() * genes.len());
    values.shrink_to_fit();
    let values = Matrix::new(sample_ids.len(), genes.len(), values)?;
    Dataset::new(sample_ids, genes.iter().map(|&gene| gene_ids[gene].clone()).collect(), values)
}

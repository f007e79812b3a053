use crate::{Error, GeneRanking, order};

/// Ranks all genes by recursive elimination; with a linear SVM's weights, this is SVM-RFE.
///
/// `weights` is given the remaining genes in rising order, and returns a weight for each. A round
/// keeps the next lower power of two of them, by absolute weight as an `f32`, with a tie going to
/// the earlier gene. A gene's score is its weight in the last round that it took part in.
///
/// # Errors
/// Those of `weights`, or if it does not return one finite weight for each gene.
pub fn eliminate<E: From<Error>>(
    gene_count: usize,
    mut weights: impl FnMut(&[usize]) -> Result<Vec<f64>, E>,
) -> Result<GeneRanking, E> {
    Error::check_gene_count(gene_count)?;
    let mut ranked = vec![(0, 0.0); gene_count];
    let mut remaining: Vec<usize> = (0..gene_count).collect();
    while !remaining.is_empty() {
        let weights = weights(&remaining)?;
        genebag_core::Error::check_size("weights", remaining.len(), weights.len())
            .map_err(Error::from)?;
        if let Some(place) = weights.iter().position(|weight| !weight.is_finite()) {
            return Err(Error::NotFinite { gene: remaining[place] }.into());
        }
        for (entry, place) in ranked.iter_mut().zip(order::by_magnitude(&weights, weights.len())) {
            *entry = (remaining[place], weights[place]);
        }
        if remaining.len() <= 2 {
            break;
        }
        let kept = remaining.len().next_power_of_two() / 2;
        remaining = ranked[..kept].iter().map(|&(gene, _)| gene).collect();
        remaining.sort_unstable();
    }
    Ok(GeneRanking::new(ranked))
}

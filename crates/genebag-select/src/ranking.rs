/// Genes in the order of selection, with their scores.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneRanking {
    genes: Vec<usize>,
    scores: Vec<f64>,
}

impl GeneRanking {
    /// A score of NaN marks a constant gene.
    pub(crate) fn new(scored: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let (genes, scores) = scored
            .into_iter()
            .map(|(gene, score)| (gene, if score.abs() > 0.0 { score } else { 0.0 }))
            .unzip();
        Self { genes, scores }
    }

    /// The genes' indices, best first.
    pub fn genes(&self) -> &[usize] {
        &self.genes
    }

    /// The score of each of [`genes`](Self::genes). It is infinite for a gene that separates the
    /// classes with no spread, 0 for a constant gene, and never NaN.
    pub fn scores(&self) -> &[f64] {
        &self.scores
    }
}

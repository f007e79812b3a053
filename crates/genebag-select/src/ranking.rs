/// Genes in the order of selection, with their scores.
#[derive(Clone, Debug, PartialEq)]
pub struct GeneRanking {
    genes: Vec<usize>,
    scores: Vec<f64>,
    classes: Owners,
}

/// They take no part in comparisons, so that renumbering the classes leaves a ranking equal.
#[derive(Clone, Debug)]
struct Owners(Option<Vec<usize>>);

impl PartialEq for Owners {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl GeneRanking {
    /// A score of NaN marks a constant gene.
    pub(crate) fn new(scored: impl IntoIterator<Item = (usize, f64)>) -> Self {
        let (genes, scores) = scored
            .into_iter()
            .map(|(gene, score)| (gene, if score.abs() > 0.0 { score } else { 0.0 }))
            .unzip();
        Self { genes, scores, classes: Owners(None) }
    }

    pub(crate) fn with_classes(self, classes: Vec<usize>) -> Self {
        Self { classes: Owners(Some(classes)), ..self }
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

    /// For each of [`genes`](Self::genes), the class that its score sets against the rest. `None`
    /// for two classes, and for a score that speaks of all classes at once.
    pub fn classes(&self) -> Option<&[usize]> {
        self.classes.0.as_deref()
    }
}

//! A learner's path, which is its models from the fewest genes to the most, and the places on it.

use crate::Genes;

/// What the engine must know of such a path before any is fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GenePath {
    /// The smallest gene count that it can keep to; `None` if every model uses all genes.
    pub(crate) fewest_genes: Option<usize>,
    /// From this count on, every count gives the path's end.
    pub(crate) most_genes: usize,
    /// Whether its end uses all genes, and so selects none.
    pub(crate) ends_with_all_genes: bool,
    /// What `tuned` chooses from, if that is finer than the gene counts.
    pub(crate) steps: Option<Steps>,
}

impl GenePath {
    /// The path of a filter's ranking: any count, up to all genes.
    pub(crate) const ANY_COUNT: Self = Self {
        fewest_genes: Some(1),
        most_genes: usize::MAX,
        ends_with_all_genes: true,
        steps: None,
    };
}

/// The values of a penalty along a path. Step 0 is the one that keeps every gene out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Steps {
    pub(crate) count: usize,
    /// The penalty, for a methods paragraph.
    pub(crate) name: &'static str,
    pub(crate) criterion: Criterion,
}

/// What the inner folds judge a candidate by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    BalancedAccuracy,
    /// For scores that are log odds or, beyond two classes, logs of unscaled probabilities.
    Deviance,
}

impl Criterion {
    pub(crate) fn loss(self) -> &'static str {
        match self {
            Self::BalancedAccuracy => "balanced error",
            Self::Deviance => "deviance",
        }
    }
}

/// What tuning chooses: a number of genes, and a value from the learner's grid or a step of its
/// path. A learner is handed only counts and `all`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) genes: Genes,
    pub(crate) parameter: Option<f64>,
    pub(crate) step: Option<usize>,
}

impl Candidate {
    pub(crate) fn new(genes: Genes) -> Self {
        Self { genes, parameter: None, step: None }
    }

    /// Its step on a path whose models use so many genes: the last one before there are too many,
    /// unless it names an earlier one.
    pub(super) fn step_on(&self, gene_counts: &[usize]) -> usize {
        let most = self.genes.count().unwrap_or(usize::MAX);
        let within = gene_counts.iter().take_while(|&&count| count <= most).count();
        within.saturating_sub(1).min(self.step.unwrap_or(usize::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_ends_where_it_is_first_passed_although_genes_leave_again() {
        let gene_counts = [0, 1, 4, 4, 5, 4, 9];
        let step = |genes, step| Candidate { step, ..Candidate::new(genes) }.step_on(&gene_counts);
        assert_eq!(step(Genes::Count(4), None), 3);
        assert_eq!(step(Genes::Count(3), None), 1);
        assert_eq!(step(Genes::All, None), 6);
        assert_eq!(step(Genes::All, Some(5)), 5);
        assert_eq!(step(Genes::Count(4), Some(5)), 3);
    }
}

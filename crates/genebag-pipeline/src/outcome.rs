//! What one split gives.

use genebag_core::Note;

use crate::ties::{Call, TieCount};
use crate::tuning::INNER_FOLDS;
use crate::{Genes, Method, Predictions};

/// One method's results on one split.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MethodOutcome {
    /// Genes in the order of selection, as many as the largest selected set holds. Of a method that
    /// chooses its own genes, the selected sets one after another.
    pub order: Vec<usize>,
    /// One for each of [`Method::genes`].
    pub gene_sets: Vec<GeneSetOutcome>,
}

/// The results of one gene set on one split.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GeneSetOutcome {
    /// How many genes were used. Those that a filter selected are the first of the method's order.
    pub gene_count: usize,
    /// The cost that was used.
    pub cost: f64,
    /// How many fits did not converge.
    pub unconverged: usize,
    /// The number of inner folds, where any were needed; 0 if a class is too small for 2.
    pub inner_folds: Option<usize>,
    /// The test samples' predictions by each of [`Method::rules`].
    pub rules: Vec<Predictions>,
}

impl GeneSetOutcome {
    /// What to tell the user about a number of fits that did not converge, if there are any.
    pub fn convergence_warning(unconverged: usize) -> Option<Note> {
        (unconverged > 0).then(|| Note::warning(format!("{unconverged} fits did not converge, so their scores are approximate; scale the genes with gene-z, or for an SVM lower C")).with_kind("unconverged"))
    }

    /// What to tell the user if the prep steps leave fewer genes than were asked for.
    pub fn shortfall_note(asked: usize, left: usize) -> Option<Note> {
        (left < asked).then(|| Note::info(format!("{asked} genes were asked for and `vary` leaves as few as {left}, so all that it leaves are used")).with_kind("fewer-genes"))
    }

    /// What to tell the user about a number of inner folds, if it is below the usual five.
    pub fn inner_folds_note(folds: usize) -> Option<Note> {
        let text = match folds {
            0 => "a class is too small for inner cross-validation, so `tuned` and `smallest` mean `all`, C = 1 and a threshold of 0, and there are no probabilities".into(),
            1..INNER_FOLDS => format!("a class is small, so tuning used as few as {folds} inner folds"),
            _ => return None,
        };
        Some(Note::info(text).with_kind("few-inner-folds"))
    }
}

impl Method {
    /// For each gene set of an outcome, the genes that were selected; none if it takes all.
    ///
    /// `None` if the outcome is not this method's.
    #[doc(hidden)]
    pub fn selected_genes<'a>(&self, outcome: &'a MethodOutcome) -> Option<Vec<&'a [usize]>> {
        let (mut selected, mut rest) = (Vec::new(), &outcome.order[..]);
        for (&genes, set) in self.genes().iter().zip(&outcome.gene_sets) {
            selected.push(match genes {
                _ if !self.selects(genes) => &[],
                // Such sets need not be nested, so they stand one after another.
                _ if self.kind.chooses_genes => rest.split_off(..set.gene_count)?,
                _ => outcome.order.get(..set.gene_count)?,
            });
        }
        Some(selected)
    }

    /// Counts the ties among the calls of its headline result on one split.
    ///
    /// The other results are passed over, since the fewest genes of a curve tie on sound data too.
    #[doc(hidden)]
    pub fn count_ties(&self, outcome: &MethodOutcome, count: &mut TieCount) {
        if self.is_clinical {
            return;
        }
        let (genes, rule) = self.headline();
        let set = self.genes().iter().position(|&own| own == genes);
        let rule = self.rules().iter().position(|&own| own == rule);
        let result =
            set.zip(rule).and_then(|(set, rule)| outcome.gene_sets.get(set)?.rules.get(rule));
        // The headline's rule is `single` or `avg`, so no other scores settle its ties.
        for scores in result.into_iter().flat_map(|result| result.scores().iter_rows()) {
            count.add(Call::new(scores, scores, self.moves_threshold()));
        }
    }

    /// What to tell the user about the ties that [`Self::count_ties`] found.
    #[doc(hidden)]
    pub fn tie_warning(&self, count: TieCount) -> Option<Note> {
        let (genes, rule) = self.headline();
        let whose = format!(" by {} (genes {genes}, rule {rule})", self.name());
        count.note(&whose, !self.reads_prep())
    }

    /// What to tell the user if a gene set got fewer genes than its count. For a learner that
    /// chooses its own, the count is only a bound, and having none is what to tell.
    #[doc(hidden)]
    pub fn shortfall_note(&self, genes: Genes, used: usize) -> Option<Note> {
        if !self.kind.chooses_genes {
            return GeneSetOutcome::shortfall_note(genes.count()?, used);
        }
        (used == 0).then(|| {
            let text = format!(
                "{} has no gene at --genes {genes} in at least one training set, and then calls \
                 every sample alike: {}",
                self.name(),
                why_no_gene(genes)
            );
            Note::info(text).with_kind("no-genes")
        })
    }
}

/// For a learner that chooses its own genes.
pub(crate) fn why_no_gene(genes: Genes) -> &'static str {
    match genes {
        Genes::Count(_) => {
            "more genes than that enter at once, or none differs between the classes"
        }
        _ => "no gene differs between the classes",
    }
}

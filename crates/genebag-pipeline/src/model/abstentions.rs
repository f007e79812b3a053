//! What a new cohort lacks of a model of pairs. A pair without both of its values abstains.

use genebag_core::{Note, Samples, list_some};

use super::alignment::Alignment;
use crate::Error;
use crate::learner::PairLists;

/// Up to this share of a class's pairs may abstain without a warning.
const TOLERATED: f64 = 0.2;

/// The single classifier's pairs, whose genes the bagged members share.
pub(super) struct Abstentions<'a> {
    /// For each two-class problem, each pair as two of the model's genes.
    problems: Vec<Vec<[usize; 2]>>,
    aligned: &'a Alignment<'a>,
}

impl<'a> Abstentions<'a> {
    pub(super) fn new(lists: &[PairLists], selected: &[usize], aligned: &'a Alignment<'a>) -> Self {
        let pairs = |list: &PairLists| {
            list.single().iter().map(|pair| [selected[pair.up], selected[pair.down]]).collect()
        };
        Self { problems: lists.iter().map(pairs).collect(), aligned }
    }

    /// A note on the genes that the matrix does not list, or an error if they silence a class.
    pub(super) fn absent_genes(&self, selected: &[usize]) -> Result<Option<Note>, Error> {
        let absent = self.aligned.absent_ids(selected);
        if absent.is_empty() {
            return Ok(None);
        }
        let lack = format!(
            "{} of the {} genes that the model needs are missing from the matrix: {}",
            absent.len(),
            selected.len(),
            list_some(&absent)
        );
        let (silent, worst_share) = count(&self.problems, |pair| !self.is_listed(pair));
        if worst_share == 1.0 {
            self.aligned.check_kind_of_ids(false)?;
            let whose = if self.problems.len() > 1 { " for one of the classes" } else { "" };
            return Err(Error::MissingGenes(format!("{lack}. No pair is left to vote{whose}")));
        }
        let pairs: usize = self.problems.iter().map(Vec::len).sum();
        let text = format!("{lack}; so {silent} of its {pairs} pairs abstain");
        let note = if worst_share > TOLERATED { Note::warning(text) } else { Note::info(text) };
        Ok(Some(note.with_kind("abstaining-pairs")))
    }

    /// Names the samples that lack values of many pairs which the matrix does list.
    pub(super) fn missing_values(&self, sample_ids: &[String]) -> Option<Note> {
        let mut listed = self.problems.clone();
        listed.iter_mut().for_each(|pairs| pairs.retain(|pair| self.is_listed(pair)));
        let mut named = Vec::new();
        for (sample, id) in sample_ids.iter().enumerate() {
            let (silent, worst_share) = count(&listed, |pair| {
                let mut values = [0.0; 2];
                self.aligned.gather(sample, pair, &mut values);
                values.iter().any(|value| value.is_nan())
            });
            if worst_share > TOLERATED {
                named.push(format!("{id} ({silent})"));
            }
        }
        (!named.is_empty()).then(|| {
            Note::warning(format!(
                "{} of {} samples lack a value in many of the model's pairs: {}. Those pairs \
                 abstain, so the more there are, the less a call says",
                named.len(),
                sample_ids.len(),
                list_some(&named)
            ))
            .with_kind("abstaining-pairs")
        })
    }

    fn is_listed(&self, pair: &[usize; 2]) -> bool {
        pair.iter().all(|&gene| self.aligned.has(gene))
    }
}

/// How many pairs abstain, and the largest share that they have in any problem.
fn count(problems: &[Vec<[usize; 2]>], abstains: impl Fn(&[usize; 2]) -> bool) -> (usize, f64) {
    let (mut total, mut worst_share) = (0, 0.0_f64);
    for pairs in problems {
        let silent = pairs.iter().filter(|pair| abstains(pair)).count();
        total += silent;
        worst_share = worst_share.max(silent as f64 / pairs.len().max(1) as f64);
    }
    (total, worst_share)
}

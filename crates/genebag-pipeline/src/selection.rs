use std::collections::HashSet;

use genebag_core::{GeneSubset, Labels, Note, Samples, Stop, list_some};
use genebag_linalg::{gram_until, weighted_sums};
use genebag_select::{Filter, GeneRanking, eliminate};
use genebag_svm::{Cost, Solver};

use crate::gene_ids::{find_genes, respelled_note};
use crate::learner::{SvmProblem, one_against_rest};
use crate::{Error, MethodSettings};

const ELIMINATION: &str = "rfe";

/// Which genes a method may use and how it orders them. Methods with equal ones share the work.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selection {
    ranker: Ranker,
    /// The genes of a fixed list, in rising order.
    listed: Option<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ranker {
    Filter(Filter),
    /// Recursive elimination by the weights of a linear SVM.
    Elimination(Cost),
}

impl Selection {
    pub(crate) fn new(
        settings: &MethodSettings,
        gene_ids: &[String],
        class_count: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Error> {
        let ranker = match settings.filter.as_deref().map(str::trim) {
            None if class_count > 2 => Ranker::Filter(Filter::BETWEEN_WITHIN),
            None => Ranker::Filter(Filter::GOLUB),
            Some(name) if Self::is_elimination(name) => Ranker::Elimination(Cost::new(settings.c)?),
            Some(name) => Ranker::Filter(parse_filter(name)?),
        };
        let listed = (!settings.gene_list.is_empty())
            .then(|| find_listed(&settings.gene_list, gene_ids, notes));
        Ok(Self { ranker, listed: listed.transpose()? })
    }

    pub(crate) fn is_elimination(filter: &str) -> bool {
        filter.trim().eq_ignore_ascii_case(ELIMINATION)
    }

    pub(crate) fn check_filter(name: &str) -> Result<(), Error> {
        if Self::is_elimination(name) { Ok(()) } else { parse_filter(name.trim()).map(drop) }
    }

    pub(crate) fn filter_names() -> Vec<String> {
        Filter::ALL.iter().map(Filter::to_string).chain([ELIMINATION.into()]).collect()
    }

    pub(crate) fn filter_name(&self) -> String {
        match self.ranker {
            Ranker::Filter(filter) => filter.to_string(),
            Ranker::Elimination(_) => ELIMINATION.into(),
        }
    }

    pub(crate) fn eliminates(&self) -> bool {
        matches!(self.ranker, Ranker::Elimination(_))
    }

    pub(crate) fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    pub(crate) fn available(&self, gene_count: usize) -> usize {
        self.listed.as_ref().map_or(gene_count, Vec::len)
    }

    /// The positions in `kept` of the genes that the method may use, unless it may use all.
    pub(crate) fn usable(&self, kept: &[usize]) -> Result<Option<Vec<usize>>, Error> {
        let Some(listed) = &self.listed else { return Ok(None) };
        let usable: Vec<usize> =
            listed.iter().filter_map(|gene| kept.binary_search(gene).ok()).collect();
        match usable.is_empty() {
            true => Err(Error::setting(
                "the prep step `vary` removes every gene of the list; leave it out",
            )),
            false => Ok(Some(usable)),
        }
    }

    /// At least the first `keep` genes, where there are as many.
    pub(crate) fn rank(
        &self,
        samples: &dyn Samples,
        labels: &Labels,
        keep: usize,
        stop: &Stop,
    ) -> Result<GeneRanking, Error> {
        match self.ranker {
            Ranker::Filter(filter) => {
                Ok(filter.rank(samples, labels, keep.min(samples.gene_count()))?)
            }
            Ranker::Elimination(cost) => eliminate(samples.gene_count(), |genes| {
                svm_weights(&GeneSubset::new(samples, genes)?, labels, cost, stop)
            }),
        }
    }
}

fn parse_filter(name: &str) -> Result<Filter, Error> {
    name.parse().map_err(|_| {
        let names = Selection::filter_names().join(", ");
        Error::Setting(format!("`{name}` is not a filter; choose from {names}"))
    })
}

fn find_listed(
    list: &[String],
    gene_ids: &[String],
    notes: &mut Vec<Note>,
) -> Result<Vec<usize>, Error> {
    // A listed id stands for every gene that has it.
    let (list, ids) = (distinct(list), distinct(gene_ids));
    let places = find_genes(&list, &ids);
    notes.extend(respelled_note("the list", &list, &ids, &places));
    let wanted: HashSet<&String> = places.iter().flatten().map(|&place| &ids[place]).collect();
    let found: Vec<usize> =
        (0..gene_ids.len()).filter(|&gene| wanted.contains(&gene_ids[gene])).collect();
    let absent: Vec<&String> =
        list.iter().zip(&places).filter(|(_, place)| place.is_none()).map(|(id, _)| id).collect();
    if found.is_empty() {
        return Err(Error::Setting(format!(
            "no gene of the list ({}) is in the matrix ({}); use the same kind of id",
            list_some(&list),
            list_some(gene_ids)
        )));
    }
    if !absent.is_empty() {
        notes.push(
            Note::warning(format!(
                "{} of the {} listed genes are not in the matrix and are left out: {}",
                absent.len(),
                list.len(),
                list_some(absent)
            ))
            .with_kind("absent-listed-genes"),
        );
    }
    Ok(found)
}

fn distinct(ids: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    ids.iter().filter(|&id| seen.insert(id)).cloned().collect()
}

/// A linear SVM's weights; for more than two classes, their length over the classes.
fn svm_weights(
    samples: &dyn Samples,
    labels: &Labels,
    cost: Cost,
    stop: &Stop,
) -> Result<Vec<f64>, Error> {
    let gram = gram_until(samples, stop)?;
    let mut combined = Vec::new();
    for positive in one_against_rest(labels) {
        let problem = SvmProblem::new(&positive, [cost.get(); 2], std::iter::empty());
        let solutions =
            Solver::new().solve_many_until(&gram, &problem.labels, &problem.bounds, stop)?;
        let weights = weighted_sums(solutions.coefficients(), samples)?.into_vec();
        combined = match combined.is_empty() {
            true => weights.iter().map(|weight| weight * problem.sign).collect(),
            false => {
                weights.iter().zip(&combined).map(|(weight, &sum)| weight.hypot(sum)).collect()
            }
        };
    }
    Ok(combined)
}

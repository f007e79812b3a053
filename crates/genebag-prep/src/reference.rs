//! The step `reference`, which measures each sample against a few of its own genes.

use std::collections::HashSet;
use std::fmt;

use genebag_core::{Rescaling, Samples, list_some, some_quoted};

use crate::{Error, FittedStep};

/// The genes of one `reference` step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct References {
    /// What stands between the colons.
    words: Vec<String>,
    /// Among the genes that enter the prep, in rising order. Empty until the ids are known.
    pub(crate) columns: Vec<usize>,
}

impl References {
    /// `None` unless the text is ids with colons between them.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let words: Vec<String> = text.split(':').map(|word| word.trim().into()).collect();
        (!words.iter().any(String::is_empty)).then_some(Self { words, columns: Vec::new() })
    }

    /// `find` gives a place in `gene_ids` for each id. That stands for every gene with the same id.
    pub(crate) fn bind(
        &mut self,
        gene_ids: &[String],
        find: impl FnOnce(&[String]) -> Vec<Option<usize>>,
    ) -> Result<(), Error> {
        let ids = self.ids_among(gene_ids);
        let (mut found, mut absent) = (HashSet::new(), Vec::new());
        for (id, place) in ids.iter().zip(find(&ids)) {
            match place.and_then(|place| gene_ids.get(place)) {
                Some(spelled) => _ = found.insert(spelled),
                None => absent.push(id),
            }
        }
        if !absent.is_empty() {
            return Err(Error::Reference(format!(
                "the matrix lacks the reference gene{} {}; its genes are {}. Name the references \
                 in --prep by those ids, and keep them among the genes that are read",
                if absent.len() == 1 { "" } else { "s" },
                some_quoted(absent),
                list_some(gene_ids)
            )));
        }
        self.columns = (0..gene_ids.len()).filter(|&at| found.contains(&gene_ids[at])).collect();
        Ok(())
    }

    /// The distinct ids. One such as `HGNC:132` holds a colon itself, so the longest run of words
    /// that is a gene's id counts as one.
    fn ids_among(&self, gene_ids: &[String]) -> Vec<String> {
        let known: HashSet<&String> = gene_ids.iter().filter(|id| id.contains(':')).collect();
        let (mut ids, mut rest) = (Vec::new(), &self.words[..]);
        while !rest.is_empty() {
            let is_known = |&length: &usize| known.contains(&rest[..length].join(":"));
            let length = (2..=rest.len()).rev().find(is_known).unwrap_or(1);
            let id = rest[..length].join(":");
            if !ids.contains(&id) {
                ids.push(id);
            }
            rest = &rest[length..];
        }
        ids
    }

    /// Their places among the genes that earlier steps have `kept`, if those dropped any.
    pub(crate) fn places(&self, kept: Option<&[usize]>) -> Vec<usize> {
        match kept {
            Some(kept) => {
                self.columns.iter().filter_map(|it| kept.binary_search(it).ok()).collect()
            }
            None => self.columns.clone(),
        }
    }

    /// Learns each reference's mean. One that no training sample has is left out.
    pub(crate) fn fit(
        &self,
        train: &dyn Samples,
        kept: Option<&[usize]>,
    ) -> Result<FittedStep, Error> {
        let places = self.places(kept);
        if places.is_empty() {
            return Err(Error::Reference(format!(
                "`{self}` does not know where its genes are; call Prep::with_gene_ids first"
            )));
        }
        genebag_core::Error::check_indices("reference gene", &places, train.gene_count())?;
        let [mut values, mut sums, mut counts] = [(); 3].map(|()| vec![0.0; places.len()]);
        for sample in 0..train.sample_count() {
            train.gather(sample, &places, &mut values);
            for (at, value) in values.iter().enumerate().filter(|(_, value)| !value.is_nan()) {
                sums[at] += value;
                counts[at] += 1.0;
            }
        }
        let measured: Vec<usize> = (0..places.len()).filter(|&at| counts[at] > 0.0).collect();
        if measured.is_empty() {
            return Err(Error::Reference(format!(
                "no gene of `{self}` has a value in the training samples; choose other references"
            )));
        }
        Ok(FittedStep::Reference {
            genes: measured.iter().map(|&at| places[at]).collect(),
            means: measured.iter().map(|&at| sums[at] / counts[at]).collect(),
        })
    }
}

impl fmt::Display for References {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "reference={}", self.words.join(":"))
    }
}

/// For each sample, the subtraction of its level. An error names a gene by its place in `samples`.
pub(crate) fn subtractions(
    samples: &dyn Samples,
    genes: &[usize],
    means: &[f64],
) -> Result<Vec<Rescaling>, Error> {
    let (mut values, mut rescalings) = (vec![0.0; genes.len()], Vec::new());
    for sample in 0..samples.sample_count() {
        samples.gather(sample, genes, &mut values);
        let centre = match level(&values, means) {
            Some(level) if level.is_finite() => level,
            Some(_) => return Err(Error::TooLarge),
            None if is_empty(samples, sample) => 0.0,
            None => return Err(Error::NoReferenceValue { sample, gene: genes[0] }),
        };
        rescalings.push(Rescaling { centre, factor: 1.0, offset: 0.0 });
    }
    Ok(rescalings)
}

/// The mean of a sample's references.
///
/// References lie at different levels, so leaving one out would move every gene. A missing one is
/// taken to be as far from its training mean as the others are on average.
fn level(values: &[f64], means: &[f64]) -> Option<f64> {
    let (mut present, mut deviations) = (0.0, 0.0);
    for (value, mean) in values.iter().zip(means).filter(|(value, _)| !value.is_nan()) {
        present += 1.0;
        deviations += value - mean;
    }
    let mut sum = 0.0;
    for (&value, mean) in values.iter().zip(means) {
        sum += if value.is_nan() { mean + deviations / present } else { value };
    }
    (present > 0.0).then(|| sum / values.len() as f64)
}

fn is_empty(samples: &dyn Samples, sample: usize) -> bool {
    let mut row = vec![0.0; samples.gene_count()];
    samples.read(sample, 0, &mut row);
    row.iter().all(|value| value.is_nan())
}

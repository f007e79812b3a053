use std::collections::BTreeMap;

use genebag_core::{Error, Measure, Undefined};

/// How often each gene was selected, over any number of gene lists.
///
/// It takes memory only for the genes that were selected at least once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneTally {
    gene_count: usize,
    lists: usize,
    counts: BTreeMap<usize, usize>,
}

impl GeneTally {
    /// Starts a tally of lists chosen from `gene_count` genes.
    pub fn new(gene_count: usize) -> Self {
        Self { gene_count, lists: 0, counts: BTreeMap::new() }
    }

    /// Counts one list. Its order does not matter, and a gene named twice counts once.
    ///
    /// # Errors
    /// If an index is out of range. The tally is then unchanged.
    pub fn add(&mut self, selected: &[usize]) -> Result<(), Error> {
        Error::check_indices("gene", selected, self.gene_count)?;
        let mut genes = selected.to_vec();
        genes.sort_unstable();
        genes.dedup();
        for gene in genes {
            *self.counts.entry(gene).or_default() += 1;
        }
        self.lists += 1;
        Ok(())
    }

    /// The number of lists counted.
    pub fn lists(&self) -> usize {
        self.lists
    }

    /// Each gene that was ever selected, by rising index, with the share of lists that hold it.
    pub fn frequencies(&self) -> impl Iterator<Item = (usize, f64)> {
        self.counts.iter().map(|(&gene, &count)| (gene, count as f64 / self.lists as f64))
    }

    /// Nogueira's index: 1 for identical lists, and 0 on average for random ones.
    ///
    /// It is 1 minus the genes' mean variance of being selected, relative to that variance for
    /// random lists of the same mean length. The lists may differ in length.
    ///
    /// # Errors
    /// Undefined for fewer than two lists, or if all lists are empty or all hold every gene.
    pub fn nogueira(&self) -> Measure {
        if self.lists < 2 {
            return Err(Undefined::because("there are fewer than two gene lists"));
        }
        if self.counts.is_empty() {
            return Err(Undefined::because("no gene was selected"));
        }
        let (lists, genes) = (self.lists as f64, self.gene_count as f64);
        let mean_length = self.counts.values().sum::<usize>() as f64 / lists;
        if mean_length == genes {
            return Err(Undefined::because("every list holds every gene"));
        }
        let spread: f64 = self.frequencies().map(|(_, share)| share * (1.0 - share)).sum();
        Ok(1.0 - lists / (lists - 1.0) * spread / (mean_length * (1.0 - mean_length / genes)))
    }
}

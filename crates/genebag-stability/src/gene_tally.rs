use genebag_core::{Error, Measure, Undefined};

/// How often each gene was selected, over any number of gene lists.
#[derive(Clone, Debug)]
pub struct GeneTally {
    gene_count: usize,
    lists: u32,
    /// Up to the last gene that was selected: its count, and the latest list that held it.
    counts: Vec<(u32, u32)>,
}

impl GeneTally {
    /// Starts a tally of lists chosen from `gene_count` genes.
    pub fn new(gene_count: usize) -> Self {
        Self { gene_count, lists: 0, counts: Vec::new() }
    }

    /// Counts one list. Its order does not matter, and a gene named twice counts once.
    ///
    /// # Errors
    /// If an index is out of range. The tally is then unchanged.
    pub fn add(&mut self, selected: &[usize]) -> Result<(), Error> {
        Error::check_indices("gene", selected, self.gene_count)?;
        let needed = selected.iter().max().map_or(0, |last| last + 1);
        self.counts.resize(self.counts.len().max(needed), (0, 0));
        self.lists += 1;
        for &gene in selected {
            let (count, latest) = self.counts[gene];
            self.counts[gene] = (count + u32::from(latest != self.lists), self.lists);
        }
        Ok(())
    }

    /// The number of lists counted.
    pub fn lists(&self) -> usize {
        self.lists as usize
    }

    /// Each gene that was ever selected, by rising index, with the share of lists that hold it.
    pub fn frequencies(&self) -> impl Iterator<Item = (usize, f64)> {
        let selected = self.counts.iter().enumerate().filter(|(_, (count, _))| *count > 0);
        selected.map(|(gene, &(count, _))| (gene, f64::from(count) / f64::from(self.lists)))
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
        let (lists, genes) = (f64::from(self.lists), self.gene_count as f64);
        let mean_length =
            self.counts.iter().map(|&(count, _)| f64::from(count)).sum::<f64>() / lists;
        if mean_length == genes {
            return Err(Undefined::because("every list holds every gene"));
        }
        let spread: f64 = self.frequencies().map(|(_, share)| share * (1.0 - share)).sum();
        Ok(1.0 - lists / (lists - 1.0) * spread / (mean_length * (1.0 - mean_length / genes)))
    }
}

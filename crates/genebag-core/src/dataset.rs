use std::collections::HashMap;

use crate::{Error, Matrix};

/// Expression values with the ids of their samples and genes.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    sample_ids: Vec<String>,
    gene_ids: Vec<String>,
    values: Matrix,
}

impl Dataset {
    /// Names the rows and columns of `values`. Gene ids may repeat.
    ///
    /// # Errors
    /// If the numbers of ids do not match the matrix.
    pub fn new(
        sample_ids: Vec<String>,
        gene_ids: Vec<String>,
        values: Matrix,
    ) -> Result<Self, Error> {
        Error::check_size("sample ids", values.rows(), sample_ids.len())?;
        Error::check_size("gene ids", values.columns(), gene_ids.len())?;
        Ok(Self { sample_ids, gene_ids, values })
    }

    /// One id for each row.
    pub fn sample_ids(&self) -> &[String] {
        &self.sample_ids
    }

    /// One id for each column.
    pub fn gene_ids(&self) -> &[String] {
        &self.gene_ids
    }

    /// The values, samples by genes.
    pub fn values(&self) -> &Matrix {
        &self.values
    }

    /// Gives up the sample ids, the gene ids and the values.
    pub fn into_parts(self) -> (Vec<String>, Vec<String>, Matrix) {
        (self.sample_ids, self.gene_ids, self.values)
    }
}

/// For each id, which occurrence of it this is, from 1. This tells repeated gene ids apart.
pub fn occurrences(ids: &[String]) -> Vec<usize> {
    let mut seen: HashMap<&str, usize> = HashMap::with_capacity(ids.len());
    ids.iter().map(|id| *seen.entry(id).and_modify(|count| *count += 1).or_insert(1)).collect()
}

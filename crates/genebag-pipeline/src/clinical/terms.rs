//! From a covariate's cells to the numbers that a regression weighs.

use std::collections::BTreeMap;

use genebag_cohort::cell_number;
use genebag_core::Matrix;
use genebag_metrics::Mean;

use super::covariates::Covariate;

/// One column of a regression: (x − mean)/sd, or 0 where x is missing.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// If it has one, x is 1 for this category and 0 for the others.
    pub(crate) category: Option<String>,
    pub(crate) mean: f64,
    /// 1 for a category, and for a number that does not vary.
    pub(crate) sd: f64,
    pub(crate) weight: f64,
}

/// One term for a number, or one for each category of the training samples.
#[derive(Clone, Debug)]
pub(crate) struct CovariateTerms {
    pub(crate) column: String,
    pub(crate) terms: Vec<Term>,
}

impl CovariateTerms {
    /// From the training samples' cells. The weights are still 0.
    pub(super) fn learn(covariate: &Covariate, cells: &[Option<&str>]) -> Self {
        let known = || cells.iter().flatten().copied();
        let mut terms = Vec::new();
        if covariate.is_numeric {
            let numbers: Mean = known().filter_map(cell_number).collect();
            let sd = numbers.sd().ok().filter(|&sd| sd > 0.0).unwrap_or(1.0);
            let mean = numbers.mean().unwrap_or(0.0);
            terms.push(Term { category: None, mean, sd, weight: 0.0 });
        } else {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            known().for_each(|category| *counts.entry(category).or_default() += 1);
            let total = known().count() as f64;
            for (category, count) in counts {
                let (category, mean) = (Some(category.into()), count as f64 / total);
                terms.push(Term { category, mean, sd: 1.0, weight: 0.0 });
            }
        }
        Self { column: covariate.column.name().into(), terms }
    }

    pub(crate) fn is_numeric(&self) -> bool {
        matches!(self.terms[..], [Term { category: None, .. }])
    }

    pub(crate) fn categories(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().filter_map(|term| term.category.as_deref())
    }

    /// Appends each term's value for one cell. A category that training never saw counts as missing.
    fn encode(&self, cell: Option<&str>, row: &mut Vec<f64>) {
        let cell = cell.filter(|cell| self.is_numeric() || self.categories().any(|it| it == *cell));
        for term in &self.terms {
            let x = match &term.category {
                Some(category) => cell.map(|cell| f64::from(cell == category)),
                None => cell.and_then(cell_number),
            };
            row.push(x.map_or(0.0, |x| (x - term.mean) / term.sd));
        }
    }
}

/// Samples by terms. `cells` has a list for each covariate.
pub(super) fn design_matrix(covariates: &[CovariateTerms], cells: &[Vec<Option<&str>>]) -> Matrix {
    let width = covariates.iter().map(|covariate| covariate.terms.len()).sum();
    let mut design = Matrix::zeros(cells.first().map_or(0, Vec::len), width);
    let mut row = Vec::new();
    for sample in 0..design.rows() {
        row.clear();
        for (covariate, cells) in covariates.iter().zip(cells) {
            covariate.encode(cells[sample], &mut row);
        }
        design.row_mut(sample).copy_from_slice(&row);
    }
    design
}

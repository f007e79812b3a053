//! The transpose of the filter, which carries a classifier's weights back to the genes.

use genebag_core::Error as Shape;
use genebag_linalg::dot;

use crate::db8::{LOW, TAPS, coefficient_count, high};
use crate::{DetailFilter, Error};

/// Coefficient k starts at position 2k − `LEAD` of its signal.
const LEAD: usize = TAPS - 2;

impl DetailFilter {
    /// The weights that do to a sample what `weights` do to the filtered sample, up to a constant.
    ///
    /// # Errors
    /// Unless there is a weight for each gene.
    #[doc(hidden)]
    pub fn weights_before(&self, weights: &[f64]) -> Result<Vec<f64>, Error> {
        Shape::check_size("genes", self.gene_count(), weights.len())?;
        Ok(through_levels(weights, self.details()))
    }
}

fn through_levels(weights: &[f64], levels: &[(Vec<f64>, Vec<f64>)]) -> Vec<f64> {
    let Some(((_, direction), coarser)) = levels.split_first() else { return weights.to_vec() };
    let approximation = through_levels(&before_synthesis(weights, LOW), coarser);
    let along = dot(&before_synthesis(weights, high()), direction);
    let details: Vec<f64> = direction.iter().map(|entry| along * entry).collect();

    let mut before = vec![0.0; weights.len()];
    add_before_analysis(&mut before, &approximation, LOW);
    add_before_analysis(&mut before, &details, high());
    before
}

/// Synthesis drops what falls outside the signal.
fn before_synthesis(weights: &[f64], filter: [f64; TAPS]) -> Vec<f64> {
    let mut coefficients = vec![0.0; coefficient_count(weights.len())];
    for (index, coefficient) in coefficients.iter_mut().enumerate() {
        for (tap, factor) in filter.iter().enumerate() {
            let weight = (2 * index + tap).checked_sub(LEAD).and_then(|at| weights.get(at));
            *coefficient += weight.map_or(0.0, |weight| factor * weight);
        }
    }
    coefficients
}

/// Analysis mirrors the signal at both ends.
fn add_before_analysis(weights: &mut [f64], coefficients: &[f64], filter: [f64; TAPS]) {
    let length = weights.len();
    for (index, coefficient) in coefficients.iter().enumerate() {
        for (tap, factor) in filter.iter().enumerate() {
            let position = match (2 * index + tap).checked_sub(LEAD) {
                None => LEAD - 1 - (2 * index + tap),
                Some(inside) if inside < length => inside,
                Some(beyond) => 2 * length - 1 - beyond,
            };
            weights[position] += factor * coefficient;
        }
    }
}

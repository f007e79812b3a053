//! The pseudo-inverse of the pooled correlation ZᵀZ, applied to the gap between the class means.
//!
//! Only that one product is needed, so no singular vector of Z is formed. The work is done on the
//! Gram matrix of Z's shorter side, and takes eigenvectors only where that matrix is singular.

use genebag_core::{Matrix, Samples, Stop};
use genebag_linalg::{Cholesky, Eigen, add_scaled, all_finite, dot, gram_until};

use crate::Error;
use crate::moments::Residuals;

/// scikit-learn's `tol`: smaller singular values of the scaled residuals count as 0.
const SINGULAR_FLOOR: f64 = 1e-4;
/// The share of its trace below which a Gram matrix cannot tell a direction from rounding.
const RANK_TOLERANCE: f64 = 1e-12;

/// (ZᵀZ)⁺·`gaps`, or `None` if the gaps lie wholly outside the span of the residuals.
pub(crate) fn apply(
    residuals: &Residuals<'_>,
    gaps: &[f64],
    stop: &Stop,
) -> Result<Option<Vec<f64>>, Error> {
    let (weights, squares_in_span) = if residuals.sample_count() <= residuals.gene_count() {
        through_samples(residuals, gaps, stop)?
    } else {
        through_genes(residuals, gaps, stop)?
    };
    Ok((squares_in_span > f64::EPSILON * dot(gaps, gaps)).then_some(weights))
}

/// With G = Z·Zᵀ, the weights are Zᵀ·G⁺·G⁺·Z·gaps.
fn through_samples(
    residuals: &Residuals<'_>,
    gaps: &[f64],
    stop: &Stop,
) -> Result<(Vec<f64>, f64), Error> {
    let mut gram = gram_until(residuals, stop)?;
    let floor = eigenvalue_floor(&gram)?;
    // Each class's residuals add up to 0, so G is always singular. Z·gaps has no part in those two
    // directions, and they can be given any eigenvalue.
    for direction in residuals.null_directions() {
        for (row, &entry) in direction.iter().enumerate() {
            add_scaled(gram.row_mut(row), entry, &direction);
        }
    }
    let inverse = Inverse::of(gram, floor)?;

    let mut row = vec![0.0; gaps.len()];
    let mut overlaps = Vec::new();
    for member in 0..residuals.sample_count() {
        residuals.read(member, 0, &mut row);
        overlaps.push(dot(&row, gaps));
    }
    let once = inverse.times(&overlaps);
    let mut weights = vec![0.0; gaps.len()];
    for (member, &coefficient) in inverse.times(&once).iter().enumerate() {
        residuals.read(member, 0, &mut row);
        add_scaled(&mut weights, coefficient, &row);
    }
    Ok((weights, dot(&overlaps, &once)))
}

fn through_genes(
    residuals: &Residuals<'_>,
    gaps: &[f64],
    stop: &Stop,
) -> Result<(Vec<f64>, f64), Error> {
    let mut correlations = gram_until(&residuals.to_matrix().transposed(), stop)?;
    let floor = eigenvalue_floor(&correlations)?;
    // A gene with no spread has a row of zeros and a gap of 0, so its weight stays 0.
    for (gene, &scale) in residuals.gene_scales.iter().enumerate() {
        if scale == 0.0 {
            correlations[(gene, gene)] = 1.0;
        }
    }
    let inverse = Inverse::of(correlations, floor)?;
    Ok((inverse.times(gaps), inverse.squares_in_span(gaps)))
}

fn eigenvalue_floor(gram: &Matrix) -> Result<f64, Error> {
    if !all_finite(gram.as_slice()) {
        return Err(Error::NotFinite);
    }
    let trace: f64 = (0..gram.rows()).map(|index| gram[(index, index)]).sum();
    Ok((RANK_TOLERANCE * trace).max(SINGULAR_FLOOR * SINGULAR_FLOOR))
}

/// The inverse of a symmetric matrix within the span of its eigenvalues above a floor.
enum Inverse {
    Whole(Cholesky),
    Partial { eigen: Eigen, rank: usize },
}

impl Inverse {
    fn of(matrix: Matrix, floor: f64) -> Result<Self, Error> {
        if let Some(factors) = Cholesky::with_eigenvalues_above(floor, matrix.clone()) {
            return Ok(Self::Whole(factors));
        }
        let eigen = Eigen::of_symmetric(&matrix)?;
        let rank = eigen.values().iter().take_while(|&&value| value > floor).count();
        Ok(Self::Partial { eigen, rank })
    }

    fn times(&self, vector: &[f64]) -> Vec<f64> {
        match self {
            Self::Whole(factors) => factors.solve(vector),
            Self::Partial { eigen, rank } => {
                let mut product = vec![0.0; vector.len()];
                for (direction, value) in eigen.vectors().iter_rows().zip(&eigen.values()[..*rank])
                {
                    add_scaled(&mut product, dot(direction, vector) / value, direction);
                }
                product
            }
        }
    }

    fn squares_in_span(&self, vector: &[f64]) -> f64 {
        match self {
            Self::Whole(_) => dot(vector, vector),
            Self::Partial { eigen, rank } => {
                let directions = eigen.vectors().iter_rows().take(*rank);
                directions.map(|direction| dot(direction, vector).powi(2)).sum()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use genebag_core::Seed;
    use genebag_linalg::Svd;

    use super::*;
    use crate::moments::Moments;

    /// The definition, from every singular vector.
    fn by_singular_vectors(residuals: &Residuals<'_>, gaps: &[f64]) -> Vec<f64> {
        let svd = Svd::of(residuals, usize::MAX).unwrap();
        let mut weights = vec![0.0; gaps.len()];
        for (&value, direction) in svd.values().iter().zip(svd.right().iter_rows()) {
            if value > SINGULAR_FLOOR {
                add_scaled(&mut weights, dot(direction, gaps) / (value * value), direction);
            }
        }
        weights
    }

    #[test]
    fn every_shape_and_rank_agrees_with_the_singular_vectors() {
        let mut draws = Seed::new(1).draws();
        let positive: Vec<bool> = (0..30).map(|sample| sample % 3 == 0).collect();
        let counts: Vec<u32> = (0..30).map(|sample| sample % 4).collect();
        let flaws: [fn(&Matrix, usize, usize) -> f64; 5] = [
            |x, sample, gene| x[(sample, gene)],
            |x, sample, gene| if gene == 1 { 7.0 } else { x[(sample, gene)] },
            |x, sample, gene| x[(sample, gene.max(1))],
            |x, sample, gene| x[(if sample == 2 { 1 } else { sample }, gene)],
            // Too near a copy for the floor, yet far from rounding.
            |x, sample, gene| match sample {
                2 => x[(1, gene)] + 1e-5 * x[(2, gene)],
                _ => x[(sample, gene)],
            },
        ];
        for genes in [3, 19, 20, 21, 22, 23, 80] {
            for (number, flaw) in flaws.iter().enumerate() {
                let plain = Matrix::from_fn(30, genes, |_, _| draws.normal());
                let x = Matrix::from_fn(30, genes, |sample, gene| flaw(&plain, sample, gene));
                let moments = Moments::of(&x, &positive, &counts).unwrap();
                let gene_scales = moments.gene_scales();
                let gaps: Vec<f64> = moments.gaps().zip(&gene_scales).map(|(a, b)| a * b).collect();
                let residuals = Residuals { x: &x, moments: &moments, gene_scales: &gene_scales };

                let found = apply(&residuals, &gaps, &Stop::new()).unwrap().unwrap();
                let mut error = by_singular_vectors(&residuals, &gaps);
                add_scaled(&mut error, -1.0, &found);
                let share = (dot(&error, &error) / dot(&found, &found)).sqrt();
                assert!(share < 1e-8, "{genes} genes, flaw {number}: off by {share}");
            }
        }
    }
}

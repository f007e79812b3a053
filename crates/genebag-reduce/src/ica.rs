use genebag_core::{Draws, Matrix, Seed, Stop};
use genebag_linalg::{add_scaled, dot, product_until};

use crate::{Components, Error, Pca, Projection};

/// Steps per component, as in scikit-learn.
const STEP_LIMIT: usize = 200;

/// A component has settled once 1 − |cos| between two steps is below this, as in scikit-learn.
const TOLERANCE: f64 = 1e-4;

/// Settings of Hyvärinen's FastICA, with the log cosh contrast and one component at a time.
///
/// The leading principal components are scaled to unit variance (n − 1) and then rotated until
/// each is as far from Gaussian as it can be. Order and signs of the result carry no meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FastIca {
    seed: Seed,
}

impl FastIca {
    /// `seed` gives the starting directions.
    pub fn new(seed: Seed) -> Self {
        Self { seed }
    }

    /// Unmixes the leading components of the training set that `pca` was fitted on.
    ///
    /// A component that has not settled after 200 steps stays where it is; that is usual for
    /// Gaussian sources. The result is a rotation of the whitened components in any case.
    ///
    /// # Errors
    /// If `keep` is a count of 0 or a share out of range.
    pub fn fit(&self, pca: &Pca, keep: Components) -> Result<Projection, Error> {
        self.fit_until(pca, keep, &Stop::new())
    }

    /// As [`Self::fit`], looking at `stop` before each step.
    ///
    /// # Errors
    /// As [`Self::fit`], and if `stop` is requested.
    pub fn fit_until(&self, pca: &Pca, keep: Components, stop: &Stop) -> Result<Projection, Error> {
        let count = pca.count(keep)?;
        let left = pca.svd().left();
        let scale = (left.columns() as f64 - 1.0).sqrt();
        let whitened = Matrix::from_fn(count, left.columns(), |row, at| scale * left[(row, at)]);

        let mut draws = self.seed.draws();
        let mut rotation = Vec::with_capacity(count);
        for _ in 0..count {
            rotation.push(next_direction(&whitened, &rotation, &mut draws, stop)?);
        }

        let variances = pca.variances();
        let unmixing = Matrix::from_fn(count, variances.len(), |row, column| {
            rotation[row].get(column).map_or(0.0, |entry| entry / variances[column].sqrt())
        });
        let loadings = product_until(&unmixing, pca.svd().right(), stop)?;
        Projection::new(pca.centre().to_vec(), loadings)
    }
}

/// Runs the fixed-point iteration at right angles to the directions already `found`.
fn next_direction(
    whitened: &Matrix,
    found: &[Vec<f64>],
    draws: &mut Draws,
    stop: &Stop,
) -> Result<Vec<f64>, Error> {
    let mut direction = loop {
        let random = (0..whitened.rows()).map(|_| draws.normal()).collect();
        if let Some(start) = orthonormal(random, found) {
            break start;
        }
    };
    for _ in 0..STEP_LIMIT {
        stop.check()?;
        let Some(next) = orthonormal(newton_step(whitened, &direction), found) else { break };
        let settled = 1.0 - dot(&next, &direction).abs() < TOLERANCE;
        direction = next;
        if settled {
            break;
        }
    }
    Ok(direction)
}

/// Σ z·g(wᵀz) − w·Σ g′(wᵀz) over the samples z, with g = tanh.
fn newton_step(whitened: &Matrix, direction: &[f64]) -> Vec<f64> {
    let mut source = vec![0.0; whitened.columns()];
    for (row, &weight) in whitened.iter_rows().zip(direction) {
        add_scaled(&mut source, weight, row);
    }
    source.iter_mut().for_each(|value| *value = value.tanh());
    let slopes = source.len() as f64 - dot(&source, &source);
    let rows = whitened.iter_rows().zip(direction);
    rows.map(|(row, weight)| dot(row, &source) - slopes * weight).collect()
}

/// The unit vector along the part of `vector` outside the span of `found`, if it has such a part.
fn orthonormal(mut vector: Vec<f64>, found: &[Vec<f64>]) -> Option<Vec<f64>> {
    // A pass that cancels most of the vector leaves rounding error in the span; a second removes it.
    for _ in 0..2 {
        let before = dot(&vector, &vector);
        for other in found {
            let overlap = dot(&vector, other);
            add_scaled(&mut vector, -overlap, other);
        }
        let after = dot(&vector, &vector);
        if after > 0.25 * before {
            let scale = after.sqrt().recip();
            vector.iter_mut().for_each(|value| *value *= scale);
            return Some(vector);
        }
    }
    None
}

//! Non-negative matrix factorisation: X ≈ W·H, where H is the basis and W holds the coordinates.

mod basis;
mod descent;
mod hals;
mod nnls;
mod start;

use genebag_core::{Samples, Stop};
use genebag_linalg::Svd;

pub use self::basis::NmfBasis;
use self::hals::Factors;
use crate::Error;

/// Settings of a non-negative matrix factorisation that minimises the squared error.
///
/// It starts from NNDSVDa and improves the factors by hierarchical alternating least squares, so
/// it needs no seed. If a training value is negative, all values are first raised so that the
/// lowest is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nmf {
    rank: usize,
}

impl Nmf {
    /// Asks for `rank` components. No more are found than the rank of the shifted training values.
    pub fn new(rank: usize) -> Self {
        Self { rank }
    }

    /// Finds a basis for `x`.
    ///
    /// # Errors
    /// If the rank is 0, a value is not finite, or no two samples differ.
    pub fn fit(&self, x: &dyn Samples) -> Result<NmfBasis, Error> {
        self.fit_until(x, &Stop::new())
    }

    /// As [`Self::fit`], looking at `stop` before each step.
    ///
    /// # Errors
    /// As [`Self::fit`], and if `stop` is requested.
    pub fn fit_until(&self, x: &dyn Samples, stop: &Stop) -> Result<NmfBasis, Error> {
        if self.rank == 0 {
            return Err(Error::NoComponents);
        }
        let mut shifted = x.to_matrix();
        Error::check_finite(shifted.as_slice())?;
        if shifted.iter_rows().all(|row| row == shifted.row(0)) {
            return Err(Error::NoVariance);
        }
        let shift = shifted
            .as_slice()
            .iter()
            .fold(0.0, |shift, &value| if -value > shift { -value } else { shift });
        shifted.as_mut_slice().iter_mut().for_each(|value| *value += shift);

        let svd = Svd::of_until(&shifted, self.rank, stop)?;
        if svd.values().is_empty() {
            return Err(Error::NoVariance);
        }
        let (weights, basis) = start::nndsvda(&shifted, &svd);
        let basis = Factors::new(&shifted, weights, basis)?.converge(svd.values(), stop)?;
        NmfBasis::standardised_on(x, shift, basis, stop)
    }
}

//! What the members of an ensemble share.

use genebag_core::{Error as Shape, Matrix, Stop};
use pulp::{Arch, Simd, WithSimd};

use crate::Error;
use crate::kkt::Precision;

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub(crate) gram: &'a Matrix,
    pub(crate) positive: &'a [bool],
    pub(crate) precision: Precision,
    pub(crate) arch: Arch,
    /// Once it is requested, every loop ends where it is, and the solutions are thrown away.
    pub(crate) stop: &'a Stop,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(
        gram: &'a Matrix,
        positive: &'a [bool],
        bounds: &Matrix,
        tolerance: f64,
        arch: Arch,
        stop: &'a Stop,
    ) -> Result<Self, Error> {
        Error::check_positive("the tolerance", tolerance)?;
        Shape::check_size("rows of the Gram matrix", positive.len(), gram.rows())?;
        Shape::check_size("columns of the Gram matrix", positive.len(), gram.columns())?;
        Shape::check_size("bounds", positive.len(), bounds.columns())?;
        let (scale, suspect) = arch.dispatch(Survey(gram.as_slice(), bounds.as_slice()));
        if !scale.is_finite() {
            return Err(Error::NotFinite);
        }
        let is_bad = |bound: &&f64| !(0.0..=f64::MAX).contains(*bound);
        if suspect && let Some(&value) = bounds.as_slice().iter().find(is_bad) {
            let range = "finite and not negative";
            return Err(Error::Parameter { name: "a bound", range, value });
        }
        Ok(Self { gram, positive, precision: Precision { tolerance, scale }, arch, stop })
    }

    pub(crate) fn size(&self) -> usize {
        self.positive.len()
    }

    /// y = ±1.
    pub(crate) fn signs(&self) -> impl Iterator<Item = f64> {
        self.positive.iter().map(|&positive| if positive { 1.0 } else { -1.0 })
    }
}

/// The largest absolute kernel value, and whether any bound has its sign set or is not finite.
struct Survey<'a>(&'a [f64], &'a [f64]);

impl WithSimd for Survey<'_> {
    type Output = (f64, bool);

    // The bits of floats order as their magnitudes do, with NaN last, and integer maxima vectorise.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> Self::Output {
        let (mut scale, mut bound) = (0, 0);
        for value in self.0 {
            scale = value.abs().to_bits().max(scale);
        }
        for value in self.1 {
            bound = value.to_bits().max(bound);
        }
        (f64::from_bits(scale), bound > f64::MAX.to_bits())
    }
}

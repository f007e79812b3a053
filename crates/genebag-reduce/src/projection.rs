use genebag_core::{Error as Shape, Matrix, Samples, Stop};
use genebag_linalg::{Centred, inner_products_until};

use crate::Error;

/// A fitted linear reduction: coordinates = (x − centre) · loadingsᵀ.
#[derive(Clone, Debug, PartialEq)]
pub struct Projection {
    centre: Vec<f64>,
    loadings: Matrix,
}

impl Projection {
    /// Builds a projection from its parts, as when loading a saved model.
    ///
    /// # Errors
    /// If there are no loadings, their genes are not the centre's, or a value is not finite.
    pub fn new(centre: Vec<f64>, loadings: Matrix) -> Result<Self, Error> {
        Shape::check_size("genes in the loadings", centre.len(), loadings.columns())?;
        if loadings.as_slice().is_empty() {
            return Err(Error::NoComponents);
        }
        Error::check_finite(&centre)?;
        Error::check_finite(loadings.as_slice())?;
        Ok(Self { centre, loadings })
    }

    /// The point whose coordinates are all 0: one value for each gene.
    pub fn centre(&self) -> &[f64] {
        &self.centre
    }

    /// A row for each component and a column for each gene.
    pub fn loadings(&self) -> &Matrix {
        &self.loadings
    }

    /// The coordinates, samples by components.
    ///
    /// # Errors
    /// If the number of genes is not the projection's, or a value is not finite.
    pub fn apply(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        self.apply_until(x, &Stop::new())
    }

    /// As [`Self::apply`], ending early on request.
    ///
    /// # Errors
    /// As [`Self::apply`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn apply_until(&self, x: &dyn Samples, stop: &Stop) -> Result<Matrix, Error> {
        let centred = Centred::new(x, &self.centre)?;
        let coordinates = inner_products_until(&centred, &self.loadings, stop)?;
        Error::check_finite(coordinates.as_slice())?;
        Ok(coordinates)
    }
}

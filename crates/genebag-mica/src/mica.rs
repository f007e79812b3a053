use genebag_core::{Matrix, Samples, Seed, Stop};
use genebag_reduce::{Components, FastIca, Pca, Projection};

use crate::{DetailFilter, Error};

/// Settings of a multi-resolution independent component analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mica {
    levels: usize,
    finest: usize,
}

impl Mica {
    /// A transform of 12 levels, or as many as the genes allow, whose 3 finest are filtered.
    pub fn new() -> Self {
        Self { levels: 12, finest: 3 }
    }

    /// Sets the depth of the transform.
    ///
    /// Levels that are not filtered pass through unchanged, so the depth matters only where it is
    /// below the number of filtered levels.
    #[must_use]
    pub fn with_levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// Sets τ, the number of finest levels that are filtered. With 0, MICA is plain ICA.
    #[must_use]
    pub fn with_finest(self, finest: usize) -> Self {
        Self { finest, ..self }
    }

    /// Fits the wavelet filter alone, for a caller who shares it between several reductions.
    ///
    /// # Errors
    /// If there are no samples or a value is not finite.
    pub fn fit_filter(&self, x: &dyn Samples) -> Result<DetailFilter, Error> {
        self.fit_filter_until(x, &Stop::new())
    }

    /// As [`Self::fit_filter`], ending early on request.
    ///
    /// # Errors
    /// As [`Self::fit_filter`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn fit_filter_until(&self, x: &dyn Samples, stop: &Stop) -> Result<DetailFilter, Error> {
        DetailFilter::fit(x, self.levels.min(self.finest), stop)
    }

    /// Fits the filter, and then FastICA on the leading components of the filtered samples.
    ///
    /// # Errors
    /// If a value is not finite, no two samples differ, or `keep` is out of range.
    pub fn fit(&self, x: &dyn Samples, keep: Components, seed: Seed) -> Result<MicaModel, Error> {
        let filter = self.fit_filter(x)?;
        let projection = FastIca::new(seed).fit(&Pca::fit(&filter.apply(x)?)?, keep)?;
        Ok(MicaModel { filter, projection })
    }
}

impl Default for Mica {
    fn default() -> Self {
        Self::new()
    }
}

/// A fitted MICA: a filter, and a projection of the filtered values.
#[derive(Clone, Debug, PartialEq)]
pub struct MicaModel {
    filter: DetailFilter,
    projection: Projection,
}

impl MicaModel {
    /// The wavelet filter.
    pub fn filter(&self) -> &DetailFilter {
        &self.filter
    }

    /// The projection of filtered samples on the independent components.
    pub fn projection(&self) -> &Projection {
        &self.projection
    }

    /// The coordinates, samples by components.
    ///
    /// # Errors
    /// If the number of genes is not that of the training samples, or a value is not finite.
    pub fn apply(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        Ok(self.projection.apply(&self.filter.apply(x)?)?)
    }
}

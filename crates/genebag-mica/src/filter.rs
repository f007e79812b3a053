use std::iter::successors;

use genebag_core::{Error as Shape, Matrix, Samples, Stop};
use genebag_linalg::{Centred, Svd, add_scaled, dot, gene_means};

use crate::db8::coefficient_count;
use crate::{Error, Wavelet};

/// How far a given direction's squared length may be from 1.
const LENGTH_TOLERANCE: f64 = 1e-6;

/// MICA's fitted filter. At each of the finest wavelet levels, it replaces a sample's details by
/// their training mean plus their projection on the first training principal component.
#[derive(Clone, Debug, PartialEq)]
pub struct DetailFilter {
    gene_count: usize,
    details: Vec<(Vec<f64>, Vec<f64>)>,
}

impl DetailFilter {
    /// Builds a filter from its parts, as when loading a saved model. See [`Self::details`].
    ///
    /// # Errors
    /// If `gene_count` does not allow so many levels, a level has the wrong number of
    /// coefficients, a value is not finite, or a direction's length is neither 1 nor 0.
    pub fn new(gene_count: usize, details: Vec<(Vec<f64>, Vec<f64>)>) -> Result<Self, Error> {
        if details.len() > Wavelet::max_levels(gene_count) {
            return Err(Error::TooManyLevels { genes: gene_count, levels: details.len() });
        }
        for (index, ((mean, direction), size)) in details.iter().zip(sizes(gene_count)).enumerate()
        {
            for values in [mean, direction] {
                Shape::check_size("wavelet coefficients", size, values.len())?;
                Error::check_finite(values)?;
            }
            let squares = dot(direction, direction);
            if squares != 0.0 && (squares - 1.0).abs() > LENGTH_TOLERANCE {
                return Err(Error::Direction { level: index + 1 });
            }
        }
        Ok(Self { gene_count, details })
    }

    pub(crate) fn fit(x: &dyn Samples, levels: usize, stop: &Stop) -> Result<Self, Error> {
        let (samples, genes) = (x.sample_count(), x.gene_count());
        if samples == 0 {
            return Err(Error::NoSamples);
        }
        let sizes = sizes(genes).take(levels.min(Wavelet::max_levels(genes)));
        let mut tables: Vec<Matrix> = sizes.map(|size| Matrix::zeros(samples, size)).collect();
        let mut row = vec![0.0; genes];
        for sample in 0..samples {
            stop.check()?;
            x.read(sample, 0, &mut row);
            Error::check_finite(&row)?;
            let wavelet = Wavelet::transform(&row, levels);
            for (table, details) in tables.iter_mut().zip(wavelet.details()) {
                table.row_mut(sample).copy_from_slice(details);
            }
        }
        let mut details = Vec::new();
        for table in &tables {
            details.push(mean_and_direction(table, stop)?);
        }
        Self::new(genes, details)
    }

    /// The number of genes that a sample must have.
    pub fn gene_count(&self) -> usize {
        self.gene_count
    }

    /// The mean and the direction of each filtered level, the finest first.
    ///
    /// The direction is 0 where the training samples' details did not vary.
    pub fn details(&self) -> &[(Vec<f64>, Vec<f64>)] {
        &self.details
    }

    /// The filtered values, samples by genes. A filter with no levels changes nothing.
    ///
    /// # Errors
    /// If the number of genes is not the filter's, or a value is not finite.
    pub fn apply(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        self.apply_until(x, &Stop::new())
    }

    /// As [`Self::apply`], ending early on request.
    ///
    /// # Errors
    /// As [`Self::apply`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn apply_until(&self, x: &dyn Samples, stop: &Stop) -> Result<Matrix, Error> {
        Shape::check_size("genes", self.gene_count, x.gene_count())?;
        let mut filtered = Matrix::zeros(x.sample_count(), self.gene_count);
        for sample in 0..x.sample_count() {
            stop.check()?;
            let row = filtered.row_mut(sample);
            x.read(sample, 0, row);
            // Coarser levels would be inverted unchanged, so they need not be computed.
            let mut wavelet = Wavelet::transform(row, self.details.len());
            for (details, (mean, direction)) in wavelet.details_mut().zip(&self.details) {
                add_scaled(details, -1.0, mean);
                let score = dot(details, direction);
                details.copy_from_slice(mean);
                add_scaled(details, score, direction);
            }
            row.copy_from_slice(&wavelet.inverse());
            Error::check_finite(row)?;
        }
        Ok(filtered)
    }
}

/// The number of detail coefficients at each level, the finest first.
fn sizes(gene_count: usize) -> impl Iterator<Item = usize> {
    successors(Some(gene_count), |&length| Some(coefficient_count(length))).skip(1)
}

fn mean_and_direction(details: &Matrix, stop: &Stop) -> Result<(Vec<f64>, Vec<f64>), Error> {
    let mean = gene_means(details);
    let svd = Svd::of_until(&Centred::new(details, &mean)?, 1, stop)?;
    let first = svd.right().iter_rows().next();
    Ok((mean, first.map_or_else(|| vec![0.0; details.columns()], <[f64]>::to_vec)))
}

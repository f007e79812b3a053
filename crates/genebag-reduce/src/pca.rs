use genebag_core::{Error as Shape, Matrix, Samples, Stop};
use genebag_linalg::{Centred, Svd, gene_means};

use crate::{Error, Projection};

/// If centring leaves less than this share of a Gram matrix's trace, too many digits have
/// cancelled to tell the rank.
const LEAST_CENTRED_SHARE: f64 = 0.01;

/// How many components to keep. No more are kept than the rank of the centred training samples.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Components {
    /// As many as the rank.
    All,
    /// This many, at least 1.
    Count(usize),
    /// The fewest that hold at least this share of the variance, above 0 and at most 1.
    Variance(f64),
}

/// All principal components of a training set.
///
/// One fit serves any number of projections and of [`FastIca`](crate::FastIca) fits. In each
/// component, the loading of the largest magnitude is positive. Components that hold less than
/// 10⁻¹² of the variance are rounding noise and are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Pca {
    centre: Vec<f64>,
    svd: Svd,
    variances: Vec<f64>,
}

impl Pca {
    /// Finds the components of `x`.
    ///
    /// # Errors
    /// If a value is not finite, or no two samples differ.
    pub fn fit(x: &dyn Samples) -> Result<Self, Error> {
        Self::fit_until(x, &Stop::new())
    }

    /// As [`Pca::fit`], looking at `stop` before each block of genes.
    ///
    /// # Errors
    /// As [`Pca::fit`], and if `stop` is requested.
    pub fn fit_until(x: &dyn Samples, stop: &Stop) -> Result<Self, Error> {
        Self::fit_leading_until(x, None, usize::MAX, stop)
    }

    /// As [`Pca::fit`], for a caller who already has the uncentred Gram matrix X·Xᵀ.
    ///
    /// It is not used where there are fewer genes than samples, which is faster without it, or
    /// where the genes' means dwarf their spread, which is more accurate without it.
    ///
    /// # Errors
    /// As [`Pca::fit`], and if `gram` is not finite or has not a row and a column for each sample.
    pub fn fit_with_gram(x: &dyn Samples, gram: &Matrix) -> Result<Self, Error> {
        Self::fit_with_gram_until(x, gram, &Stop::new())
    }

    /// As [`Pca::fit_with_gram`], ending early on request.
    ///
    /// # Errors
    /// As [`Pca::fit_with_gram`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn fit_with_gram_until(x: &dyn Samples, gram: &Matrix, stop: &Stop) -> Result<Self, Error> {
        Self::fit_leading_until(x, Some(gram), usize::MAX, stop)
    }

    /// Finds only the first `limit` components, with the uncentred Gram matrix or without. The
    /// result serves counts up to that limit, and no share of the variance.
    ///
    /// # Errors
    /// As [`Pca::fit_with_gram_until`].
    #[doc(hidden)]
    pub fn fit_leading_until(
        x: &dyn Samples,
        gram: Option<&Matrix>,
        limit: usize,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let Some(gram) = gram else { return Self::decompose(x, None, limit, stop) };
        Shape::check_size("rows of the Gram matrix", x.sample_count(), gram.rows())?;
        Shape::check_size("columns of the Gram matrix", x.sample_count(), gram.columns())?;
        Error::check_finite(gram.as_slice())?;
        let centred = (x.sample_count() <= x.gene_count()).then(|| double_centred(gram));
        let accurate = centred.filter(|own| trace(own) > LEAST_CENTRED_SHARE * trace(gram));
        Self::decompose(x, accurate, limit, stop)
    }

    fn decompose(
        x: &dyn Samples,
        centred_gram: Option<Matrix>,
        limit: usize,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let centre = gene_means(x);
        Error::check_finite(&centre)?;
        let freedom = x.sample_count().saturating_sub(1);
        let centred = Centred::new(x, &centre)?;
        let svd = match centred_gram {
            Some(gram) => Svd::with_gram_until(&centred, &gram, freedom.min(limit), stop)?,
            None => Svd::of_until(&centred, freedom.min(limit), stop)?,
        };
        if svd.values().is_empty() {
            return Err(Error::NoVariance);
        }
        let variances = svd.values().iter().map(|value| value * value / freedom as f64).collect();
        Ok(Self { centre, svd, variances })
    }

    /// The variance along each component, with n − 1, in falling order.
    pub fn variances(&self) -> &[f64] {
        &self.variances
    }

    /// The projection on the leading components. Its loadings have unit length.
    ///
    /// # Errors
    /// If `keep` is a count of 0 or a share out of range.
    pub fn projection(&self, keep: Components) -> Result<Projection, Error> {
        let (count, genes) = (self.count(keep)?, self.centre.len());
        let loadings = Matrix::new(count, genes, &self.svd.right().as_slice()[..count * genes])?;
        Projection::new(self.centre.clone(), loadings)
    }

    /// The projection on the leading components, each scaled to unit variance. It is what
    /// [`FastIca`](crate::FastIca) rotates.
    ///
    /// # Errors
    /// As [`Pca::projection`].
    #[doc(hidden)]
    pub fn whitening(&self, keep: Components) -> Result<Projection, Error> {
        let (count, right) = (self.count(keep)?, self.svd.right());
        let scales: Vec<f64> = self.variances.iter().map(|it| it.sqrt().recip()).collect();
        let loadings =
            Matrix::from_fn(count, right.columns(), |row, gene| scales[row] * right[(row, gene)]);
        Projection::new(self.centre.clone(), loadings)
    }

    pub(crate) fn centre(&self) -> &[f64] {
        &self.centre
    }

    pub(crate) fn svd(&self) -> &Svd {
        &self.svd
    }

    pub(crate) fn count(&self, keep: Components) -> Result<usize, Error> {
        let rank = self.variances.len();
        match keep {
            Components::All => Ok(rank),
            Components::Count(0) => Err(Error::NoComponents),
            Components::Count(count) => Ok(count.min(rank)),
            Components::Variance(share) if share > 0.0 && share <= 1.0 => {
                let wanted = share * self.variances.iter().sum::<f64>();
                let mut held = 0.0;
                let last = self.variances.iter().position(|variance| {
                    held += variance;
                    held >= wanted
                });
                Ok(last.map_or(rank, |last| last + 1))
            }
            Components::Variance(share) => Err(Error::VarianceShare(share)),
        }
    }
}

/// The Gram matrix that the samples would have with each gene's mean subtracted.
fn double_centred(gram: &Matrix) -> Matrix {
    let means = gene_means(gram);
    let overall = means.iter().sum::<f64>() / means.len() as f64;
    Matrix::from_fn(gram.rows(), gram.rows(), |row, column| {
        gram[(row, column)] - means[row] - means[column] + overall
    })
}

fn trace(matrix: &Matrix) -> f64 {
    (0..matrix.rows()).map(|index| matrix[(index, index)]).sum()
}

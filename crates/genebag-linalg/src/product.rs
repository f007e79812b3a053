use faer::linalg::matmul::matmul;
use faer::{Accum, Par};
use genebag_core::{Error as Shape, Matrix, Samples, Stop};

use crate::Error;
use crate::view::{gene_blocks, pieces, read_block, view, view_mut};

/// The multiplications that [`product_until`] makes between two looks at its flag: about a tenth of
/// a second's worth.
const SLICE_WORK: usize = 1 << 31;
/// faer sums in another order for narrow matrices, so no slice may be one.
const LEAST_SLICE_COLUMNS: usize = 1024;

/// The matrix product A·B.
///
/// # Errors
/// If A has not as many columns as B has rows.
pub fn product(a: &Matrix, b: &Matrix) -> Result<Matrix, Error> {
    let mut result = Matrix::zeros(a.rows(), b.columns());
    product_into(a, b, &mut result)?;
    Ok(result)
}

/// As [`product`], ending early on request. A large product is made a slice of columns at a time.
///
/// # Errors
/// As [`product`], and if `stop` is requested.
#[doc(hidden)]
pub fn product_until(a: &Matrix, b: &Matrix, stop: &Stop) -> Result<Matrix, Error> {
    Shape::check_size("rows", a.columns(), b.rows())?;
    let mut result = Matrix::zeros(a.rows(), b.columns());
    let least_width = (SLICE_WORK / a.as_slice().len().max(1)).max(LEAST_SLICE_COLUMNS);
    let slice_count = (b.columns() / least_width).max(1);
    for columns in pieces(0..b.columns(), b.columns().div_ceil(slice_count).max(1)) {
        stop.check()?;
        let target = view_mut(&mut result).subcols_mut(columns.start, columns.len());
        let slice = view(b).subcols(columns.start, columns.len());
        matmul(target, Accum::Replace, view(a), slice, 1.0, Par::Seq);
    }
    Ok(result)
}

/// Overwrites `result` with A·B, which spares an iteration a large allocation in every step.
///
/// # Errors
/// If A has not as many columns as B has rows, or `result` has not the shape of the product.
pub fn product_into(a: &Matrix, b: &Matrix, result: &mut Matrix) -> Result<(), Error> {
    Shape::check_size("rows", a.columns(), b.rows())?;
    Shape::check_size("rows of the result", a.rows(), result.rows())?;
    Shape::check_size("columns of the result", b.columns(), result.columns())?;
    matmul(view_mut(result), Accum::Replace, view(a), view(b), 1.0, Par::Seq);
    Ok(())
}

/// A·Bᵀ: as [`inner_products`], but reading both matrices in place.
///
/// # Errors
/// If the numbers of columns differ.
pub fn row_products(a: &Matrix, b: &Matrix) -> Result<Matrix, Error> {
    Shape::check_size("columns", a.columns(), b.columns())?;
    let mut result = Matrix::zeros(a.rows(), b.rows());
    matmul(view_mut(&mut result), Accum::Replace, view(a), view(b).transpose(), 1.0, Par::Seq);
    Ok(result)
}

/// X·Wᵀ: the inner product of each sample with each row of `weights`.
///
/// # Errors
/// If the numbers of genes differ.
pub fn inner_products(samples: &dyn Samples, weights: &Matrix) -> Result<Matrix, Error> {
    inner_products_until(samples, weights, &Stop::new())
}

/// As [`inner_products`], ending early on request.
///
/// # Errors
/// As [`inner_products`], and if `stop` is requested.
#[doc(hidden)]
pub fn inner_products_until(
    samples: &dyn Samples,
    weights: &Matrix,
    stop: &Stop,
) -> Result<Matrix, Error> {
    Shape::check_size("genes", weights.columns(), samples.gene_count())?;
    let mut result = Matrix::zeros(samples.sample_count(), weights.rows());
    let mut buffer = Vec::new();
    for genes in gene_blocks(samples.gene_count()) {
        stop.check()?;
        let block = read_block(samples, &genes, &mut buffer);
        let weights = view(weights).subcols(genes.start, genes.len());
        matmul(view_mut(&mut result), Accum::Add, block, weights.transpose(), 1.0, Par::Seq);
    }
    Ok(result)
}

/// C·X: for each row of `coefficients`, the sum of the samples weighted by it.
///
/// # Errors
/// If a row has not one coefficient for each sample.
pub fn weighted_sums(coefficients: &Matrix, samples: &dyn Samples) -> Result<Matrix, Error> {
    weighted_sums_until(coefficients, samples, &Stop::new())
}

pub(crate) fn weighted_sums_until(
    coefficients: &Matrix,
    samples: &dyn Samples,
    stop: &Stop,
) -> Result<Matrix, Error> {
    Shape::check_size("samples", coefficients.columns(), samples.sample_count())?;
    let mut result = Matrix::zeros(coefficients.rows(), samples.gene_count());
    let mut buffer = Vec::new();
    for genes in gene_blocks(samples.gene_count()) {
        stop.check()?;
        let block = read_block(samples, &genes, &mut buffer);
        let target = view_mut(&mut result).subcols_mut(genes.start, genes.len());
        matmul(target, Accum::Replace, view(coefficients), block, 1.0, Par::Seq);
    }
    Ok(result)
}

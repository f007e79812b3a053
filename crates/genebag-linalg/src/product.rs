use faer::linalg::matmul::matmul;
use faer::{Accum, Par};
use genebag_core::{Error as Shape, Matrix, Samples};

use crate::Error;
use crate::view::{gene_blocks, read_block, view, view_mut};

/// The matrix product A·B.
///
/// # Errors
/// If A has not as many columns as B has rows.
pub fn product(a: &Matrix, b: &Matrix) -> Result<Matrix, Error> {
    let mut result = Matrix::zeros(a.rows(), b.columns());
    product_into(a, b, &mut result)?;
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
    Shape::check_size("genes", weights.columns(), samples.gene_count())?;
    let mut result = Matrix::zeros(samples.sample_count(), weights.rows());
    let mut buffer = Vec::new();
    for genes in gene_blocks(samples.gene_count()) {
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
    Shape::check_size("samples", coefficients.columns(), samples.sample_count())?;
    let mut result = Matrix::zeros(coefficients.rows(), samples.gene_count());
    let mut buffer = Vec::new();
    for genes in gene_blocks(samples.gene_count()) {
        let block = read_block(samples, &genes, &mut buffer);
        let target = view_mut(&mut result).subcols_mut(genes.start, genes.len());
        matmul(target, Accum::Replace, view(coefficients), block, 1.0, Par::Seq);
    }
    Ok(result)
}

//! A linear function of the genes, in single passes. Its last bits depend on the CPU.

use super::batch::ROWS;
use super::kernels::{AddProducts, AddWeighted, Kernel, MOST_LANES};
use super::reader::BlockReader;

impl BlockReader<'_> {
    /// The sum of the samples, each times its coefficient.
    pub fn weighted_sum(&self, coefficients: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.samples.gene_count()];
        let mut left = coefficients;
        self.each_batch(&self.everyone(), 0..sums.len(), |batch| {
            let mut coefficients = [0.0; ROWS];
            coefficients[..batch.count].copy_from_slice(&left[..batch.count]);
            left = &left[batch.count..];
            AddWeighted { coefficients, sums: &mut sums }.run(batch);
        });
        sums
    }

    /// Each sample's product with the weights; and a bound on any sample's sum of squares, which is
    /// at most eight times too high.
    pub fn products_with(&self, weights: &[f64]) -> (Vec<f64>, f64) {
        let (mut all, mut most_squares) = (Vec::new(), 0.0_f64);
        self.each_batch(&self.everyone(), 0..weights.len(), |batch| {
            let (mut products, mut squares) = ([[0.0; MOST_LANES]; ROWS], [0.0; MOST_LANES]);
            AddProducts { weights, products: &mut products, squares: &mut squares }.run(batch);
            all.extend(products[..batch.count].iter().map(|lanes| lanes.iter().sum::<f64>()));
            most_squares = most_squares.max(squares.iter().sum());
        });
        (all, most_squares)
    }
}

use super::products::RUN;

/// The codes' absolute sum stays below this, so that a product with bytes fits 32 bits.
const LARGEST_SUM: f64 = (1 << 23) as f64;
const LARGEST_CODE: f64 = 32_000.0;
/// Half a step, and a little for the rounding of the bounds themselves.
const LARGEST_ERROR: f64 = 0.505;

/// Residuals, made to sum to 0 and rounded to whole multiples of one step.
pub(super) struct Probe {
    /// Before rounding. A gene's product with them is the centred gene's with the residuals.
    pub(super) residuals: Vec<f64>,
    /// They too sum to 0.
    pub(super) codes: Vec<[i16; RUN]>,
    pub(super) step: f32,
    /// This times a gene's step bounds what the gene's rounding does to its gradient.
    pub(super) gene_error: f32,
    /// This times a gene's norm bounds what the residuals' rounding does to it.
    pub(super) own_error: f32,
}

impl Probe {
    pub(super) fn new(residuals: &[f32], weights: &[f64]) -> Self {
        let mut residuals: Vec<f64> =
            residuals[..weights.len()].iter().map(|&value| f64::from(value)).collect();
        let total: f64 = residuals.iter().sum();
        let (mut absolute_sum, mut largest) = (0.0, 1e-20);
        for (residual, weight) in residuals.iter_mut().zip(weights) {
            *residual -= total * weight;
            absolute_sum += residual.abs();
            largest = if residual.abs() > largest { residual.abs() } else { largest };
        }
        let step = (largest / LARGEST_CODE).max(absolute_sum / LARGEST_SUM);

        // Rounding the running sum, which ends at 0, makes the codes sum to 0.
        let mut codes = vec![[0; RUN]; weights.len().div_ceil(RUN)];
        let (factor, mut running, mut rounded) = (1.0 / step, 0.0_f64, 0);
        for (code, residual) in codes.as_flattened_mut().iter_mut().zip(&residuals) {
            running += residual * factor;
            let next = (running + 0.5_f64.copysign(running)) as i32;
            *code = (next - rounded) as i16;
            rounded = next;
        }
        Self {
            gene_error: (LARGEST_ERROR * absolute_sum) as f32,
            own_error: (step * (weights.len() as f64).sqrt()) as f32,
            residuals,
            codes,
            step: step as f32,
        }
    }

    /// The residuals as rounded.
    pub(super) fn rounded(&self) -> Vec<f64> {
        let codes = &self.codes.as_flattened()[..self.residuals.len()];
        codes.iter().map(|&code| f64::from(code) * f64::from(self.step)).collect()
    }
}

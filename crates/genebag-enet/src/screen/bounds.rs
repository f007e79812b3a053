//! Bounds every gene's gradient by its gradients at the last two full passes.
//!
//! For any a and b, with the residuals r₁ and r₂ of those passes,
//! |x·r| ≤ |a x·r₁ + b x·r₂| + ‖x‖ ‖r − a r₁ − b r₂‖. Residuals change smoothly along a path, so
//! least squares make the last term small.

use genebag_core::vectorised;
use genebag_linalg::{add_scaled, dot};

use super::probe::Probe;
use super::sketch::Sketch;

/// A full pass is made once the bounds leave more than one gene in so many.
const FULL_PASS_AT: usize = 16;

/// Residuals, and their product with every gene of the sketch.
struct Pass {
    residuals: Vec<f64>,
    gradients: Vec<f32>,
}

/// What is known of one score's gradients.
pub(crate) struct Screen<'a> {
    sketch: &'a Sketch,
    weights: &'a [f64],
    /// The latest is first.
    passes: [Pass; 2],
}

impl<'a> Screen<'a> {
    pub(crate) fn new(sketch: &'a Sketch, weights: &'a [f64]) -> Self {
        let none = || Pass {
            residuals: vec![0.0; weights.len()],
            gradients: vec![0.0; sketch.gene_count()],
        };
        Self { sketch, weights, passes: [none(), none()] }
    }

    /// A size that the largest gradient is sure to reach.
    pub(crate) fn floor_of_largest(&mut self, residuals: &[f32]) -> f64 {
        let probe = Probe::new(residuals, self.weights);
        self.full_pass(&probe);
        let mut floor = 0.0;
        for (gene, gradient) in self.passes[0].gradients.iter().enumerate() {
            let sure = gradient.abs() - self.error(&probe, gene);
            floor = if sure > floor { sure } else { floor };
        }
        f64::from(floor)
    }

    /// All genes whose gradient may exceed `threshold`, and those that seem to exceed `near`, in
    /// rising order. It leaves out those that are `known`.
    pub(crate) fn candidates(
        &mut self,
        residuals: &[f32],
        threshold: f64,
        near: f64,
        known: &[usize],
    ) -> Vec<usize> {
        let (threshold, near) = (threshold as f32, near as f32);
        let probe = Probe::new(residuals, self.weights);
        let mut genes = self.not_ruled_out(&probe, threshold, near, known);
        if genes.len() > self.sketch.gene_count() / FULL_PASS_AT {
            self.full_pass(&probe);
            genes = self.not_ruled_out(&probe, threshold, near, known);
        }
        let mut estimates = vec![0.0; genes.len()];
        self.sketch.estimate(&probe, &genes, &mut estimates);
        let mut candidates = Vec::with_capacity(genes.len());
        for (gene, estimate) in genes.into_iter().zip(estimates) {
            if estimate.abs() + self.error(&probe, gene) >= threshold || estimate.abs() > near {
                candidates.push(gene);
            }
        }
        candidates
    }

    /// The most by which a gene's estimate can be wrong.
    #[inline(always)]
    fn error(&self, probe: &Probe, gene: usize) -> f32 {
        self.sketch.steps[gene] * probe.gene_error + self.sketch.norms[gene] * probe.own_error
    }

    fn full_pass(&mut self, probe: &Probe) {
        self.passes.swap(0, 1);
        let genes: Vec<usize> = (0..self.sketch.gene_count()).collect();
        self.sketch.estimate(probe, &genes, &mut self.passes[0].gradients);
        self.passes[0].residuals = probe.rounded();
    }

    fn not_ruled_out(
        &self,
        probe: &Probe,
        threshold: f32,
        near: f32,
        known: &[usize],
    ) -> Vec<usize> {
        let ([a, b], distance) = self.nearest_blend(&probe.residuals);
        let (distance, gene_error) = (distance + probe.own_error, probe.gene_error);
        let count = self.sketch.gene_count();
        let (latest, earlier) =
            (&self.passes[0].gradients[..count], &self.passes[1].gradients[..count]);
        let (steps, norms) = (&self.sketch.steps[..count], &self.sketch.norms[..count]);
        let mut flags = vec![0_u8; count.next_multiple_of(64)];
        vectorised(
            #[inline(always)]
            || {
                for (gene, flag) in flags[..count].iter_mut().enumerate() {
                    let bound =
                        (a * latest[gene] + b * earlier[gene]).abs() + norms[gene] * distance;
                    let ruled_out = (bound + steps[gene] * gene_error < threshold) & (bound < near);
                    *flag = u8::from(!ruled_out);
                }
            },
        );
        for &gene in known {
            flags[gene] = 0;
        }
        flagged(&flags)
    }

    /// The a and b that bring a r₁ + b r₂ closest to `residuals`, and the distance that is left.
    fn nearest_blend(&self, residuals: &[f64]) -> ([f32; 2], f32) {
        let (first, second) = (&self.passes[0].residuals, &self.passes[1].residuals);
        // A little ridge keeps a and b, and so their rounding errors, small.
        let [first_squared, second_squared] =
            [first, second].map(|pass| 1.0001 * dot(pass, pass) + 1e-100);
        let (shared, along_first, along_second) =
            (dot(first, second), dot(first, residuals), dot(second, residuals));
        let determinant = first_squared * second_squared - shared * shared;
        let a = (along_first * second_squared - along_second * shared) / determinant;
        let b = (along_second * first_squared - along_first * shared) / determinant;
        let mut rest = residuals.to_vec();
        add_scaled(&mut rest, -a, first);
        add_scaled(&mut rest, -b, second);
        ([a as f32, b as f32], dot(&rest, &rest).sqrt() as f32)
    }
}

/// The places of the ones among zeros. Taking 64 at a time saves most branches.
fn flagged(flags: &[u8]) -> Vec<usize> {
    // Multiplying by this gathers the lowest bits of eight bytes in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut places = Vec::with_capacity(flags.len() / 8);
    for (block, flags) in flags.as_chunks::<64>().0.iter().enumerate() {
        let mut bits = 0;
        for (index, &bytes) in flags.as_chunks::<8>().0.iter().enumerate() {
            bits |= u64::from_le_bytes(bytes).wrapping_mul(GATHER) >> 56 << (8 * index);
        }
        while bits != 0 {
            places.push(64 * block + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
    places
}

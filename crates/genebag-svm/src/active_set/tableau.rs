//! The Gram matrix, swept on the free samples and on the constraint Σβ = 0.
//!
//! Column j of a bounded sample says what a unit rise of βⱼ takes from each free coefficient and
//! from each bounded sample's slack; its own entry is the curvature along that move. A sweep is a
//! change of rank one. The changes are only recorded, and a column is put together when needed.

use pulp::Simd;

use crate::vector::{lanes, lanes_mut, padded, set, subtract, subtract_all, take};

pub(super) struct Tableau<'a, S> {
    simd: S,
    width: usize,
    /// The Gram matrix, or a tableau written out in full.
    origin: &'a [f64],
    /// 0 for samples that were swept, whose row and column of `origin` no longer count; else 1.
    unswept: &'a mut [f64],
    /// Whether the first free sample was swept, as −(u·eᵀ + e·uᵀ). If not, `origin` includes it.
    anchored: bool,
    anchor_u: &'a mut [f64],
    anchor_e: &'a mut [f64],
    /// Each later sweep subtracts weight · v·vᵀ.
    sweeps: &'a mut [f64],
    weights: &'a mut [f64],
    count: usize,
}

const fn capacity(width: usize) -> usize {
    padded(width) + padded(width) / 2
}

/// The number of values that a tableau takes from its memory.
pub(super) const fn memory(width: usize) -> usize {
    (3 + capacity(width)) * width + 2 * width
}

impl<'a, S: Simd> Tableau<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        origin: &'a [f64],
        width: usize,
        memory: &mut &'a mut [f64],
    ) -> Self {
        let unswept = take(memory, width);
        unswept.fill(1.0);
        Self {
            simd,
            width,
            origin,
            unswept,
            anchored: false,
            anchor_u: take(memory, width),
            anchor_e: take(memory, width),
            weights: take(memory, 2 * width),
            sweeps: take(memory, capacity(width) * width),
            count: 0,
        }
    }

    /// Starts again from the Gram matrix, with one free sample.
    #[inline(always)]
    pub(super) fn restart(&mut self, gram: &'a [f64], anchor: usize) {
        let row = &gram[anchor * self.width..][..self.width];
        let half = 0.5 * row[anchor];
        for (u, value) in self.anchor_u.iter_mut().zip(row) {
            *u = value - half;
        }
        self.anchor_e.fill(1.0);
        self.unswept.fill(1.0);
        set(self.simd, self.anchor_u, anchor, -1.0);
        set(self.simd, self.anchor_e, anchor, 0.0);
        set(self.simd, self.unswept, anchor, 0.0);
        (self.origin, self.anchored, self.count) = (gram, true, 0);
    }

    /// Whether starting again costs less than the recorded sweeps will, or there is no more room.
    #[inline(always)]
    pub(super) fn is_stale(&self, free: usize) -> bool {
        self.count >= capacity(self.width).min(2 * free + 24)
    }

    #[inline(always)]
    pub(super) fn column(&self, sample: usize, out: &mut [f64]) {
        let (simd, width) = (self.simd, self.width);
        let row = lanes::<S>(&self.origin[sample * width..][..width]);
        let own = simd.splat_f64s(self.unswept[sample]);
        let kept = row.iter().zip(lanes::<S>(self.unswept));
        for (out, (&value, &unswept)) in lanes_mut::<S>(out).iter_mut().zip(kept) {
            *out = simd.mul_f64s(value, simd.mul_f64s(unswept, own));
        }
        if self.anchored {
            subtract(simd, out, self.anchor_e[sample], self.anchor_u);
            subtract(simd, out, self.anchor_u[sample], self.anchor_e);
        }
        let sweeps = self.weights[..self.count].iter().zip(self.sweeps.chunks_exact(width));
        subtract_all(simd, out, sweeps.map(|(weight, sweep)| (weight * sweep[sample], sweep)));
    }

    /// Bounds a free sample for good. Its own row and column are left meaningless.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, column: &[f64], weight: f64) {
        self.sweeps[self.count * self.width..][..self.width].copy_from_slice(column);
        self.weights[self.count] = weight;
        self.count += 1;
    }

    /// Frees a bounded sample (`direction` 1) or bounds a free one (−1), given its column and the
    /// reciprocal of its own entry.
    #[inline(always)]
    pub(super) fn sweep(&mut self, sample: usize, column: &[f64], weight: f64, direction: f64) {
        let (simd, width) = (self.simd, self.width);
        // The sample's row and column are replaced. Clearing them is exact; subtracting is not.
        let (earlier, rest) = self.sweeps.split_at_mut(self.count * width);
        for sweep in earlier.chunks_exact_mut(width) {
            sweep[sample] = 0.0;
        }
        set(simd, self.unswept, sample, 0.0);
        if self.anchored {
            set(simd, self.anchor_u, sample, 0.0);
            set(simd, self.anchor_e, sample, 0.0);
        }
        let sweep = &mut rest[..width];
        sweep.copy_from_slice(column);
        set(simd, sweep, sample, -direction);
        self.weights[self.count] = weight;
        self.count += 1;
    }
}

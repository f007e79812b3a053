//! What is done with a batch's values. Genes that do not fill a register go one at a time.

use pulp::bytemuck::cast_slice;
use pulp::{Arch, Scalar, Simd, WithSimd};

use super::batch::{Batch, ROWS, load, store};

pub(super) trait Kernel: Sized {
    /// Takes a register of genes from each row, of which the first `count` are real.
    fn take<S: Simd>(&mut self, simd: S, gene: usize, values: [S::f64s; ROWS], count: usize);

    fn run(self, batch: &Batch<'_>) {
        Arch::new().dispatch(Sweep { kernel: self, batch });
    }
}

struct Sweep<'a, K> {
    kernel: K,
    batch: &'a Batch<'a>,
}

impl<K: Kernel> WithSimd for Sweep<'_, K> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let width = self.batch.rows[0].len();
        let (mut kernel, batch) = (self.kernel, self.batch.of_width(width));
        let mut gene = 0;
        while gene + S::F64_LANES <= width {
            kernel.take(simd, gene, batch.values(simd, gene), batch.count);
            gene += S::F64_LANES;
        }
        for gene in gene..width {
            kernel.take(Scalar, gene, batch.values(Scalar, gene), batch.count);
        }
    }
}

/// Writes the values to rows that start `stride` apart.
pub(super) struct Write<'a> {
    pub(super) out: &'a mut [f64],
    pub(super) stride: usize,
}

impl Kernel for Write<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, gene: usize, values: [S::f64s; ROWS], count: usize) {
        for (row, &value) in values.iter().enumerate() {
            if row < count {
                store::<S>(self.out, row * self.stride + gene, value);
            }
        }
    }
}

/// As [`Write`], rounding to single precision.
pub(super) struct WriteRounded<'a> {
    pub(super) out: &'a mut [f32],
    pub(super) stride: usize,
}

impl Kernel for WriteRounded<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, _: S, gene: usize, values: [S::f64s; ROWS], count: usize) {
        for (row, &value) in values.iter().enumerate() {
            if row < count {
                let out = &mut self.out[row * self.stride + gene..][..S::F64_LANES];
                for (out, &value) in out.iter_mut().zip(cast_slice::<_, f64>(&[value])) {
                    *out = value as f32;
                }
            }
        }
    }
}

/// Adds each value's deviation from its gene's origin, and the square of that, row after row.
pub(super) struct AddDeviations<'a> {
    pub(super) origins: &'a [f64],
    pub(super) sums: &'a mut [f64],
    pub(super) squares: &'a mut [f64],
}

impl Kernel for AddDeviations<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, gene: usize, values: [S::f64s; ROWS], count: usize) {
        let origin = load::<S>(self.origins, gene);
        let (mut sum, mut square) = (load::<S>(self.sums, gene), load::<S>(self.squares, gene));
        for (row, &value) in values.iter().enumerate() {
            if row < count {
                let deviation = simd.sub_f64s(value, origin);
                sum = simd.add_f64s(sum, deviation);
                square = simd.add_f64s(square, simd.mul_f64s(deviation, deviation));
            }
        }
        store::<S>(self.sums, gene, sum);
        store::<S>(self.squares, gene, square);
    }
}

/// Adds each row, times its coefficient, to `sums`.
pub(super) struct AddWeighted<'a> {
    /// 0 beyond the rows that are real.
    pub(super) coefficients: [f64; ROWS],
    pub(super) sums: &'a mut [f64],
}

impl Kernel for AddWeighted<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, gene: usize, values: [S::f64s; ROWS], _: usize) {
        let mut sum = load::<S>(self.sums, gene);
        for (&value, &coefficient) in values.iter().zip(&self.coefficients) {
            sum = simd.mul_add_e_f64s(simd.splat_f64s(coefficient), value, sum);
        }
        store::<S>(self.sums, gene, sum);
    }
}

/// The most values that a register holds.
pub(super) const MOST_LANES: usize = 8;

/// Adds up, lane by lane, each row's products with the weights, and the squares of all rows.
pub(super) struct AddProducts<'a> {
    pub(super) weights: &'a [f64],
    pub(super) products: &'a mut [[f64; MOST_LANES]; ROWS],
    pub(super) squares: &'a mut [f64; MOST_LANES],
}

impl Kernel for AddProducts<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, gene: usize, values: [S::f64s; ROWS], _: usize) {
        let (weight, mut squares) = (load::<S>(self.weights, gene), simd.splat_f64s(0.0));
        for (&value, sums) in values.iter().zip(self.products.iter_mut()) {
            let sum = simd.mul_add_e_f64s(weight, value, load::<S>(sums, 0));
            store::<S>(sums, 0, sum);
            squares = simd.mul_add_e_f64s(value, value, squares);
        }
        let sum = simd.add_f64s(load::<S>(self.squares, 0), squares);
        store::<S>(self.squares, 0, sum);
    }
}

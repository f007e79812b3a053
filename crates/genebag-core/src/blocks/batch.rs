use pulp::Simd;

use super::lazy_rows::{PerGene, Rescaling};

/// Rows that are read side by side.
pub(super) const ROWS: usize = 8;

/// The same genes of up to eight samples, with the arithmetic that is left to do.
#[derive(Clone, Copy)]
pub(super) struct Batch<'a> {
    /// Those beyond `count` repeat the last, so that every loop has one length.
    pub(super) rows: [&'a [f64]; ROWS],
    pub(super) count: usize,
    pub(super) range: Option<(f64, f64)>,
    pub(super) per_sample: Option<[Rescaling; ROWS]>,
    pub(super) per_gene: Option<PerGene<'a>>,
}

impl Batch<'_> {
    /// Shows the compiler that the rows are equally long, which spares a check of each.
    #[inline(always)]
    pub(super) fn of_width(mut self, width: usize) -> Self {
        for row in &mut self.rows {
            *row = &row[..width];
        }
        self
    }

    /// For each row, a register of finished values from `gene` on.
    #[inline(always)]
    pub(super) fn values<S: Simd>(&self, simd: S, gene: usize) -> [S::f64s; ROWS] {
        let zero = simd.splat_f64s(0.0);
        let mut values = [zero; ROWS];
        for (value, row) in values.iter_mut().zip(&self.rows) {
            *value = load::<S>(row, gene);
        }
        if let Some((low, high)) = self.range {
            let (low, high) = (simd.splat_f64s(low), simd.splat_f64s(high));
            for value in &mut values {
                *value = simd.select_f64s(simd.less_than_f64s(*value, low), low, *value);
                *value = simd.select_f64s(simd.less_than_f64s(high, *value), high, *value);
            }
        }
        if let Some(rescalings) = &self.per_sample {
            for (value, own) in values.iter_mut().zip(rescalings) {
                *value = simd.sub_f64s(*value, simd.splat_f64s(own.centre));
                *value = simd.mul_f64s(*value, simd.splat_f64s(own.factor));
                *value = simd.add_f64s(*value, simd.splat_f64s(own.offset));
            }
        }
        match self.per_gene {
            Some(PerGene { means, factors: Some(factors) }) => {
                let (mean, factor) = (load::<S>(means, gene), load::<S>(factors, gene));
                for value in &mut values {
                    let scaled = simd.mul_f64s(simd.sub_f64s(*value, mean), factor);
                    *value = simd.select_f64s(simd.equal_f64s(*value, *value), scaled, zero);
                }
            }
            Some(PerGene { means, factors: None }) => {
                let mean = load::<S>(means, gene);
                for value in &mut values {
                    *value = simd.select_f64s(simd.equal_f64s(*value, *value), *value, mean);
                }
            }
            None => {}
        }
        values
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(values: &[f64], first: usize) -> S::f64s {
    S::as_simd_f64s(&values[first..first + S::F64_LANES]).0[0]
}

#[inline(always)]
pub(super) fn store<S: Simd>(values: &mut [f64], first: usize, register: S::f64s) {
    S::as_mut_simd_f64s(&mut values[first..first + S::F64_LANES]).0[0] = register;
}

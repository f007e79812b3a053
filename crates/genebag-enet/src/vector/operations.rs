use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

use pulp::Simd;

use super::Lanes;

/// [`Lanes`] to compute with. A comparison gives a mask, with all bits set where it holds.
#[derive(Clone, Copy)]
pub(crate) struct Vector<S> {
    simd: S,
    pub(crate) lanes: Lanes,
}

/// Applies an operation of `simd` to each register of the named vectors.
macro_rules! by_register {
    ($simd:ident, $first:ident $(, $other:ident)* => $operation:expr) => {{
        let ($simd, mut result) = ($first.simd, $first);
        let registers = S::as_mut_simd_f32s(&mut result.lanes.0).0;
        for (index, register) in registers.iter_mut().enumerate() {
            let $first = *register;
            $(let $other = S::as_simd_f32s(&$other.lanes.0).0[index];)*
            *register = $operation;
        }
        result
    }};
}

macro_rules! operators {
    ($($trait:ident $method:ident $operation:ident),*) => {$(
        impl<S: Simd> $trait for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let own = self;
                by_register!(simd, own, other => simd.$operation(own, other))
            }
        }
    )*};
}

operators!(Add add add_f32s, Sub sub sub_f32s, Mul mul mul_f32s, Div div div_f32s);
operators!(BitAnd bitand and_f32s, BitOr bitor or_f32s, BitXor bitxor xor_f32s);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, lanes: Lanes) -> Self {
        Self { simd, lanes }
    }

    #[inline(always)]
    pub(crate) fn splat(simd: S, value: f32) -> Self {
        let mut lanes = Lanes::default();
        S::as_mut_simd_f32s(&mut lanes.0).0.fill(simd.splat_f32s(value));
        Self { simd, lanes }
    }

    /// `value` in every lane.
    #[inline(always)]
    pub(crate) fn constant(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    /// `self × factor + term`, rounded once.
    #[inline(always)]
    pub(crate) fn mul_add(self, factor: Self, term: Self) -> Self {
        let own = self;
        by_register!(simd, own, factor, term => simd.mul_add_f32s(own, factor, term))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        let own = self;
        by_register!(simd, own, other => simd.max_f32s(own, other))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        let own = self;
        by_register!(simd, own, other => simd.min_f32s(own, other))
    }

    /// Only the sign bits: `x ^ y.sign()` negates x where y is negative.
    #[inline(always)]
    pub(crate) fn sign(self) -> Self {
        self & self.constant(-0.0)
    }

    #[inline(always)]
    pub(crate) fn abs(self) -> Self {
        self ^ self.sign()
    }

    /// The mask of `self > other`.
    #[inline(always)]
    pub(crate) fn above(self, other: Self) -> Self {
        let (own, set, clear) = (self, self.constant(f32::from_bits(!0)), self.constant(0.0));
        by_register!(simd, own, other, set, clear =>
            simd.select_f32s(simd.greater_than_f32s(own, other), set, clear))
    }

    /// `yes` where this mask is set, and `no` elsewhere.
    #[inline(always)]
    pub(crate) fn choose(self, yes: Self, no: Self) -> Self {
        no ^ (self & (yes ^ no))
    }

    /// Multiplies by 2ᵏ, where `rounded` is k + [`super::ROUNDER`].
    #[inline(always)]
    pub(super) fn times_power_of_two(self, rounded: Self) -> Self {
        let own = self;
        by_register!(simd, own, rounded => {
            let exponent = simd.mul_u32s(simd.transmute_u32s_f32s(rounded), simd.splat_u32s(1 << 23));
            simd.transmute_f32s_u32s(simd.add_u32s(simd.transmute_u32s_f32s(own), exponent))
        })
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> f32 {
        let all = self.lanes.0;
        let half: [f32; 8] = std::array::from_fn(|lane| all[lane] + all[lane + 8]);
        let quarter: [f32; 4] = std::array::from_fn(|lane| half[lane] + half[lane + 4]);
        (quarter[0] + quarter[2]) + (quarter[1] + quarter[3])
    }

    #[inline(always)]
    pub(crate) fn largest(self) -> f32 {
        let registers = S::as_simd_f32s(&self.lanes.0).0;
        let mut largest = registers[0];
        for &register in &registers[1..] {
            largest = self.simd.max_f32s(largest, register);
        }
        self.simd.reduce_max_f32s(largest)
    }
}

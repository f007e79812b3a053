//! The two passes over the working set that each step makes.

use pulp::Simd;

use crate::vector::LargestSingle;

/// The least curvature, on a Gram matrix scaled to at most 1.
pub(super) const LEAST_CURVATURE: f32 = 1e-7;

/// The sample whose fall gains most against a rise of `i`, and the largest violation.
#[inline(always)]
pub(super) fn partner<S: Simd>(
    simd: S,
    i: usize,
    slack: &[f32],
    falls: &[f32],
    diagonal: &[f32],
    row: &[f32],
) -> (usize, f32) {
    let (own_slack, own_diagonal) = (simd.splat_f32s(slack[i]), simd.splat_f32s(diagonal[i]));
    let (zero, two) = (simd.splat_f32s(0.0), simd.splat_f32s(2.0));
    let least = simd.splat_f32s(LEAST_CURVATURE);
    let (mut best, mut violation) = (LargestSingle::among(simd, slack.len()), zero);
    let samples = lanes::<S>(slack).iter().zip(lanes::<S>(falls));
    let kernel = lanes::<S>(diagonal).iter().zip(lanes::<S>(row));
    for ((&slack, &falls), (&diagonal, &value)) in samples.zip(kernel) {
        let gap = simd.max_f32s(simd.add_f32s(simd.sub_f32s(own_slack, slack), falls), zero);
        let curvature =
            simd.negate_mul_add_e_f32s(two, value, simd.add_f32s(own_diagonal, diagonal));
        best.push(simd.div_f32s(simd.mul_f32s(gap, gap), simd.max_f32s(curvature, least)));
        violation = simd.max_f32s(violation, gap);
    }
    (best.index(), simd.reduce_max_f32s(violation))
}

/// Applies a step to the slacks and finds the largest that can rise. Taking `shift` from all of
/// them keeps those that matter near 0, where single precision has its digits.
#[inline(always)]
pub(super) fn update<S: Simd>(
    simd: S,
    slack: &mut [f32],
    rises: &[f32],
    (row_i, row_j): (&[f32], &[f32]),
    step: f32,
    shift: f32,
) -> usize {
    let (step, shift) = (simd.splat_f32s(step), simd.splat_f32s(shift));
    let mut best = LargestSingle::among(simd, slack.len());
    let samples = S::as_mut_simd_f32s(slack).0.iter_mut().zip(lanes::<S>(rises));
    for ((slack, &rises), (&a, &b)) in samples.zip(lanes::<S>(row_i).iter().zip(lanes::<S>(row_j)))
    {
        *slack = simd.sub_f32s(*slack, simd.mul_add_e_f32s(step, simd.sub_f32s(a, b), shift));
        best.push(simd.add_f32s(*slack, rises));
    }
    best.index()
}

#[inline(always)]
fn lanes<S: Simd>(values: &[f32]) -> &[S::f32s] {
    S::as_simd_f32s(values).0
}

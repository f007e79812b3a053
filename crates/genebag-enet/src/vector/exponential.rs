/// eˣ for x ≤ 0.
#[inline(always)]
pub(crate) fn exp_of_negative(x: f64) -> f64 {
    x.exp()
}

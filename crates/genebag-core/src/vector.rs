/// Runs `work` with the widest vector instructions that the CPU has.
///
/// Only inlined code gains, so mark the closure and the functions that it calls
/// `#[inline(always)]`. Results are the same as without it.
#[inline]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    // The bound matters: a closure inferred as `FnMut` is called through a shim that is not inlined.
    pulp::Arch::new().dispatch(work)
}

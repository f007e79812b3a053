//! Large runs of values. Their first touch costs as much as parsing them, unless it is made cheap.

use rayon::prelude::*;

use crate::error::Fault;
use crate::limits::out_of_memory;

/// An empty vector with room for exactly `count` values.
pub(crate) fn with_room(count: usize) -> Result<Vec<f64>, Fault> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| out_of_memory())?;
    #[cfg(target_os = "linux")]
    prefer_huge_pages(&mut values);
    Ok(values)
}

/// Zeros, written by all threads.
pub(crate) fn zeros(count: usize) -> Result<Vec<f64>, Fault> {
    let mut values = with_room(count)?;
    values.par_extend(rayon::iter::repeat_n(0.0, count));
    Ok(values)
}

/// One page fault then serves 2 MiB and not 4 KiB. A refusal costs only speed.
#[cfg(target_os = "linux")]
fn prefer_huge_pages(values: &mut Vec<f64>) {
    const HUGE_PAGE: usize = 2 << 20;
    let room = values.spare_capacity_mut();
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside the vector's allocation, and this advice changes no byte.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

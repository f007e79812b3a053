//! Huge pages for values that are read again and again.

/// Asks Linux to hold these values in pages of 2 MB, which saves a tenth of a nested validation:
/// each of its passes over a large matrix otherwise looks up thousands of small pages.
///
/// It is only advice. Other systems, and kernels before 6.1, leave the pages as they are.
#[doc(hidden)]
pub fn use_huge_pages(values: &mut [f64]) {
    const PAGE_BYTES: usize = 2 << 20;
    const PAGE_VALUES: usize = PAGE_BYTES / size_of::<f64>();

    let start = values.as_ptr().align_offset(PAGE_BYTES).min(values.len());
    let whole_pages = (values.len() - start) / PAGE_VALUES;
    if whole_pages > 0 {
        collapse(&mut values[start..][..whole_pages * PAGE_VALUES]);
    }
}

#[cfg(target_os = "linux")]
fn collapse(pages: &mut [f64]) {
    /// libc names it for glibc alone.
    const MADV_COLLAPSE: libc::c_int = 25;
    // SAFETY: the range is that of a slice, and this advice changes neither its address nor a value.
    unsafe { libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), MADV_COLLAPSE) };
}

#[cfg(not(target_os = "linux"))]
fn collapse(_: &mut [f64]) {}

#[cfg(test)]
mod tests {
    #[test]
    fn the_values_stay_wherever_they_start_and_end() {
        let mut values: Vec<f64> = (0..1_000_000).map(f64::from).collect();
        for range in [0..0, 3..9, 1..999_999] {
            super::use_huge_pages(&mut values[range]);
        }
        assert!(values.into_iter().eq((0..1_000_000).map(f64::from)));
    }
}

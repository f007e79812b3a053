//! Huge pages for large matrices.

/// Asks Linux to hold these values in pages of 2 MB, which saves a tenth of a nested validation:
/// each of its passes over a large matrix otherwise looks up thousands of small pages.
///
/// It is only advice. Other systems, and kernels before 6.1, leave the pages as they are.
#[doc(hidden)]
pub fn use_huge_pages(values: &mut [f64]) {
    /// libc names it for glibc alone.
    const MADV_COLLAPSE: i32 = 25;
    advise(whole_pages(values), MADV_COLLAPSE);
}

/// Zeros whose pages Linux gives 2 MB at a time, as they are first written. Getting small ones
/// takes longer than reading a binary file into them.
#[doc(hidden)]
pub fn zeros_in_huge_pages(count: usize) -> Vec<f64> {
    const MADV_HUGEPAGE: i32 = 14;
    let mut values = vec![0.0; count];
    advise(whole_pages(&mut values), MADV_HUGEPAGE);
    values
}

fn whole_pages(values: &mut [f64]) -> &mut [f64] {
    const PAGE_BYTES: usize = 2 << 20;
    const PAGE_VALUES: usize = PAGE_BYTES / size_of::<f64>();

    let start = values.as_ptr().align_offset(PAGE_BYTES).min(values.len());
    let count = (values.len() - start) / PAGE_VALUES;
    &mut values[start..][..count * PAGE_VALUES]
}

#[cfg(target_os = "linux")]
fn advise(pages: &mut [f64], advice: i32) {
    if !pages.is_empty() {
        // SAFETY: the range is that of a slice, and neither advice changes its address or a value.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), size_of_val(pages), advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise(_: &mut [f64], _: i32) {}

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

//! The memory of an evaluation does not grow with its bags. This counts every allocation of its
//! process, so it has one of its own.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use genebag_core::{Labels, Matrix, Seed};
use genebag_cv::Split;
use genebag_pipeline::{Method, MethodSettings, Pipeline};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak_bytes(genes: &str, threshold: &str, bags: usize) -> usize {
    let mut draws = Seed::new(1).draws();
    let positive: Vec<bool> = (0..44).map(|sample| sample % 2 == 0).collect();
    let values =
        Matrix::from_fn(44, 3, |sample, _| draws.normal() + 5.0 * f64::from(positive[sample]));
    let mut settings = MethodSettings::default();
    (settings.genes, settings.bags) = (Some(genes.into()), bags);
    settings.set([("threshold", threshold)]).unwrap();
    let (method, _) = Method::new(&settings, &["a", "b", "c"].map(String::from), 2).unwrap();
    let pipeline = Pipeline::new("gene-z".parse().unwrap(), vec![method]).with_probabilities();
    let (labels, split) =
        (Labels::from_positive(&positive), Split::new(0, (4..44).collect(), (0..4).collect()));

    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    pipeline.evaluate(&values, &labels, &split, Seed::new(1), 0).unwrap();
    PEAK.load(Relaxed) - before
}

#[test]
fn ten_times_the_bags_take_at_most_a_fifth_more_memory() {
    // The first fit leaves buffers behind that later ones reuse.
    peak_bytes("all", "zero", 300);
    for (genes, threshold) in [("all", "zero"), ("tuned", "tuned")] {
        let [few, many] = [10_000, 100_000].map(|bags| peak_bytes(genes, threshold, bags));
        assert!(5 * many <= 6 * few, "{genes} genes: {few} bytes, then {many}");
    }
}

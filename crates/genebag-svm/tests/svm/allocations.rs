//! More members take no more allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use genebag_svm::{Kernel, Solver};

use crate::simulation::{bounds, gram, samples};

thread_local!(static COUNT: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both calls go to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn nothing_is_allocated_per_fit() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (count, genes) in [(31, 4), (90, 100), (300, 4), (300, 500)] {
        let (values, positive) = samples(1, count, genes);
        let gram = gram(Kernel::Linear, &values);
        let [few, many] = [10, 210].map(|bags| {
            let bounds = bounds(1, count, bags, 1.0);
            pool.install(|| {
                let before = COUNT.get();
                Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
                COUNT.get() - before
            })
        });
        // A buffer may still grow for a bag that is larger than all before it.
        assert!(few > 0 && many < few + 10, "{few} and then {many}");
    }
}

#[test]
fn a_small_single_fit_allocates_its_coefficients_and_its_bias_only() {
    let (values, positive) = samples(1, 50, 8);
    let (gram, bounds) = (gram(Kernel::Linear, &values), bounds(1, 50, 0, 1.0));
    let [_, warm] = [(); 2].map(|()| {
        let before = COUNT.get();
        Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
        COUNT.get() - before
    });
    assert_eq!(warm, 2);
}

//! The solver ends on request, and otherwise finds what it would without a flag.

use std::thread;
use std::time::{Duration, Instant};

use genebag_core::{Matrix, Seed, Stop, Stopped};
use genebag_linalg::gram;
use genebag_svm::{Error, Solver};

/// The Gram matrix of noise, labels, and the bounds of an ensemble.
fn problem(samples: usize, genes: usize, members: usize, cost: f64) -> (Matrix, Vec<bool>, Matrix) {
    let mut draws = Seed::new(1).draws();
    let gram = gram(&Matrix::from_fn(samples, genes, |_, _| draws.normal()));
    let positive = (0..samples).map(|sample| sample % 2 == 0).collect();
    (gram, positive, Matrix::from_fn(members, samples, |_, _| cost * (1 + draws.below(3)) as f64))
}

#[test]
fn a_requested_stop_is_an_error_and_an_idle_flag_changes_nothing() {
    // Small problems are solved directly, and large ones in rounds.
    for samples in [30, 250] {
        let (gram, positive, bounds) = problem(samples, 40, 50, 1.0);
        let (solver, stop) = (Solver::new(), Stop::new());
        let plain = solver.solve_many(&gram, &positive, &bounds).unwrap();
        assert_eq!(solver.solve_many_until(&gram, &positive, &bounds, &stop).unwrap(), plain);

        stop.request();
        let stopped = solver.solve_many_until(&gram, &positive, &bounds, &stop);
        assert_eq!(stopped, Err(Error::Stopped(Stopped)));
        // The solver keeps its memory between calls, and the abandoned fit must leave no trace.
        assert_eq!(solver.solve_many(&gram, &positive, &bounds).unwrap(), plain);
    }
}

#[test]
fn a_request_from_another_thread_ends_long_work() {
    // Classes that overlap under a large C are the slowest to fit: these would take many minutes.
    let (gram, positive, bounds) = problem(2000, 800, 500, 1e3);
    let (stop, start) = (Stop::new(), Instant::now());
    let outcome = thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(Duration::from_millis(100));
            stop.request();
        });
        Solver::new().solve_many_until(&gram, &positive, &bounds, &stop)
    });
    assert_eq!(outcome.err(), Some(Error::Stopped(Stopped)));
    assert!(start.elapsed() < Duration::from_secs(10), "it took {:?}", start.elapsed());
}

//! Singular, badly scaled and indefinite problems.

use genebag_core::Matrix;
use genebag_svm::{Kernel, Solver};

use crate::optimality::{Audit, audit};
use crate::simulation::{bounds, gram, kernels, samples};

const SIZES: [usize; 4] = [12, 31, 70, 260];

/// Values that spread around 1e4 as a microarray's do.
fn intensities(seed: u64, count: usize, genes: usize) -> (Matrix, Vec<bool>) {
    let (mut values, positive) = samples(seed, count, genes);
    values.as_mut_slice().iter_mut().for_each(|value| *value = 5e3 * (0.5 * *value).exp());
    (values, positive)
}

/// The audit, and the number of members that did not converge.
fn solve(kernel: Kernel, (values, positive): &(Matrix, Vec<bool>), cost: f64) -> (Audit, usize) {
    let (gram, bounds) = (gram(kernel, values), bounds(7, positive.len(), 10, cost));
    // The duality gap is up to C times the violation, so it needs a tight tolerance.
    let all = Solver::new().with_tolerance(1e-10).solve_many(&gram, positive, &bounds).unwrap();
    (audit(&gram, positive, &bounds, &all), all.unconverged())
}

#[test]
fn a_huge_cost_closes_the_duality_gap() {
    for (seed, count) in (0..).zip(SIZES) {
        for genes in [2, 4, 16] {
            for kernel in kernels(genes) {
                let (audit, unconverged) = solve(kernel, &samples(seed, count, genes), 1e5);
                let case = format!("{count} by {genes}, {kernel:?}: {audit:?}");
                assert!(unconverged == 0 && audit.kkt_violation < 1e-5, "{unconverged}, {case}");
                assert!(audit.duality_gap < 1e-5, "{case}");
            }
        }
    }
}

#[test]
fn a_huge_cost_converges_on_thousands_of_samples() {
    let (values, positive) = samples(1, 2500, 128);
    let (gram, bounds) = (gram(Kernel::Linear, &values), bounds(1, 2500, 0, 1e5));
    let all = Solver::new().solve_many(&gram, &positive, &bounds).unwrap();
    let audit = audit(&gram, &positive, &bounds, &all);
    assert!(all.unconverged() == 0 && audit.duality_gap < 1e-5, "{audit:?}");
}

#[test]
fn raw_intensities_close_the_duality_gap() {
    for (seed, count) in (0..).zip([31, 50, 70, 260]) {
        for genes in [2, 3, 4] {
            let (audit, unconverged) = solve(Kernel::Linear, &intensities(seed, count, genes), 1.0);
            assert_eq!(unconverged, 0);
            assert!(audit.kkt_violation < 1e-4, "{count} by {genes}: {audit:?}");
            assert!(audit.duality_gap < 1e-5, "{count} by {genes}: {audit:?}");
        }
    }
}

#[test]
fn problems_beyond_double_precision_end_and_say_so() {
    let cubic = Kernel::Polynomial { gamma: 1.0, coef0: 1.0, degree: 3 };
    let mut reported = 0;
    for (seed, count) in (0..).zip(SIZES) {
        for (kernel, cost) in [(Kernel::Linear, 1e5), (cubic, 1.0), (cubic, 1e5), (cubic, 1e300)] {
            for genes in [2, 4] {
                let (audit, unconverged) = solve(kernel, &intensities(seed, count, genes), cost);
                assert!(unconverged > 0 || audit.kkt_violation < 0.02, "{audit:?}");
                reported += unconverged;
            }
        }
    }
    assert!(reported > 0);
}

#[test]
fn indefinite_kernels_reach_a_stationary_point() {
    for (seed, count) in (0..).zip(SIZES) {
        for (genes, degree) in [(2, 2), (4, 3), (30, 2), (200, 4)] {
            let kernel = Kernel::Polynomial { gamma: 1.0 / genes as f64, coef0: -2.0, degree };
            let (audit, unconverged) = solve(kernel, &samples(seed, count, genes), 1.0);
            assert!(unconverged == 0 && audit.kkt_violation <= 1e-6, "{unconverged}, {audit:?}");
        }
    }
}

#[test]
fn every_sample_may_have_a_twin_of_the_other_class() {
    for (seed, count) in (0..).zip(SIZES) {
        for (genes, cost) in [(2, 1.0), (500, 1.0), (500, 1e3)] {
            let (values, _) = samples(seed, count, genes);
            let twins = Matrix::from_fn(count, genes, |i, gene| values[(i / 2, gene)]);
            let data = (twins, (0..count).map(|i| i % 2 == 0).collect());
            let (audit, unconverged) = solve(Kernel::Linear, &data, cost);
            assert!(unconverged == 0 && audit.duality_gap < 1e-5, "{unconverged}, {audit:?}");
        }
    }
}

#[test]
fn a_matrix_that_is_no_gram_matrix_ends_within_the_bounds() {
    for (seed, count) in (0..).zip(SIZES) {
        let (noise, positive) = samples(seed, count, count);
        let bounds = bounds(seed, count, 3, 1.0);
        for scale in [0.0, 1e-310, 1.0, 1e300] {
            let matrix = Matrix::from_fn(count, count, |i, j| scale * noise[(i, j)]);
            let all = Solver::new().solve_many(&matrix, &positive, &bounds).unwrap();
            let mut pairs = all.coefficients().as_slice().iter().zip(bounds.as_slice());
            assert!(pairs.all(|(beta, &bound)| beta.abs() <= bound));
            assert!(all.biases().iter().all(|bias| bias.is_finite()));
        }
    }
}

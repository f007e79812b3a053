//! The way into the solver: fits the first member, and then the others from it.

use std::cell::Cell;

use genebag_core::Matrix;

use crate::Solutions;
use crate::active_set::Basis;
use crate::direct::{self, Direct, Start};
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::rounds::Rounds;
use crate::threads::fit_from;
use crate::vector::Buffer;

/// Up to this many samples, a working set would save less than it costs.
const MOST_DIRECT: usize = 192;

/// All that a small problem needs.
#[derive(Default)]
struct Workspace {
    rows: Buffer<f64>,
    basis: Basis,
    memory: (direct::Memory, Rounds),
}

thread_local! {
    /// Kept between calls, because setting it up takes a third as long as a small single fit.
    static WORKSPACE: Cell<Option<Box<Workspace>>> = const { Cell::new(None) };
}

pub(crate) fn fit(problem: &Problem<'_>, bounds: &Matrix) -> Solutions {
    let (members, size) = (bounds.rows(), problem.size());
    let mut all = Solutions {
        coefficients: Matrix::zeros(members, size),
        biases: vec![0.0; members],
        unconverged: 0,
    };
    if members > 0 && size > 0 {
        if size <= MOST_DIRECT {
            fit_directly(problem, bounds, &mut all);
        } else {
            fit_in_rounds(problem, bounds, &mut all);
        }
    }
    all
}

fn fit_directly(problem: &Problem<'_>, bounds: &Matrix, all: &mut Solutions) {
    let mut workspace = WORKSPACE.take().unwrap_or_default();
    let Workspace { rows, basis, memory } = &mut *workspace;
    let direct = Direct::new(*problem, rows);
    let fit = |(memory, rounds): &mut (direct::Memory, Rounds),
               start: Start<'_>,
               bounds: &[f64],
               out: &mut [f64]| {
        let verdict = direct.fit(bounds, start, memory, out);
        if verdict.converged { verdict } else { rounds.resume(problem, bounds, out) }
    };
    let start = Start::Cold((bounds.rows() > 1).then_some(&mut *basis));
    let verdict = fit(memory, start, bounds.row(0), all.coefficients.row_mut(0));
    record(all, 0, verdict);
    fit_from(1, bounds, problem.stop, all, memory, |memory, bounds, out| {
        fit(memory, Start::From(basis), bounds, out)
    });
    WORKSPACE.set(Some(workspace));
}

fn fit_in_rounds(problem: &Problem<'_>, bounds: &Matrix, all: &mut Solutions) {
    let mut rounds = Rounds::default();
    let (verdict, method) = rounds.fit(problem, bounds.row(0), None, all.coefficients.row_mut(0));
    record(all, 0, verdict);
    if bounds.rows() == 1 {
        return;
    }
    let mut guide = rounds.guide(bounds.row(0), verdict.bias, method);
    // The second member finds out which method suits a start from the guide.
    let (verdict, method) =
        rounds.fit(problem, bounds.row(1), Some(&guide), all.coefficients.row_mut(1));
    record(all, 1, verdict);
    guide.method = method;
    fit_from(2, bounds, problem.stop, all, &mut rounds, |rounds, bounds, out| {
        rounds.fit(problem, bounds, Some(&guide), out).0
    });
}

fn record(all: &mut Solutions, member: usize, verdict: Verdict) {
    all.biases[member] = verdict.bias;
    all.unconverged += usize::from(!verdict.converged);
}

#[cfg(test)]
mod tests {
    use genebag_core::{Seed, Stop};
    use genebag_linalg::{gram, product};
    use pulp::Arch;

    use super::*;

    #[test]
    fn every_instruction_set_agrees_with_the_portable_path() {
        let mut sets = vec![Arch::new()];
        #[cfg(target_arch = "x86_64")]
        sets.extend(pulp::x86::V3::try_new().map(Arch::V3));
        let mut draws = Seed::new(1).draws();
        for (size, genes) in
            [(31, 3), (31, 50), (70, 10), (40, 9), (60, 90), (192, 200), (250, 6), (250, 400)]
        {
            let gram = gram(&Matrix::from_fn(size, genes, |_, _| draws.normal()));
            let positive: Vec<bool> = (0..size).map(|i| i % 3 == 0).collect();
            let bounds = Matrix::from_fn(6, size, |_, _| draws.below(3) as f64);
            let decisions = |arch| {
                let stop = Stop::new();
                let problem = Problem::new(&gram, &positive, &bounds, 1e-8, arch, &stop).unwrap();
                let all = fit(&problem, &bounds);
                assert_eq!(all.unconverged, 0);
                let sums = product(&all.coefficients, &gram).unwrap();
                Matrix::from_fn(6, size, |member, i| sums[(member, i)] + all.biases[member])
            };
            let portable = decisions(Arch::Scalar);
            for &arch in &sets {
                for (a, b) in decisions(arch).as_slice().iter().zip(portable.as_slice()) {
                    assert!((a - b).abs() < 1e-6, "{size} by {genes} on {arch:?}: {a} and {b}");
                }
            }
        }
    }
}

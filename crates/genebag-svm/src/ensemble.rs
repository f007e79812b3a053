//! Fits the first member, and then the others from it, on one thread or several.

use genebag_core::Matrix;
use rayon::prelude::*;

use crate::Solutions;
use crate::active_set::Basis;
use crate::direct::{self, Direct, Start};
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::rounds::Rounds;

/// Up to this many samples, a working set would save less than it costs.
const MOST_DIRECT: usize = 128;
/// Members × samples², from which other threads are worth waking.
const PARALLEL_WORK: usize = 2_000_000;
/// The number of `f32` that the threads may hold together, if that is more than the Gram matrix.
const SCRATCH_VALUES: usize = 1 << 26;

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
    let direct = Direct::new(*problem);
    let fit = |(memory, rounds): &mut (direct::Memory, Rounds),
               start: Start<'_>,
               bounds: &[f64],
               out: &mut [f64]| {
        let verdict = direct.fit(bounds, start, memory, out);
        if verdict.converged { verdict } else { rounds.resume(problem, bounds, out) }
    };
    let (mut memory, mut basis) = (Default::default(), Basis::default());
    let start = Start::Cold((bounds.rows() > 1).then_some(&mut basis));
    let verdict = fit(&mut memory, start, bounds.row(0), all.coefficients.row_mut(0));
    record(all, 0, verdict);
    fit_from(1, bounds, all, memory, |memory, bounds, out| {
        fit(memory, Start::From(&basis), bounds, out)
    });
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
    fit_from(2, bounds, all, rounds, |rounds, bounds, out| {
        rounds.fit(problem, bounds, Some(&guide), out).0
    });
}

fn record(all: &mut Solutions, member: usize, verdict: Verdict) {
    all.biases[member] = verdict.bias;
    all.unconverged += usize::from(!verdict.converged);
}

/// Fits the members from `first` on. No fit depends on what its memory held before, so the way
/// that they are dealt out to threads changes no bit.
fn fit_from<M: Default>(
    first: usize,
    bounds: &Matrix,
    all: &mut Solutions,
    mut memory: M,
    fit: impl Fn(&mut M, &[f64], &mut [f64]) -> Verdict + Sync,
) {
    let (members, size) = (bounds.rows() - first, bounds.columns());
    let bounds = &bounds.as_slice()[first * size..];
    let coefficients = &mut all.coefficients.as_mut_slice()[first * size..];
    let biases = &mut all.biases[first..];
    let fit_batch = |memory: &mut M, bounds: &[f64], out: &mut [f64], biases: &mut [f64]| {
        let mut unconverged = 0;
        for ((bounds, out), bias) in bounds.chunks(size).zip(out.chunks_mut(size)).zip(biases) {
            let verdict = fit(memory, bounds, out);
            *bias = verdict.bias;
            unconverged += usize::from(!verdict.converged);
        }
        unconverged
    };
    if members * size * size < PARALLEL_WORK || rayon::current_num_threads() == 1 {
        all.unconverged += fit_batch(&mut memory, bounds, coefficients, biases);
        return;
    }
    drop(memory);
    let present = |bounds: &[f64]| bounds.iter().filter(|&&bound| bound > 0.0).count();
    let largest = bounds.chunks(size).map(present).max().unwrap_or(0).max(1);
    let affordable = (2 * size * size).max(SCRATCH_VALUES) / (largest * largest);
    let threads = rayon::current_num_threads();
    let batch = members.div_ceil(if affordable < threads { affordable } else { 2 * threads });
    all.unconverged += (
        bounds.par_chunks(batch * size),
        coefficients.par_chunks_mut(batch * size),
        biases.par_chunks_mut(batch),
    )
        .into_par_iter()
        .map(|(bounds, out, biases)| fit_batch(&mut M::default(), bounds, out, biases))
        .sum::<usize>();
}

#[cfg(test)]
mod tests {
    use genebag_core::Seed;
    use genebag_linalg::{gram, product};
    use pulp::Arch;

    use super::*;

    #[test]
    fn every_instruction_set_agrees_with_the_portable_path() {
        let mut sets = vec![Arch::new()];
        #[cfg(target_arch = "x86_64")]
        sets.extend(pulp::x86::V3::try_new().map(Arch::V3));
        let mut draws = Seed::new(1).draws();
        for (size, genes) in [(31, 3), (31, 50), (70, 10), (128, 200), (250, 6), (250, 400)] {
            let gram = gram(&Matrix::from_fn(size, genes, |_, _| draws.normal()));
            let positive: Vec<bool> = (0..size).map(|i| i % 3 == 0).collect();
            let bounds = Matrix::from_fn(6, size, |_, _| draws.below(3) as f64);
            let decisions = |arch| {
                let all =
                    fit(&Problem::new(&gram, &positive, &bounds, 1e-8, arch).unwrap(), &bounds);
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

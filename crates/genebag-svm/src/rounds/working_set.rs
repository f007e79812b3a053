//! The samples that one round may change, with their part of the problem in padded rows.

use genebag_core::Stop;
use pulp::{Simd, WithSimd};

use super::iterate::Iterate;
use crate::active_set::{self, ActiveSet, Dense, Outcome};
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::smo::{self, Effort, Smo};
use crate::vector::{Buffer, copy_submatrix, padded, positions, take};

/// From this round on, evenly spaced samples join. The worst violators alone are separable, by the
/// reversed hyperplane, so with a large C they would take a round for each few that reach it.
const MIXED_FROM_ROUND: usize = 4;

#[derive(Default)]
pub(super) struct WorkingSet {
    samples: Vec<usize>,
    /// For each sample of the problem, whether it is in `samples`.
    chosen: Vec<bool>,
    candidates: Buffer<usize>,
    /// Whether `smo` holds the Gram matrix of `samples`.
    loaded: bool,
    /// Whether `samples` holds every sample that has a bound above 0.
    complete: bool,
    values: Buffer<f64>,
    gram: Buffer<f64>,
    smo: Smo,
    active_set: active_set::Memory,
}

impl WorkingSet {
    pub(super) fn size(&self) -> usize {
        self.samples.len()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.complete
    }

    /// Takes the free samples, and from each bound the `reach` samples that `residual` shows
    /// keenest to leave it. Unless there are too many, those are all violators and the nearest
    /// others.
    pub(super) fn choose(&mut self, at: &Iterate, residual: &[f64], reach: usize, round: usize) {
        (self.loaded, self.complete) = (false, true);
        let size = at.beta.len();
        let (beta, low, high) = (&at.beta[..size], &at.low[..size], &at.high[..size]);
        self.chosen.clear();
        self.chosen.extend((0..size).map(|i| (low[i] < beta[i]) & (beta[i] < high[i])));
        let list = self.candidates.first(size);
        for (bound, way) in [(low, 1.0), (high, -1.0)] {
            let resting = positions(list, |i| (beta[i] == bound[i]) & (low[i] < high[i]));
            if resting.len() > reach {
                self.complete = false;
                let keenness = |i: usize| way * residual[i];
                resting.select_nth_unstable_by(reach, |&a, &b| keenness(b).total_cmp(&keenness(a)));
            }
            resting.iter().take(reach).for_each(|&i| self.chosen[i] = true);
        }
        if round >= MIXED_FROM_ROUND {
            let stride = (size / (2 * reach)).max(1);
            (round % stride..size).step_by(stride).for_each(|i| self.chosen[i] |= low[i] < high[i]);
        }
        self.samples.clear();
        self.samples.extend_from_slice(positions(list, |i| self.chosen[i]));
    }

    /// Whether SMO can go on with the matrix that it has: no violator lies outside it.
    pub(super) fn still_serves(&self, at: &Iterate, bias: f64) -> bool {
        self.loaded
            && self.chosen.iter().enumerate().all(|(i, &chosen)| {
                let way_out = if at.residual[i] > bias { at.high[i] } else { at.low[i] };
                chosen | (at.beta[i] == way_out)
            })
    }

    /// Solves the working set's problem by the active-set method.
    pub(super) fn pivot(
        &mut self,
        problem: &Problem<'_>,
        at: &mut Iterate,
        bias: f64,
        most_free: usize,
    ) -> Outcome {
        let (size, width) = (self.size(), padded(self.size()));
        let gram = self.gram.first(size * width);
        copy_submatrix(problem.gram, &self.samples, gram, |value| value);
        let [beta, low, high, slack] = gather(&mut self.values, &self.samples, at, bias);
        let outcome = problem.arch.dispatch(Pivot {
            problem: Dense { gram, low, high },
            beta,
            slack,
            excess: at.beta.iter().sum(),
            tolerance: problem.precision.tolerance,
            most_free,
            memory: &mut self.active_set,
            stop: problem.stop,
        });
        at.move_to(problem, &self.samples, beta);
        outcome
    }

    /// Runs SMO until the violation is down to `target`, and gives whether it got there.
    pub(super) fn relax(
        &mut self,
        problem: &Problem<'_>,
        at: &mut Iterate,
        verdict: Verdict,
        target: f64,
        effort: &mut Effort,
    ) -> bool {
        if !self.loaded {
            self.smo.load(problem, &self.samples);
            self.loaded = true;
        }
        let [beta, low, high, slack] = gather(&mut self.values, &self.samples, at, verdict.bias);
        let (smo, violation) = (&mut self.smo, verdict.violation);
        let run =
            smo::Run { smo, beta, low, high, slack, violation, target, effort, stop: problem.stop };
        let reached = problem.arch.dispatch(run);
        at.move_to(problem, &self.samples, beta);
        reached
    }
}

/// The coefficients, lower bounds, upper bounds and slacks of `samples`.
fn gather<'a>(
    values: &'a mut Buffer<f64>,
    samples: &[usize],
    at: &Iterate,
    bias: f64,
) -> [&'a mut [f64]; 4] {
    let width = padded(samples.len());
    let mut values = values.first(4 * width);
    values.fill(0.0);
    let [beta, low, high, slack] = std::array::from_fn(|_| take(&mut values, width));
    for (place, &i) in samples.iter().enumerate() {
        (beta[place], slack[place]) = (at.beta[i], at.residual[i] - bias);
        (low[place], high[place]) = (at.low[i], at.high[i]);
    }
    [beta, low, high, slack]
}

struct Pivot<'a> {
    problem: Dense<'a>,
    beta: &'a mut [f64],
    slack: &'a [f64],
    excess: f64,
    tolerance: f64,
    most_free: usize,
    memory: &'a mut active_set::Memory,
    stop: &'a Stop,
}

impl WithSimd for Pivot<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Outcome {
        let point = (&*self.beta, self.slack);
        let mut method = ActiveSet::at_point(simd, self.problem, point, self.excess, self.memory);
        let outcome = method.solve(self.tolerance, self.most_free, Some(self.stop));
        method.write_coefficients(self.beta);
        outcome
    }
}

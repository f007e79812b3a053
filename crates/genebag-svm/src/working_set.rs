//! The samples that one round may change, with their part of the problem in padded rows.

use pulp::{Simd, WithSimd};

use crate::active_set::{self, ActiveSet, Dense, Outcome};
use crate::iterate::Iterate;
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::smo::{self, Effort, Smo};
use crate::vector::{Buffer, padded, take};

#[derive(Default)]
pub(crate) struct WorkingSet {
    samples: Vec<usize>,
    candidates: Vec<(f64, usize)>,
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
    pub(crate) fn size(&self) -> usize {
        self.samples.len()
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.complete
    }

    /// Takes the free samples, and from each bound the `reach` samples that `residual` shows
    /// keenest to leave it. Unless there are too many, those are all violators and the nearest
    /// others.
    pub(crate) fn choose(&mut self, at: &Iterate, residual: &[f64], reach: usize) {
        (self.loaded, self.complete) = (false, true);
        self.samples.clear();
        self.samples.extend((0..residual.len()).filter(|&i| at.is_free(i)));
        for (bound, way) in [(&at.low, 1.0), (&at.high, -1.0)] {
            let resting =
                (0..residual.len()).filter(|&i| at.beta[i] == bound[i] && at.low[i] < at.high[i]);
            self.candidates.clear();
            self.candidates.extend(resting.map(|i| (-way * residual[i], i)));
            if self.candidates.len() > reach {
                self.complete = false;
                self.candidates.select_nth_unstable_by(reach, |a, b| a.0.total_cmp(&b.0));
            }
            self.samples.extend(self.candidates.iter().take(reach).map(|&(_, i)| i));
        }
        self.samples.sort_unstable();
    }

    /// Whether SMO can go on with the matrix that it has: no violator lies outside it.
    pub(crate) fn still_serves(&self, at: &Iterate, bias: f64) -> bool {
        let mut inside = self.samples.iter().peekable();
        self.loaded
            && (0..at.beta.len()).all(|i| {
                let way_out = if at.residual[i] > bias { at.high[i] } else { at.low[i] };
                inside.next_if_eq(&&i).is_some() || at.beta[i] == way_out
            })
    }

    pub(crate) fn pivot(
        &mut self,
        problem: &Problem<'_>,
        at: &mut Iterate,
        bias: f64,
        most_free: usize,
    ) -> Outcome {
        let (size, width) = (self.size(), padded(self.size()));
        let gram = self.gram.first(size * width);
        for (out, &sample) in gram.chunks_exact_mut(width).zip(&self.samples) {
            let row = problem.gram.row(sample);
            out.iter_mut().zip(&self.samples).for_each(|(out, &other)| *out = row[other]);
            out[size..].fill(0.0);
        }
        let [beta, low, high, slack] = gather(&mut self.values, &self.samples, at, bias);
        let outcome = problem.arch.dispatch(Pivot {
            problem: Dense { gram, low, high },
            beta,
            slack,
            excess: at.beta.iter().sum(),
            tolerance: problem.precision.tolerance,
            most_free,
            memory: &mut self.active_set,
        });
        at.move_to(problem, &self.samples, beta);
        outcome
    }

    /// Runs SMO until the violation is down to `target`, and gives whether it got there.
    pub(crate) fn relax(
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
        let run = smo::Run { smo, beta, low, high, slack, violation, target, effort };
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
}

impl WithSimd for Pivot<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Outcome {
        let point = (&*self.beta, self.slack);
        let mut method = ActiveSet::at_point(simd, self.problem, point, self.excess, self.memory);
        let outcome = method.solve(self.tolerance, self.most_free);
        method.write_coefficients(self.beta);
        outcome
    }
}

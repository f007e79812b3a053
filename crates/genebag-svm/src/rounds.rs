//! Many samples: rounds of either method on a working set, until all samples pass the KKT check.

use crate::active_set::Outcome;
use crate::iterate::Iterate;
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::smo::Effort;
use crate::working_set::WorkingSet;

/// The active-set method is cubic in the free samples, and is never given more than this many.
const MOST_FREE: usize = 1024;

/// Without a guide, SMO takes at least this many samples from each bound.
const COLD_REACH: usize = 1024;
/// A fit is given up after this many rounds that failed or did not lower the objective.
const MOST_SETBACKS: usize = 6;
/// SMO's limit as the last resort, in fits by the active-set method.
const LAST_PATIENCE: usize = 10;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Method {
    Smo,
    Pivot,
}

/// The first member's optimum, from which the others start.
pub(crate) struct Guide {
    /// β over its bound: ±1 at the far bound.
    shares: Vec<f64>,
    beta: Vec<f64>,
    residual: Vec<f64>,
    /// The samples by their distance from the margin.
    nearest: Vec<usize>,
    pub(crate) method: Method,
}

#[derive(Default)]
pub(crate) struct Rounds {
    at: Iterate,
    working_set: WorkingSet,
}

impl Rounds {
    /// Fits from β = 0, or from a guide. Also gives the method that ended the fit.
    pub(crate) fn fit(
        &mut self,
        problem: &Problem<'_>,
        bounds: &[f64],
        guide: Option<&Guide>,
        out: &mut [f64],
    ) -> (Verdict, Method) {
        let at = &mut self.at;
        at.reset(problem, bounds);
        if let Some(guide) = guide {
            for (i, &bound) in bounds.iter().enumerate() {
                let share = guide.shares[i];
                at.beta[i] = if share.abs() == 1.0 {
                    share * bound
                } else {
                    guide.beta[i].clamp(-bound, bound)
                };
            }
            at.balance(guide.nearest.iter().copied());
            at.refresh(problem);
        }
        let may_pivot = at.free_count() <= MOST_FREE;
        let method = guide.filter(|_| may_pivot).map_or(Method::Smo, |guide| guide.method);
        self.run(problem, method, guide.map(|guide| &guide.residual[..]), out)
    }

    /// Goes on from coefficients that failed the KKT check.
    pub(crate) fn resume(
        &mut self,
        problem: &Problem<'_>,
        bounds: &[f64],
        beta: &mut [f64],
    ) -> Verdict {
        self.at.reset(problem, bounds);
        self.at.beta[..beta.len()].copy_from_slice(beta);
        self.at.refresh(problem);
        self.run(problem, Method::Pivot, None, beta).0
    }

    /// The last fit as a guide for others.
    pub(crate) fn guide(&self, bounds: &[f64], bias: f64, method: Method) -> Guide {
        let Iterate { beta, residual, .. } = &self.at;
        let mut nearest: Vec<usize> = (0..bounds.len()).collect();
        let distance = |i: usize| (residual[i] - bias).abs();
        nearest.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let shares = beta.iter().zip(bounds).map(|(beta, bound)| beta / bound).collect();
        Guide { shares, beta: beta.clone(), residual: residual.clone(), nearest, method }
    }

    /// `outlook` foretells the final residuals better than the first ones do.
    fn run(
        &mut self,
        problem: &Problem<'_>,
        mut method: Method,
        mut outlook: Option<&[f64]>,
        out: &mut [f64],
    ) -> (Verdict, Method) {
        let Self { at, working_set } = self;
        let size = problem.size();
        let least_reach = if outlook.is_some() { 0 } else { COLD_REACH };
        let mut effort = Effort { steps: 0, patience: 1 };
        let (mut setbacks, mut lowest) = (0, f64::INFINITY);
        let mut before_pivoting = f64::INFINITY;
        let mut verdict = at.judge(problem);
        for round in 0..100 + size / 4 {
            // The bound on rounding is pessimistic, so pivoting goes on while it still helps.
            let at_its_best = verdict.violation <= problem.precision.tolerance
                || verdict.violation > 0.5 * before_pivoting;
            if verdict.exhausted && at_its_best || setbacks >= MOST_SETBACKS {
                break;
            }
            let free = at.free_count();
            let reuse =
                method == Method::Smo && round > 0 && working_set.still_serves(at, verdict.bias);
            if !reuse {
                let reach = 2 * size.isqrt() + free / 2;
                let reach = if method == Method::Smo { reach.max(least_reach) } else { reach };
                working_set.choose(at, outlook.take().unwrap_or(&at.residual), reach);
            }
            if working_set.size() == 0 {
                break;
            }
            if method == Method::Smo {
                // Digits are wasted while samples outside the working set may still enter.
                let reduction = if reuse || working_set.is_complete() { 1e-5 } else { 1e-2 };
                let target = (0.8 * problem.precision.tolerance).max(reduction * verdict.violation);
                if !working_set.relax(problem, at, verdict, target, &mut effort) {
                    if effort.patience == LAST_PATIENCE {
                        break;
                    }
                    method = Method::Pivot;
                    if at.free_count() > MOST_FREE {
                        // A Gram matrix of low rank needs far fewer, and pivoting from 0 finds them.
                        at.clear(problem);
                        lowest = f64::INFINITY;
                    }
                }
            } else {
                before_pivoting = verdict.violation;
                match working_set.pivot(problem, at, verdict.bias, MOST_FREE) {
                    Outcome::Optimal => {}
                    Outcome::OutOfSteps => setbacks += 1,
                    Outcome::TooManyFree => {
                        (method, effort.patience) = (Method::Smo, LAST_PATIENCE)
                    }
                }
            }
            verdict = at.judge(problem);
            let objective = at.objective();
            if objective < lowest {
                lowest = objective;
            } else {
                setbacks += 1;
            }
        }
        if !verdict.exhausted {
            at.refresh(problem);
            if !at.objective().is_finite() {
                at.clear(problem);
            }
            verdict = at.judge(problem);
        }
        out.copy_from_slice(&at.beta[..size]);
        (verdict, method)
    }
}

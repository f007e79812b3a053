//! Which method takes the next round of a fit, and when the fit ends.

use super::iterate::Iterate;
use super::working_set::WorkingSet;
use crate::active_set::Outcome;
use crate::kkt::Verdict;
use crate::problem::Problem;
use crate::smo::Effort;

/// The active-set method is cubic in the free samples, and is never given more than this many.
pub(super) const MOST_FREE: usize = 1024;
/// A fit is given up after this many rounds that failed or did not lower the objective.
const MOST_SETBACKS: usize = 6;
/// SMO's limit as the last resort, in fits by the active-set method.
const LAST_PATIENCE: usize = 10;
/// What one run of SMO takes off the violation: about all that single precision can.
const FULL_REDUCTION: f64 = 3e-7;
/// The same while samples outside the working set may still enter, which would waste digits.
const ROUGH_REDUCTION: f64 = 1e-2;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Method {
    Smo,
    Pivot,
}

pub(super) struct Schedule {
    pub(super) method: Method,
    effort: Effort,
    setbacks: usize,
    lowest_objective: f64,
    violation_before_pivoting: f64,
}

impl Schedule {
    pub(super) fn new(method: Method) -> Self {
        Self {
            method,
            effort: Effort { steps: 0, patience: 1 },
            setbacks: 0,
            lowest_objective: f64::INFINITY,
            violation_before_pivoting: f64::INFINITY,
        }
    }

    pub(super) fn is_over(&self, verdict: Verdict, tolerance: f64) -> bool {
        // The bound on rounding is pessimistic, so pivoting goes on while it still helps.
        let at_its_best = verdict.violation <= tolerance
            || verdict.violation > 0.5 * self.violation_before_pivoting;
        (verdict.exhausted && at_its_best) || self.setbacks >= MOST_SETBACKS
    }

    /// A round of SMO. The working set is `settled` if no other sample is expected to enter.
    pub(super) fn relax(
        &mut self,
        problem: &Problem<'_>,
        at: &mut Iterate,
        working_set: &mut WorkingSet,
        verdict: Verdict,
        settled: bool,
    ) {
        let reduction = if settled { FULL_REDUCTION } else { ROUGH_REDUCTION };
        let target = (0.8 * problem.precision.tolerance).max(reduction * verdict.violation);
        if working_set.relax(problem, at, verdict, target, &mut self.effort) {
            return;
        }
        if self.effort.patience == LAST_PATIENCE {
            self.setbacks = MOST_SETBACKS;
            return;
        }
        self.method = Method::Pivot;
        if at.free_count() > MOST_FREE {
            // A Gram matrix of low rank needs far fewer, and pivoting from 0 finds them.
            at.clear(problem);
            self.lowest_objective = f64::INFINITY;
        }
    }

    /// A round of the active-set method.
    pub(super) fn pivot(
        &mut self,
        problem: &Problem<'_>,
        at: &mut Iterate,
        working_set: &mut WorkingSet,
        verdict: Verdict,
    ) {
        self.violation_before_pivoting = verdict.violation;
        match working_set.pivot(problem, at, verdict.bias, MOST_FREE) {
            Outcome::Optimal => {}
            Outcome::OutOfSteps => self.setbacks += 1,
            Outcome::TooManyFree => {
                self.method = Method::Smo;
                self.effort.patience = LAST_PATIENCE;
            }
        }
    }

    /// Takes note of the objective after a round.
    pub(super) fn record(&mut self, objective: f64) {
        if objective < self.lowest_objective {
            self.lowest_objective = objective;
        } else {
            self.setbacks += 1;
        }
    }
}

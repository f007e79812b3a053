//! Many samples: rounds of either method on a working set, until all samples pass the KKT check.

mod guide;
mod iterate;
mod schedule;
mod working_set;

pub(crate) use self::guide::Guide;
use self::iterate::Iterate;
use self::schedule::{MOST_FREE, Method, Schedule};
use self::working_set::WorkingSet;
use crate::kkt::Verdict;
use crate::problem::Problem;

/// Without a guide, SMO takes at least this many samples from each bound.
const COLD_REACH: usize = 1024;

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
            guide.place(at, bounds);
            at.refresh(problem);
        }
        let may_pivot = at.free_count() <= MOST_FREE;
        let method = guide.filter(|_| may_pivot).map_or(Method::Smo, |guide| guide.method);
        self.run(problem, method, guide.map(Guide::residual), out)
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
        Guide::new(&self.at, bounds, bias, method)
    }

    /// `outlook` foretells the final residuals better than the first ones do.
    fn run(
        &mut self,
        problem: &Problem<'_>,
        method: Method,
        mut outlook: Option<&[f64]>,
        out: &mut [f64],
    ) -> (Verdict, Method) {
        let Self { at, working_set } = self;
        let size = problem.size();
        let least_smo_reach = if outlook.is_some() { 0 } else { COLD_REACH };
        let mut schedule = Schedule::new(method);
        let mut verdict = at.judge(problem);
        for round in 0..100 + size / 4 {
            if schedule.is_over(verdict, problem.precision.tolerance)
                || problem.stop.check().is_err()
            {
                break;
            }
            let by_smo = schedule.method == Method::Smo;
            let reuse = by_smo && round > 0 && working_set.still_serves(at, verdict.bias);
            if !reuse {
                let reach = size.isqrt() * 3 / 2 + at.free_count() / 4;
                let reach = if by_smo { reach.max(least_smo_reach) } else { reach };
                working_set.choose(at, outlook.take().unwrap_or(&at.residual), reach, round);
            }
            if working_set.size() == 0 {
                break;
            }
            if by_smo {
                let settled = reuse || working_set.is_complete();
                schedule.relax(problem, at, working_set, verdict, settled);
            } else {
                schedule.pivot(problem, at, working_set, verdict);
            }
            verdict = at.judge(problem);
            schedule.record(at.objective());
        }
        if !verdict.exhausted {
            at.refresh(problem);
            if !at.objective().is_finite() {
                at.clear(problem);
            }
            verdict = at.judge(problem);
        }
        out.copy_from_slice(&at.beta[..size]);
        (verdict, schedule.method)
    }
}

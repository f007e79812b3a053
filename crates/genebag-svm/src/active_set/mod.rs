//! The primal active-set method: it frees or bounds one sample at a time.

mod basis;
mod exchange;
mod start;
mod step;
mod tableau;

use genebag_core::Stop;
use pulp::Simd;

pub(crate) use self::basis::Basis;
use self::tableau::Tableau;
use crate::vector::{Buffer, Largest, lanes, padded, take};

/// A run is cut off after this many steps for each sample, which only cycling reaches.
const STEPS_PER_SAMPLE: usize = 50;

/// A problem small enough to hold in padded rows. The padding has `low` = `high` = 0.
#[derive(Clone, Copy)]
pub(crate) struct Dense<'a> {
    pub(crate) gram: &'a [f64],
    pub(crate) low: &'a [f64],
    pub(crate) high: &'a [f64],
}

#[derive(Default)]
pub(crate) struct Memory {
    values: Buffer<f64>,
    indices: Buffer<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Optimal,
    TooManyFree,
    OutOfSteps,
}

pub(crate) struct ActiveSet<'a, S> {
    simd: S,
    width: usize,
    problem: Dense<'a>,
    tableau: Tableau<'a, S>,
    /// The coefficient of a free sample; the slack, residual − bias, of a bounded one.
    state: &'a mut [f64],
    /// The coefficient of a bounded sample.
    beta: &'a mut [f64],
    /// The way that a bounded coefficient can move, ±1; 0 if it is free or left out.
    way: &'a mut [f64],
    column: &'a mut [f64],
    free: &'a mut [usize],
    free_count: usize,
    scratch: &'a mut [usize],
}

impl<'a, S: Simd> ActiveSet<'a, S> {
    #[inline(always)]
    fn new(simd: S, problem: Dense<'a>, origin: &'a [f64], memory: &'a mut Memory) -> Self {
        let width = problem.low.len();
        let mut values = memory.values.first(4 * width + tableau::memory(width));
        let (free, scratch) = memory.indices.first(2 * width).split_at_mut(width);
        Self {
            simd,
            width,
            problem,
            state: take(&mut values, width),
            beta: take(&mut values, width),
            way: take(&mut values, width),
            column: take(&mut values, width),
            tableau: Tableau::new(simd, origin, width, &mut values),
            free,
            free_count: 0,
            scratch,
        }
    }

    #[inline(always)]
    pub(crate) fn write_coefficients(&self, out: &mut [f64]) {
        out.copy_from_slice(self.beta);
        for &i in &self.free[..self.free_count] {
            out[i] = self.state[i].max(self.problem.low[i]).min(self.problem.high[i]);
        }
    }

    /// Steps until no slack is on the wrong side of 0 by more than half of `tolerance`. A
    /// problem that is solved in milliseconds needs no `stop`.
    #[inline(always)]
    pub(crate) fn solve(
        &mut self,
        tolerance: f64,
        most_free: usize,
        stop: Option<&Stop>,
    ) -> Outcome {
        self.become_feasible();
        let mut steps = STEPS_PER_SAMPLE * padded(self.width);
        while let Some(sample) = self.worst_violator(0.5 * tolerance) {
            if self.free_count > most_free {
                return Outcome::TooManyFree;
            }
            if steps == 0 || stop.is_some_and(|stop| stop.check().is_err()) {
                return Outcome::OutOfSteps;
            }
            steps -= 1;
            self.advance(sample);
        }
        Outcome::Optimal
    }

    #[inline(always)]
    fn worst_violator(&self, tolerance: f64) -> Option<usize> {
        let mut largest = Largest::among(self.simd, self.width);
        for (&slack, &way) in lanes::<S>(self.state).iter().zip(lanes::<S>(self.way)) {
            largest.push(self.simd.mul_f64s(slack, way));
        }
        largest.above(tolerance).filter(|&i| self.way.get(i).is_some_and(|&way| way != 0.0))
    }
}

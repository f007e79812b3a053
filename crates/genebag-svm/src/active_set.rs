//! The primal active-set method: it frees or bounds one sample at a time.

use pulp::Simd;

use crate::tableau::{self, Tableau};
use crate::vector::{
    Buffer, Largest, lanes, larger, set, smaller, subtract, subtract_product, take,
};

/// A curvature below this share of the kernel values behind it is taken for 0.
const FLAT: f64 = 1e-14;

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

/// An optimum with its tableau written out, from which problems with other bounds start.
#[derive(Default)]
pub(crate) struct Basis {
    values: Buffer<f64>,
    free: Vec<usize>,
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

    /// Starts from coefficients within their bounds, whose sum is `excess` too high.
    #[inline(always)]
    pub(crate) fn at_point(
        simd: S,
        problem: Dense<'a>,
        (beta, residual): (&[f64], &[f64]),
        excess: f64,
        memory: &'a mut Memory,
    ) -> Self {
        let mut this = Self::new(simd, problem, problem.gram, memory);
        let Dense { gram, low, high } = problem;
        let width = this.width;
        this.beta.copy_from_slice(beta);
        let (mut inside, mut anchor, mut most_room) = (0, 0, -1.0);
        for i in 0..width {
            let room = (beta[i] - low[i]).min(high[i] - beta[i]);
            this.way[i] = f64::from(i8::from(beta[i] < high[i]) - i8::from(beta[i] > low[i]));
            this.scratch[inside] = i;
            inside += usize::from(room > 0.0);
            if room > most_room && low[i] < high[i] {
                (anchor, most_room) = (i, room);
            }
        }
        this.state.copy_from_slice(residual);
        subtract(simd, this.state, -excess, &gram[anchor * width..][..width]);
        this.anchor_at(anchor, beta[anchor] - excess);
        for place in 0..inside {
            let sample = this.scratch[place];
            if sample == anchor {
                continue;
            }
            this.tableau.column(sample, this.column);
            if this.is_curved(sample) {
                this.release(sample, beta[sample]);
            } else {
                let nearer_low = beta[sample] - low[sample] < high[sample] - beta[sample];
                let bound = if nearer_low { low[sample] } else { high[sample] };
                subtract(simd, this.state, bound - beta[sample], this.column);
                this.rest_at(sample, bound);
            }
        }
        this
    }

    /// Starts from the optimum for other bounds. `signs` holds y.
    #[inline(always)]
    pub(crate) fn at_basis(
        simd: S,
        problem: Dense<'a>,
        signs: &[f64],
        basis: &'a Basis,
        memory: &'a mut Memory,
    ) -> Self {
        let width = problem.low.len();
        let (state, rest) = basis.values.values().split_at(width);
        let (beta, rest) = rest.split_at(width);
        let (way, origin) = rest.split_at(width);
        let mut this = Self::new(simd, problem, origin, memory);
        let (low, high, signs) = (problem.low, &problem.high[..width], &signs[..width]);
        for i in 0..width {
            let full = way[i] * signs[i] < 0.0;
            this.beta[i] = if full { low[i] + high[i] } else { 0.0 };
            this.column[i] = this.beta[i] - beta[i];
            this.way[i] = if low[i] < high[i] { way[i] } else { 0.0 };
        }
        this.state.copy_from_slice(state);
        subtract_product(simd, this.state, origin, this.column, this.scratch);

        let mut absent = 0;
        for &sample in &basis.free {
            let present = low[sample] < high[sample];
            this.free[this.free_count] = sample;
            this.scratch[absent] = sample;
            this.free_count += usize::from(present);
            absent += usize::from(!present);
        }
        if this.free_count == 0 {
            absent -= 1;
            (this.free[0], this.free_count) = (this.scratch[absent], 1);
        }
        for place in 0..absent {
            let sample = this.scratch[place];
            this.tableau.column(sample, this.column);
            let weight = 1.0 / this.column[sample];
            subtract(simd, this.state, this.state[sample] * weight, this.column);
            this.tableau.eliminate(this.column, weight);
        }
        this
    }

    /// Writes out the tableau of the first `count` samples.
    #[inline(always)]
    pub(crate) fn save(&mut self, count: usize, signs: &[f64], basis: &mut Basis) {
        let width = self.width;
        let mut values = basis.values.first((3 + count) * width);
        take(&mut values, width).copy_from_slice(self.state);
        let (beta, way) = (take(&mut values, width), take(&mut values, width));
        beta.copy_from_slice(self.beta);
        for i in 0..width {
            // Another problem may hold a sample that this one leaves out.
            way[i] =
                if self.problem.low[i] < self.problem.high[i] { self.way[i] } else { signs[i] };
        }
        basis.free = self.free[..self.free_count].to_vec();
        for &sample in &basis.free {
            (beta[sample], way[sample]) = (0.0, 0.0);
        }
        for (sample, column) in values.chunks_exact_mut(width).enumerate() {
            self.tableau.column(sample, column);
        }
    }

    #[inline(always)]
    pub(crate) fn write_coefficients(&self, out: &mut [f64]) {
        out.copy_from_slice(self.beta);
        for &i in &self.free[..self.free_count] {
            out[i] = self.state[i].max(self.problem.low[i]).min(self.problem.high[i]);
        }
    }

    /// Steps until no slack is on the wrong side of 0 by more than half of `tolerance`.
    #[inline(always)]
    pub(crate) fn solve(&mut self, tolerance: f64, most_free: usize) -> Outcome {
        self.become_feasible();
        let mut steps = 50 * self.width;
        while let Some(sample) = self.worst_violator(0.5 * tolerance) {
            if self.free_count > most_free {
                return Outcome::TooManyFree;
            }
            if steps == 0 {
                return Outcome::OutOfSteps;
            }
            steps -= 1;
            self.advance(sample);
        }
        Outcome::Optimal
    }

    /// Bounds the free coefficients that lie outside their bounds, the farthest first.
    #[inline(always)]
    fn become_feasible(&mut self) {
        let Dense { low, high, .. } = self.problem;
        for _ in 0..2 * self.width {
            let (mut place, mut farthest) = (0, 0.0);
            for (index, &i) in self.free[..self.free_count].iter().enumerate() {
                let outside = larger(low[i] - self.state[i], self.state[i] - high[i]);
                place = std::hint::select_unpredictable(outside > farthest, index, place);
                farthest = larger(outside, farthest);
            }
            if farthest <= 0.0 {
                return;
            }
            let sample = self.free[place];
            let bound = if self.state[sample] < low[sample] { low[sample] } else { high[sample] };
            if self.free_count > 1 {
                self.refresh();
                self.unlist(place);
                self.bind(sample, bound);
                continue;
            }
            // The last free sample holds Σβ = 0, so another has to take over its excess.
            let excess = self.state[sample] - bound;
            let Some(heir) = self.keenest_to_move(excess.signum()) else { return };
            self.tableau.column(heir, self.column);
            subtract(self.simd, self.state, excess, self.column);
            self.hand_over(bound, heir, self.beta[heir] + excess);
        }
    }

    #[inline(always)]
    fn worst_violator(&self, tolerance: f64) -> Option<usize> {
        let mut largest = Largest::among(self.simd, self.width);
        for (&slack, &way) in lanes::<S>(self.state).iter().zip(lanes::<S>(self.way)) {
            largest.push(self.simd.mul_f64s(slack, way));
        }
        largest.above(tolerance).filter(|&i| self.way.get(i).is_some_and(|&way| way != 0.0))
    }

    #[inline(always)]
    fn keenest_to_move(&self, direction: f64) -> Option<usize> {
        let simd = self.simd;
        let (wanted, never) = (simd.splat_f64s(direction), simd.splat_f64s(f64::MIN));
        let mut largest = Largest::among(simd, self.width);
        for (&slack, &way) in lanes::<S>(self.state).iter().zip(lanes::<S>(self.way)) {
            let able = simd.equal_f64s(way, wanted);
            largest.push(simd.select_f64s(able, simd.mul_f64s(slack, way), never));
        }
        largest.above(0.5 * f64::MIN).filter(|&i| self.way.get(i) == Some(&direction))
    }

    /// Moves a bounded coefficient until its slack is 0 or it reaches its other bound. Free
    /// coefficients that reach a bound on the way stay there.
    #[inline(always)]
    fn advance(&mut self, sample: usize) {
        let Dense { low, high, .. } = self.problem;
        let way = self.way[sample];
        let target = if way > 0.0 { high[sample] } else { low[sample] };
        let mut value = self.beta[sample];
        loop {
            self.refresh();
            self.tableau.column(sample, self.column);
            let (place, blocked_at) = self.first_to_block(way);
            let room = (target - value) * way;
            let step = smaller(blocked_at, room);
            if self.is_curved(sample) && self.state[sample] * way < step * self.column[sample] {
                return self.release(sample, value);
            }
            subtract(self.simd, self.state, way * step, self.column);
            if room <= step {
                return self.rest_at(sample, target);
            }
            value += way * step;
            let blocker = self.free[place];
            let bound = if self.column[blocker] * way > 0.0 { low[blocker] } else { high[blocker] };
            if self.free_count == 1 {
                return self.hand_over(bound, sample, value);
            }
            self.unlist(place);
            self.bind(blocker, bound);
        }
    }

    /// The ratio test: which free coefficient reaches a bound first along `column`, and when.
    #[inline(always)]
    fn first_to_block(&self, way: f64) -> (usize, f64) {
        let Dense { low, high, .. } = self.problem;
        let (mut place, mut soonest) = (0, f64::INFINITY);
        for (index, &i) in self.free[..self.free_count].iter().enumerate() {
            let pace = way / self.column[i];
            let value = self.state[i];
            let step = larger((value - low[i]) * pace, (value - high[i]) * pace);
            place = std::hint::select_unpredictable(step < soonest, index, place);
            soonest = smaller(step, soonest);
        }
        (place, larger(soonest, 0.0))
    }

    #[inline(always)]
    fn is_curved(&self, sample: usize) -> bool {
        let diagonal = |i: usize| self.problem.gram[i * (self.width + 1)].abs();
        self.column[sample] > FLAT * (diagonal(sample) + diagonal(self.free[0]))
    }

    /// Frees a sample whose column is at hand, and moves it from `value` to where its slack is 0.
    #[inline(always)]
    fn release(&mut self, sample: usize, value: f64) {
        let weight = 1.0 / self.column[sample];
        let step = self.state[sample] * weight;
        subtract(self.simd, self.state, step, self.column);
        set(self.simd, self.state, sample, value + step);
        set(self.simd, self.way, sample, 0.0);
        self.tableau.sweep(sample, self.column, weight, 1.0);
        self.free[self.free_count] = sample;
        self.free_count += 1;
    }

    /// Moves a sample that has been taken off the free list to a bound.
    #[inline(always)]
    fn bind(&mut self, sample: usize, bound: f64) {
        self.tableau.column(sample, self.column);
        let weight = 1.0 / self.column[sample];
        let step = (self.state[sample] - bound) * weight;
        subtract(self.simd, self.state, step, self.column);
        set(self.simd, self.state, sample, -step);
        self.tableau.sweep(sample, self.column, weight, -1.0);
        self.rest_at(sample, bound);
    }

    #[inline(always)]
    fn unlist(&mut self, place: usize) {
        self.free_count -= 1;
        self.free[place] = self.free[self.free_count];
    }

    #[inline(always)]
    fn rest_at(&mut self, sample: usize, bound: f64) {
        let Dense { low, high, .. } = self.problem;
        let way = i8::from(bound < high[sample]) - i8::from(bound > low[sample]);
        self.beta[sample] = bound;
        set(self.simd, self.way, sample, way.into());
    }

    /// Leaves the only free sample at `bound`, and frees `heir` in its place.
    #[inline(always)]
    fn hand_over(&mut self, bound: f64, heir: usize, value: f64) {
        set(self.simd, self.state, self.free[0], 0.0);
        self.rest_at(self.free[0], bound);
        self.anchor_at(heir, value);
    }

    /// Makes `sample` the only free one. `state` must hold slacks only, for any bias.
    #[inline(always)]
    fn anchor_at(&mut self, sample: usize, value: f64) {
        let shift = self.state[sample];
        for slack in self.state.iter_mut() {
            *slack -= shift;
        }
        set(self.simd, self.state, sample, value);
        set(self.simd, self.way, sample, 0.0);
        self.tableau.restart(self.problem.gram, sample);
        (self.free[0], self.free_count) = (sample, 1);
    }

    /// Rebuilds a stale tableau from the Gram matrix, which also sheds its rounding errors.
    #[inline(always)]
    fn refresh(&mut self) {
        if self.tableau.is_stale(self.free_count) {
            self.tableau.restart(self.problem.gram, self.free[0]);
            for &sample in &self.free[1..self.free_count] {
                self.tableau.column(sample, self.column);
                self.tableau.sweep(sample, self.column, 1.0 / self.column[sample], 1.0);
            }
        }
    }
}

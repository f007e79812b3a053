//! One step: a violator moves until it is free or at its other bound.

use pulp::Simd;

use super::{ActiveSet, Dense};
use crate::vector::{larger, smaller, subtract};

impl<S: Simd> ActiveSet<'_, S> {
    /// Moves a bounded coefficient until its slack is 0 or it reaches its other bound. Free
    /// coefficients that reach a bound on the way stay there.
    #[inline(always)]
    pub(super) fn advance(&mut self, sample: usize) {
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
}

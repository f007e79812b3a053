//! Starting from any coefficients, and bringing the free ones within their bounds.

use pulp::Simd;

use super::{ActiveSet, Dense, Memory};
use crate::vector::{Largest, lanes, larger, padded, subtract};

impl<'a, S: Simd> ActiveSet<'a, S> {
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

    /// Bounds the free coefficients that lie outside their bounds, the farthest first.
    #[inline(always)]
    pub(super) fn become_feasible(&mut self) {
        let Dense { low, high, .. } = self.problem;
        for _ in 0..2 * padded(self.width) {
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
}

//! The terms of one score that the solver may change: those in use, and those about to be.

use crate::columns::Columns;
use crate::vector::{LANES, Lanes, values, values_mut};

/// A gene leaves when its gradient is below this share of what it needs for a weight.
const LEAVES_BELOW: f32 = 0.9;

/// Sixteen terms. Weights and gradients are those of standardised genes.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    pub(super) weight: Lanes,
    /// The weight at the λ before.
    pub(super) earlier: Lanes,
    /// One over the gene's deviation, which scales its penalty. It is 0 for the intercept.
    pub(super) scale: Lanes,
    pub(super) lasso: Lanes,
    pub(super) ridge: Lanes,
    /// How far the gradient may be from optimal.
    pub(super) allowance: Lanes,
    /// The rate at which the objective falls as the weight rises. It is 0 at the optimum.
    pub(super) descent: Lanes,
    /// The descent over the term's own curvature.
    pub(super) scaled: Lanes,
    pub(super) direction: Lanes,
    /// Where the step under consideration would take the weight.
    pub(super) trial: Lanes,
}

/// The first term is the intercept. Lanes past the last term have no weight and no gradient.
#[derive(Default)]
pub(super) struct WorkingSet {
    /// Each term's column.
    pub(super) places: Vec<usize>,
    pub(super) terms: Vec<Terms>,
    /// Each term's column times the residuals.
    pub(super) gradients: Vec<Lanes>,
}

impl WorkingSet {
    pub(super) fn with_intercept(intercept: f32) -> Self {
        let mut set = Self::default();
        set.admit(Columns::INTERCEPT, 0.0, intercept);
        set
    }

    pub(super) fn admit(&mut self, place: usize, scale: f32, weight: f32) {
        let index = self.places.len();
        self.places.push(place);
        self.fit_length();
        let (terms, lane) = (&mut self.terms[index / LANES], index % LANES);
        terms.scale.0[lane] = scale;
        terms.weight.0[lane] = weight;
        terms.earlier.0[lane] = weight;
    }

    /// Drops the genes that have no weight and are far from getting one.
    pub(super) fn prune(&mut self) {
        for index in (1..self.places.len()).rev() {
            let (terms, lane) = (&self.terms[index / LANES], index % LANES);
            let gradient = values(&self.gradients)[index].abs();
            if (terms.weight.0[lane] == 0.0) & (gradient < LEAVES_BELOW * terms.lasso.0[lane]) {
                self.remove(index);
            }
        }
        self.fit_length();
    }

    /// The last term takes its place, with what lasts from one λ to the next.
    fn remove(&mut self, index: usize) {
        self.places.swap_remove(index);
        let last = self.places.len();
        values_mut(&mut self.gradients)[last] = 0.0;
        let lasting: [fn(&mut Terms) -> &mut Lanes; 3] =
            [|terms| &mut terms.weight, |terms| &mut terms.earlier, |terms| &mut terms.scale];
        for field in lasting {
            let value = field(&mut self.terms[last / LANES]).0[last % LANES];
            field(&mut self.terms[index / LANES]).0[index % LANES] = value;
            field(&mut self.terms[last / LANES]).0[last % LANES] = 0.0;
        }
    }

    fn fit_length(&mut self) {
        let length = self.places.len().div_ceil(LANES);
        self.terms.resize_with(length, Terms::default);
        self.gradients.resize_with(length, Lanes::default);
    }

    /// Lists the column and the value of each term whose `field` is not 0.
    #[inline(always)]
    pub(super) fn nonzero<'a>(
        &self,
        field: impl Fn(&Terms) -> &Lanes,
        buffer: &'a mut Vec<(usize, f32)>,
    ) -> &'a [(usize, f32)] {
        buffer.resize(buffer.len().max(self.places.len()), (0, 0.0));
        let mut count = 0;
        for (places, terms) in self.places.chunks(LANES).zip(&self.terms) {
            // Always writing saves a branch that the CPU could not predict.
            for (&place, &value) in places.iter().zip(&field(terms).0) {
                buffer[count] = (place, value);
                count += usize::from(value != 0.0);
            }
        }
        &buffer[..count]
    }
}

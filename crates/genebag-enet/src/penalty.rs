//! The penalty λ(α‖β‖₁ + (1 − α)/2 ‖β‖²), and the values of λ on a path.

/// How many values of λ a path has.
pub(crate) const STEPS: usize = 100;
/// The last λ, as a share of the first.
const LAST_SHARE: f64 = 0.01;
/// No finite λ keeps a ridge's weights at 0. Like glmnet, start where this α would.
const SMALLEST_ALPHA: f64 = 0.001;

/// What a fit is asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Penalty {
    pub(crate) lambda: f64,
    pub(crate) alpha: f64,
    /// How far a gradient may be from optimal, as a share of λα.
    pub(crate) tolerance: f64,
}

impl Penalty {
    /// The start of a path, given the largest gradient of a model without genes.
    pub(crate) fn first(largest_gradient: f64, alpha: f64, tolerance: f64) -> Self {
        Self { lambda: largest_gradient / alpha.max(SMALLEST_ALPHA), alpha, tolerance }
    }

    /// The penalty at `step` of the path that starts with this one.
    pub(crate) fn at_step(self, step: usize) -> Self {
        Self { lambda: self.lambda * LAST_SHARE.powf(step as f64 / (STEPS - 1) as f64), ..self }
    }

    /// The factor of ‖β‖₁. A gene is in use only if its gradient exceeds it.
    pub(crate) fn lasso(self) -> f64 {
        self.lambda * self.alpha
    }

    /// The factor of ‖β‖²/2.
    pub(crate) fn ridge(self) -> f64 {
        self.lambda * (1.0 - self.alpha)
    }

    /// How far a gradient may be from optimal.
    pub(crate) fn allowance(self) -> f64 {
        self.tolerance * self.lambda * self.alpha.max(SMALLEST_ALPHA)
    }
}
